package dev.pintail.ui.form;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.project.Json;
import dev.pintail.step.field.MappingFile;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.ProjectDocument;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a map step's entries are kept: in its mapping table, or in the step itself. */
interface MappingStore {
    /** Empty where there is no place for entries. */
    Optional<MappingFile> read();

    void write(MappingFile mapping);

    /** Whether a file has yet to be made. */
    default boolean isAbsent() {
        return false;
    }

    record InStep(OptionBinding entries) implements MappingStore {
        @Override
        public Optional<MappingFile> read() {
            return Optional.of(MappingFile.EMPTY.plus(Json.items(entries.get()).stream()
                    .map(Json::members)
                    .map(entry -> new MappingFile.Entry(
                            Objects.toString(entry.get("match"), ""), Objects.toString(entry.get("value"), "")))
                    .toList()));
        }

        @Override
        public void write(MappingFile mapping) {
            List<Map<String, @Nullable Object>> stored = mapping.entries().stream()
                    .map(entry -> Json.with(Map.of("match", entry.match()), "value", entry.value()))
                    .toList();
            entries.choose(stored.isEmpty() ? null : stored);
        }
    }

    record InFile(OptionBinding path, FormContext form) implements MappingStore {
        private Optional<DataFile> file() {
            ProjectDocument document = form.model().document();
            String shown = new Parameters(document.project().parameters()).expandKnown(path.text());
            try {
                DataFile file = new DataFile(StoredPaths.resolve(document.folder(), shown), StoredPaths.slashed(shown));
                return shown.toLowerCase(Locale.ROOT).endsWith(".csv") ? Optional.of(file) : Optional.empty();
            } catch (DiagnosticException shownByThePreview) {
                return Optional.empty();
            }
        }

        @Override
        public Optional<MappingFile> read() {
            return file().map(file -> Files.exists(file.path()) ? MappingFile.read(file) : MappingFile.EMPTY);
        }

        @Override
        public void write(MappingFile mapping) {
            file().ifPresent(file -> AtomicFiles.write(file.path(), mapping.text()));
            form.fileChanged();
        }

        @Override
        public boolean isAbsent() {
            return file().filter(file -> Files.notExists(file.path())).isPresent();
        }
    }
}
