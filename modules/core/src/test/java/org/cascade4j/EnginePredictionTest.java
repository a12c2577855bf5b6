package org.cascade4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

class EnginePredictionTest {
    @Test
    void timestampsKeepTheirSecondsOnAnEngine() {
        double[][] times = IntStream.range(0, 600)
                .mapToObj(second -> new double[] {1.7e9 + second})
                .toArray(double[][]::new);
        INDArray features = Nd4j.createFromArray(times);
        Model model = new Trainer(
                        Settings.defaults().with(Setting.MAX_UNITS, 16).with(Setting.RULE_TREES, 20))
                .fit(Examples.regression(features, features.sub(1.7e9)));
        assertThat(model.predict(features, Engine.CPU).castTo(DataType.DOUBLE).toDoubleVector())
                .containsExactly(model.predict(features).toDoubleVector(), within(0.01));
    }
}
