package dev.pintail.step.option;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Json;
import dev.pintail.project.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A kind of option: how its stored JSON becomes what a step works with. The designer has one editor for each. */
public interface OptionType<T> {
    OptionType<String> TEXT = new Text();
    OptionType<String> NOTE = new Note();
    OptionType<String> NAME = new Name();
    OptionType<String> PATTERN = new Regex();
    OptionType<Character> CHARACTER = new OneCharacter();
    OptionType<Boolean> FLAG = new Flag();
    OptionType<Long> COUNT = new Count();
    OptionType<SourceCode> EXPRESSION = new Expression();
    OptionType<Field> COLUMN = new ColumnOf(null);
    OptionType<List<Field>> COLUMNS = new ListOf<>(COLUMN);
    OptionType<Table> TABLE = new StepOutput();
    OptionType<List<String>> NAMES = new ListOf<>(NAME);
    OptionType<List<String>> TEXTS = new ListOf<>(TEXT);
    OptionType<Expr> CONSTANT = new Constant();
    OptionType<RowMatch> MATCH = new ValueOrCondition();
    OptionType<List<Step>> STEPS = new Script();

    T read(Object stored, ReadContext context);

    /** What a value of this kind is, for the reference and for messages. */
    String describe();

    /** What reading a value may need to know. */
    interface ReadContext {
        String option();

        Parameters parameters();

        Path folder();

        /** A path as the project that is being run would give it, which may have called this one. */
        String fromOutermost(String path);

        /** The columns of the table that an option names, or for null of the step's input. */
        Schema columns(@Nullable Option<Table> side);

        Table table(String reference);

        List<Step> steps(List<@Nullable Object> stored);

        Options nested(List<Option<?>> declared, Map<String, @Nullable Object> stored);
    }

    private static DiagnosticException mismatch(OptionType<?> kind, @Nullable Object stored) {
        return Diagnostic.invalid("It must be " + kind.describe() + ", and is " + Json.oneLine(stored) + ".")
                .error();
    }

    private static String text(OptionType<?> kind, Object stored) {
        if (stored instanceof String text) {
            return text;
        }
        throw mismatch(kind, stored);
    }

    /** An item of a list or a member of an object, where null may only be the constant None. */
    private static <T> T entry(OptionType<?> holder, OptionType<T> kind, @Nullable Object stored, ReadContext context) {
        if (stored == null && !(kind instanceof Constant || kind instanceof ValueOrCondition)) {
            throw mismatch(holder, null);
        }
        return kind.read(stored == null ? Exprs.NONE : stored, context);
    }

    record Text() implements OptionType<String> {
        @Override
        public String read(Object stored, ReadContext context) {
            return context.parameters().expand(text(this, stored));
        }

        @Override
        public String describe() {
            return "text";
        }
    }

    /** Lines that only people read. */
    record Note() implements OptionType<String> {
        @Override
        public String read(Object stored, ReadContext context) {
            return text(this, stored);
        }

        @Override
        public String describe() {
            return "text";
        }
    }

    /** The name of a column that need not exist. */
    record Name() implements OptionType<String> {
        @Override
        public String read(Object stored, ReadContext context) {
            if (stored.equals("")) {
                throw mismatch(this, stored);
            }
            return text(this, stored);
        }

        @Override
        public String describe() {
            return "a column name";
        }
    }

    record Regex() implements OptionType<String> {
        @Override
        public String read(Object stored, ReadContext context) {
            return text(this, stored);
        }

        @Override
        public String describe() {
            return "a regular expression";
        }
    }

    record OneCharacter() implements OptionType<Character> {
        @Override
        public Character read(Object stored, ReadContext context) {
            String text = Set.of("\\t", "tab").contains(stored) ? "\t" : text(this, stored);
            if (text.length() != 1 || text.charAt(0) > '~' || "\0\r\n".contains(text)) {
                throw mismatch(this, stored);
            }
            return text.charAt(0);
        }

        @Override
        public String describe() {
            return "one ASCII character, or \\t for a tab";
        }
    }

    record Flag() implements OptionType<Boolean> {
        @Override
        public Boolean read(Object stored, ReadContext context) {
            if (context.parameters().value(stored) instanceof Boolean flag) {
                return flag;
            }
            throw mismatch(this, stored);
        }

        @Override
        public String describe() {
            return "true or false";
        }
    }

    record Count() implements OptionType<Long> {
        @Override
        public Long read(Object stored, ReadContext context) {
            String digits = String.valueOf(context.parameters().value(stored));
            if (!digits.matches("\\d{1,18}")) {
                throw mismatch(this, stored);
            }
            return Long.valueOf(digits);
        }

        @Override
        public String describe() {
            return "a whole number from 0";
        }
    }

    record Choice(List<String> values) implements OptionType<String> {
        public static Choice of(String... values) {
            return new Choice(List.of(values));
        }

        /** The constants' names in lower case. */
        public static Choice of(Enum<?>[] constants) {
            return new Choice(Arrays.stream(constants)
                    .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                    .toList());
        }

        @Override
        public String read(Object stored, ReadContext context) {
            String value = text(this, stored);
            if (!values.contains(value)) {
                throw Diagnostic.invalid(Wording.quote(value) + " is not one of its values.")
                        .withHint(NameSuggestions.hint(value, values))
                        .error();
            }
            return value;
        }

