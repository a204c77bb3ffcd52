package dev.pintail.script;

import com.bazaarvoice.jolt.Chainr;
import com.bazaarvoice.jolt.chainr.spec.ChainrEntry;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.json.PythonJson;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chain of Jolt's JSON transforms. */
final class Jolt implements RecordCode {
    private final List<UnaryOperator<@Nullable Object>> chain = new ArrayList<>();

    /** @param args what {@code ^name} looks up in a modify operation */
    Jolt(String source, @Nullable Object args) {
        if (!(PythonJson.parse(source) instanceof List<?> operations)) {
            throw Diagnostic.invalid("A Jolt chain is a JSON array.")
                    .withHint("Write [{\"operation\": \"shift\", \"spec\": {...}}].")
                    .error();
        }
        for (Object operation : operations) {
            // Jolt would load any other name as a Java class.
            String name = String.valueOf(PythonJson.member(operation, "operation"));
            if (!ChainrEntry.STOCK_TRANSFORMS.containsKey(name)) {
                throw Diagnostic.invalid("Jolt has no operation " + Wording.quote(name) + ".")
                        .withHint(NameSuggestions.hint(name, new TreeSet<>(ChainrEntry.STOCK_TRANSFORMS.keySet())))
                        .error();
            }
        }
        try {
            for (Object operation : operations) {
                Chainr one = Chainr.fromSpec(List.of(operation));
                boolean looksUpKeys = "shift".equals(PythonJson.member(operation, "operation"))
                        && PythonJson.of(operation).contains("@");
                // The arguments are copied, since Jolt would put them into a record and may change them there.
                chain.add(
                        looksUpKeys
                                ? record -> withWideNumbersAsText(record, one)
                                : record -> one.transform(record, members(args, value -> value)));
            }
        } catch (RuntimeException e) {
            throw Diagnostic.invalid("The Jolt chain is not valid: " + cause(e)).error();
        }
    }

    /** Jolt cuts a number to 32 bits when it makes a key of it. Text is left whole, and is told from other text by its identity. */
    private static @Nullable Object withWideNumbersAsText(@Nullable Object record, Chainr shift) {
        IdentityHashMap<Object, Object> numbers = new IdentityHashMap<>();
        Object shifted = shift.transform(copy(record, value -> {
            if (value instanceof Long || value instanceof BigInteger) {
                String text = value.toString();
                numbers.put(text, value);
                return text;
            }
            return value;
        }));
        return numbers.isEmpty() ? shifted : copy(shifted, value -> numbers.getOrDefault(value, value));
    }

    private static @Nullable Object copy(@Nullable Object json, UnaryOperator<Object> change) {
        if (json instanceof List<?> list) {
            List<@Nullable Object> items = new ArrayList<>();
            list.forEach(item -> items.add(copy(item, change)));
            return items;
        } else if (json instanceof Map) {
            return members(json, change);
        }
        return json == null ? null : change.apply(json);
    }

    /** None if it is no object. */
    private static Map<String, @Nullable Object> members(@Nullable Object json, UnaryOperator<Object> change) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (json instanceof Map<?, ?> map) {
            map.forEach((key, member) -> members.put(String.valueOf(key), copy(member, change)));
        }
        return members;
    }

    private static String cause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null
                ? cause(cause)
                : String.valueOf(failure.getMessage()).replaceAll("\\b(?:com|java)\\.[a-z.]+", "");
    }

    @Override
    public String answers(List<String> rows) {
        return rows.stream().map(this::answer).collect(Collectors.joining("\n"));
    }

    private String answer(String row) {
        try {
            Object result = ((List<?>) Objects.requireNonNull(PythonJson.parse(row))).get(0);
            for (UnaryOperator<@Nullable Object> operation : chain) {
                result = operation.apply(result);
            }
            List<?> records = (result instanceof List<?> several ? several.stream() : Stream.of(result))
                    .filter(Objects::nonNull)
                    .toList();
            return records.stream().allMatch(Map.class::isInstance)
                    ? PythonJson.of(records)
                    : "[]" + FAILED + "The chain gave " + PythonJson.of(result) + ", which is no record";
        } catch (RuntimeException e) {
            return "[]" + FAILED + "The chain failed: " + Wording.oneLine(cause(e));
        }
    }

    @Override
    public @Nullable Object finish() {
        return null;
    }
}
