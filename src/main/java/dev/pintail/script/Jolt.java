package dev.pintail.script;

import com.bazaarvoice.jolt.Chainr;
import com.bazaarvoice.jolt.chainr.spec.ChainrEntry;
import com.bazaarvoice.jolt.exception.JoltException;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Nearest;
import dev.pintail.diagnostic.Words;
import dev.pintail.function.JsonText;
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
    private final UnaryOperator<Object> chain;

    Jolt(String source) {
        if (!(JsonText.parse(source) instanceof List<?> operations)) {
            throw Diagnostic.invalid("A Jolt chain is a JSON array.")
                    .withHint("Write [{\"operation\": \"shift\", \"spec\": {...}}].")
                    .error();
        }
        for (Object operation : operations) {
            // Jolt would load any other name as a Java class.
            String name = String.valueOf(JsonText.member(operation, "operation"));
            if (!ChainrEntry.STOCK_TRANSFORMS.containsKey(name)) {
                throw Diagnostic.invalid("Jolt has no operation " + Words.quote(name) + ".")
                        .withHint(Nearest.hint(name, new TreeSet<>(ChainrEntry.STOCK_TRANSFORMS.keySet())))
                        .error();
            }
        }
        try {
            chain = operations.isEmpty() ? record -> record : Chainr.fromSpec(operations)::transform;
        } catch (JoltException e) {
            throw Diagnostic.invalid("The Jolt chain is not valid: " + cause(e)).error();
        }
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
            Object result = chain.apply(((List<?>) Objects.requireNonNull(JsonText.parse(row))).get(0));
            List<?> records = (result instanceof List<?> several ? several.stream() : Stream.of(result))
                    .filter(Objects::nonNull)
                    .toList();
            return records.stream().allMatch(Map.class::isInstance)
                    ? JsonText.of(records)
                    : "[]" + FAILED + "The chain gave " + JsonText.of(result) + ", which is no record";
        } catch (RuntimeException e) {
            return "[]" + FAILED + "The chain failed: " + Words.oneLine(cause(e));
        }
    }

    @Override
    public @Nullable Object finish() {
        return null;
    }
}
