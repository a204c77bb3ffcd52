package dev.pintail.ui.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The questions that the window asks through the system's own dialogs. */
public interface Dialogs {
    /** Opens a file or a folder in the program that the system has for it. */
    void open(Path path);

    enum Answer {
        SAVE,
        DISCARD,
        CANCEL
    }

    Optional<Path> chooseToOpen(String title, Path folder, List<String> extensions);

    Optional<Path> chooseToSave(String title, Path suggestion, List<String> extensions);

    Optional<Path> chooseFolder(String title, Path folder);

    Answer askToSave(String name);
}
