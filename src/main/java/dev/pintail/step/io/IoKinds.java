package dev.pintail.step.io;

import dev.pintail.format.Reading;
import dev.pintail.step.Kind;

/** Kinds of text for which the designer offers the values that there are. */
public enum IoKinds implements Kind<String> {
    SHEET("a sheet's name"),
    TABLE("a table's number or name"),
    STREAM("a stream's name"),
    DATABASE_URL("a JDBC URL"),
    DATABASE_TABLE("a table's name");

    private final String description;

    IoKinds(String description) {
        this.description = description;
    }

    @Override
    public String read(Object stored, Reading reading) {
        return Kind.TEXT.read(stored instanceof Long ? stored.toString() : stored, reading);
    }

    @Override
    public String describe() {
        return description;
    }
}
