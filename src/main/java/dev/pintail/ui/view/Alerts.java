package dev.pintail.ui.view;

import dev.pintail.diagnostic.Words;
import dev.pintail.ui.model.Designer;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.ui.model.Recovery;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Tells the user what has happened outside the window, and asks before a preview reaches outside it. */
final class Alerts {
    private final Shell shell;
    private final Designer designer;
    private final Notices notices;
    private final BooleanSupplier mayLeave;

    Alerts(Shell shell, BooleanSupplier mayLeave) {
        this.shell = shell;
        this.designer = shell.designer();
        this.notices = shell.notices();
        this.mayLeave = mayLeave;
        designer.disk()
                .whenChanged(
                        this::projectChanged,
                        file -> notices.post(
                                Notices.Topic.INFORMATION,
                                file.getFileName() + " has changed on disk, and has been read again."));
        designer.preview().refusedProperty().addListener((property, old, places) -> askToConnect(places));
        designer.recovery()
                .failureProperty()
                .addListener((property, old, failure) -> notices.post(Notices.Topic.RECOVERY, failure));
        designer.project().openingsProperty().addListener((property, old, count) -> {
            notices.withdraw(Notices.Topic.PROJECT_FILE);
            notices.withdraw(Notices.Topic.INFORMATION);
        });
    }

    void askToConnect(Set<String> places) {
        notices.withdraw(Notices.Topic.CONSENT);
        if (!places.isEmpty()) {
            notices.post(
                    Notices.Topic.CONSENT,
                    "To show its rows, this project must contact " + Words.oneLine(String.join(" and ", places)) + ".",
                    new Notices.Choice("Allow", designer.preview()::agree));
        }
    }

    void projectChanged() {
        ProjectModel model = designer.project();
        notices.post(
                Notices.Topic.PROJECT_FILE,
                model.document().name() + " has been changed by another program. Which version do you want?",
                new Notices.Choice("Load theirs", () -> shell.attempt(model::reload)),
                new Notices.Choice("Keep mine", model::ignoreDisk));
    }

    void offerRecovery() {
        Recovery recovery = designer.recovery();
        recovery.leftBehind().stream()
                .findFirst()
                .ifPresent(draft -> notices.post(
                        Notices.Topic.RECOVERY,
                        "Pintail ended before your changes to "
                                + draft.document().name() + " were saved.",
                        new Notices.Choice("Restore them", () -> {
                            if (mayLeave.getAsBoolean()) {
                                designer.project().restore(draft.document(), draft.stored());
                                recovery.discard(draft);
                            }
                            offerRecovery();
                        }),
                        new Notices.Choice("Discard them", () -> {
                            recovery.discard(draft);
                            offerRecovery();
                        })));
    }
}
