package org.cascade4j.internal.engine.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Activation;
import org.cascade4j.Engine;
import org.cascade4j.Output;
import org.cascade4j.Precision;
import org.cascade4j.internal.engine.Engines;
import org.cascade4j.internal.engine.common.Arena;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.network.UnitRange;
import org.cascade4j.spi.engine.Dropout;
import org.cascade4j.spi.engine.ErrorSums;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The engine runs only the fastest float32 kernels that it has, so this holds each of them to the exact ones. */
class KernelsTest {
    private static final int WIDTH = 48;
    private static final int UNITS = 5;
    private static final Objective LINEAR = new Objective(Output.LINEAR, 0);

    @BeforeAll
    static void startNd4j() {
        assertThat(Engines.whyUnavailable(Engine.CPU)).isEmpty();
    }

    @Test
    void aBuildWithGccRunsOnTheProcessorsWidestVectors() throws IOException {
        assumeTrue(Boolean.getBoolean("cascade4j.kernelsBuilt") && System.getProperty("cascade4j.kernels") == null);
        List<String> flags = List.of(Files.readString(Path.of("/proc/cpuinfo")).split("\\s+"));

        assertThat(KernelLibrary.widest().orElse(null))
                .isEqualTo(
                        flags.contains("avx512f")
                                ? InstructionSet.AVX512
                                : flags.contains("avx2") ? InstructionSet.AVX2 : null);
    }

    @ParameterizedTest
    @EnumSource
    void unitsHaveTheExactValuesAndSlopes(Activation activation) {
        UnitRange span = new UnitRange(0, UNITS, activation);
        for (int seed = 0; seed < 60; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            double[] sums = sums(UNITS, seed, random);
            double[] deltas = random.doubles(UNITS * WIDTH, -1, 1).toArray();
            DropoutMasks masks = new DropoutMasks(WIDTH);
            masks.use(seed % 10 == 0 ? Dropout.draw(0.25, UNITS, random) : Dropout.NONE);
            compare(LINEAR, UNITS, (kernels, arena) -> {
                Matrix values = tile(arena, sums);
                Matrix sloped = tile(arena, deltas);
                kernels.activate(values, span, masks);
                kernels.applySlopes(sloped, values, span, masks);
                return DoubleStream.concat(numbers(values, UNITS), numbers(sloped, UNITS));
            });
        }
    }

    @Test
    void curvatureIsAddedToEachCandidate() {
        SplittableRandom random = new SplittableRandom(1);
        double[] deltas = random.doubles(UNITS * WIDTH, -1, 1).toArray();
        double[] values = random.doubles(UNITS * WIDTH, -1, 1).toArray();
        double[] weights = random.doubles(WIDTH).toArray();
        double[] curvatures = random.doubles(UNITS, -2, 2).toArray();
        compare(LINEAR, UNITS, (kernels, arena) -> {
            Matrix sums = tile(arena, deltas);
            Matrix squares = tile(arena, new double[UNITS * WIDTH]);
            kernels.addCurvature(sums, tile(arena, values), tile(arena, weights), curvatures, squares);
            return DoubleStream.concat(numbers(sums, UNITS), numbers(squares, UNITS));
        });
    }

    @ParameterizedTest
    @EnumSource
    void outputsHaveTheExactDeltasAndErrors(Output output) {
        for (int seed = 0; seed < 120; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int outputs = 1 + seed % 7;
            boolean raw = random.nextBoolean();
            double[] sums = sums(outputs, seed, random);
            double[] targets = new double[(outputs + 1) * WIDTH];
            for (int example = 0; example < WIDTH; example++) {
                targets[random.nextInt(outputs) * WIDTH + example] = 1;
                targets[outputs * WIDTH + example] = random.nextInt(4) / 2.0;
            }
            compare(new Objective(output, 0.1), outputs, (kernels, arena) -> {
                Matrix deltas = tile(arena, sums);
                ErrorAccumulator errors = new ErrorAccumulator();
                kernels.toDeltas(deltas, tile(arena, targets), errors, raw);
                ErrorSums all = errors.errors();
                return DoubleStream.concat(
                        numbers(deltas, outputs),
                        DoubleStream.of(all.loss() / WIDTH, all.squared() / WIDTH, all.worst()));
            });
        }
    }

    /** Training finds that it has diverged by that. */
    @ParameterizedTest
    @EnumSource
    void notANumberReachesTheLoss(Output output) {
        for (Activation activation : Activation.values()) {
            try (Arena arena = new Arena(Precision.FLOAT32)) {
                for (Kernels kernels : fast(arena, new Objective(output, 0), 2)) {
                    Matrix values = tile(arena, 2, i -> i == 7 ? Double.NaN : 0.5);
                    ErrorAccumulator errors = new ErrorAccumulator();
                    kernels.activate(values, new UnitRange(0, 2, activation), new DropoutMasks(WIDTH));
                    kernels.toDeltas(values, tile(arena, 3, i -> i < WIDTH ? 0 : 1), errors, false);
                    assertThat(errors.errors().loss()).isNaN();
                }
            }
        }
    }

    /** Of sizes from a hundredth to a thousand, each exact in float32. */
    private static double[] sums(int rows, int seed, SplittableRandom random) {
        double size = Math.pow(10, seed % 6 - 2);
        return random.doubles((long) rows * WIDTH, -size, size)
                .map(sum -> (float) sum)
                .toArray();
    }

    private static List<Kernels> fast(Arena arena, Objective objective, int outputs) {
        return Stream.<Kernels>concat(
                        Stream.of(new FloatKernels(objective, outputs, WIDTH)),
                        KernelLibrary.usableSets().stream()
                                .map(set -> new NativeKernels(set, arena, objective, outputs, WIDTH)))
                .toList();
    }

    private static void compare(Objective objective, int outputs, BiFunction<Kernels, Arena, DoubleStream> step) {
        try (Arena floats = new Arena(Precision.FLOAT32);
                Arena doubles = new Arena(Precision.FLOAT64)) {
            double[] exact = step.apply(new DoubleKernels(objective, outputs, WIDTH), doubles)
                    .toArray();
            for (Kernels kernels : fast(floats, objective, outputs)) {
                double[] actual = step.apply(kernels, floats).toArray();
                double[] errors = new double[exact.length];
                Arrays.setAll(errors, i -> Math.abs(actual[i] - exact[i]) / Math.max(1, Math.abs(exact[i])));
                assertThat(Arrays.stream(errors).max().orElseThrow())
                        .as("%s", kernels)
                        .isCloseTo(0, within(2e-6));
            }
        }
    }

    private static Matrix tile(Arena arena, double[] numbers) {
        return tile(arena, numbers.length / WIDTH, i -> numbers[i]);
    }

    private static Matrix tile(Arena arena, int rows, IntToDoubleFunction number) {
        NativeBuffer block = new NativeBuffer(arena, (long) rows * WIDTH);
        IntStream.range(0, rows * WIDTH).forEach(i -> block.set(i, number.applyAsDouble(i)));
        return block.matrix(0, WIDTH);
    }

    private static DoubleStream numbers(Matrix tile, int rows) {
        return IntStream.range(0, rows * WIDTH).mapToDouble(tile.block()::get);
    }
}
