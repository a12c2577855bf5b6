package org.cascade4j.internal.engine.shard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.RowRange;
import org.junit.jupiter.api.Test;

class ShardLayoutTest {
    @Test
    void everyRangeIsOneRangeInEachShard() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 300; trial++) {
            int shards = random.nextInt(1, 6);
            int[][] sizes = new int[random.nextInt(1, 4)][];
            Arrays.setAll(
                    sizes,
                    section -> random.ints(shards, -15, 40)
                            .map(size -> Math.max(size, 0))
                            .toArray());
            sizes[sizes.length - 1][0]++;
            ShardLayout layout = new ShardLayout(sizes, random.nextInt(1, 9));
            RowRange range = new RowRange(random.nextInt(2 * layout.rows()), random.nextInt(layout.rows()) + 1);
            List<Integer> found = new ArrayList<>();
            for (int shard = 0; shard < shards; shard++) {
                int[] own = layout.rowsOf(shard);
                RowRange local = layout.local(shard, range);
                IntStream.range(0, local.count()).forEach(i -> found.add(own[local.row(i, own.length)]));
            }
            assertThat(found)
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, range.count())
                            .mapToObj(i -> range.row(i, layout.rows()))
                            .toList());
        }
    }
}