        @Override
        public String describe() {
            return "one of " + Wording.list(values);
        }
    }

    record Expression() implements OptionType<SourceCode> {
        @Override
        public SourceCode read(Object stored, ReadContext context) {
            return new SourceCode(text(this, stored), context.option());
        }

        @Override
        public String describe() {
            return "a Python expression";
        }
    }

    /** @param side the option that names the table which has the column; null for the step's input */
    record ColumnOf(@Nullable Option<Table> side) implements OptionType<Field> {
        @Override
        public Field read(Object stored, ReadContext context) {
            return context.columns(side).field(text(this, stored));
        }

        @Override
        public String describe() {
            return side == null ? "a column" : "a column of " + side.name();
        }
    }

    record FilePath(Role role, List<String> extensions) implements OptionType<DataFile> {
        public enum Role {
            INPUT,
            /** A part of the project, such as its code or a mapping table. */
            PART,
            OUTPUT
        }

        @Override
        public DataFile read(Object stored, ReadContext context) {
            String given = text(this, stored);
            String template = StoredPaths.slashed(given);
            String today = context.parameters().path(template);
            if (today.contains("\\")) {
                // A script would not take the backslashes in a parameter for separators, so it gets today's value.
                context.parameters().expand(template);
            }
            String path = new Parameters(context.parameters().values()).expand(given);
            DataFile file = role == Role.OUTPUT
                    ? new DataFile(StoredPaths.resolve(context.folder(), path), StoredPaths.slashed(path))
                    : StoredPaths.toRead(context.folder(), path);
            return new DataFile(file.path(), context.fromOutermost(file.shown()));
        }

        @Override
        public String describe() {
            return "a path";
        }
    }

    /** A further input: on the canvas, a wire. */
    record StepOutput() implements OptionType<Table> {
        @Override
        public Table read(Object stored, ReadContext context) {
            return context.table(text(this, stored));
        }

        @Override
        public String describe() {
            return "a step's id";
        }
    }

    /** A lone value counts as a list of one. */
    record ListOf<T>(OptionType<T> item) implements OptionType<List<T>> {
        @Override
        public List<T> read(Object stored, ReadContext context) {
            List<T> items = new ArrayList<>();
            for (Object each : Json.items(stored)) {
                T value = entry(this, item, each, context);
                if (value instanceof Field field && items.contains(value)) {
                    throw Diagnostic.invalid("It names the column " + Wording.quote(field.name()) + " twice.")
                            .error();
                }
                items.add(value);
            }
            return List.copyOf(items);
        }

        @Override
        public String describe() {
            return "a list, each " + item.describe();
        }
    }

    record Group(List<Option<?>> options) implements OptionType<Options> {
        public static Group of(Option<?>... options) {
            return new Group(List.of(options));
        }

        @Override
        public Options read(Object stored, ReadContext context) {
            if (!(stored instanceof Map)) {
                throw mismatch(this, stored);
            }
            return context.nested(options, Json.members(stored));
        }

        @Override
        public String describe() {
            return "an object with "
                    + Wording.list(options.stream().map(Option::name).toList());
        }
    }

    /** Any JSON value. */
    record Constant() implements OptionType<Expr> {
        @Override
        public Expr read(Object stored, ReadContext context) {
            return context.parameters().constant(stored);
        }

        @Override
        public String describe() {
            return "a constant";
        }
    }

    record ValueOrCondition() implements OptionType<RowMatch> {
        @Override
        public RowMatch read(Object stored, ReadContext context) {
            if (stored instanceof String source && source.matches("(?s)\\s*lambda\\s+\\w+\\s*:.+")) {
                return new RowMatch(Optional.empty(), Optional.of(EXPRESSION.read(source, context)));
            } else if (!(stored instanceof Map<?, ?> map)) {
                return new RowMatch(Optional.of(CONSTANT.read(stored, context)), Optional.empty());
            } else if (map.size() == 1 && map.get(RowMatch.WHERE) instanceof String source) {
                return new RowMatch(Optional.empty(), Optional.of(EXPRESSION.read(source, context)));
            }
            throw mismatch(this, stored);
        }

        @Override
        public String describe() {
            return "a constant or {\"where\": expression}";
        }
    }

    /** An object, in its stored order. */
    record MapOf<K, V>(OptionType<K> key, OptionType<V> value) implements OptionType<Map<K, V>> {
        @Override
        public Map<K, V> read(Object stored, ReadContext context) {
            if (!(stored instanceof Map)) {
                throw mismatch(this, stored);
            }
            Map<K, V> entries = new LinkedHashMap<>();
            Json.members(stored)
                    .forEach((name, member) ->
                            entries.put(key.read(name, context), entry(this, value, member, context)));
            return entries;
        }

        @Override
        public String describe() {
            return "an object from " + key.describe() + " to " + value.describe();
        }
    }

    /** Steps within a step. */
    record Script() implements OptionType<List<Step>> {
        @Override
        public List<Step> read(Object stored, ReadContext context) {
            return context.steps(Json.items(stored));
        }

        @Override
        public String describe() {
            return "a list of steps";
        }
    }

    /** Lines of code, which are taken as they are. */
    record Source(String language) implements OptionType<String> {
        @Override
        public String read(Object stored, ReadContext context) {
            return text(this, stored);
        }

        @Override
        public String describe() {
            return language;
        }
    }
}
