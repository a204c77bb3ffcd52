package dev.pintail.engine.output.partition;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.partition.PartNames.Candidate;
import dev.pintail.format.PartLabels;
import dev.pintail.plan.FormulaGuard;
import dev.pintail.plan.NameMatching;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Type.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The parts that earlier runs have left. A name such as report-notes.csv is not enough: it must be made of the file's own
 * values, so that no other file is taken for a part.
 */
final class ExistingParts {
    private static final Pattern BATCH = Pattern.compile("(.*)-(\\d{4,9})");

    private final Output.Parts options;
    private final PartReader reader;
    private final List<Candidate> candidates;
    private final Set<String> endings = new HashSet<>();
    private final Map<Candidate, Optional<Part>> known = new HashMap<>();

    /** @param batch 0 if it has no number */
    record Part(DataFile file, String label, long batch) {}

    ExistingParts(Output output, PartNames names, PartReader reader) {
        this.options = output.parts();
        this.reader = reader;
        this.candidates = names.candidates();
        candidates.stream().filter(each -> each.folders().isEmpty()).forEach(each -> endings.add(each.ending()));
    }

    /** By label, each in the order of its batches. Only the files that pass the test are opened. */
    Map<String, List<Part>> find(Predicate<Candidate> wanted) {
        Map<String, List<Part>> parts = new LinkedHashMap<>();
        candidates.stream()
                .filter(wanted)
                .flatMap(candidate -> known.computeIfAbsent(candidate, this::recognise).stream())
                .sorted(Comparator.comparing(Part::label).thenComparingLong(Part::batch))
                .forEach(part -> parts.computeIfAbsent(part.label, unused -> new ArrayList<>())
                        .add(part));
        return parts;
    }

    private Optional<Part> recognise(Candidate candidate) {
        DataFile file = candidate.file();
        Matcher numbered = BATCH.matcher(candidate.ending());
        long batch = numbered.matches() ? Long.parseLong(numbered.group(2)) : 0;
        // Only its columns show that one file has become parts.
        if (candidate.isWhole() && options.isSplit() && !reader.hasSameColumns(file)) {
            return Optional.empty();
        } else if (!candidate.folders().isEmpty() || candidate.isWhole()) {
            return Optional.of(new Part(file, candidate.folders(), batch));
        } else if (reader.head(file).cells().isEmpty()) {
            return Optional.empty();
        }
        List<Part> readings = new ArrayList<>(List.of(new Part(file, candidate.ending(), 0)));
        // Batches count from 1, which a year in a name does not.
        if (batch > 0 && (batch < 1000 || endings.contains(numbered.group(1) + "-0999"))) {
            readings.add(options.rows() > 0 ? 0 : 1, new Part(file, numbered.group(1), batch));
        }
        return readings.stream()
                .filter(part -> !keyCells(part).isEmpty() && isNamedByKeys(part, ""))
                .findFirst()
                .or(() -> readings.stream().filter(this::fitsItsRows).findFirst());
    }

    private List<String> keyCells(Part part) {
        return options.keys().stream()
                .flatMap(key -> reader.head(part.file).cell(key.name()).stream())
                .toList();
    }

    private boolean isNamedByKeys(Part part, String before) {
        return PartNames.endsWith(part.label, before, keyCells(part));
    }

    /** Whether it has today's layout and partition columns, so that no other part can hold its rows. */
    boolean hasSameLayout(Part part) {
        if (!options.hive()) {
            return !part.label.endsWith("/") && isNamedByKeys(part, "");
        }
        StringBuilder folders = new StringBuilder();
        options.keys().forEach(key -> folders.append(PartLabels.hiveFolder(key.name(), "", false)));
        return part.label.replaceAll("=[^/]*", "").equals(folders.toString().replaceAll("=[^/]*", ""));
    }

    /** As sales-North-May.csv may be a part of sales-North.csv rather than of sales.csv. */
    boolean mayBeOfAnotherOutput(Part part) {
        boolean flatWithKeys = !part.label.endsWith("/") && !keyCells(part).isEmpty();
        return flatWithKeys && !isNamedByKeys(part, "") && isNamedByKeys(part, ".+");
    }

