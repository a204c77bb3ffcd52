package dev.pintail.engine;

import dev.pintail.diagnostic.Secrets;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Lets another thread stop a piece of work and follow its progress. */
public final class TaskMonitor {
    private volatile boolean cancelled;
    private final Set<Runnable> onCancel = ConcurrentHashMap.newKeySet();
    private volatile Progress progress = new Progress("", -1);
    private volatile Consumer<Progress> listener = unused -> {};

    /** @param fraction from 0 to 1, or -1 if it is not known */
    public record Progress(String activity, double fraction) {}

    public void cancel() {
        cancelled = true;
        onCancel.forEach(Runnable::run);
    }

    /** Has the action run on a cancel, at least once, until the one that it returns is run. */
    public Runnable whenCancelled(Runnable action) {
        onCancel.add(action);
        if (cancelled) {
            action.run();
        }
        return () -> onCancel.remove(action);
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
        progress = new Progress(Secrets.mask(activity), fraction);
        listener.accept(progress);
    }

    /** The listener is called on the thread that does the work, which waits for it. */
    public void onReport(Consumer<Progress> newListener) {
        listener = newListener;
    }
}
