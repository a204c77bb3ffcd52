package dev.pintail.workspace.testing;

import dev.pintail.diagnostic.Sha256;
import dev.pintail.project.Json;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.io.ReadDatabase;
import dev.pintail.step.io.Streams;
import dev.pintail.step.option.Parameters;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options by which rows were read. Recorded rows cannot show what other options would give, so a change must be noticed.
 * Only hashes are kept, since an address or a header may hold a key.
 *
 * @param detected what the data had shown, which the designer may since have stored as options
 */
record InputOptions(Map<String, String> stored, Map<String, String> detected) {
    /** These change no row. The server is left out too, since it differs between a developer's computer and CI. */
    private static final Set<String> IRRELEVANT =
            Set.of("note", "columns", "connection", "user", "password_env", "driver", "timeout", "max_failed");

    private static final int HASH_BYTES = 6;

    static InputOptions of(LoweringContext step, Map<String, @Nullable Object> given) {
        Map<String, @Nullable Object> options = withStream(step, given);
        options.keySet().removeAll(IRRELEVANT);
        if (ReadDatabase.TYPE.name().equals(options.get("type"))) {
            options.remove("url");
        }
        Parameters parameters = step.parameters().withoutSecrets();
        return new InputOptions(hashes(options, parameters), hashes(Json.members(step.detected()), parameters));
    }

    /** The options, after those of the stream that they name. */
    static Map<String, @Nullable Object> withStream(LoweringContext step, Map<String, @Nullable Object> given) {
        Map<String, @Nullable Object> streams = Json.members(step.settings().get(Streams.SETTING.name()));
        Map<String, @Nullable Object> options = Json.members(streams.get(
                step.parameters().withoutSecrets().expandKnown(String.valueOf(given.get(Streams.NAME_KEY)))));
        options.putAll(given);
        return options;
    }

    private static Map<String, String> hashes(Map<String, @Nullable Object> options, Parameters parameters) {
        Map<String, String> hashes = new TreeMap<>();
        options.forEach((name, value) -> hashes.put(
                name, HexFormat.of().formatHex(Sha256.of(parameters.expandKnown(Json.oneLine(value))), 0, HASH_BYTES)));
        return hashes;
    }

    /** The names of the options that are now otherwise. */
    List<String> changedIn(InputOptions now) {
        return Stream.concat(stored.keySet().stream(), now.stored.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(stored.getOrDefault(name, detected.get(name)), now.stored.get(name)))
                .toList();
    }
}
