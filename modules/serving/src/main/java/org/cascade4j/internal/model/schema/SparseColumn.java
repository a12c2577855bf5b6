package org.cascade4j.internal.model.schema;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.sparse.SparseFormat;
import org.cascade4j.internal.model.sparse.SparseWeights;
import org.cascade4j.tabular.source.ColumnKind;

/**
 * One score of a column of free text or of LIBSVM's pairs. Such a column is one of these for each of its layer's scores, in order.
 *
 * @param score its place among them
 */
public record SparseColumn(String name, SparseLayer layer, int score) implements InputColumn {
    /** All the scores of a column. */
    public static List<InputColumn> of(String name, SparseLayer layer) {
        return IntStream.range(0, layer.weights().width())
                .<InputColumn>mapToObj(score -> new SparseColumn(name, layer, score))
                .toList();
    }

    public SparseWeights weights() {
        return layer.weights();
    }

    @Override
    public ColumnKind kind() {
        return ColumnKind.TEXT;
    }

    @Override
    public CellFormat spelling() {
        return CellFormat.UNKNOWN;
    }

    @Override
    public String describe() {
        return String.format(
                Locale.ROOT,
                weights().format() == SparseFormat.WORDS ? "text, %,d hashed tokens" : "sparse values, %,d indices",
                weights().keys().length);
    }
}