    private boolean fitsItsRows(Part part) {
        if (part.label.isEmpty()) {
            return options.keys().isEmpty() || reader.hasSameColumns(part.file);
        }
        List<String> keys = keyCells(part);
        if (!keys.isEmpty() && PartNames.isMadeOf(part.label, keys)) {
            return true;
        }
        // An earlier run may have gone by other columns.
        return reader.hasSameColumns(part.file)
                && PartNames.isMadeOf(part.label, reader.head(part.file).cells().values())
                && PartNames.isMadeOf(part.label, reader.constants(part.file));
    }

    /**
     * A label for each partition. No two are alike, even to a file system that ignores case, and unless all parts are
     * replaced, a partition keeps the label that it had and gets none that another has.
     */
    List<String> labels(List<List<String>> partitions) {
        boolean afresh = options.existing() == Output.Parts.Existing.REPLACE;
        return options.hive() ? hiveLabels(partitions, afresh) : flatLabels(partitions, afresh);
    }

    private List<String> flatLabels(List<List<String>> partitions, boolean afresh) {
        List<String> wanted = partitions.stream().map(PartLabels::flat).toList();
        Set<String> keys =
                new HashSet<>(wanted.stream().map(ExistingParts::unnumbered).toList());
        Map<String, List<Part>> similar = new HashMap<>();
        Set<String> taken = new HashSet<>();
        find(each -> !afresh && each.folders().isEmpty() && keys.contains(unnumbered(each.ending())))
                .forEach((label, parts) -> {
                    similar.computeIfAbsent(unnumbered(label), unused -> new ArrayList<>())
                            .add(parts.get(0));
                    taken.add(NameMatching.key(label + "."));
                });
        List<String> labels = new ArrayList<>();
        for (int i = 0; i < wanted.size(); i++) {
            List<String> values = partitions.get(i);
            String label = wanted.get(i);
            labels.add(similar.getOrDefault(unnumbered(label), List.of()).stream()
                    .filter(part -> comparable(part.label).matches(Pattern.quote(comparable(label)) + " *(_\\d+)?")
                            && holds(part, values))
                    .map(Part::label)
                    .findFirst()
                    .orElseGet(() -> Wording.unused(label, each -> !taken.add(NameMatching.key(each + ".")))));
        }
        return labels;
    }

    private static String comparable(String label) {
        return NameMatching.key(PartNames.canonical(label));
    }

    /** Equal for a label, those that tell it from others like it, and their batches. */
    private static String unnumbered(String ending) {
        return comparable(ending).replaceFirst("(?: *_\\d+| *-\\d{4,9})*$", "");
    }

    /** Values of other types than text cannot share a label. */
    private boolean holds(Part part, List<String> values) {
        return IntStream.range(0, values.size()).allMatch(i -> {
            Output.Parts.Key key = options.keys().get(i);
            String value = values.get(i);
            String cell = reader.head(part.file).cell(key.name()).orElse(null);
            boolean guarded = ("'" + value).equals(cell) && FormulaGuard.isFormula(value);
            return cell != null && (!key.type().is(Kind.TEXT) || cell.equals(value) || guarded);
        });
    }

    private static String canonicalFolder(String path) {
        int value = path.lastIndexOf('=');
        return path.substring(0, value) + PartNames.canonical(path.substring(value));
    }

    private List<String> hiveLabels(List<List<String>> partitions, boolean afresh) {
        Set<String> folders = new HashSet<>();
        Set<String> taken = new HashSet<>();
        Map<String, String> byValue = new HashMap<>();
        for (Candidate candidate : afresh ? List.<Candidate>of() : candidates) {
            String path = candidate.folders();
            for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) {
                String folder = path.substring(0, end + 1);
                folders.add(folder);
                byValue.putIfAbsent(canonicalFolder(folder), folder);
                taken.add(NameMatching.key(folder));
            }
        }
        List<String> labels = new ArrayList<>();
        for (List<String> values : partitions) {
            String label = "";
            for (int i = 0; i < values.size(); i++) {
                String column = options.keys().get(i).name();
                String plain = label + PartLabels.hiveFolder(column, values.get(i), false);
                if (!options.keys().get(i).type().is(Kind.TEXT) && !folders.contains(plain)) {
                    plain = byValue.getOrDefault(canonicalFolder(plain), plain);
                }
                String escaped = label + PartLabels.hiveFolder(column, values.get(i), true);
                boolean free =
                        folders.contains(plain) || (!folders.contains(escaped) && taken.add(NameMatching.key(plain)));
                label = free ? plain : escaped;
                folders.add(label);
            }
            labels.add(label);
        }
        return labels;
    }
}
