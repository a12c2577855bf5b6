package org.cascade4j.tabular.internal.schema;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.InvalidInputException;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.data.Chunk;
import org.cascade4j.internal.model.schema.SparseColumn;
import org.cascade4j.internal.model.sparse.SparseFormat;
import org.cascade4j.internal.model.sparse.SparseVector;
import org.cascade4j.internal.model.sparse.SparseWeights;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Temporals;
import org.jspecify.annotations.Nullable;

/** Reads a column of text or of pairs, and gives each row's scores. */
public final class SparseScores {
    private static final int ROWS_PER_TASK = 256;
    private static final String NOT_PAIRS = "is not index:value pairs";

    /** Chooses the weights that score a row. */
    public interface WeightChoice {
        /** The model's own, for every row. */
        WeightChoice OWN = (input, row, cell) -> input.weights();

        SparseWeights of(SparseColumn input, int row, SparseVector cell);
    }

    private SparseScores() {}

    /** A missing cell is empty. */
    public static String text(String cell, Missing missing) {
        return missing.includes(cell) ? "" : cell;
    }

    /** As {@link SparseFormat#vector}, it refuses a malformed pair. */
    public static SparseVector vector(Column column, int row, SparseFormat format) {
        return format.vector(format.split(text(column.text(row), column.missing())));
    }

    /** One parsed column for each score. A malformed pair goes to the findings. */
    static List<ParsedColumn> bind(SparseColumn input, Column column, WeightChoice choice, CellProblems findings) {
        double[][] scores = new double[input.weights().width()][column.size()];
        Parallel.forRanges(input.layer().rows() == 0 ? 0 : column.size(), ROWS_PER_TASK, (from, to) -> {
            for (int row = from; row < to; row++) {
                try {
                    SparseVector cell = vector(column, row, input.weights().format());
                    Chunk.setRow(scores, row, choice.of(input, row, cell).scores(cell));
                } catch (NumberFormatException malformed) {
                    scores[0][row] = Double.NaN;
                }
            }
        });
        findings.require(
                row -> !Double.isNaN(scores[0][row]),
                "has a cell in " + Names.quote(input.name()) + " that " + NOT_PAIRS);
        return Arrays.stream(scores).<ParsedColumn>map(own -> row -> own[row]).toList();
    }

    /** The scores of a Java value. */
    static double[] of(SparseColumn input, @Nullable Object cell, Missing missing) {
        try {
            return input.weights().scores(text(Temporals.text(cell), missing));
        } catch (NumberFormatException malformed) {
            throw new InvalidInputException(
                    "the row's " + Names.quote(input.name()) + " " + NOT_PAIRS, List.of(), malformed);
        }
    }
}
