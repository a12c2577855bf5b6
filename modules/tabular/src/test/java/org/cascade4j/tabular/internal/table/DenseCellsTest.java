package org.cascade4j.tabular.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DenseCellsTest {
    /** The runs have gaps between them, and fill both wide blocks and narrow ones. */
    @Test
    void manyRowsAtOnceAreSetAndReadAsEachIsAlone() {
        SplittableRandom random = new SplittableRandom(1);
        DenseCells singly = new DenseCells(false);
        DenseCells together = new DenseCells(false);
        int size = 0;
        for (int run = 0; size < 100_000; run++) {
            int first = size + random.nextInt(3);
            double[] values = random.doubles(random.nextInt(run % 3 == 2 ? 9000 : 20), 100, 200)
                    .toArray();
            together.setAll(first, values);
            IntStream.range(0, values.length).forEach(i -> singly.set(first + i, values[i]));
            size = first + values.length;
        }
        int[] rows = IntStream.concat(IntStream.range(0, size + 9000), random.ints(5000, 0, size))
                .toArray();
        double[] read = new double[rows.length];

        together.get(rows, read);

        assertThat(Arrays.mismatch(
                        read, Arrays.stream(rows).mapToDouble(singly::get).toArray()))
                .isEqualTo(-1);
    }
}
