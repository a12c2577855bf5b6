package org.cascade4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** What a long-lived application relies on. */
class EmbeddingTest {
    private static final Settings QUICK =
            Settings.defaults().with(Setting.MAX_UNITS, 3).with(Setting.MAX_EPOCHS, 10);

    private static INDArray features(int rows) {
        SplittableRandom random = new SplittableRandom(rows);
        return Nd4j.createFromArray(Stream.generate(() -> random.doubles(3, 1000, 1010)
                        .map(value -> (float) value)
                        .toArray())
                .limit(rows)
                .toArray(double[][]::new));
    }

    private static Examples examples(int classes) {
        INDArray x = features(300);
        INDArray y = Nd4j.createFromArray(Arrays.stream(x.toDoubleMatrix())
                .mapToDouble(row -> classes == 0 ? row[0] * row[1] : (int) (row[0] + row[1]) / 4 % classes)
                .toArray());
        return classes == 0 ? Examples.regression(x, y) : Examples.classification(x, y);
    }

    @ParameterizedTest
    @CsvSource({"auto, 3, auto", "auto, 0, auto", "sdcc, 2, sigmoid", "sdcc, 0, sigmoid", "cascade2, 3, linear"})
    void anEnginePredictsAsFloat64Does(String algorithm, int classes, String output) {
        Model model = new Trainer(QUICK.with("algorithm", algorithm)
                        .with("output", output)
                        .with("activations", "sigmoid,gaussian,relu"))
                .fit(examples(classes));
        INDArray x = features(777);
        INDArray exact = model.predict(x);
        for (INDArray given :
                List.of(x, x.castTo(DataType.FLOAT), x.castTo(DataType.FLOAT).dup('f'))) {
            for (Engine engine : List.of(Engine.CPU, Engine.ND4J, Engine.AUTO)) {
                assertThat(model.predict(given, engine)
                                .castTo(DataType.DOUBLE)
                                .sub(exact)
                                .amaxNumber()
                                .doubleValue())
                        .isLessThan(1e-5 * exact.amaxNumber().doubleValue());
            }
        }
        x.putScalar(776, 1, Double.NaN);
        assertThatThrownBy(() -> model.predict(x, Engine.CPU)).hasMessageContaining("not finite");
    }

    @Test
    void sixteenThreadsGetTheResultsOfOne() throws Exception {
        Model model = new Trainer(QUICK).fit(examples(3));
        INDArray x = features(600);
        Callable<double[][][]> work = () -> new double[][][] {
            model.predict(x).toDoubleMatrix(),
            model.predict(x, Engine.CPU).toDoubleMatrix(),
            {model.predict(new double[] {1001, 1002, 1003})}
        };
        double[][][] expected = work.call();
        ExecutorService threads = Executors.newFixedThreadPool(16);
        try {
            for (Future<double[][][]> result : threads.invokeAll(Collections.nCopies(96, work))) {
                assertThat(result.get()).isDeepEqualTo(expected);
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void nativeMemoryLevelsOffOverFitsFailuresAndPredictions() throws InterruptedException {
        Examples examples = examples(3);
        Trainer trainer = new Trainer(
                QUICK.with(Setting.MEMBERS, 2).with(Setting.MAX_EPOCHS, 2).with(Setting.RULE_TREES, 3));
        Trainer failing = trainer.withListener(step -> {
            throw new IllegalStateException("from a listener");
        });
        Model model = trainer.fit(examples);
        INDArray x = features(2500);
        long before = Pointer.totalBytes();
        for (int round = 0; round < 200; round++) {
            trainer.fit(examples);
            assertThatThrownBy(() -> failing.fit(examples)).hasMessage("from a listener");
            model.predict(x).close();
            model.predict(x, Engine.CPU).close();
        }
        // ND4J leaves about 160 bytes of each closed array to the collector. One prediction not freed is 30,000.
        assertThat(Pointer.totalBytes() - before).isLessThan(200 * 3000);
        for (int wait = 0; wait < 50 && Pointer.totalBytes() > before; wait++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(Pointer.totalBytes() - before).isLessThan(50_000);
    }
}
