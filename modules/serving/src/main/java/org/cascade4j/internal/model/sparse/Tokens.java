package org.cascade4j.internal.model.sparse;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A text as the hashes of its words, of its pairs of neighbouring words, and of each word's runs of four letters, which a word shares
 * with its other forms and misspellings. Model files hold these hashes, so none of this may change.
 */
public final class Tokens {
    private static final int RUN = 4;
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");

    private static final long FACTOR = 0x9e3779b97f4a7c15L;

    private Tokens() {}

    /** Runs of letters and digits, in lower case. An ideograph, an emoji or other symbol, ! and ? are each a word. */
    public static List<String> words(String text) {
        String plain = Normalizer.normalize(INVISIBLE.matcher(text).replaceAll(""), Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT);
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int at = 0, end; at < plain.length(); at = end) {
            int character = plain.codePointAt(at);
            end = at + Character.charCount(character);
            boolean alone = standsAlone(character);
            if (alone || !(Character.isLetterOrDigit(character) || (at > start && isMark(character)))) {
                if (at > start) {
                    words.add(plain.substring(start, at));
                }
                if (alone) {
                    words.add(plain.substring(at, end));
                }
                start = end;
            }
        }
        if (start < plain.length()) {
            words.add(plain.substring(start));
        }
        return words;
    }

    private static boolean standsAlone(int character) {
        int type = Character.getType(character);
        return character == '!'
                || character == '?'
                || type == Character.OTHER_SYMBOL
                || type == Character.CURRENCY_SYMBOL
                || (type == Character.OTHER_LETTER && Character.isIdeographic(character));
    }

    private static boolean isMark(int character) {
        int type = Character.getType(character);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    /** Each token counts once, and the vector has length 1. */
    static SparseVector vector(List<String> words) {
        int[] keys = new int[words.stream().mapToInt(word -> 2 + word.length()).sum()];
        int count = 0;
        long before = 0;
        for (String word : words) {
            long own = sum(1, word, 0, word.length());
            keys[count++] = hash(own);
            if (before != 0) {
                keys[count++] = hash(Long.rotateLeft(before, 29) * FACTOR + own);
            }
            before = own;
            // Runs of digits would tell where an ID lies in its sequence.
            String padded =
                    word.length() < RUN - 1 || word.chars().anyMatch(Character::isDigit) ? "" : " " + word + " ";
            for (int at = 0; at + RUN <= padded.length(); at++) {
                keys[count++] = hash(sum(2, padded, at, at + RUN));
            }
        }
        Arrays.sort(keys, 0, count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (i == 0 || keys[i] != keys[i - 1]) {
                keys[distinct++] = keys[i];
            }
        }
        double[] values = new double[distinct];
        Arrays.fill(values, 1 / Math.sqrt(distinct));
        return new SparseVector(Arrays.copyOf(keys, distinct), values);
    }

    private static long sum(long seed, String text, int from, int to) {
        long sum = seed;
        for (int at = from; at < to; at++) {
            sum = sum * FACTOR + text.charAt(at);
        }
        return sum;
    }

    /** It is 0 for 0. */
    static int hash(long value) {
        long mixed = (value ^ (value >>> 31)) * FACTOR;
        return (int) (((mixed ^ (mixed >>> 29)) * FACTOR) >>> Integer.SIZE);
    }
}
