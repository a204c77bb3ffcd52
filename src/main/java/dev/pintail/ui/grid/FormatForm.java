package dev.pintail.ui.grid;

import atlantafx.base.theme.Styles;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.io.SheetOptions;
import dev.pintail.ui.control.Controls;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Asks for one of Excel's format codes, and shows what it makes of a value. */
final class FormatForm extends VBox {
    FormatForm(Type type, Optional<CellFormat> current, String example, Consumer<CellFormat> receiver) {
        getStyleClass().add("sheet-form");
        TextField code = new TextField(current.map(CellFormat::code).orElse(""));
        code.setId("format-code");
        code.setAccessibleText("Format code");
        code.selectAll();
        Supplier<Optional<CellFormat>> typed =
                () -> CellFormat.parse(code.getText()).filter(format -> SheetOptions.suits(format, type));
        String help = type.isNumber()
                ? "Type a code as in Excel, such as #,##0.0 or 0.00% or 0 \"kg\"."
                : "Type a code as in Excel, such as d mmm yyyy or dddd.";
        Label shown = Controls.paragraph("", "muted");
        shown.setId("format-example");
        shown.textProperty()
                .bind(code.textProperty()
                        .map(text -> typed.get()
                                .map(format -> example + " is shown as " + format.show(example))
                                .orElse(help)));
        Runnable accept = () -> typed.get().ifPresent(receiver);
        Button apply = Controls.styled(Controls.button("Apply", accept), Styles.ACCENT);
        apply.disableProperty().bind(code.textProperty().map(text -> typed.get().isEmpty()));
        code.setOnAction(event -> accept.run());
        getChildren().addAll(code, shown, Controls.styled(new HBox(apply), "sheet-buttons"));
    }
}
