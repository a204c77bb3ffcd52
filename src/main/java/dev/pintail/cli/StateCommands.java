package dev.pintail.cli;

import dev.pintail.diagnostic.Wording;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.history.RunHistory;
import dev.pintail.workspace.incremental.TakenFiles;
import dev.pintail.workspace.inspect.PortTotals;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands that change what a project remembers of its runs. */
final class StateCommands {
    private StateCommands() {}

    @Command(
            name = "reset",
            description = "Forgets the files that only_new has taken, so that the next run takes them all.")
    static final class Reset implements Runnable {
        private final Terminal terminal;

        @Parameters(paramLabel = "FILE", description = "The project.")
        private Path file;

        Reset(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public void run() {
            TakenFiles.reset(ProjectDocument.open(file));
            terminal.err().println(TakenFiles.AFTER_RESET);
        }
    }

    @Command(
            name = "accept",
            description =
                    "Takes the figures of the run that a checkdrift step has stopped as the ones to compare with.")
    static final class Accept implements Runnable {
        private final Terminal terminal;

        @Parameters(paramLabel = "FILE", description = "The project.")
        private Path file;

        Accept(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public void run() {
            new RunHistory(ProjectDocument.open(file))
                    .accept()
                    .checked()
                    .forEach((figure, value) -> terminal.err()
                            .println(Wording.oneLine(
                                    "Accepted. In " + figure + " is " + PortTotals.spell(value) + ".")));
        }
    }
}
