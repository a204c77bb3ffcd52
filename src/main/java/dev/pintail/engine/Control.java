package dev.pintail.engine;

import java.util.concurrent.CancellationException;

/** Lets another thread stop a piece of work and follow its progress. */
public final class Control {
    private volatile boolean cancelled;
    private volatile Runnable onCancel = () -> {};
    private volatile Progress progress = new Progress("", -1);

    /** @param fraction from 0 to 1, or -1 if it is not known */
    public record Progress(String activity, double fraction) {}

    public void cancel() {
        cancelled = true;
        onCancel.run();
    }

    /** For work that waits on something else than the engine. */
    public void whenCancelled(Runnable action) {
        onCancel = action;
        if (cancelled) {
            action.run();
        }
    }

    public boolean isCancelled() {
        return cancelled;
    }

    public void stopIfCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    public Progress progress() {
        return progress;
    }

    public void report(String activity, double fraction) {
        progress = new Progress(activity, fraction);
    }
}
