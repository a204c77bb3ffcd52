package dev.pintail.ui.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Answers in place of the system's dialogs, which have no headless form. */
public final class ScriptedDialogs implements Dialogs {
    public volatile Path file;
    volatile Answer answer = Answer.DISCARD;
    public final List<Path> opened = new CopyOnWriteArrayList<>();

    @Override
    public void open(Path path) {
        opened.add(path);
    }

    @Override
    public Optional<Path> chooseToOpen(String title, Path folder, List<String> extensions) {
        return Optional.ofNullable(file);
    }

    @Override
    public Optional<Path> chooseToSave(String title, Path suggestion, List<String> extensions) {
        return Optional.ofNullable(file);
    }

    @Override
    public Optional<Path> chooseFolder(String title, Path folder) {
        return Optional.ofNullable(file);
    }

    @Override
    public Answer askToSave(String name) {
        return answer;
    }
}
