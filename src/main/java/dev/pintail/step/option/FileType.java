package dev.pintail.step.option;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.format.FileFormat;
import dev.pintail.step.InputTables;
import java.util.List;

/** The path of a file, a folder or a pattern. */
public record FileType(Role role, List<String> extensions) implements OptionType<DataFile> {
    public enum Role {
        INPUT,
        /** A part of the project, such as its code or a mapping table. */
        PART,
        OUTPUT
    }

    @Override
    public DataFile read(Object stored, ReadContext context) {
        String given = BasicType.text(this, stored);
        String template = StoredPaths.slashed(given);
        String today = context.parameters().path(template);
        if (today.contains("\\")) {
            // A script would not take the backslashes in a parameter for separators, so it gets today's value.
            context.parameters().expand(template);
        }
        String path = new Parameters(context.parameters().values()).expand(given);
        if (!mayBeRemote() && StoredPaths.isRemote(path)) {
            throw Diagnostic.invalid(
                            "This file is a part of the project, so it cannot be at an address that starts with "
                                    + StoredPaths.scheme(path) + "://.")
                    .withHint("Give the path of a file on this computer, or on a drive that it has mounted.")
                    .error();
        }
        DataFile file = role == Role.OUTPUT
                ? Connectors.resolveOutput(context.folder(), path)
                : Connectors.resolve(context.folder(), path);
        DataFile found = new DataFile(file.path(), context.fromOutermost(file.shown()));
        if (role != Role.OUTPUT && !StoredPaths.isRemote(path)) {
            context.probe().dependsOn(found, role == Role.INPUT);
        }
        return role == Role.INPUT ? InputTables.of(context.probe()).locate(found) : found;
    }

    /** True of data, which a lookup's table is too. Code and mapping tables stay with the project. */
    public boolean mayBeRemote() {
        return role != Role.PART || extensions.equals(FileFormat.allExtensions());
    }

    /** Whether a folder stands for all its files. */
    public boolean takesFolder() {
        return role == Role.INPUT && extensions.equals(FileFormat.allExtensions());
    }

    @Override
    public String describe() {
        return "a path";
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
