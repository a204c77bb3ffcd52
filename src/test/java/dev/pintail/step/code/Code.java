package dev.pintail.step.code;

import dev.pintail.project.Json;
import dev.pintail.step.Tables;

/** Writes code steps. */
final class Code {
    static final String INTERPRETED = "in the Python interpreter";

    private Code() {}

    /** @param more further options, each after a comma, with ' for JSON's quotes */
    static String transform(String source, String more) {
        return "{\"id\": \"code\", \"type\": \"transform\", \"code\": " + Json.oneLine(source) + Tables.json(more)
                + "}";
    }

    static String python(String body) {
        return transform("def transform(input, metadata, args):\n" + body.indent(4), "");
    }

    static String javaScript(String body) {
        return transform("function transform(input, metadata, args) {\n" + body + "\n}", ", 'language': 'javascript'");
    }
}
