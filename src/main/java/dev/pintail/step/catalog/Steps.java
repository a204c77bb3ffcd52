package dev.pintail.step.catalog;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Step;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.Preset;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.code.ConvertFields;
import dev.pintail.step.code.Transform;
import dev.pintail.step.column.Cut;
import dev.pintail.step.column.CutByPattern;
import dev.pintail.step.column.CutOut;
import dev.pintail.step.column.Rename;
import dev.pintail.step.column.Reorder;
import dev.pintail.step.column.SuffixColumns;
import dev.pintail.step.combine.Aggregate;
import dev.pintail.step.combine.AsOfJoin;
import dev.pintail.step.combine.Compare;
import dev.pintail.step.combine.FuzzyJoin;
import dev.pintail.step.combine.GroupBy;
import dev.pintail.step.combine.Join;
import dev.pintail.step.combine.Melt;
import dev.pintail.step.combine.Recast;
import dev.pintail.step.combine.Sql;
import dev.pintail.step.combine.SumUp;
import dev.pintail.step.combine.Window;
import dev.pintail.step.control.Call;
import dev.pintail.step.control.CheckDrift;
import dev.pintail.step.control.Conflicts;
import dev.pintail.step.control.ExpectHeader;
import dev.pintail.step.control.If;
import dev.pintail.step.control.Validate;
import dev.pintail.step.control.VerifyUnique;
import dev.pintail.step.convert.currency.ConvertCurrency;
import dev.pintail.step.convert.date.ConvertDates;
import dev.pintail.step.convert.number.ConvertNumbers;
import dev.pintail.step.expression.Lookup;
import dev.pintail.step.field.AddField;
import dev.pintail.step.field.AddFieldX;
import dev.pintail.step.field.Capture;
import dev.pintail.step.field.Compute;
import dev.pintail.step.field.ConvertX;
import dev.pintail.step.field.ExtendMissing;
import dev.pintail.step.field.MapValues;
import dev.pintail.step.field.MergeColumn;
import dev.pintail.step.field.MetaAddField;
import dev.pintail.step.field.SetMeta;
import dev.pintail.step.field.SplitField;
import dev.pintail.step.field.Unpack;
import dev.pintail.step.field.UnpackDict;
import dev.pintail.step.field.UnpackList;
import dev.pintail.step.io.Append;
import dev.pintail.step.io.Read;
import dev.pintail.step.io.ReadDatabase;
import dev.pintail.step.io.Streams;
import dev.pintail.step.io.Write;
import dev.pintail.step.io.WriteDatabase;
import dev.pintail.step.io.ZipLoad;
import dev.pintail.step.io.api.ReadApi;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Parameters;
import dev.pintail.step.reshape.FillCalendar;
import dev.pintail.step.reshape.PromoteHeader;
import dev.pintail.step.reshape.Transpose;
import dev.pintail.step.row.Distinct;
import dev.pintail.step.row.FillDown;
import dev.pintail.step.row.Head;
import dev.pintail.step.row.RowNumber;
import dev.pintail.step.row.Sample;
import dev.pintail.step.row.Select;
import dev.pintail.step.row.SelectByCell;
import dev.pintail.step.row.SelectMatch;
import dev.pintail.step.row.Skip;
import dev.pintail.step.row.Sort;
import dev.pintail.step.row.Split;
import dev.pintail.step.row.Tail;
import dev.pintail.step.row.Top;
import dev.pintail.step.value.Bin;
import dev.pintail.step.value.Cases;
import dev.pintail.step.value.Clean;
import dev.pintail.step.value.DatePart;
import dev.pintail.step.value.FillRight;
import dev.pintail.step.value.Replace;
import dev.pintail.step.value.Round;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Every step, in the order of the palette and the reference. */
public final class Steps {
    /** A step is declared when it is first asked for, since declaring all would add 0.05 s to every run. */
    private record Entry(String name, Supplier<StepType> type) {}

