package dev.pintail.plan.optimize;

import dev.pintail.plan.LookupIndex;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The definitions that depend on one text alone, and their form in which a {@link LookupIndex} remembers their results.
 *
 * <p>A value that raises an alarm, which is a condition of a check, is never remembered. So a row that is found needs
 * nothing for its checks.
 */
final class MemoizedDefinitions {
    /** In the units of {@link ExprCost}. */
    private static final int LOOKUP_COST = 45;

    private static final int COST_OF_A_RESULT = 20;

    /** An index notes in one word which of a row's cells it has. */
    private static final int MOST_RESULTS = Long.SIZE - 1;

    private final Column text;
    private final Map<Column, Definition> group = new LinkedHashMap<>();
    private final Map<Column, List<Expr.When>> alarms = new LinkedHashMap<>();
    private final Map<Column, Definition> reasons = new HashMap<>();
    private final Set<Column> results = new LinkedHashSet<>();

    /** The first definition, where the lookup stands even if that is left out. */
    private final List<Definition> start = new ArrayList<>();

    private MemoizedDefinitions(Column text) {
        this.text = text;
    }

    /**
     * @param definitions of the same rows, each after those that it uses
     * @param failures those of their columns that checks consume
     * @param needed the columns that are used afterwards
     */
    static List<MemoizedDefinitions> worthwhile(
            List<Definition> definitions, Set<Column> failures, Set<Column> needed) {
        Map<Column, MemoizedDefinitions> owners = new HashMap<>();
        List<MemoizedDefinitions> all = new ArrayList<>();
        Function<List<Expr>, Optional<MemoizedDefinitions>> owner = parts -> {
            Set<Column> roots = new HashSet<>();
            parts.forEach(part -> part.forEachColumn(
                    column -> roots.add(owners.containsKey(column) ? owners.get(column).text : column)));
            return roots.stream()
                    .findFirst()
                    .filter(root -> roots.size() == 1
                            && root.type().is(Type.Kind.TEXT)
                            && parts.stream().allMatch(ExprCost::mayBeRemembered))
                    .map(root -> owners.computeIfAbsent(root, unused -> {
                        all.add(new MemoizedDefinitions(root));
                        return all.get(all.size() - 1);
                    }));
        };
        // What uses each column. An alarm's uses count for its owner.
        Map<Column, Set<Object>> users = new HashMap<>();
        BiConsumer<Expr, Object> note = (expr, user) -> expr.forEachColumn(column ->
                users.computeIfAbsent(column, unused -> new HashSet<>()).add(user));
        for (Definition definition : definitions) {
            Column column = definition.column();
            if (failures.contains(column) && definition.value() instanceof Expr.Case reason) {
                for (Expr.When when : reason.whens()) {
                    Optional<MemoizedDefinitions> own = owner.apply(List.of(when.condition(), when.value()))
                            .filter(recall -> !recall.group.isEmpty());
                    own.ifPresent(recall -> recall.addAlarm(definition, when));
                    note.accept(when.condition(), own.isPresent() ? own.get() : column);
                    note.accept(when.value(), own.isPresent() ? own.get() : column);
                }
                note.accept(reason.otherwise(), column);
            } else {
                owner.apply(List.of(definition.value())).ifPresent(recall -> {
                    recall.group.put(column, definition);
                    owners.put(column, recall);
                });
                note.accept(definition.value(), column);
            }
        }
        Stream.concat(needed.stream(), failures.stream()).forEach(column -> note.accept(column, needed));
        return all.stream().filter(recall -> recall.settle(users)).toList();
    }

    Column text() {
        return text;
    }

    /** The number of its definitions. */
    int size() {
        return group.size();
    }

    private void addAlarm(Definition reason, Expr.When when) {
        reasons.put(reason.column(), reason);
        alarms.computeIfAbsent(reason.column(), unused -> new ArrayList<>()).add(when);
    }

    /** Leaves out the last definitions that are computed as quickly as they are looked up, and says whether the rest pays. */
    private boolean settle(Map<Column, Set<Object>> users) {
        List<Definition> backwards = new ArrayList<>(group.values());
        start.addAll(backwards.subList(0, Math.min(1, backwards.size())));
        Collections.reverse(backwards);
        int cost = 0;
        for (Definition definition : backwards) {
            Set<Object> own = users.getOrDefault(definition.column(), Set.of());
            int price = ExprCost.of(definition.value());
            if (price <= COST_OF_A_RESULT && own.stream().noneMatch(this::isWithin)) {
                group.remove(definition.column());
            } else {
                cost += price;
                if (!own.stream().allMatch(this::isWithin)) {
                    results.add(definition.column());
                }
            }
        }
        return !results.isEmpty()
                && cost > LOOKUP_COST + COST_OF_A_RESULT * results.size()
                && results.size() <= MOST_RESULTS
                && results.stream()
                        .map(Column::type)
                        .allMatch(type -> LookupIndex.holds(type)
                                && LookupIndex.stored(type).equals(type));
    }

    private boolean isWithin(Object user) {
        return user == this || group.containsKey(user);
    }

    /** Puts the lookup in the place of the first definition, and nothing in that of the others. */
    void replace(int number, Map<Column, List<Definition>> replacements) {
        LookupIndex index = new LookupIndex(number, 1, results.size());
        Definition place = Definition.of("place", index.place(Op.RECALL_IN_INDEX, List.of(text)));
        Expr missing = Op.LESS.of(place.column(), 0);
        List<Definition> lookup = new ArrayList<>(List.of(place));
        Map<Column, Column> copies = new HashMap<>();
        for (Definition definition : group.values()) {
            lookup.add(Definition.of(
                    definition.column().hint(),
                    Exprs.when(missing, definition.value().substitute(copies))));
            copies.put(definition.column(), lookup.get(lookup.size() - 1).column());
            replacements.put(definition.column(), List.of());
        }
        List<Expr> raised = new ArrayList<>();
        alarms.forEach((column, own) -> {
            own.forEach(alarm -> raised.add(alarm.condition().substitute(copies)));
            Definition reason = replacements
                    .getOrDefault(column, List.of(Objects.requireNonNull(reasons.get(column))))
                    .get(0);
            Expr.Case before = (Expr.Case) reason.value();
            List<Expr.When> whens = before.whens().stream()
                    .map(when -> own.contains(when)
                            ? new Expr.When(
                                    Exprs.when(missing, when.condition().substitute(copies), false),
                                    when.value().substitute(copies))
                            : when)
                    .toList();
            replacements.put(
                    column, List.of(new Definition(column, new Expr.Case(whens, before.otherwise(), before.type()))));
        });
        Expr fresh = Exprs.when(Exprs.or(raised), LookupIndex.ABSENT, place.column());
        int at = 0;
        for (Column result : results) {
            Column computed = Objects.requireNonNull(copies.get(result));
            List<Expr.When> ways = List.of(
                    new Expr.When(Op.AT_MOST.of(0, place.column()), index.cell(at, place.column(), result.type())),
                    new Expr.When(Op.EQUAL.of(place.column(), LookupIndex.ABSENT), computed),
                    new Expr.When(Op.LESS.of(index.store(at++, fresh, computed), 0), computed));
            lookup.add(new Definition(result, Exprs.cases(ways, Exprs.NONE)));
        }
        start.stream().filter(first -> !group.containsKey(first.column())).forEach(lookup::add);
        replacements.put(start.get(0).column(), lookup);
    }
}
