package dev.pintail.step.option;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.project.Json;
import dev.pintail.project.Step;
import dev.pintail.step.option.BasicType.Kind;
import java.util.List;

/** How an option's stored JSON becomes what a step works with. The designer has one editor for each type. */
public interface OptionType<T> {
    OptionType<String> TEXT = new BasicType<>(Kind.TEXT, "text", BasicType::readText);
    /** Lines that only people read, so parameters are not put in. */
    OptionType<String> NOTE = new BasicType<>(Kind.NOTE, "text", (stored, context) -> BasicType.text(TEXT, stored));
    /** The name of a column that need not exist. */
    OptionType<String> NAME = new BasicType<>(Kind.NAME, "a column name", BasicType::readName);

    OptionType<String> PATTERN = new BasicType<>(
            Kind.PATTERN, "a regular expression", (stored, context) -> BasicType.text(OptionType.PATTERN, stored));
    OptionType<Character> CHARACTER =
            new BasicType<>(Kind.CHARACTER, "one ASCII character, or \\t for a tab", BasicType::readCharacter);
    OptionType<Boolean> FLAG = new BasicType<>(Kind.FLAG, "true or false", BasicType::readFlag);
    OptionType<Long> COUNT = new BasicType<>(Kind.COUNT, "a whole number from 0", BasicType::readCount);
    OptionType<SourceCode> EXPRESSION =
            new BasicType<>(Kind.EXPRESSION, "a formula or a Python expression", BasicType::readExpression);
    /** A further input: on the canvas, a wire. */
    OptionType<Table> TABLE = new BasicType<>(Kind.TABLE, "a step's id", BasicType::readTable);

    OptionType<Expr> CONSTANT = new BasicType<>(
            Kind.CONSTANT,
            "a constant",
            (stored, context) -> context.parameters().constant(stored));
    OptionType<RowMatch> MATCH =
            new BasicType<>(Kind.MATCH, "a constant or {\"where\": expression}", BasicType::readMatch);
    OptionType<List<Step>> STEPS =
            new BasicType<>(Kind.STEPS, "a list of steps", (stored, context) -> context.steps(Json.items(stored)));
    OptionType<Field> COLUMN = new ColumnType(null);
    OptionType<List<Field>> COLUMNS = new ListType<>(COLUMN);
    OptionType<List<String>> NAMES = new ListType<>(NAME);
    OptionType<List<String>> TEXTS = new ListType<>(TEXT);

    T read(Object stored, ReadContext context);

    /** What a value of this type is, for the reference and for messages. */
    String describe();

    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R visit(BasicType<?> type);

        R visit(ChoiceType type);

        R visit(ColumnType type);

        R visit(FileType type);

        R visit(GroupType type);

        R visit(ListType<?> type);

        R visit(MapType<?, ?> type);

        R visit(SourceCodeType type);

        R visit(Custom<?> type);
    }

    /** A type that a step declares for itself. It is edited as text, unless the designer has an editor for it. */
    interface Custom<T> extends OptionType<T> {
        @Override
        default <R> R accept(Visitor<R> visitor) {
            return visitor.visit(this);
        }
    }
}
