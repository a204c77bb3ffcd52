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
import dev.pintail.step.combine.GroupBy;
import dev.pintail.step.combine.Join;
import dev.pintail.step.combine.Melt;
import dev.pintail.step.combine.Recast;
import dev.pintail.step.combine.Sql;
import dev.pintail.step.combine.SumUp;
import dev.pintail.step.combine.Window;
import dev.pintail.step.control.Call;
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
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Parameters;
import dev.pintail.step.row.Distinct;
import dev.pintail.step.row.FillDown;
import dev.pintail.step.row.Head;
import dev.pintail.step.row.Select;
import dev.pintail.step.row.SelectByCell;
import dev.pintail.step.row.SelectMatch;
import dev.pintail.step.row.Sort;
import dev.pintail.step.row.Split;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every step, in the order of the palette and the reference. */
public final class Steps {
    private static final List<StepType> ALL = Stream.of(
                    List.of(Read.TYPE, ZipLoad.TYPE, ReadDatabase.TYPE),
                    List.of(Write.TYPE, WriteDatabase.TYPE, Append.TYPE),
                    List.of(AddField.TYPE, AddFieldX.TYPE, Compute.TYPE, ConvertX.TYPE),
                    List.of(ConvertNumbers.TYPE, ConvertDates.TYPE, ConvertCurrency.TYPE, MapValues.TYPE),
                    List.of(MergeColumn.TYPE, SplitField.TYPE, Capture.TYPE),
                    List.of(Unpack.TYPE, UnpackDict.TYPE, UnpackList.TYPE),
                    List.of(ExtendMissing.TYPE, MetaAddField.TYPE, SetMeta.TYPE),
                    List.of(Cut.TYPE, CutOut.TYPE, CutByPattern.KEEP, CutByPattern.REMOVE),
                    List.of(Rename.TYPE, Reorder.TYPE, SuffixColumns.TYPE),
                    List.of(Select.TYPE, Distinct.TYPE, Sort.TYPE, Head.TYPE, FillDown.TYPE),
                    List.of(Split.TYPE, SelectMatch.TYPE),
                    SelectByCell.ALL,
                    List.of(Join.TYPE, AsOfJoin.TYPE),
                    List.of(Aggregate.TYPE, GroupBy.TYPE, SumUp.TYPE, Window.TYPE),
                    List.of(Melt.TYPE, Recast.TYPE, Sql.TYPE, Call.TYPE),
                    List.of(VerifyUnique.TYPE, ExpectHeader.TYPE, Conflicts.TYPE, Validate.TYPE, If.TYPE),
                    List.of(Transform.TYPE, ConvertFields.TYPE))
            .flatMap(List::stream)
            .sorted((one, other) -> one.category().compareTo(other.category()))
            .toList();

    /** The project's top-level keys, but for its steps and layout. */
    public static final List<Option<?>> SETTINGS =
            List.of(Parameters.SETTING, Streams.SETTING, Lookup.SETTING, LoweringContext.GEO_DATABASE);

    private Steps() {}

    public static List<StepType> all() {
        return ALL;
    }

    public static Optional<StepType> named(String name) {
        return ALL.stream().filter(type -> type.name().equals(name)).findFirst();
    }

    public static boolean has(Step step, StepTrait trait) {
        return named(step.type()).filter(type -> type.traits().contains(trait)).isPresent();
    }

    /** The step of this name, or an error that offers the nearest one. */
    public static StepType require(String name) {
        return named(name).orElseThrow(() -> unknown(name).error());
    }

    private static Diagnostic unknown(String name) {
        List<String> names = ALL.stream().map(StepType::name).toList();
        String meant = ALL.stream()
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
