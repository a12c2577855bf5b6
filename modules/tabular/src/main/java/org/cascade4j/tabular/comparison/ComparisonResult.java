package org.cascade4j.tabular.comparison;

import java.util.EnumSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Spi;
import org.cascade4j.Warning;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.display.Words;

/**
 * Several variants' runs on the same splits.
 *
 * @param variants in the order given; the first is what the others are tested against
 * @param warnings what reading and splitting the table turned up
 */
public record ComparisonResult(List<VariantResult> variants, List<Warning> warnings) {
    private static final int DIGITS = 3;
    private static final double SIGNIFICANT = 0.05;
    private static final Set<RunMeasure> NOT_IN_TABLE =
            EnumSet.of(RunMeasure.SQUARED_ERROR_PERCENT, RunMeasure.CONNECTION_CROSSINGS, RunMeasure.EPOCHS);

    /** Copies the lists. */
    public ComparisonResult {
        variants = List.copyOf(variants);
        warnings = List.copyOf(warnings);
    }

    /**
     * Returns the variant of this name.
     *
     * @throws InvalidInputException if there is none
     */
    public VariantResult variant(String name) {
        return variants.stream()
                .filter(variant -> variant.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("there is no variant " + Words.quote(name)));
    }

    /**
     * Returns {@link VariantResult#pairedPValue} against the first variant. There is none for that variant itself, nor
     * for the time, which would make the result differ from one comparison to the next.
     */
    public OptionalDouble pValue(VariantResult variant, RunMeasure measure) {
        VariantResult first = variants.get(0);
        return variant.name().equals(first.name()) || measure == RunMeasure.SECONDS
                ? OptionalDouble.empty()
                : variant.pairedPValue(measure, first);
    }

    /** Returns a line for each variant and measure. */
    @Spi
    public TextTable table() {
        TextTable table = new TextTable(2, List.of("variant", "measure", "mean", "sd", "median", "min", "max", "p"));
        for (VariantResult variant : variants) {
            for (RunMeasure measure : variant.measures()) {
                if (!NOT_IN_TABLE.contains(measure)) {
                    Spread spread = variant.spread(measure);
                    OptionalDouble p = pValue(variant, measure);
                    table.add(List.of(
                            variant.name(),
                            measure.title(),
                            TextTable.figure(spread.mean(), DIGITS),
                            TextTable.figure(spread.sd(), DIGITS),
                            TextTable.figure(spread.median(), DIGITS),
                            TextTable.figure(spread.min(), DIGITS),
                            TextTable.figure(spread.max(), DIGITS),
                            p.isEmpty()
                                    ? ""
                                    : (p.getAsDouble() < SIGNIFICANT ? "+ " : "")
                                            + TextTable.figure(p.getAsDouble(), 2)));
                }
            }
        }
        return table;
    }

    /** Returns how to read {@link #table()}, in a sentence or two. */
    public String legend() {
        VariantResult first = variants.get(0);
        return Words.count(first.runs().size(), "run") + " each."
                + (variants.size() < 2 || first.runs().size() < 2
                        ? ""
                        : " p is the paired t-test's against " + Words.printable(first.name())
                                + "; a + marks a difference at 95%.");
    }

    @Override
    public String toString() {
        return table().text() + "\n" + legend() + "\n";
    }
}
