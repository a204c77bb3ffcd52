package dev.pintail.step.convert.date;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import java.text.Normalizer;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The months' names in one of the JDK's locales, in lower case and without a full stop. */
record MonthNames(Locale locale, Map<String, Month> names, Map<String, Month> folded) {
    static final String WORD = "[\\pL\\pM]+";

    /** Known without the locale data, which takes long to load. */
    static final Map<String, Month> ENGLISH = english();

    private static final int SHORTEST = 3;
    private static final Pattern ACCENTS = Pattern.compile("[\u0300-\u036f]");
    private static final Pattern NAME = Pattern.compile("(?:de |d’)?(" + WORD + ")[.॰]?");
    private static final Map<Locale, MonthNames> LOADED = new ConcurrentHashMap<>();

    private interface Reader {
        Optional<Month> month(MonthNames names, String word);
    }

    private static Map<String, Month> english() {
        Map<String, Month> names = new TreeMap<>(Map.of("sept", Month.SEPTEMBER));
        for (Month month : Month.values()) {
            String name = month.name().toLowerCase(Locale.ROOT);
            names.put(name, month);
            names.put(name.substring(0, SHORTEST), month);
        }
        return names;
    }

    private static MonthNames load(Locale locale) {
        Map<String, Month> names = new HashMap<>();
        for (Month month : Month.values()) {
            Stream.of(TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT, TextStyle.SHORT_STANDALONE)
                    .map(style ->
                            NAME.matcher(month.getDisplayName(style, locale).toLowerCase(Locale.ROOT)))
                    .filter(name -> name.matches())
                    .forEach(name -> names.put(name.group(1), month));
        }
        if (locale.getLanguage().equals("de")) {
            // As Windows and Excel write it.
            names.put("mrz", Month.MARCH);
        }
        Map<String, Month> folded = new HashMap<>();
        names.forEach((name, month) -> folded.put(fold(name), month));
        return new MonthNames(locale, names, folded);
    }

    /** Exports drop accents, and capitals lose the difference between two Turkish and two Greek letters. */
    private static String fold(String word) {
        return ACCENTS.matcher(Normalizer.normalize(word, Normalizer.Form.NFD))
                .replaceAll("")
                .replace('ı', 'i')
                .replace('ς', 'σ');
    }

    private static List<MonthNames> of(Predicate<Locale> wanted) {
        return Stream.of(Locale.getAvailableLocales())
                .filter(wanted)
                .sorted(Comparator.comparing(Locale::toLanguageTag))
                .map(locale -> LOADED.computeIfAbsent(locale, MonthNames::load))
                .toList();
    }

    static boolean isLanguage(String code) {
        return Stream.of(Locale.getAvailableLocales())
                .anyMatch(locale -> locale.getLanguage().equals(code));
    }

    /** Languages without a two-letter code would give "mar" a second meaning. Thai dates count Buddhist years. */
    private static boolean isTriedUnasked(Locale locale) {
        return locale.getLanguage().length() == 2 && !locale.getLanguage().equals("th");
    }

    private Optional<Month> exactly(String word) {
        return Optional.ofNullable(names.getOrDefault(word, folded.get(fold(word))));
    }

    /** Also takes the start of just one month's name. */
    private Optional<Month> loosely(String word) {
        String start = fold(word);
        return exactly(word)
                .or(() -> only(folded.entrySet().stream()
                        .filter(name ->
                                start.length() >= SHORTEST && name.getKey().startsWith(start))
                        .map(Map.Entry::getValue)));
    }

    private static Optional<Month> only(Stream<Month> months) {
        List<Month> distinct = months.distinct().toList();
        return distinct.size() == 1 ? Optional.of(distinct.get(0)) : Optional.empty();
    }

    /**
     * The months that these words name, and the other names of their language, which next month's data will have.
     *
     * @param located quotes the value that has a word, with its place
     */
    static Map<String, Month> resolve(Set<String> words, Optional<String> language, UnaryOperator<String> located) {
        Predicate<Locale> wanted =
                locale -> language.map(locale.getLanguage()::equals).orElseGet(() -> isTriedUnasked(locale));
        List<MonthNames> languages = of(wanted.and(locale -> locale.getCountry().isEmpty()));
        Map<String, Map<MonthNames, Month>> meanings = new TreeMap<>();
        for (String word : words) {
            Map<MonthNames, Month> found = meanings(languages, word, MonthNames::exactly);
            found = found.isEmpty() ? meanings(of(wanted), word, MonthNames::exactly) : found;
            found = found.isEmpty() ? meanings(languages, word, MonthNames::loosely) : found;
            if (!found.isEmpty()) {
                meanings.put(word, found);
            }
        }
        List<MonthNames> fitting =
                meanings.isEmpty() && language.isEmpty() ? List.of() : knowingAll(languages, meanings.keySet());
        Map<String, Month> months = new TreeMap<>(ENGLISH);
        fitting.stream()
                .flatMap(names -> names.names.keySet().stream())
                .forEach(name -> only(meanings(fitting, name, MonthNames::exactly).values().stream())
                        .ifPresent(month -> months.putIfAbsent(name, month)));
        meanings.forEach((word, anywhere) -> {
            Map<MonthNames, Month> found = fitting.isEmpty() ? anywhere : meanings(fitting, word, MonthNames::loosely);
            months.put(
                    word,
                    only(found.values().stream())
                            .orElseThrow(() -> ask(located.apply(word), found).error()));
        });
        return months;
    }

    /** The languages that have all the words as names, or failing that as the starts of names. */
    private static List<MonthNames> knowingAll(List<MonthNames> languages, Set<String> words) {
        Function<Reader, List<MonthNames>> knowing = reader -> languages.stream()
                .filter(names -> words.stream()
                        .allMatch(word -> reader.month(names, word).isPresent()))
                .toList();
        List<MonthNames> exact = knowing.apply(MonthNames::exactly);
        return exact.isEmpty() ? knowing.apply(MonthNames::loosely) : exact;
    }

    private static Map<MonthNames, Month> meanings(List<MonthNames> languages, String word, Reader reader) {
        Map<MonthNames, Month> found = new TreeMap<>(Comparator.comparing(names -> names.locale.toLanguageTag()));
        languages.forEach(names -> reader.month(names, word).ifPresent(month -> found.put(names, month)));
        return found;
    }

    private static Diagnostic ask(String finding, Map<MonthNames, Month> meanings) {
        Map<Month, Locale> languages = new TreeMap<>();
        meanings.forEach((names, month) -> languages.putIfAbsent(month, names.locale));
        String option = ConvertDates.LANGUAGE.name();
        Diagnostic question = Diagnostic.failed(finding + ", which is in "
                        + languages.entrySet().stream()
                                .map(each -> each.getKey().getDisplayName(TextStyle.FULL, Locale.ENGLISH) + " in "
                                        + each.getValue().getDisplayLanguage(Locale.ENGLISH))
                                .collect(Collectors.joining(" and in "))
                        + ".")
                .withHint("Set " + Wording.quote(option) + " to one of "
                        + Wording.list(languages.values().stream()
                                .map(Locale::getLanguage)
                                .toList()) + ".")
                .inOption(option);
        for (Locale locale : languages.values()) {
            question =
                    question.withFix(new Fix(locale.getDisplayLanguage(Locale.ENGLISH), option, locale.getLanguage()));
        }
        return question;
    }
}
