package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Nearest;
import dev.pintail.diagnostic.Words;
import dev.pintail.format.DataFile;
import dev.pintail.format.StoredPaths;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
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
public interface Kind<T> {
    Kind<String> TEXT = new Text();
    Kind<String> NOTE = new Note();
    Kind<String> NAME = new Name();
    Kind<String> PATTERN = new Regex();
    Kind<Character> CHARACTER = new OneCharacter();
    Kind<Boolean> FLAG = new Flag();
    Kind<Long> COUNT = new Count();
    Kind<Code> EXPRESSION = new Expression();
    Kind<Field> COLUMN = new ColumnOf(null);
    Kind<List<Field>> COLUMNS = new ListOf<>(COLUMN);
    Kind<Table> TABLE = new StepOutput();
    Kind<List<String>> NAMES = new ListOf<>(NAME);
    Kind<List<String>> TEXTS = new ListOf<>(TEXT);
    Kind<Expr> CONSTANT = new Constant();
    Kind<Match> MATCH = new ValueOrCondition();
    Kind<List<Step>> STEPS = new Script();

    T read(Object stored, Reading reading);

    /** What a value of this kind is, for the reference and for messages. */
    String describe();

    /** What reading a value may need to know. */
    interface Reading {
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

    private static DiagnosticException mismatch(Kind<?> kind, @Nullable Object stored) {
        return Diagnostic.invalid("It must be " + kind.describe() + ", and is " + Json.oneLine(stored) + ".")
                .error();
    }

    private static String text(Kind<?> kind, Object stored) {
        if (stored instanceof String text) {
            return text;
        }
        throw mismatch(kind, stored);
    }

    /** An item of a list or a member of an object, where null may only be the constant None. */
    private static <T> T entry(Kind<?> holder, Kind<T> kind, @Nullable Object stored, Reading reading) {
        if (stored == null && !(kind instanceof Constant || kind instanceof ValueOrCondition)) {
            throw mismatch(holder, null);
        }
        return kind.read(stored == null ? Exprs.NONE : stored, reading);
    }

    record Text() implements Kind<String> {
        @Override
        public String read(Object stored, Reading reading) {
            return reading.parameters().expand(text(this, stored));
        }

        @Override
        public String describe() {
            return "text";
        }
    }

    /** Lines that only people read. */
    record Note() implements Kind<String> {
        @Override
        public String read(Object stored, Reading reading) {
            return text(this, stored);
        }

        @Override
        public String describe() {
            return "text";
        }
    }

