package dev.pintail.format.encoding;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Futures;
import dev.pintail.diagnostic.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.apache.tika.ml.chardetect.NaiveBayesBigramEncodingDetector;

/** Has Tika's detector score every charset for a file that is not UTF-8, and takes a clear winner or asks. */
final class EncodingDetector {
    /** Scores are log-likelihoods. By far the commonest encoding wins unless another leads it by more than this. */
    private static final double WESTERN_PRIOR = 6;

    /** Another is trusted if it leads windows-1252 by this much, and every other reading by the next. */
    private static final double LEAD_OVER_WESTERN = 35;

    private static final double LEAD_OVER_NEXT = 5;
    private static final int MOST_OFFERED = 8;
    private static final int LONGEST_SHOWN = 24;

    private static final Set<String> TRUSTED = Set.of(("windows-1250 windows-1251 windows-1252 windows-1253"
                    + " windows-1254 windows-1255 windows-1256 windows-1257 ISO-8859-2 IBM866"
                    + " Shift_JIS EUC-JP GB18030 Big5-HKSCS x-windows-949")
            .split(" ", -1));

    /** The detector also names these for text in capitals in a commoner encoding. */
    private static final Set<String> ONLY_OFFERED =
            Set.of("KOI8-R", "KOI8-U", "x-windows-874", "windows-1258", "IBM850", "IBM852", "x-MacRoman");

    /** The model loads while the file is sampled. */
    private static final CompletableFuture<NaiveBayesBigramEncodingDetector> DETECTOR =
            CompletableFuture.supplyAsync(EncodingDetector::load);

    private record Candidate(Charset charset, boolean trusted, double score, List<String> words) {}

    private EncodingDetector() {}

    private static NaiveBayesBigramEncodingDetector load() {
        try (InputStream model =
                EncodingDetector.class.getResourceAsStream(MojibusterEncodingDetector.DEFAULT_MODEL_RESOURCE)) {
            return new NaiveBayesBigramEncodingDetector(model);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** UTF-8 if the file is partly that, so that reading it fails at the first line that is not. */
    static Charset of(FileContent content) throws IOException {
        EncodingSample sample = EncodingSample.of(content);
        List<String> utf8 = sample.validWords(StandardCharsets.UTF_8);
        if (utf8.size() * 2 > sample.words().size() || sample.words().isEmpty()) {
            return StandardCharsets.UTF_8;
        }
        List<Candidate> candidates = candidates(sample);
        Optional<Charset> found = trusted(candidates, sample);
        // A word may be valid UTF-8 by chance, as NESTLÉ® is, but then hardly as another Western word.
        boolean mixed = found.orElse(Encoding.WESTERN).equals(Encoding.WESTERN)
                && utf8.stream().anyMatch(Encoding.WESTERN.newEncoder()::canEncode);
        return mixed
                ? StandardCharsets.UTF_8
                : found.orElseThrow(() -> question(content, candidates, sample).error());
    }

    /** The different readings of the sample, the likeliest first. */
    private static List<Candidate> candidates(EncodingSample sample) {
        NaiveBayesBigramEncodingDetector detector = Futures.await(DETECTOR);
        double[] scores = detector.scoreClasses(sample.bytes());
        Charset[] charsets = detector.getCharsets();
        List<Candidate> all = new ArrayList<>();
        for (int i = 0; scores != null && i < charsets.length; i++) {
            String name = String.valueOf(charsets[i]);
            if (TRUSTED.contains(name) || ONLY_OFFERED.contains(name)) {
                // Files in Shift_JIS come from Windows, which adds characters to it.
                Charset charset = name.equals("Shift_JIS") ? Charset.forName("windows-31j") : charsets[i];
                double score = scores[i];
                sample.decoded(charset)
                        .ifPresent(words -> all.add(new Candidate(charset, TRUSTED.contains(name), score, words)));
            }
        }
        all.sort(Comparator.comparingDouble(Candidate::score).reversed());
        Set<List<String>> seen = new HashSet<>();
        all.removeIf(candidate -> !seen.add(candidate.words));
        return all;
    }

    private static Optional<Candidate> western(List<Candidate> candidates, EncodingSample sample) {
        List<String> words = sample.decoded(Encoding.WESTERN).orElse(null);
        Stream<Candidate> same = candidates.stream().filter(candidate -> candidate.words.equals(words));
        return same.findFirst().map(found -> new Candidate(Encoding.WESTERN, true, found.score, found.words));
    }

    private static Optional<Charset> trusted(List<Candidate> candidates, EncodingSample sample) {
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        Candidate best = candidates.get(0);
        double lead =
                best.score - western(candidates, sample).map(Candidate::score).orElse(Double.NEGATIVE_INFINITY);
        if (lead <= WESTERN_PRIOR) {
            return Optional.of(Encoding.WESTERN);
        }
        boolean clear = lead > LEAD_OVER_WESTERN
                && (candidates.size() == 1 || best.score - candidates.get(1).score > LEAD_OVER_NEXT);
        return clear && best.trusted ? Optional.of(best.charset) : Optional.empty();
    }

    private static Diagnostic question(FileContent content, List<Candidate> candidates, EncodingSample sample) {
        Optional<Candidate> western = western(candidates, sample);
        List<Candidate> offered = new ArrayList<>(candidates);
        western.ifPresent(own -> offered.removeIf(other -> other.words.equals(own.words)));
        offered.subList(Math.min(offered.size(), MOST_OFFERED - 1), offered.size())
                .clear();
        western.ifPresent(offered::add);
        offered.sort(Comparator.comparingDouble(Candidate::score).reversed());
        int telling = IntStream.range(0, sample.words().size())
                .boxed()
                .max(Comparator.comparingLong(word -> offered.stream()
                        .map(candidate -> candidate.words.get(word))
                        .distinct()
                        .count()))
                .orElseThrow();
        List<Fix> fixes = new ArrayList<>();
        StringJoiner examples = new StringJoiner(", ", " One of its words is ", ".").setEmptyValue("");
        for (Candidate candidate : offered) {
            String word = candidate.words.get(telling);
            String name = candidate.charset.name();
            String label = Wording.quote(word.substring(0, Math.min(word.length(), LONGEST_SHOWN))) + " in " + name;
            fixes.add(new Fix(label, "encoding", name));
            examples.add(label);
        }
        Diagnostic question = content.failure("is not UTF-8, and its encoding is in doubt." + examples)
                .withHint("Set 'encoding' to the one in which its words are right.")
                .inOption("encoding");
        for (Fix fix : fixes) {
            question = question.withFix(fix);
        }
        return question;
    }
}
