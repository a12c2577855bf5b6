package org.cascade4j.internal.train.growth;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.junit.jupiter.api.Test;

class WorkCounterTest {
    private static WorkCounter counter(Settings settings, Duration spent) {
        return new WorkCounter(settings, System.nanoTime() - spent.toNanos(), Monitor.NONE, null);
    }

    @Test
    void timeThatIsLeftForLaterWorkComesBack() {
        WorkCounter work =
                counter(Settings.defaults().with(Setting.TIME_LIMIT, Duration.ofHours(12)), Duration.ofHours(2));

        assertThat(work.leaving(0.3, work::secondsLeft) / 3600).isBetween(6.9, 7.0);
        assertThat(work.secondsLeft() / 3600).isBetween(9.9, 10.0);
    }

    @Test
    void withoutALimitThereIsNoneToBringForward() {
        WorkCounter work = counter(Settings.defaults(), Duration.ZERO);

        assertThat(work.leaving(0.3, work::secondsLeft)).isInfinite();
    }
}
