package org.cascade4j.internal.plan;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.concurrent.ParallelArrays;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.util.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows that are copies of each other. Rows with equal inputs are not copies where the table shows them to be
 * separate observations: their targets differ as other rows' do, or the columns have so few values that rows must
 * repeat. Holding those out together would hide just what there is to learn.
 */
final class RowCopies {
    private static final int SAMPLE_CELLS = 400_000;
    private static final int MIN_ROWS_PER_THREAD = 50_000;

    /** Copies disagree on the target at most this often, beside any two rows. */
    private static final double MAX_DISAGREEMENT = 0.25;

    /** Copies are at least this many times as frequent as independent columns would make equal rows. */
    private static final double MIN_EXCESS = 10;

    private RowCopies() {}

    /** For each row, the first row with the same inputs; null if there are no copies. */
    static int @Nullable [] leaders(Rows rows) {
        int count = rows.size();
        long[] hashes = new long[count];
        int[] targetHashes = new int[count];
        rows.forEachChunk((first, chunk) -> {
            System.arraycopy(Hashes.ofRows(chunk.inputColumns(), chunk.size()), 0, hashes, first, chunk.size());
            long[] ofTargets = Hashes.ofRows(chunk.targetColumns(), chunk.size());
            for (int row = 0; row < ofTargets.length; row++) {
                targetHashes[first + row] = Long.hashCode(ofTargets[row]);
            }
        });
        int[] leaders = firstWithSameHash(hashes);
        int[] sizes = new int[count];
        long repeats = 0;
        long disagreements = 0;
        long chanceDisagreements = 0;
        double equalPairs = 0;
        SplittableRandom random = new SplittableRandom(0);
        for (int row = 0; row < count; row++) {
            equalPairs += sizes[leaders[row]]++;
            if (leaders[row] != row) {
                repeats++;
                disagreements += targetHashes[row] == targetHashes[leaders[row]] ? 0 : 1;
                chanceDisagreements += targetHashes[row] == targetHashes[random.nextInt(count)] ? 0 : 1;
            }
        }
        return repeats > 0
                        && disagreements <= MAX_DISAGREEMENT * (double) chanceDisagreements
                        && equalPairs > MIN_EXCESS * chanceOfEqualRows(rows) * count * (count - 1) / 2
                ? leaders
                : null;
    }

    /** Each thread takes the hashes of one stretch, so a hash's rows are still met in order. */
    private static int[] firstWithSameHash(long[] hashes) {
        int[] firsts = new int[hashes.length];
        int parts = Math.min(Parallel.threads(), hashes.length / MIN_ROWS_PER_THREAD + 1);
        Parallel.forEach(
                parts,
                part -> findFirsts(
                        hashes,
                        ParallelArrays.filter(hashes.length, row -> (((hashes[row] & 0xffff) * parts) >> 16) == part),
                        firsts));
        return firsts;
    }

    /** By open addressing, as a map of boxed keys would take ten times the memory on a large table. */
    private static void findFirsts(long[] hashes, int[] rows, int[] firsts) {
        int[] slots = new int[(int) Math.min(2L * rows.length + 1, Integer.MAX_VALUE - 8)];
        Arrays.fill(slots, -1);
        for (int row : rows) {
            int slot = (int) (((hashes[row] >>> Integer.SIZE) * slots.length) >>> Integer.SIZE);
            while (slots[slot] >= 0 && hashes[slots[slot]] != hashes[row]) {
                slot = slot + 1 == slots.length ? 0 : slot + 1;
            }
            slots[slot] = slots[slot] < 0 ? row : slots[slot];
            firsts[row] = slots[slot];
        }
    }

    /** The chance that two rows would be equal if the columns were independent. */
    private static double chanceOfEqualRows(Rows all) {
        double[][] columns = SelectedRows.sample(all, Math.max(100, SAMPLE_CELLS / all.inputs()))
                .inputColumns();
        double chance = 1;
        for (double[] column : columns) {
            Arrays.sort(column);
            double pairs = 0;
            for (int row = 1, run = 0; row < column.length; row++) {
                run = Double.compare(column[row], column[row - 1]) == 0 ? run + 1 : 0;
                pairs += run;
            }
            chance *= 2 * pairs / column.length / (column.length - 1);
        }
        return chance;
    }
}