    /** The name of a column that need not exist. */
    record Name() implements Kind<String> {
        @Override
        public String read(Object stored, Reading reading) {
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

    record Regex() implements Kind<String> {
        @Override
        public String read(Object stored, Reading reading) {
            return text(this, stored);
        }

        @Override
        public String describe() {
            return "a regular expression";
        }
    }

    record OneCharacter() implements Kind<Character> {
        @Override
        public Character read(Object stored, Reading reading) {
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

    record Flag() implements Kind<Boolean> {
        @Override
        public Boolean read(Object stored, Reading reading) {
            if (reading.parameters().value(stored) instanceof Boolean flag) {
                return flag;
            }
            throw mismatch(this, stored);
        }

        @Override
        public String describe() {
            return "true or false";
        }
    }

    record Count() implements Kind<Long> {
        @Override
        public Long read(Object stored, Reading reading) {
            String digits = String.valueOf(reading.parameters().value(stored));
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

    record Choice(List<String> values) implements Kind<String> {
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
        public String read(Object stored, Reading reading) {
            String value = text(this, stored);
            if (!values.contains(value)) {
                throw Diagnostic.invalid(Words.quote(value) + " is not one of its values.")
                        .withHint(Nearest.hint(value, values))
                        .error();
            }
            return value;
        }

        @Override
        public String describe() {
            return "one of " + Words.list(values);
        }
    }

    record Expression() implements Kind<Code> {
        @Override
        public Code read(Object stored, Reading reading) {
            return new Code(text(this, stored), reading.option());
        }

        @Override
        public String describe() {
            return "a Python expression";
        }
    }

    /** @param side the option that names the table which has the column; null for the step's input */
    record ColumnOf(@Nullable Option<Table> side) implements Kind<Field> {
        @Override
        public Field read(Object stored, Reading reading) {
            return reading.columns(side).field(text(this, stored));
        }

        @Override
        public String describe() {
            return side == null ? "a column" : "a column of " + side.name();
        }
    }

    record FilePath(Role role, List<String> extensions) implements Kind<DataFile> {
        public enum Role {
            INPUT,
            /** A part of the project, such as its code or a mapping table. */
            PART,
            OUTPUT
        }

        @Override
        public DataFile read(Object stored, Reading reading) {
            String given = text(this, stored);
            String template = StoredPaths.slashed(given);
            String today = reading.parameters().path(template);
            if (today.contains("\\")) {
                // A script would not take the backslashes in a parameter for separators, so it gets today's value.
                reading.parameters().expand(template);
            }
            String path = new Parameters(reading.parameters().values()).expand(given);
            DataFile file = role == Role.OUTPUT
                    ? new DataFile(StoredPaths.resolve(reading.folder(), path), StoredPaths.slashed(path))
                    : StoredPaths.toRead(reading.folder(), path);
            return new DataFile(file.path(), reading.fromOutermost(file.shown()));
        }

        @Override
        public String describe() {
            return "a path";
        }
    }

    /** A further input: on the canvas, a wire. */
    record StepOutput() implements Kind<Table> {
        @Override
        public Table read(Object stored, Reading reading) {
            return reading.table(text(this, stored));
        }

        @Override
        public String describe() {
            return "a step's id";
        }
    }

    /** A lone value counts as a list of one. */
    record ListOf<T>(Kind<T> item) implements Kind<List<T>> {
        @Override
        public List<T> read(Object stored, Reading reading) {
            List<T> items = new ArrayList<>();
            for (Object each : Json.items(stored)) {
                T value = entry(this, item, each, reading);
                if (value instanceof Field field && items.contains(value)) {
                    throw Diagnostic.invalid("It names the column " + Words.quote(field.name()) + " twice.")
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

    record Group(List<Option<?>> options) implements Kind<Options> {
        public static Group of(Option<?>... options) {
            return new Group(List.of(options));
        }

        @Override
        public Options read(Object stored, Reading reading) {
            if (!(stored instanceof Map)) {
                throw mismatch(this, stored);
            }
            return reading.nested(options, Json.members(stored));
        }

        @Override
        public String describe() {
            return "an object with "
                    + Words.list(options.stream().map(Option::name).toList());
        }
    }

    /** Any JSON value. */
    record Constant() implements Kind<Expr> {
        @Override
        public Expr read(Object stored, Reading reading) {
            return reading.parameters().constant(stored);
        }

        @Override
        public String describe() {
            return "a constant";
        }
    }

    record ValueOrCondition() implements Kind<Match> {
        @Override
        public Match read(Object stored, Reading reading) {
            if (stored instanceof String source && source.matches("(?s)\\s*lambda\\s+\\w+\\s*:.+")) {
                return new Match(Optional.empty(), Optional.of(EXPRESSION.read(source, reading)));
            } else if (!(stored instanceof Map<?, ?> map)) {
                return new Match(Optional.of(CONSTANT.read(stored, reading)), Optional.empty());
            } else if (map.size() == 1 && map.get(Match.WHERE) instanceof String source) {
                return new Match(Optional.empty(), Optional.of(EXPRESSION.read(source, reading)));
            }
            throw mismatch(this, stored);
        }

        @Override
        public String describe() {
            return "a constant or {\"where\": expression}";
        }
    }

    /** An object, in its stored order. */
    record MapOf<K, V>(Kind<K> key, Kind<V> value) implements Kind<Map<K, V>> {
        @Override
        public Map<K, V> read(Object stored, Reading reading) {
            if (!(stored instanceof Map)) {
                throw mismatch(this, stored);
            }
            Map<K, V> entries = new LinkedHashMap<>();
            Json.members(stored)
                    .forEach((name, member) ->
                            entries.put(key.read(name, reading), entry(this, value, member, reading)));
            return entries;
        }

        @Override
        public String describe() {
            return "an object from " + key.describe() + " to " + value.describe();
        }
    }

    /** Steps within a step. */
    record Script() implements Kind<List<Step>> {
        @Override
        public List<Step> read(Object stored, Reading reading) {
            return reading.steps(Json.items(stored));
        }

        @Override
        public String describe() {
            return "a list of steps";
        }
    }

    /** Lines of code, which are taken as they are. */
    record Source(String language) implements Kind<String> {
        @Override
        public String read(Object stored, Reading reading) {
            return text(this, stored);
        }

        @Override
        public String describe() {
            return language;
        }
    }
}