    private static final List<Entry> ENTRIES = List.of(
            new Entry("read", () -> Read.TYPE),
            new Entry("zipload", () -> ZipLoad.TYPE),
            new Entry("readdb", () -> ReadDatabase.TYPE),
            new Entry("readapi", () -> ReadApi.TYPE),
            new Entry("write", () -> Write.TYPE),
            new Entry("writedb", () -> WriteDatabase.TYPE),
            new Entry("append", () -> Append.TYPE),
            new Entry("addfield", () -> AddField.TYPE),
            new Entry("addfieldx", () -> AddFieldX.TYPE),
            new Entry("compute", () -> Compute.TYPE),
            new Entry("convertx", () -> ConvertX.TYPE),
            new Entry("convertnumbers", () -> ConvertNumbers.TYPE),
            new Entry("convertdates", () -> ConvertDates.TYPE),
            new Entry("currency", () -> ConvertCurrency.TYPE),
            new Entry("clean", () -> Clean.TYPE),
            new Entry("replace", () -> Replace.TYPE),
            new Entry("cases", () -> Cases.TYPE),
            new Entry("bin", () -> Bin.TYPE),
            new Entry("datepart", () -> DatePart.TYPE),
            new Entry("round", () -> Round.TYPE),
            new Entry("map", () -> MapValues.TYPE),
            new Entry("mergecolumn", () -> MergeColumn.TYPE),
            new Entry("splitfield", () -> SplitField.TYPE),
            new Entry("capture", () -> Capture.TYPE),
            new Entry("unpack", () -> Unpack.TYPE),
            new Entry("unpackdict", () -> UnpackDict.TYPE),
            new Entry("unpacklist", () -> UnpackList.TYPE),
            new Entry("extendmissing", () -> ExtendMissing.TYPE),
            new Entry("fillright", () -> FillRight.TYPE),
            new Entry("metaaddfield", () -> MetaAddField.TYPE),
            new Entry("set_meta", () -> SetMeta.TYPE),
            new Entry("cut", () -> Cut.TYPE),
            new Entry("cutout", () -> CutOut.TYPE),
            new Entry("cutre", () -> CutByPattern.KEEP),
            new Entry("cutoutre", () -> CutByPattern.REMOVE),
            new Entry("rename", () -> Rename.TYPE),
            new Entry("reorder", () -> Reorder.TYPE),
            new Entry("suffixcolumns", () -> SuffixColumns.TYPE),
            new Entry("promoteheader", () -> PromoteHeader.TYPE),
            new Entry("select", () -> Select.TYPE),
            new Entry("distinct", () -> Distinct.TYPE),
            new Entry("sort", () -> Sort.TYPE),
            new Entry("head", () -> Head.TYPE),
            new Entry("tail", () -> Tail.TYPE),
            new Entry("skip", () -> Skip.TYPE),
            new Entry("top", () -> Top.TYPE),
            new Entry("sample", () -> Sample.TYPE),
            new Entry("rownumber", () -> RowNumber.TYPE),
            new Entry("calendar", () -> FillCalendar.TYPE),
            new Entry("filldown", () -> FillDown.TYPE),
            new Entry("split", () -> Split.TYPE),
            new Entry("selectmatch", () -> SelectMatch.TYPE),
            new Entry("join", () -> Join.TYPE),
            new Entry("fuzzyjoin", () -> FuzzyJoin.TYPE),
            new Entry("asofjoin", () -> AsOfJoin.TYPE),
            new Entry("compare", () -> Compare.TYPE),
            new Entry("aggregate", () -> Aggregate.TYPE),
            new Entry("groupby", () -> GroupBy.TYPE),
            new Entry("sumup", () -> SumUp.TYPE),
            new Entry("window", () -> Window.TYPE),
            new Entry("melt", () -> Melt.TYPE),
            new Entry("recast", () -> Recast.TYPE),
            new Entry("transpose", () -> Transpose.TYPE),
            new Entry("sql", () -> Sql.TYPE),
            new Entry("call", () -> Call.TYPE),
            new Entry("verifyunique", () -> VerifyUnique.TYPE),
            new Entry("expectheader", () -> ExpectHeader.TYPE),
            new Entry("conflicts", () -> Conflicts.TYPE),
            new Entry("validate", () -> Validate.TYPE),
            new Entry("checkdrift", () -> CheckDrift.TYPE),
            new Entry("if", () -> If.TYPE),
            new Entry("transform", () -> Transform.TYPE),
            new Entry("convertfields", () -> ConvertFields.TYPE));

    /** The project's top-level keys, but for its steps and layout. */
    public static final List<Option<?>> SETTINGS =
            List.of(Parameters.SETTING, Streams.SETTING, Lookup.SETTING, LoweringContext.GEO_DATABASE);

    private Steps() {}

    public static List<StepType> all() {
        return Stream.concat(ENTRIES.stream().map(entry -> entry.type.get()), SelectByCell.ALL.stream())
                .sorted(Comparator.comparing(StepType::category))
                .toList();
    }

    public static Optional<StepType> named(String name) {
        for (Entry entry : ENTRIES) {
            if (entry.name.equals(name)) {
                return Optional.of(entry.type.get());
            }
        }
        return SelectByCell.ALL.stream()
                .filter(type -> type.name().equals(name))
                .findFirst();
    }

    public static boolean has(Step step, StepTrait trait) {
        return named(step.type()).filter(type -> type.traits().contains(trait)).isPresent();
    }

    /** The step of this name, or an error that offers the nearest one. */
    public static StepType require(String name) {
        return named(name).orElseThrow(() -> unknown(name).error());
    }

    private static Diagnostic unknown(String name) {
        List<String> names = all().stream().map(StepType::name).toList();
        String meant = all().stream()
                .filter(type -> Stream.concat(
                                type.aliases().stream(), type.presets().stream().map(Preset::name))
                        .anyMatch(name::equalsIgnoreCase))
                .map(StepType::name)
                .findFirst()
                .orElse(name);
        boolean near = NameSuggestions.to(meant, names).isPresent();
        String message = name.isEmpty() ? "The step has no type." : "There is no step " + Wording.quote(name) + ".";
        return Diagnostic.invalid(message)
                .withHint(near ? NameSuggestions.hint(meant, names) : "'pintail steps' lists them all.");
    }
}
