package org.cascade4j.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Properties;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.resource.ResourceInformation;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spark.LocalSpark;
import org.cascade4j.spi.shard.ShardResources;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskGpusTest {
    @Test
    void aShardIsToldTheGpusOfItsTask() {
        ShardResources.Gpus gpus = Serial.<ShardResources>value(
                        Serial.bytes(new DataFrameTable(LocalSpark.sales(1, 1), false, null).resources()))
                .gpus();
        assertThat(gpus.assigned()).isEmpty();
        try {
            runAsTaskWith("fpga", "4");
            assertThat(gpus.assigned()).isEmpty();
            runAsTaskWith("gpu", "31", "17");
            assertThat(gpus.assigned()).containsExactly(31, 17);
        } finally {
            TaskContext$.MODULE$.unset();
        }
    }

    /** Local mode gives its tasks no resources. */
    private static void runAsTaskWith(String resource, String... addresses) {
        var resources =
                new scala.collection.immutable.Map.Map1<>(resource, new ResourceInformation(resource, addresses));
        TaskContext$.MODULE$.setTaskContext(
                new TaskContextImpl(0, 0, 0, 0, 0, 1, null, new Properties(), null, null, 1, resources));
    }

    @ParameterizedTest
    @CsvSource({"1, '', 1", "3, '2,3', 1", "0, '2, 3', 0", "GPU-b, 'GPU-a, GPU-b', 1"})
    void anAddressIsCountedAmongTheVisibleGpus(String address, String visible, int number) {
        assertThat(TaskGpus.number(address, visible)).isEqualTo(number);
    }

    @Test
    void anAddressThatCudaDoesNotKnowIsRefused() {
        assertThatThrownBy(() -> TaskGpus.number("GPU-c", "GPU-a"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("GPU-c");
    }
}
