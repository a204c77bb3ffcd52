package dev.pintail.ui.grid;

import dev.pintail.diagnostic.Wording;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.io.SheetOptions;
import dev.pintail.step.option.Option;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.assist.StepTemplate;
import dev.pintail.workspace.edit.SheetEdits;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Sets how the workbook shows a column, and what its total row calculates. Both are options of the step that writes the
 * workbook, so a choice selects that step, whose grid shows the result.
 */
final class FormatMenu extends Menu {
    private static final List<String> DATES = List.of(
            "yyyy-mm-dd",
            "dd/mm/yyyy",
            "mm/dd/yyyy",
            "dd.mm.yyyy",
            "d mmm yyyy",
            "mmmm d, yyyy",
            "ddd d mmm",
            "mmm yyyy");
    private static final List<String> TIMES = List.of("yyyy-mm-dd hh:mm", "yyyy-mm-dd hh:mm:ss", "hh:mm");
    private static final int PLACES = 2;

    private final Shell shell;
    private final GridModel rows;
    private final Field field;
    /** The selected columns, if this one is among them. */
    private final List<Field> fields;

    private final Optional<Step> writer;
    private final Optional<CellFormat> current;
    private final String example;

    FormatMenu(Shell shell, GridView grid, Field field) {
        super("Format", new FontIcon("mdi2c-currency-usd"));
        this.shell = shell;
        this.rows = grid.model().orElseThrow();
        this.field = field;
        this.fields = grid.selectionProperty()
                .get()
                .map(range -> rows.fields().subList(range.left(), range.right() + 1))
                .filter(selected -> selected.contains(field))
                .orElse(List.of(field));
        this.writer = SheetEdits.writer(shell.designer().project().project(), rows.port());
        this.current =
                rows.marks().format(field).or(() -> stored(SheetOptions.FORMATS).flatMap(CellFormat::parse));
        int column = rows.fields().indexOf(field);
        this.example = grid.paintedLines().stream()
                .flatMap(line -> Stream.ofNullable(line.cells().get(column)))
                .filter(cell -> !cell.matches("0(\\.0*)?"))
                .findFirst()
                .orElse(field.type().isNumber() ? "1234.5" : "2026-03-31");
        if (field.type().isNumber()) {
            addNumberFormats();
        } else if (field.type().is(Type.Kind.DATE) || field.type().is(Type.Kind.TIMESTAMP)) {
            Stream.concat(DATES.stream(), field.type().is(Type.Kind.DATE) ? Stream.empty() : TIMES.stream())
                    .forEach(code -> getItems().add(choice(code, code(code))));
        }
        if (getItems().isEmpty()) {
            MenuItem why = new MenuItem("Convert it to numbers or dates first");
            why.setDisable(true);
            getItems().add(why);
        } else {
            getItems().add(Controls.item("Custom…", this::askForCode));
            getItems()
                    .add(ticked(
                            "Automatic",
                            stored(SheetOptions.FORMATS).isEmpty(),
                            () -> change(fields, (step, name) -> SheetEdits.withFormat(step, name, null))));
        }
        getItems().add(new SeparatorMenuItem());
        addTotals();
    }

    private static CellFormat code(String code) {
        return CellFormat.parse(code).orElseThrow();
    }

    private Optional<String> stored(Option<?> option) {
        return writer.map(
                        step -> Json.members(step.options().get(option.name())).get(field.name()))
                .map(Object::toString);
    }

