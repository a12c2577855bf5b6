package org.cascade4j.tabular.internal.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.cascade4j.internal.model.schema.CellFormat;
import org.jspecify.annotations.Nullable;

/**
 * Finds the level or class that a cell stands for: the one with its exact text, or else the missing level, or else the one
 * that is the same number, differs only in spacing and perhaps letter case, or means the same as a Boolean. Safe for
 * several threads.
 */
public final class LevelIndex {
    /** The index of a label that is not among the levels. */
    public static final int UNSEEN = -1;

    /** Digits whose spelling matters: 007, or more than a double holds. */
    private static final Pattern CODE = Pattern.compile("[-+]?(0\\d.*|\\d{16,})");

    private final List<String> levels;
    private final boolean matchCase;
    private final Map<String, Integer> exact = new HashMap<>();
    private volatile @Nullable Inexact inexact;

    /** Built on first use, since most cells are spelled as their level is. */
    private record Inexact(Map<String, Integer> byKey, Map<Double, Integer> byNumber, boolean hasEqualNumbers) {}

    public LevelIndex(List<String> levels, boolean matchCase) {
        this.levels = levels;
        this.matchCase = matchCase;
        for (int index = 0; index < levels.size(); index++) {
            exact.put(levels.get(index), index);
        }
    }

    private Inexact inexact() {
        Inexact known = inexact;
        if (known == null) {
            Map<String, Integer> byKey = new HashMap<>();
            Map<Double, Integer> byNumber = new HashMap<>();
            boolean hasEqualNumbers = false;
            for (int index = 0; index < levels.size(); index++) {
                byKey.putIfAbsent(Texts.key(levels.get(index), matchCase), index);
                double number = numberOf(levels.get(index), '.');
                hasEqualNumbers |= !Double.isNaN(number) && byNumber.putIfAbsent(number, index) != null;
            }
            known = new Inexact(byKey, byNumber, hasEqualNumbers);
            inexact = known;
        }
        return known;
    }

    /** NaN for a word, and for digits whose spelling matters. */
    public static double numberOf(String word, char mark) {
        double number = !Texts.hasDigit(word) || CODE.matcher(word).matches() ? Double.NaN : Numbers.parse(word, mark);
        return Double.isFinite(number) ? number + 0.0 : Double.NaN;
    }

    /** The index of the level of a Java value that stands alone, as in a map, or {@link #UNSEEN}. */
    public int indexOf(@Nullable Object value, CellFormat spelling, Missing missing) {
        String text = Temporals.text(value);
        boolean marked = !(value instanceof Number) && (text.indexOf(',') >= 0 || text.indexOf('.') >= 0);
        char mark = marked
                ? Numbers.character(CellParser.spellingAlone(text, spelling).decimalMark())
                : '.';
        return of(text, mark, missing);
    }

    /** The index of a cell's level, or {@link #UNSEEN}. Its numbers have this decimal mark. */
    public int of(String text, char mark, Missing missing) {
        Integer index = exact.get(text);
        if (index != null && !missing.hasGivenTokens()) {
            return index;
        }
        double number = numberOf(text, mark);
        if (missing.isGiven(text) || (!Double.isNaN(number) && missing.includes(number))) {
            return ofMissing();
        } else if (index != null || missing.includes(text)) {
            return index == null ? ofMissing() : index;
        } else if (!Double.isNaN(number)) {
            return of(number, Numbers.trailingZeros(text, mark));
        }
        index = exact.get(Texts.tidy(text));
        index = index == null ? inexact().byKey().get(Texts.key(text, matchCase)) : index;
        return index != null ? index : CellParser.isTrueOrFalse(text) ? ofTruth(CellParser.truth(text)) : UNSEEN;
    }

    /** The index of a number's level, or {@link #UNSEEN}. The zeros that ended it tell 3.10 from 3.1, if both are levels. */
    public int of(double number, int trailingZeros) {
        Inexact known = inexact();
        Integer index = known.hasEqualNumbers() ? exact.get(Numbers.format(number, trailingZeros)) : null;
        return index == null ? known.byNumber().getOrDefault(number, UNSEEN) : index;
    }

    /** The index of the level for a missing cell, or {@link #UNSEEN}. */
    public int ofMissing() {
        return exact.getOrDefault("", UNSEEN);
    }

    /** A Boolean serves for the levels 1 and 0, or yes and no, where there are no others. */
    private int ofTruth(double truth) {
        int found = UNSEEN;
        for (int index = 0; index < levels.size(); index++) {
            String level = levels.get(index);
            double meaning = level.equals("1") ? 1 : level.equals("0") ? 0 : CellParser.truth(level);
            if (Double.isNaN(meaning) && !level.equals("")) {
                return UNSEEN;
            }
            found = meaning == truth ? index : found;
        }
        return found;
    }
}
