package dev.pintail.sql.postgres;

import dev.pintail.sql.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The functions in pg_temp that printed SQL may call: those of functions.sql, and those that are defined while it is printed.
 * A script creates the ones that it uses. A single SELECT has their bodies in place of the calls.
 */
final class PostgresFunctions {
    private static final String SCHEMA = "pg_temp.";
    private static final Pattern NAME = Pattern.compile("pg_temp\\.\\w+");
    private static final Pattern CREATED = Pattern.compile("(?m)^CREATE \\w+ (pg_temp\\.\\w+)\\((.*?)\\)");
    private static final Pattern IN_SELECT = Pattern.compile("(?m)^-- In one SELECT: (.*)\\n");
    private static final Pattern RETURNED = Pattern.compile("(?s)\\nRETURN (.*);$");
    private static final Pattern CONSTANT = Pattern.compile("([0-9][0-9.e]*|E?(?:'[^']*+')++)(::\\w+)?");
    private static final Pattern COLUMN = Pattern.compile("(\"[^\"]*+\"|\\w+(\\[\\d+])?)(::\\w+)?");
    private static final Map<String, Definition> LIBRARY = library();

    private final Map<String, Definition> definitions = new HashMap<>(LIBRARY);
    private final Map<List<String>, String> defined = new HashMap<>();

    /**
     * @param parameters each a name, a space and a type
     * @param body the expression that a single SELECT has in place of a call, if there is one
     */
    private record Definition(String statement, List<String> parameters, Optional<String> body) {}

    private static Map<String, Definition> library() {
        try (InputStream file = Objects.requireNonNull(PostgresFunctions.class.getResourceAsStream("functions.sql"))) {
            Map<String, Definition> library = new HashMap<>();
            String text = new String(file.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
            Stream.of(text.strip().split("\n\n")).forEach(paragraph -> parse(paragraph, library));
            return library;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void parse(String paragraph, Map<String, Definition> into) {
        Optional<String> body = Stream.of(IN_SELECT, RETURNED)
                .flatMap(form -> form.matcher(paragraph).results())
                .map(found -> found.group(1))
                .findFirst();
        String statement = IN_SELECT.matcher(paragraph).replaceAll("");
        CREATED.matcher(paragraph).results().forEach(created -> {
            List<String> parameters = created.group(2).isEmpty()
                    ? List.of()
                    : List.of(created.group(2).split(", "));
            into.put(created.group(1), new Definition(statement, parameters, body));
        });
    }

    /** Defines a function of one expression, unless that has been done, and returns its name. Another of that name gets a number. */
    String define(String name, String help, String parameters, String result, String body) {
        return defined.computeIfAbsent(List.of(name, parameters, body), unused -> {
            String own = SCHEMA + name;
            for (int number = 2; definitions.containsKey(own); number++) {
                own = SCHEMA + name + "_" + number;
            }
            parse(
                    Quoting.comment(help) + "\nCREATE FUNCTION " + own + "(" + parameters + ") RETURNS " + result
                            + " LANGUAGE sql STABLE\nRETURN " + Quoting.indented(body) + ";",
                    definitions);
            return own;
        });
    }

    /** The statements that create what the SQL calls, each after what it calls itself. */
    List<String> declarations(String sql) {
        Set<String> statements = new LinkedHashSet<>();
        declare(sql, new HashSet<>(), statements);
        return List.copyOf(statements);
    }

    private void declare(String sql, Set<String> seen, Set<String> statements) {
        NAME.matcher(sql).results().map(MatchResult::group).forEach(name -> {
            Definition definition = definitions.get(name);
            if (definition != null && seen.add(name)) {
                declare(definition.statement, seen, statements);
                statements.add(PostgresText.wrapped(definition.statement));
            }
        });
    }

    /** The same SQL without any call of these functions. */
    String inlined(String sql) {
        StringBuilder result = new StringBuilder();
        Iterator<String> tokens = PostgresText.tokens(sql).iterator();
        while (tokens.hasNext()) {
            String token = tokens.next();
            Definition definition = definitions.get(token);
            result.append(definition == null ? token : inlined(definition, arguments(tokens)));
        }
        return result.toString();
    }

    /** Takes the tokens from a call's opening bracket to its closing one. */
    private static List<String> arguments(Iterator<String> tokens) {
        List<String> arguments = new ArrayList<>();
        StringBuilder argument = new StringBuilder();
        tokens.next();
        int depth = 1;
        while (depth > 0) {
            String token = tokens.next();
            depth += token.equals("(") || token.equals("[") ? 1 : 0;
            depth -= token.equals(")") || token.equals("]") ? 1 : 0;
            if (depth == 0 || (depth == 1 && token.equals(","))) {
                arguments.add(argument.toString().strip());
                argument.setLength(0);
            } else {
                argument.append(token);
            }
        }
        return arguments;
    }

    /** An argument gets a name in a subquery if it would be calculated twice, or if a name in the body could hide its columns. */
    private String inlined(Definition definition, List<String> arguments) {
        String body = definition.body.orElseThrow().replaceAll("\\n *", " ");
        List<String> tokens = PostgresText.tokens(body);
        Map<String, String> values = new LinkedHashMap<>();
        Set<String> constants = new HashSet<>();
        boolean needsNames = false;
        for (int i = 0; i < definition.parameters.size(); i++) {
            String[] parameter = definition.parameters.get(i).split(" ", 2);
            String argument = arguments.get(i);
            boolean isColumn = COLUMN.matcher(argument).matches();
            if (CONSTANT.matcher(argument).matches()) {
                constants.add(parameter[0]);
            } else {
                needsNames |=
                        tokens.contains("SELECT") || (!isColumn && Collections.frequency(tokens, parameter[0]) > 1);
            }
            values.put(parameter[0], typed(argument, parameter[1]));
        }
        StringJoiner named = new StringJoiner(", ");
        for (String name : List.copyOf(values.keySet())) {
            if (needsNames && !constants.contains(name)) {
                named.add(inlined(Objects.requireNonNull(values.remove(name))) + " AS " + name);
            }
        }
        String sql = inlined(
                tokens.stream().map(token -> values.getOrDefault(token, token)).collect(Collectors.joining()));
        if (needsNames) {
            return "(SELECT " + sql + " FROM (SELECT " + named + " OFFSET 0) AS given)";
        }
        return isOperand(tokens) ? sql : "(" + sql + ")";
    }

    /** The argument as an operand of the parameter's type, to which a call would convert it. Only a number may have another. */
    private static String typed(String argument, String type) {
        boolean isConstant = CONSTANT.matcher(argument).matches();
        boolean isColumn = !isConstant && COLUMN.matcher(argument).matches();
        String operand = isColumn || isConstant ? argument : "(" + argument + ")";
        boolean hasType = operand.endsWith("::" + type)
                || (isColumn && !type.matches("float8|bigint|integer"))
                || (isConstant
                        && operand.matches(type.equals("integer") ? "\\d+" : "1e\\d+")
                        && !type.equals("float8"));
        return hasType ? operand : operand + "::" + type;
    }

    /** Whether it is one CASE, one call or one pair of brackets, which needs no further ones. */
    private static boolean isOperand(List<String> tokens) {
        int depth = 0;
        for (String token : tokens) {
            depth += token.equals("(") || token.equals("CASE") ? 1 : 0;
            depth -= token.equals(")") || token.equals("END") ? 1 : 0;
            if (depth == 0 && token.isBlank()) {
                return false;
            }
        }
        return true;
    }
}