    private void addNumberFormats() {
        Menu currencies = new Menu("Currency");
        Stream.of("$", "€", "£", "¥", "₹", "CHF")
                .forEach(sign -> currencies
                        .getItems()
                        .add(choice(sign, CellFormat.currency(sign, false, sign.equals("¥") ? 0 : PLACES))));
        currencies.getItems().add(2, choice("€ after the amount", CellFormat.currency("€", true, PLACES)));
        CellFormat base = current.filter(CellFormat::hasPlaces)
                .orElse(CellFormat.number(
                        field.type().is(Type.Kind.FLOAT) ? PLACES : field.type().scale(), true));
        getItems()
                .addAll(
                        choice("Number", CellFormat.number(PLACES, true)),
                        choice("Whole number", CellFormat.number(0, true)),
                        choice("ID or year", CellFormat.number(0, false)),
                        choice("Percent", CellFormat.percent(1)),
                        currencies,
                        choice("Negatives in red brackets", code("#,##0.00_);[Red](#,##0.00)")),
                        new SeparatorMenuItem(),
                        Controls.item("More decimals", () -> apply(base.withPlaces(base.places() + 1))),
                        Controls.item("Fewer decimals", () -> apply(base.withPlaces(base.places() - 1))),
                        new SeparatorMenuItem());
    }

    private MenuItem choice(String label, CellFormat format) {
        return ticked(label + "  ·  " + format.show(example), current.equals(Optional.of(format)), () -> apply(format));
    }

    private static MenuItem ticked(String label, boolean on, Runnable action) {
        CheckMenuItem item = new CheckMenuItem(label);
        item.setMnemonicParsing(false);
        item.setSelected(on);
        item.setOnAction(event -> action.run());
        return item;
    }

    private void addTotals() {
        boolean hasRow = writer.filter(
                        step -> Boolean.TRUE.equals(step.options().get(SheetOptions.TOTAL_ROW.name())))
                .isPresent();
        Optional<String> now = rows.marks()
                .sheet()
                .map(sheet -> Optional.ofNullable(sheet.totals().get(field.name()))
                        .map(Enum::name)
                        .orElse(SheetOptions.NO_TOTAL))
                .or(() -> stored(SheetOptions.TOTALS));
        Menu totals = new Menu("Total of this column");
        List<String> labels = field.type().isNumber()
                ? List.of("Sum", "Average", "Count", "Min", "Max", "None")
                : List.of("Count", "None");
        for (String label : labels) {
            String function = label.toLowerCase(Locale.ROOT);
            List<Field> able = fields.stream()
                    .filter(each -> each.type().isNumber() == field.type().isNumber())
                    .toList();
            totals.getItems()
                    .add(ticked(
                            label,
                            now.filter(label::equalsIgnoreCase).isPresent(),
                            () -> change(able, (step, name) -> SheetEdits.withTotal(step, name, function))));
        }
        getItems()
                .addAll(
                        ticked(
                                "Total row",
                                hasRow,
                                () -> change(List.of(field), (step, name) -> SheetEdits.withTotalRow(step, !hasRow))),
                        totals);
    }

    private void askForCode() {
        shell.overlay()
                .show(
                        "Format " + Wording.quote(field.name()),
                        new FormatForm(field.type(), current, example, format -> {
                            shell.overlay().hide();
                            apply(format);
                        }));
    }

    private void apply(CellFormat format) {
        change(
                fields.stream()
                        .filter(each -> SheetOptions.suits(format, each.type()))
                        .toList(),
                (step, name) -> SheetEdits.withFormat(step, name, format.code()));
    }

    /** Makes the change for each of the columns, as one edit. A project that writes no workbook gets a step that does. */
    private void change(List<Field> columns, BiFunction<Step, String, Step> change) {
        ProjectModel model = shell.designer().project();
        BiFunction<Project, String, Project> edit = (project, id) -> project.change(id, step -> {
            Step changed = step;
            for (Field column : columns) {
                changed = change.apply(changed, column.name());
            }
            return changed;
        });
        shell.attempt(() -> writer.map(Step::id)
                .ifPresentOrElse(
                        id -> {
                            model.edit(project -> edit.apply(project, id));
                            model.selectStep(id);
                        },
                        () -> model.adding()
                                .apply(
                                        StepTemplate.of("write", "path", SheetEdits.freePath(model.document())),
                                        SheetEdits.end(model.project(), rows.port()),
                                        edit)));
    }
}
