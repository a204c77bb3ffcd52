package dev.pintail.step.io;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.FailureHandling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns columns with dotted names into objects. */
final class Nesting {
    private Nesting() {}

    static Table of(Table table, FailureHandling failures) {
        Block block = new Block();
        for (Field field : table.schema().fields()) {
            if (!key(field.name()).equals(field.name())) {
                Casts.checked(block, field.name(), field.column(), Type.JSON);
            }
        }
        List<Field> fields = new ArrayList<>();
        members(table.schema().fields(), "")
                .forEach((name, value) ->
                        fields.add(new Field(name, value instanceof Column kept ? kept : block.define(name, value))));
        return Casts.computed(table, block, failures::stop).withFields(fields);
    }

    /** The members of the object that the columns with this prefix make, in the order first seen. */
    private static Map<String, Expr> members(List<Field> fields, String prefix) {
        Map<String, List<Field>> groups = fields.stream()
                .collect(Collectors.groupingBy(
                        field -> key(field.name().substring(prefix.length())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Map<String, Expr> members = new LinkedHashMap<>();
        groups.forEach((key, group) -> {
            Optional<Field> leaf = group.stream()
                    .filter(field -> field.name().equals(prefix + key))
                    .findFirst();
            if (leaf.isPresent() && group.size() > 1) {
                throw Diagnostic.invalid(Wording.quote(prefix + key)
                                + " would be both a value and an object: there are the columns "
                                + Wording.list(group.stream().map(Field::name).toList()) + ".")
                        .withHint("Rename one of them.")
                        .error();
            }
            members.put(
                    key,
                    leaf.<Expr>map(Field::column)
                            .orElseGet(() -> Op.JSON_OBJECT.over(members(group, prefix + key + ".").entrySet().stream()
                                    .flatMap(member -> Stream.of(Exprs.expr(member.getKey()), member.getValue()))
                                    .toList())));
        });
        return members;
    }

    /** A dot at an end, or before a space as in "Avg. CPC", parts nothing. */
    private static String key(String name) {
        int dot = name.indexOf('.');
        return dot > 0 && dot < name.length() - 1 && name.charAt(dot + 1) != ' ' ? name.substring(0, dot) : name;
    }
}
