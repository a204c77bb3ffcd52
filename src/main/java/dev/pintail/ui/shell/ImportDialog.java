package dev.pintail.ui.shell;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.project.ProjectFile;
import dev.pintail.ui.control.Controls;
import dev.pintail.workspace.importer.AdverityImport;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Takes a pasted Adverity script and its data file. It says what will need mending before the project is made. */
final class ImportDialog extends Dialog<AdverityImport.Result> {
    private final TextArea script = Controls.growing(new TextArea());
    private final TextField data = Controls.growing(new TextField());
    private final Label findings = Controls.paragraph("", "muted");
    private Optional<AdverityImport.Result> result = Optional.empty();

    ImportDialog(javafx.stage.Window owner, Dialogs dialogs, Path folder) {
        initOwner(owner);
        setTitle("Import an Adverity script");
        script.setId("import-script");
        script.setPromptText("[[\"select\", {\"where\": \"{Clicks} != '0'\"}], ...]");
        data.setId("import-data");
        findings.setId("import-findings");
        Button browse = Controls.iconButton(
                "mdi2f-folder-open-outline",
                "Choose the file",
                () -> dialogs.chooseToOpen("Data file", folder, FileFormat.allExtensions())
                        .ifPresent(file -> data.setText(file.toString())));
        ScrollPane scroll = Controls.scrolling(findings);
        scroll.setPrefViewportHeight(110);
        VBox content = new VBox(
                8,
                Controls.label("Paste the script", "option-label"),
                script,
                Controls.label("The file that it works on", "option-label"),
                new HBox(4, data, browse),
                scroll);
        content.setPrefWidth(620);
        ButtonType confirm = new ButtonType("Import", ButtonBar.ButtonData.OK_DONE);
        Controls.furnish(this, content);
        getDialogPane().getButtonTypes().addAll(confirm, ButtonType.CANCEL);
        Node button = getDialogPane().lookupButton(confirm);
        button.setId("import-confirm");
        button.setDisable(true);
        Stream.of(script, data)
                .forEach(field -> field.textProperty().addListener((property, old, typed) -> {
                    examine(folder);
                    button.setDisable(result.isEmpty());
                }));
        setResultConverter(pressed -> confirm.equals(pressed) ? result.orElse(null) : null);
    }

    private void examine(Path folder) {
        result = Optional.empty();
        try {
            Path file = folder.resolve(data.getText());
            Path target = file.resolveSibling("imported" + ProjectFile.EXTENSION);
            AdverityImport.Result imported =
                    AdverityImport.of(script.getText().getBytes(StandardCharsets.UTF_8), file, target);
            result = Files.isRegularFile(file) ? Optional.of(imported) : Optional.empty();
            String summary = result.isEmpty()
                    ? "Choose the data file."
                    : Wording.count(imported.document().project().steps().size(), "step") + " will be made.";
            findings.setText(
                    Stream.concat(Stream.of(summary), imported.flags().stream().map(Diagnostic::line))
                            .collect(Collectors.joining("\n")));
        } catch (DiagnosticException e) {
            findings.setText(e.getMessage());
        } catch (InvalidPathException e) {
            findings.setText("That is no path on this system.");
        }
    }
}
