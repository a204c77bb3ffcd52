package dev.pintail.ui.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.project.Port;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.shell.ScriptedDialogs;
import dev.pintail.workspace.ProjectDocument;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.Scene;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** Builds forms without a window. */
public final class Forms {
    private Forms() {}

    /** The options for which a step's form has an editor. Building it must leave the project as it was. */
    public static List<String> editorsOf(ProjectDocument document, String step) throws Exception {
        FxToolkit.registerPrimaryStage();
        try (DesignerModel designer = new DesignerModel(document.folder().resolve("config"))) {
            return WaitForAsyncUtils.asyncFx(() -> {
                        designer.project().open(document.file());
                        designer.project().select(Optional.of(Port.main(step)));
                        FormView form = new FormView(designer, new ScriptedDialogs(), Runnable::run);
                        new Scene(form).getRoot().applyCss();
                        assertThat(designer.project().document()).isEqualTo(document);
                        return form.lookupAll("*").stream()
                                .map(Node::getId)
                                .filter(id -> id != null && id.startsWith("option-"))
                                .map(id -> id.replaceAll("^option-|-.*", ""))
                                .toList();
                    })
                    .get();
        }
    }
}
