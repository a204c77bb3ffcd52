package dev.pintail.project;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Undo and redo, as two stacks of whole projects. */
public final class History {
    private static final int MOST_STEPS = 1000;

    private final Deque<Project> past = new ArrayDeque<>();
    private final Deque<Project> future = new ArrayDeque<>();
    private Project present;
    private @Nullable String openGesture;

    public History(Project start) {
        present = start;
    }

    public Project present() {
        return present;
    }

    /**
     * Records an edit.
     *
     * @param gesture edits in a row that name the same gesture, such as typing in one field, undo as one
     */
    public void record(Project edited, @Nullable String gesture) {
        if (edited.equals(present)) {
            return;
        }
        if (gesture == null || !gesture.equals(openGesture)) {
            past.push(present);
            if (past.size() > MOST_STEPS) {
                past.removeLast();
            }
        }
        future.clear();
        present = edited;
        openGesture = gesture;
    }

    /** Adds to the latest edit, with which it is then undone. */
    public void amend(Project amended) {
        present = amended;
    }

    /** Changes every version alike, as is needed when the project moves to another folder. */
    public void changeAll(UnaryOperator<Project> change) {
        for (Deque<Project> versions : List.of(past, future)) {
            List<Project> changed = versions.stream().map(change).toList();
            versions.clear();
            versions.addAll(changed);
        }
        present = change.apply(present);
    }

    public void endGesture() {
        openGesture = null;
    }

    public boolean canUndo() {
        return !past.isEmpty();
    }

    public boolean canRedo() {
        return !future.isEmpty();
    }

    public void undo() {
        move(past, future);
    }

    public void redo() {
        move(future, past);
    }

    private void move(Deque<Project> from, Deque<Project> to) {
        if (!from.isEmpty()) {
            to.push(present);
            present = from.pop();
            endGesture();
        }
    }
}
