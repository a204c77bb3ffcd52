package dev.pintail.project;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A parameter that is stored as {@code {"env": "SALT"}}. Its value is the text of that environment variable. */
public record SecretParameter(String variable) {
    private static final String KEY = "env";

    /** Empty for the stored value of any other parameter. */
    public static Optional<SecretParameter> of(@Nullable Object stored) {
        if (stored instanceof Map<?, ?> members && members.size() == 1 && members.get(KEY) instanceof String name) {
            return Optional.of(new SecretParameter(name));
        }
        return Optional.empty();
    }

    public static boolean isVariableName(String name) {
        return name.matches("[A-Za-z_]\\w*");
    }

    /** As the project's parameters hold it. */
    public Map<String, String> stored() {
        return Map.of(KEY, variable);
    }

    /** An empty variable does not count: a hash with an empty salt would look right. */
    public boolean isSet() {
        return !Objects.requireNonNullElse(System.getenv(variable), "").isEmpty();
    }

    /** Gives the value, which from then on is masked in messages. */
    public String read(String parameter) {
        String subject = "The secret parameter " + Wording.quote(parameter);
        if (!isVariableName(variable)) {
            // Not shown, since the secret may have been typed in its place.
            throw Diagnostic.invalid(subject + " must name an environment variable, not hold the value itself.")
                    .error();
        }
        String value = System.getenv(variable);
        if (value == null || value.isEmpty()) {
            throw Diagnostic.invalid(subject + " has no value: the environment variable " + variable
                            + " is not set, or is empty.")
                    .withHint("Set it before Pintail starts.")
                    .error();
        }
        Secrets.register(value);
        return value;
    }
}
