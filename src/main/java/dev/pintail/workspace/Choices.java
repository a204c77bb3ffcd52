package dev.pintail.workspace;

import dev.pintail.diagnostic.Words;
import dev.pintail.engine.RemoteConnection;
import dev.pintail.format.Content;
import dev.pintail.format.FileFormat;
import dev.pintail.format.FilePattern;
import dev.pintail.format.SheetFile;
import dev.pintail.format.StoredPaths;
import dev.pintail.project.Json;
import dev.pintail.project.Step;
import dev.pintail.step.Parameters;
import dev.pintail.step.io.DatabaseOptions;
import dev.pintail.step.io.IoKinds;
import dev.pintail.step.io.Streams;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The values that a step's form can offer. Finding them may read a file or contact a database: ask only when the user does. */
public final class Choices {
    private Choices() {}

    public static List<String> of(IoKinds kind, Document document, Step step) {
        return switch (kind) {
            case TABLE ->
                workbook(document, step)
                        .map(file -> SheetFile.tables(
                                file,
                                Optional.ofNullable(step.options().get("sheet"))
                                        .map(sheet -> expanded(document, sheet))))
                        .orElse(List.of());
            case STREAM ->
                List.copyOf(Json.members(document.project().settings().get(Streams.SETTING.name()))
                        .keySet());
            case SHEET -> workbook(document, step).map(SheetFile::sheets).orElse(List.of());
            case DATABASE_URL ->
                List.of("jdbc:postgresql://localhost:5432/name", "jdbc:sqlite:name.db", "jdbc:duckdb:name.duckdb");
            case DATABASE_TABLE -> connected(document, step, RemoteConnection::tables);
        };
    }

    /** The first file that the step reads, if it is one. */
    private static Optional<Content> workbook(Document document, Step step) {
        return Optional.ofNullable(step.options().get("path"))
                .map(path -> expanded(document, path))
                .map(shown -> Content.of(FilePattern.expand(StoredPaths.toRead(document.folder(), shown))
                        .get(0)))
                .filter(first -> first.format() == FileFormat.WORKBOOK);
    }

    private static String expanded(Document document, Object stored) {
        return new Parameters(document.project().parameters()).expand(stored.toString());
    }

    /** Connects, and says to what. */
    public static String testConnection(Document document, Step step) {
        return connected(
                document,
                step,
                connection -> "Connected to " + connection.version() + ", which has "
                        + Words.count(connection.tables().size(), "table") + ".");
    }

    private static <T> T connected(Document document, Step step, Function<RemoteConnection, T> work) {
        try (RemoteConnection connection = new RemoteConnection(
                DatabaseOptions.link(
                        step.options(), new Parameters(document.project().parameters()), document.folder()),
                false)) {
            return work.apply(connection);
        }
    }
}
