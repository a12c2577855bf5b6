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

    /** Above this, float32 would make one number of codes that differ in their cents. */
    private static final double MAX_NARROWED = 1e4;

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
            // A sheet holds 5% as 0.05, and a column of float32 holds the nearest number that it can.
            for (int index = 0; index < levels.size(); index++) {
                double number = levels.get(index).endsWith("%")
                        ? fractionOf(levels.get(index))
                        : numberOf(levels.get(index), '.');
                if (!Double.isNaN(number)) {
                    byNumber.putIfAbsent(number, index);
                    byNumber.putIfAbsent(narrowed(number), index);
                }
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

    /** NaN unless the text, which ends in %, is a percentage. */
    private static double fractionOf(String percentage) {
        double number =
                numberOf(percentage.substring(0, percentage.length() - 1).strip(), Numbers.UNKNOWN);
        return Double.isNaN(number) ? number : Numbers.movePoint(number, -2);
    }

    private static double narrowed(double number) {
        return Math.abs(number) < MAX_NARROWED ? (float) number : number;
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
        if (index != null) {
            return index;
        } else if (text.endsWith("%")) {
            return inexact().byNumber().getOrDefault(fractionOf(text), UNSEEN);
        }
        boolean isBoolean = CellParser.isTrueOrFalse(text) || inexact().byKey().containsKey("true");
        return isBoolean ? ofTruth(CellParser.truth(text)) : UNSEEN;
    }

    /** The index of a number's level, or {@link #UNSEEN}. The zeros that ended it tell 3.10 from 3.1, if both are levels. */
    public int of(double number, int trailingZeros) {
        Inexact known = inexact();
        Integer index = known.hasEqualNumbers() ? exact.get(Numbers.format(number, trailingZeros)) : null;
        index = index == null ? known.byNumber().get(number) : index;
        index = index == null ? known.byNumber().get(narrowed(number)) : index;
        return index != null ? index : number == 0 || number == 1 ? ofTruth(number) : UNSEEN;
    }

    /** The index of the level for a missing cell, or {@link #UNSEEN}. */
    public int ofMissing() {
        return exact.getOrDefault("", UNSEEN);
    }

    /** True and false, 1 and 0, and yes and no serve for each other where there are no other levels. */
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
