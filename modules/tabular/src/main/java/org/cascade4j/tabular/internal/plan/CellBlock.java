package org.cascade4j.tabular.internal.plan;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;
import org.jspecify.annotations.Nullable;

/** Some rows of cells, packed to be kept or sent. */
public final class CellBlock implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int NUMBER = -1;
    private static final int MISSING = -2;

    /** For each cell, its place among the values, or else that it is missing or the next of the numbers. */
    private final int[] codes;

    private final double[] numbers;
    private final Object[] values;

    private CellBlock(int[] codes, double[] numbers, Object[] values) {
        this.codes = codes;
        this.numbers = numbers;
        this.values = values;
    }

    /** Takes whole rows, whose values are serializable, for one block. */
    public static final class Builder implements CellSink {
        private final IntStream.Builder codes = IntStream.builder();
        private final DoubleStream.Builder numbers = DoubleStream.builder();
        private final Map<Object, Integer> places = new LinkedHashMap<>();

        @Override
        public void add(double number) {
            codes.add(NUMBER);
            numbers.add(number);
        }

        @Override
        public void add(@Nullable Object value) {
            codes.add(value == null ? MISSING : places.computeIfAbsent(value, unseen -> places.size()));
        }

        public CellBlock build() {
            return new CellBlock(
                    codes.build().toArray(),
                    numbers.build().toArray(),
                    places.keySet().toArray());
        }
    }

    /** The rows of a pass whose numbers, from 0, are accepted. */
    public static CellBlock select(RowCursor.Opener rows, IntPredicate accepted) {
        Builder selected = new Builder();
        CellSink passedOver = new CellSink() {
            @Override
            public void add(double number) {}

            @Override
            public void add(@Nullable Object value) {}
        };
        try (RowCursor cursor = rows.open()) {
            int row = 0;
            while (cursor.next(accepted.test(row) ? selected : passedOver)) {
                row++;
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return selected.build();
    }

    /** A pass over the rows of these blocks, in turn. */
    public static RowCursor cursor(List<TableColumn> columns, Iterator<CellBlock> blocks, long rows) {
        return new RowCursor() {
            private CellBlock block = new Builder().build();
            private int cell;
            private int number;

            @Override
            public List<TableColumn> columns() {
                return columns;
            }

            @Override
            public long rowCount() {
                return rows;
            }

            @Override
            public boolean next(CellSink row) {
                while (cell == block.codes.length) {
                    if (!blocks.hasNext()) {
                        return false;
                    }
                    block = blocks.next();
                    cell = 0;
                    number = 0;
                }
                for (int end = cell + columns.size(); cell < end; cell++) {
                    int code = block.codes[cell];
                    if (code == NUMBER) {
                        row.add(block.numbers[number++]);
                    } else {
                        row.add(code == MISSING ? null : block.values[code]);
                    }
                }
                return true;
            }
        };
    }

    public int cells() {
        return codes.length;
    }
}
