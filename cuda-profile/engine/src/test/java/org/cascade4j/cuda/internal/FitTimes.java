package org.cascade4j.cuda.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Engine;
import org.cascade4j.Model;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.train.TrainingRun;
import org.cascade4j.internal.train.growth.Checkpoint;
import org.cascade4j.internal.train.growth.Monitor;

/** The GPU check's benchmark of a whole fit of auto, on the cuda engine and then on the cpu engine. */
public final class FitTimes {
    private static final int NUMBERS = 30;
    private static final int LEVELS = 1000;
    private static final int TEST_ROWS = 20_000;
    private static final double NOISE = 0.5;

    private FitTimes() {}

    /** The arguments are the rows, and then any settings as key=value. */
    public static void main(String[] arguments) {
        List<ColumnSpec> columns = new ArrayList<>(Collections.nCopies(NUMBERS, ColumnSpec.NUMBER));
        columns.add(ColumnSpec.category(LEVELS, -1));
        Dataset data = new Dataset(new Table(Integer.parseInt(arguments[0]), 0), columns, List.of());
        Settings settings = Settings.defaults();
        for (String setting : Arrays.asList(arguments).subList(1, arguments.length)) {
            settings = settings.with(setting.replaceFirst("=.*", ""), setting.replaceFirst(".*=", ""));
        }
        Stopwatch gpu = fit(data, settings.with(Setting.ENGINE, Engine.CUDA));
        Stopwatch cpu = fit(data, settings.with(Setting.ENGINE, Engine.CPU));
        System.out.printf(
                Locale.ROOT,
                "On %d rows, cuda is %.2f times as fast as cpu with %d threads, and %.2f times in the stages alone%n",
                data.size(),
                cpu.total() / gpu.total(),
                Runtime.getRuntime().availableProcessors(),
                cpu.stages() / gpu.stages());
    }

    private static Stopwatch fit(Dataset data, Settings settings) {
        Stopwatch watch = new Stopwatch();
        Model model = new TrainingRun(settings, watch).run(data, null).model();
        watch.working("", 0);
        System.out.printf(
                Locale.ROOT,
                "%s: %.1f s, %d hidden units, test RMSE %.4f (the noise is %.1f)%n",
                model.provenance().engine(),
                watch.total(),
                model.hiddenUnits(),
                testError(model),
                NOISE);
        watch.seconds.forEach((activity, own) -> System.out.printf(Locale.ROOT, "  %8.2f s %s%n", own, activity));
        return watch;
    }

    private static double testError(Model model) {
        Rows test = new Table(TEST_ROWS, 1);
        double[] columns = new double[test.inputs()];
        double[] target = new double[1];
        double squares = 0;
        for (int row = 0; row < test.size(); row++) {
            test.read(row, columns, target);
            squares += Math.pow(model.predict(model.trained().cascade().encode(columns))[0] - target[0], 2);
        }
        return Math.sqrt(squares / test.size());
    }

    /** Adds up the time between the monitor's calls by what the run was doing. */
    private static final class Stopwatch implements Monitor {
        private final Map<String, Double> seconds = new LinkedHashMap<>();
        private String activity = "starting";
        private long since = System.nanoTime();

        @Override
        public synchronized void working(String next, double share) {
            long now = System.nanoTime();
            seconds.merge(activity, (now - since) * 1e-9, Double::sum);
            activity = next;
            since = now;
        }

        double total() {
            return seconds.values().stream().mapToDouble(own -> own).sum();
        }

        double stages() {
            return seconds.entrySet().stream()
                    .filter(entry -> entry.getKey().startsWith("training"))
                    .mapToDouble(Map.Entry::getValue)
                    .sum();
        }

        @Override
        public void sizeTrained(Checkpoint checkpoint) {}

        @Override
        public void engineChosen(String why) {
            System.out.println(why);
        }

        @Override
        public void warn(Warning warning) {
            System.out.println(warning.message());
        }
    }

    /** Normal numbers and a category. The target has products, waves and an effect for each level. */
    private static final class Table implements Rows {
        private static final int WIDTH = NUMBERS + 2;

        private final float[] cells;

        Table(int rows, long seed) {
            cells = new float[Math.multiplyExact(rows, WIDTH)];
            IntStream.range(0, rows).parallel().forEach(row -> {
                SplittableRandom random = new SplittableRandom(seed << Integer.SIZE | row);
                int first = row * WIDTH;
                for (int i = 0; i < NUMBERS; i++) {
                    cells[first + i] = (float) random.nextGaussian();
                }
                int level = random.nextInt(LEVELS);
                double target = Math.sin(level) + NOISE * random.nextGaussian();
                for (int i = first; i < first + 15; i += 3) {
                    target += 0.5 * cells[i] * cells[i + 1] + Math.sin(cells[i + 1] + cells[i + 2]);
                }
                cells[first + NUMBERS] = level;
                cells[first + NUMBERS + 1] = (float) target;
            });
        }

        @Override
        public int size() {
            return cells.length / WIDTH;
        }

        @Override
        public int inputs() {
            return NUMBERS + 1;
        }

        @Override
        public int targets() {
            return 1;
        }

        @Override
        public void read(int row, double[] inputs, double[] targets) {
            for (int i = 0; i < inputs.length; i++) {
                inputs[i] = cells[row * WIDTH + i];
            }
            targets[0] = cells[row * WIDTH + WIDTH - 1];
        }

        @Override
        public double weight(int row) {
            return 1;
        }
    }
}
