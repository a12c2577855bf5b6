package org.cascade4j.internal.boosting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.cascade4j.internal.data.Direction.DECREASING;
import static org.cascade4j.internal.data.Direction.FREE;
import static org.cascade4j.internal.data.Direction.INCREASING;

import java.util.List;
import java.util.SplittableRandom;
import org.cascade4j.internal.data.Direction;
import org.junit.jupiter.api.Test;

class MonotoneLeavesTest {
    @Test
    void onlyLeavesThatBreakTheOrderArePooledByTheirWeights() {
        double[] values = {4, 0, 1, 2};
        double[] weights = {1, 3, 1, 1};
        assertThat(MonotoneLeaves.project(List.of(INCREASING, FREE), values, weights))
                .containsExactly(new double[] {1, 1, 1, 2}, within(1e-9));
        assertThat(MonotoneLeaves.project(List.of(DECREASING, FREE), values, weights))
                .containsExactly(new double[] {4, 0, 1.5, 1.5}, within(1e-9));
        assertThat(MonotoneLeaves.project(List.of(INCREASING, INCREASING), values, weights))
                .containsExactly(new double[] {1, 1, 1, 2}, within(0.01));
    }

    @Test
    void anyTreeEndsExactlyInOrder() {
        SplittableRandom random = new SplittableRandom(1);
        for (int tree = 0; tree < 50; tree++) {
            List<Direction> tests = random.ints(1 + tree % 6, 0, 3)
                    .mapToObj(List.of(FREE, INCREASING, DECREASING)::get)
                    .toList();
            int leaves = 1 << tests.size();
            double[] values = MonotoneLeaves.project(
                    tests,
                    random.doubles(leaves).toArray(),
                    random.doubles(leaves, -5, 8).map(Math::exp).toArray());
            for (int leaf = 0; leaf < leaves; leaf++) {
                for (int test = 0; test < tests.size(); test++) {
                    assertThat(tests.get(test).allows(values[leaf | 1 << test] - values[leaf]))
                            .isTrue();
                }
            }
        }
    }
}
