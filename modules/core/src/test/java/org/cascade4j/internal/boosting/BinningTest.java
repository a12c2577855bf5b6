package org.cascade4j.internal.boosting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.data.StretchReader;
import org.cascade4j.internal.engine.GeneratedRows;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.BinnedRows;
import org.junit.jupiter.api.Test;

class BinningTest {
    @Test
    void shuffledRowsThatAreBinnedInStretchesKeepTheirPlaces() {
        Topology topology = new Topology(512, List.of(), List.of(), 1, List.of());
        int size = (int) (StretchReader.MIN_CELLS / topology.inputs()) + 77;
        Rows shuffled =
                new SelectedRows(new GeneratedRows(size, topology), Vectors.permutation(size, new SplittableRandom(1)));
        Binning binning = new Binning(SelectedRows.first(shuffled, 100), size, feature -> feature % 50 == 0 ? 16 : 1);
        List<int[][][]> blocks = Parallel.on(3, () -> binning.bin(shuffled));
        int skipped = 5;
        List<int[][][]> alone = binning.bin(new SelectedRows(
                shuffled, IntStream.range(skipped * BinnedRows.BLOCK_ROWS, size).toArray()));
        assertThat(alone).hasSize(4);
        assertThat(blocks.subList(skipped, blocks.size())).containsExactlyElementsOf(alone);
    }
}
