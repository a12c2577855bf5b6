package org.cascade4j.internal.train.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.data.SelectedRows;
import org.cascade4j.internal.plan.Splits;
import org.cascade4j.internal.util.Vectors;

/**
 * The order in which auto keeps its rows, and each member's share of them. Training rows are shuffled, so a file sorted
 * by time or class trains like any other, and then grouped by fold, so a member's rows are one range.
 */
final class RowLayout {
    /** One member's rows. */
    record Fold(RowRange train, RowRange validation) {}

    private final int[] order;
    private final List<Fold> shares = new ArrayList<>();
    private final RowRange learnable;
    private final boolean crossValidated;

    RowLayout(Splits splits, int members, long seed) {
        int trainRows = splits.train().size();
        int rows = trainRows + splits.validationRows();
        crossValidated = rows == trainRows && splits.foldCount() > 1;
        learnable = new RowRange(0, splits.learnableRows());
        IntUnaryOperator section = row -> row >= trainRows || (crossValidated && row >= trainRows - splits.trainOnly())
                ? splits.foldCount()
                : crossValidated ? splits.foldOf(row) : 0;
        int[] starts = new int[splits.foldCount() + 2];
        IntStream.range(0, rows).forEach(row -> starts[section.applyAsInt(row) + 1]++);
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        for (int member = 0; member < members; member++) {
            if (crossValidated) {
                int fold = member % splits.foldCount();
                int size = starts[fold + 1] - starts[fold];
                shares.add(new Fold(new RowRange(starts[fold + 1], rows - size), new RowRange(starts[fold], size)));
            } else {
                RowRange train = new RowRange(0, trainRows);
                // With too few rows to hold any out, the members validate on what they train on.
                shares.add(new Fold(train, rows == trainRows ? train : new RowRange(trainRows, rows - trainRows)));
            }
        }
        order = new int[rows];
        for (int row : Vectors.permutation(rows, new SplittableRandom(Long.reverse(seed)))) {
            order[starts[section.applyAsInt(row)]++] = row;
        }
    }

    Rows arrange(Rows rows) {
        return new SelectedRows(rows, order);
    }

    List<Fold> folds() {
        return shares;
    }

    /** The different shares: one for each fold that is held out, or else the one that all members have. */
    List<Fold> distinctFolds() {
        return shares.stream().distinct().toList();
    }

    /** The positions of the validation rows of each of the {@link #distinctFolds}, in turn. */
    int[] validationPositions() {
        return distinctFolds().stream()
                .map(Fold::validation)
                .flatMapToInt(range -> IntStream.range(range.start(), range.start() + range.count()))
                .toArray();
    }

    /** The row that is kept at a position. */
    int rowAt(int position) {
        return order[position];
    }

    boolean holdsRowsOut() {
        return !shares.get(0).train().equals(shares.get(0).validation());
    }

    /** All the rows that may be learned from, unless the members train on them already. */
    Optional<RowRange> refitRows() {
        return shares.get(0).train().count() < learnable.count() ? Optional.of(learnable) : Optional.empty();
    }
}
