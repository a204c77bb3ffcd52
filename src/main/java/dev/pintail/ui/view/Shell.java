package dev.pintail.ui.view;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.ui.model.Designer;

/** What the window lends to its panes. */
record Shell(Designer designer, Dialogs dialogs, Notices notices, Overlay overlay) {
    /** Does what the user asked for, or says why it cannot be done. */
    void attempt(Runnable action) {
        try {
            notices.withdraw(Notices.Topic.PROBLEM);
            action.run();
        } catch (DiagnosticException e) {
            notices.complain(e.diagnostics());
        }
    }
}
