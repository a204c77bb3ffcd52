package dev.pintail.sql;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.format.StoredPaths;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a script that people read and another engine runs: a section for each step, and checks that stop it. */
abstract class ExportPrinter extends ScriptPrinter {
    static final String EXPORT_AGAIN = "Export the project again with this data.";
    private static final String RULE = "-- " + "-".repeat(97);

    final Export export;
    final Optional<Export.Trial> trial;
    private final String engine;
    private final List<String> parts = new ArrayList<>();
    private final Set<String> introduced = new HashSet<>();
    private String step = "";

    ExportPrinter(String engine, Export export, Optional<Export.Trial> trial) {
        this.engine = engine;
        this.export = export;
        this.trial = trial;
    }

    /** The steps' statements. */
    final List<String> body() {
        for (Output output : export.job().outputs()) {
            output.refusal().ifPresent(what -> {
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
    final void requireReadable(Source source) {
        if (source instanceof Source.Loaded loaded) {
            throw refusal("get " + loaded.what()).error();
        } else if (source instanceof Source.Direct direct
                && !direct.stored().equals(direct.file().path())) {
            throw refusal("get a file from an archive").error();
        }
    }

    /** What stands before a path that the project gives. */
    final String folderOf(String shown) {
        return trial.isPresent() && !StoredPaths.isAbsolute(shown)
                ? trial.get().folder().toString().replace(File.separatorChar, '/') + "/"
                : shown.startsWith("~") || shown.matches("(?s)[^/]{2,}:.*") ? "./" : "";
    }

    static String inStep(String step, String message) {
        return "step " + Words.quote(step) + ": " + message;
    }

    static String changedHeader(String step, Source.Csv csv) {
        return inStep(
                step,
                "The header of " + Words.quote(csv.file().shown()) + " is no longer " + Words.list(csv.header()) + ". "
                        + EXPORT_AGAIN);
    }

    static String changedColumns(String step, Source.Parquet parquet) {
        return inStep(
                step,
                "The columns of " + Words.quote(parquet.file().shown()) + " or their types have changed. "
                        + EXPORT_AGAIN);
    }

    static String unsetSecret(Expr.Variable secret) {
        return "The environment variable " + secret.name() + " is not set, or is empty.";
    }

    static String heading(List<String> lines) {
        return lines.stream().map(Quoting::comment).collect(Collectors.joining("\n", RULE + "\n", "\n" + RULE));
    }

    final void add(String id, String comment, String sql) {
        add(id, Quoting.comment(comment) + "\n" + sql, false, null);
    }

    @Override
    final void add(String id, String sql, boolean heavy, @Nullable Output output) {
        if (!id.equals(step)) {
            parts.add(heading(introduced.add(id) ? export.headings().apply(id) : List.of(id + ", continued")));
        }
        step = id;
        parts.add(sql + ";");
    }

    @Override
    final boolean acts(Rel.Check check) {
        return check.action() != Rel.Check.Action.COUNT;
    }

    @Override
    public final Optional<String> onFailure(Rel.Check check, ExprPrinter exprs) {
        Expr message = Exprs.concat(inStep(check.step(), ""), check.failure());
        return Optional.of(check)
                .filter(this::acts)
                .map(unused -> dialect()
                        .failure(exprs.bare(
                                check.action() == Rel.Check.Action.REPLAN
                                        ? Exprs.concat(inStep(check.step(), ""), check.failure(), " " + EXPORT_AGAIN)
                                        : message)));
    }

    @Override
    public final Relation view(String id, String name, Relation relation) {
        String view = dialect().identifier(relations.fresh(name));
        add(id, "CREATE OR REPLACE TEMP VIEW " + view + " AS\n" + relation.query(), false, null);
        return relation.asView(view);
    }
}
