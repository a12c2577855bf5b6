package org.cascade4j.internal.train.auto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayerGrowerTest {
    @ParameterizedTest
    @CsvSource({
        "0.990, 0.980, false, 0",
        "0.990, 0.989, false, 1",
        "0.999, 0.998, false, 2",
        "0.985, 0.975, true, 1",
        "0.995, 0.960, true, 0",
        "0.995, 0.980, true, 2",
        "0.999, 0.980, true, 2",
        "0.999, 0.960, true, 0"
    })
    void aLayerMustGainEnoughToRepayItsTime(double lossAt64, double lossAt128, boolean besideTrees, int stalled) {
        var lossBySize = new TreeMap<>(Map.of(0, 3.0, 16, 2.0, 32, 1.0, 64, lossAt64, 128, lossAt128));

        assertThat(LayerGrower.stalledLayers(lossBySize, besideTrees)).isEqualTo(stalled);
    }
}
