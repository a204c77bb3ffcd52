package dev.pintail.matching;

import dev.pintail.diagnostic.Resources;

/**
 * The measures of a pair of keys. Their weighted sum is the log odds of a match, against the left key's having no partner.
 * The weights are in weights.txt, which the test class {@code WeightFitter} writes.
 */
enum Feature {
    BIAS,
    TRIGRAM_COSINE,
    /** The share of a key's words that the other key has, weighted by rarity and without words in brackets. */
    LESSER_COVERAGE,
    GREATER_COVERAGE,
    /** The product of both keys' coverage, with the words in brackets. */
    WHOLE_COVERAGE,
    /** Whether one key has all the other's significant words, and whether both do. */
    CONTAINED,
    SAME_WORDS,
    RAREST_SHARED,
    /** The logarithm of the summed rarity of the shared words. */
    SHARED_AMOUNT,
    RESTS_ON_ONE_WORD,
    FIRST_WORD_UNSHARED,
    LAST_WORDS_UNSHARED,
    /** Of the words that only one key has. */
    RAREST_LEFT_ONLY,
    RAREST_RIGHT_ONLY,
    UNSHARED_AMOUNT,
    /** Whether each key has a word that the other lacks, and the lesser of their rarities. */
    SUBSTITUTION,
    SUBSTITUTION_RARITY,
    /** As {@link WordStatistics} finds them for the words that only one key has. */
    LEFT_DISTINCTIVENESS,
    RIGHT_DISTINCTIVENESS,
    SUBSTITUTION_DISTINCTIVENESS,
    SIBLINGS,
    UNSHARED_CONTRASTING_WORD,
    UNSHARED_NUMBER,
    UNSHARED_CODE_PART,
    SHARED_MODEL_CODE,
    ONE_SIDED_BRACKETS,
    DIFFERENT_BRACKETS,
    DIFFERENT_LEGAL_FORMS,

    TYPO_IN_FIRST_LETTER,
    SEVERAL_TYPOS_IN_WORD,
    /** Whether a word that looks misspelt is spelt just so in another right key. */
    TYPO_IS_KNOWN_WORD,
    ABBREVIATIONS,
    INITIALS,
    /** The logarithm of the number of candidates that have as much of the left key as this one. */
    RIVALS;

    static final int COUNT = values().length;

    static double[] weights() {
        double[] weights = new double[COUNT];
        Resources.text(Feature.class, "weights.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" +", -1))
                .forEach(parts -> weights[valueOf(parts[0]).index()] = Double.parseDouble(parts[1]));
        return weights;
    }

    @SuppressWarnings("EnumOrdinal")
    int index() {
        return ordinal();
    }
}
