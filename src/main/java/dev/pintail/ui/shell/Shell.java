package dev.pintail.ui.shell;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.ui.control.Overlay;
import dev.pintail.ui.model.DesignerModel;

/** The models and window services that all panes share. */
public record Shell(DesignerModel designer, Dialogs dialogs, Banners banners, Overlay overlay) {
    /** Does what the user asked for, or says why it cannot be done. */
    public void attempt(Runnable action) {
        try {
            banners.withdraw(Banners.Topic.PROBLEM);
            action.run();
        } catch (DiagnosticException e) {
            banners.complain(e.diagnostics());
        }
    }
}
