package dev.pintail.ui.shell;

import dev.pintail.diagnostic.Wording;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.ProjectModel;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Tells the user what has happened outside the window, and asks before a preview reaches outside it. */
final class Alerts {
    private final Shell shell;
    private final DesignerModel designer;
    private final Banners notices;
    private final BooleanSupplier mayLeave;

    Alerts(Shell shell, BooleanSupplier mayLeave) {
        this.shell = shell;
        this.designer = shell.designer();
        this.notices = shell.banners();
        this.mayLeave = mayLeave;
        designer.disk()
                .whenChanged(
                        this::projectChanged,
                        change -> notices.post(Banners.Topic.INFORMATION, change + ". The preview has been updated."));
        designer.preview().refusedProperty().addListener((property, old, places) -> askToConnect(places));
        designer.recovery()
                .failureProperty()
                .addListener((property, old, failure) -> notices.post(Banners.Topic.RECOVERY, failure));
        designer.project().openingsProperty().addListener((property, old, count) -> {
            notices.withdraw(Banners.Topic.PROJECT_FILE);
            notices.withdraw(Banners.Topic.INFORMATION);
        });
    }

    void askToConnect(Set<String> places) {
        notices.withdraw(Banners.Topic.CONSENT);
        if (!places.isEmpty()) {
            String text = "To show its rows, this project must contact " + Wording.oneLine(String.join(" and ", places))
                    + ".";
            notices.post(Banners.Topic.CONSENT, text, new Banners.Choice("Allow", designer.preview()::agree));
        }
    }

    void projectChanged() {
        ProjectModel model = designer.project();
        notices.post(
                Banners.Topic.PROJECT_FILE,
                model.document().name() + " has been changed by another program. Which version do you want?",
                new Banners.Choice("Load theirs", () -> shell.attempt(model::reload)),
                new Banners.Choice("Keep mine", model::ignoreDisk));
    }

    void offerRecovery() {
        DraftRecovery recovery = designer.recovery();
        recovery.leftBehind().stream().findFirst().ifPresent(draft -> {
            Banners.Choice restore = new Banners.Choice("Restore them", () -> {
                if (mayLeave.getAsBoolean()) {
                    designer.project().restore(draft.document(), draft.stored());
                    recovery.discard(draft);
                }
                offerRecovery();
            });
            Banners.Choice discard = new Banners.Choice("Discard them", () -> {
                recovery.discard(draft);
                offerRecovery();
            });
            String text =
                    "Pintail ended before your changes to " + draft.document().name() + " were saved.";
            notices.post(Banners.Topic.RECOVERY, text, restore, discard);
        });
    }
}
