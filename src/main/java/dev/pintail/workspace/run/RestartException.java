package dev.pintail.workspace.run;

import dev.pintail.plan.RestartReason;

/** Ends one attempt at a run. No output has been changed. */
public final class RestartException extends RuntimeException {
    final RestartReason reason;

    RestartException(RestartReason reason) {
        super(reason.name(), null, false, false);
        this.reason = reason;
    }

    static RestartException failedCheck() {
        return new RestartException(RestartReason.FAILED_CHECK);
    }
}
