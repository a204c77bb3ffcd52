package dev.pintail.sql;

import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a script that people read and another engine runs: a section for each step, and checks that stop it. */
public abstract class ExportPrinter extends ScriptPrinter {
    public static final String EXPORT_AGAIN = "Export the project again with this data.";

    public static final String ONLY_TITLES = "has nothing below its title lines, or an open quote in them.";

    public final ExportPlan export;
    public final Optional<ExportPlan.Trial> trial;
    private final String engine;
    private final List<String> parts = new ArrayList<>();
    private final Set<String> introduced = new HashSet<>();
    private String step = "";

    public ExportPrinter(String engine, ExportPlan export, Optional<ExportPlan.Trial> trial) {
        this.engine = engine;
        this.export = export;
        this.trial = trial;
    }

    /** The steps' statements. */
    public final List<String> body() {
        for (Output output : export.job().outputs()) {
            unwritable(output).ifPresent(what -> {
                throw refusal("write " + what).inStep(output.step()).error();
            });
        }
        print(export.job(), export.sections());
        return parts;
    }

    /** @param what words that complete "cannot ..." */
    final Diagnostic refusal(String what) {
        return Diagnostic.invalid("A " + engine + " script cannot " + what + ".");
    }

    /** Refuses what only Pintail's own engine can get. */
    public final void requireReadable(Source source) {
        if (source instanceof Source.Loaded loaded) {
            throw refusal("get " + loaded.what()).error();
        } else if (source instanceof Source.Direct direct
                && !direct.stored().equals(direct.file().path())) {
            throw refusal("get a file from an archive").error();
        }
    }

    /** The prefix for a path that is relative to the project. */
    public final String folderOf(String shown) {
        if (trial.isPresent() && !StoredPaths.isAbsolute(shown)) {
            return trial.get().folder().toString().replace(File.separatorChar, '/') + "/";
        }
        return shown.startsWith("~") || shown.matches("(?s)[^/]{2,}:.*") ? "./" : "";
    }

    public static String inStep(String step, String message) {
        return "step " + Wording.quote(step) + ": " + message;
    }

    public static String changedColumns(String step, String path) {
        return inStep(step, "The columns of " + Wording.quote(path) + " or their types have changed. " + EXPORT_AGAIN);
    }

    public static String unsetSecret(Expr.Variable secret) {
        return "The environment variable " + secret.name() + " is not set, or is empty.";
    }

    public static String heading(List<String> lines) {
        return lines.stream().map(Quoting::comment).collect(Collectors.joining("\n"));
    }

    public final void add(String id, String comment, String sql) {
        add(id, Quoting.comment(comment) + "\n" + sql, false, null);
    }

    @Override
    public final void add(String id, String sql, boolean heavy, @Nullable Output output) {
        if (!id.equals(step)) {
            parts.add(heading(introduced.add(id) ? export.headings().apply(id) : List.of(id + ", continued")));
        }
        step = id;
        parts.set(parts.size() - 1, parts.get(parts.size() - 1) + "\n" + sql + ";");
    }

    @Override
    public final boolean isForReading() {
        return true;
    }

    /** What keeps the script from writing it, in words that complete "cannot write ...". */
    protected Optional<String> unwritable(Output output) {
        return output.refusal();
    }

    /** The SQL that precedes a query to give it a name. */
    protected String naming(String view) {
        return "CREATE OR REPLACE TEMP VIEW " + view + " AS";
    }

    @Override
    protected final boolean acts(Rel.Check check) {
        return check.action() != Rel.Check.Action.COUNT;
    }

    @Override
    public final Optional<String> onFailure(Rel.Check check, ExprPrinter exprs) {
        if (!acts(check)) {
            return Optional.empty();
        }
        String prefix = inStep(check.step(), "");
        Expr message = check.action() == Rel.Check.Action.REPLAN
                ? Exprs.concat(prefix, check.failure(), " " + EXPORT_AGAIN)
                : Exprs.concat(prefix, check.failure());
        return Optional.of(dialect().failure(exprs.bare(message)));
    }

    @Override
    public final PrintedRelation view(String id, String name, PrintedRelation relation) {
        String view = dialect().identifier(relations.fresh(name));
        add(id, naming(view) + "\n" + relation.query(), false, null);
        return relation.asView(view);
    }
}
