package org.cascade4j.internal.model;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.internal.data.ColumnSpec;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.util.Hashes;
import org.cascade4j.internal.util.Moments;
import org.cascade4j.internal.util.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a table has rows, or groups, that a model has learned, without holding any. It is a Bloom filter of one
 * hash for each training run, in which a row that was never learned is marked by chance about one time in eight.
 *
 * @param heldOutError the model's {@link #errors} on rows that it had not learned; null if there were none
 */
public record LearnedRows(List<Filter> filters, @Nullable Double heldOutError) {
    /** Rows look learned if the model's error on them is below this share of that, by two standard errors. */
    private static final double SUSPICIOUS_ERROR = 0.93;

    private static final int MAX_ROWS_TO_PREDICT = 5000;
    private static final int SLOTS_PER_KEY = 8;

    /** Of more slots than this, only the first are kept. They still show whether two tables overlap. */
    private static final int MAX_BITS = 1 << 19;

    /** The standard errors by which a table must have more marked keys than chance gives it. */
    private static final double MIN_EVIDENCE = 2.5;

    /**
     * The rows of one run. The bits must not be changed.
     *
     * @param columns those that a row's key is a hash of; null if its key is its group
     */
    public record Filter(@Nullable List<Integer> columns, long rows, long slots, BitSet bits) {
        public Filter {
            if (slots < 1) {
                throw new IllegalArgumentException("a filter needs a slot");
            }
        }

        private long[] keys(Dataset data) {
            return LearnedRows.keys(data, columns);
        }

        private boolean isKept(long key) {
            return Math.floorMod(key, slots) < MAX_BITS;
        }

        private boolean mayHave(long key) {
            return !isKept(key) || bits.get((int) Math.floorMod(key, slots));
        }

        private boolean overlaps(long[] keys) {
            long[] kept = Arrays.stream(keys).filter(this::isKept).distinct().toArray();
            double chance = (double) bits.cardinality() / Math.min(slots, MAX_BITS);
            double byChance = chance * kept.length;
            return Arrays.stream(kept).filter(this::mayHave).count()
                    > byChance + MIN_EVIDENCE * Math.sqrt(byChance * (1 - chance));
        }
    }

    public static final LearnedRows NONE = new LearnedRows(List.of(), null);

    public LearnedRows {
        filters = List.copyOf(filters);
    }

    /** These and the rows of one more run. */
    public LearnedRows with(Dataset data, @Nullable Double error) {
        List<Integer> columns = data.groups() == null ? stableColumns(data) : null;
        long[] keys = keys(data, columns);
        long slots = SLOTS_PER_KEY
                * (columns == null ? Arrays.stream(keys).distinct().count() : keys.length);
        BitSet bits = new BitSet();
        Arrays.stream(keys)
                .map(key -> Math.floorMod(key, slots))
                .filter(slot -> slot < MAX_BITS)
                .forEach(slot -> bits.set((int) slot));
        return new LearnedRows(
                Stream.concat(filters.stream(), Stream.of(new Filter(columns, keys.length, slots, bits)))
                        .toList(),
                error);
    }

    /** All but scores, and the categories that have unlisted levels, whose numbers change if a later table lists them. */
    private static List<Integer> stableColumns(Dataset data) {
        return IntStream.range(0, data.columns().size())
                .filter(column -> !data.columns().get(column).hasUnlistedLevels()
                        && !data.columns().get(column).equals(ColumnSpec.SCORE))
                .boxed()
                .toList();
    }

    /** A number counts as its float32, which is all that a large table keeps of it. A row in no group has its own key. */
    private static long[] keys(Dataset data, @Nullable List<Integer> columns) {
        IntToDoubleFunction groups = columns == null ? requireNonNull(data.groups()) : row -> Double.NaN;
        int[] hashed = (columns == null ? List.of(0) : columns)
                .stream().mapToInt(Integer::intValue).toArray();
        long[] keys = new long[data.size()];
        data.rows().forEachChunk((first, chunk) -> {
            double[][] key = hashed.length == 0
                    ? new double[][] {Vectors.filled(chunk.size(), Double.NaN)}
                    : new double[hashed.length][];
            for (int i = 0; i < hashed.length; i++) {
                double[] values = chunk.inputColumns()[hashed[i]];
                for (int row = 0; row < values.length; row++) {
                    double group = groups.applyAsDouble(first + row);
                    values[row] = Double.isNaN(group) ? (float) values[row] : group;
                }
                key[i] = values;
            }
            System.arraycopy(Hashes.ofRows(key, chunk.size()), 0, keys, first, chunk.size());
        });
        return keys;
    }

    /** Each row's log loss or absolute error, summed over the targets. */
    public static Moments errors(Dataset data, IntFunction<double[]> predictions) {
        Moments errors = new Moments();
        double[][] targets = data.rows().targetColumns();
        for (int row = 0; row < data.size(); row++) {
            double[] prediction = predictions.apply(row);
            double error = 0;
            for (int target = 0, at = 0; target < targets.length; target++) {
                if (data.classes().isEmpty()) {
                    error += Math.abs(prediction[target] - targets[target][row]);
                } else {
                    error -= Math.log(Math.max(1e-6, prediction[at + (int) targets[target][row]]));
                    at += data.classes().get(target);
                }
            }
            errors.add(error, data.rows().weight(row));
        }
        return errors;
    }

    /** Whether the model fits these rows better than it can fit new ones, as it does learned rows whose cells were since changed. */
    public boolean fitsTooWell(Cascade model, Dataset data) {
        if (heldOutError == null) {
            return false;
        }
        Dataset sample =
                new Dataset(SelectedRows.sample(data.rows(), MAX_ROWS_TO_PREDICT), data.columns(), data.classes());
        double[] values = new double[data.rows().inputs()];
        Moments errors = errors(sample, row -> {
            sample.rows().read(row, values, new double[data.rows().targets()]);
            return model.predict(model.encode(values));
        });
        return errors.mean() + 2 * errors.deviation() / Math.sqrt(sample.size()) < SUSPICIOUS_ERROR * heldOutError;
    }

    /** How many rows were learned. */
    public long rows() {
        return filters.stream().mapToLong(Filter::rows).sum();
    }

    /**
     * The rows of a table that may have been learned. They are none if it has no more marks than chance gives it, and
     * all if it is grouped and the learned rows were not, or the reverse.
     */
    public BitSet mayHave(Dataset data) {
        BitSet rows = new BitSet();
        for (Filter filter : filters) {
            if ((filter.columns() == null) != (data.groups() != null)) {
                rows.set(0, data.size());
                break;
            }
            long[] keys = filter.keys(data);
            if (filter.overlaps(keys)) {
                IntStream.range(0, keys.length)
                        .filter(row -> filter.mayHave(keys[row]))
                        .forEach(rows::set);
            }
        }
        return rows;
    }
}
