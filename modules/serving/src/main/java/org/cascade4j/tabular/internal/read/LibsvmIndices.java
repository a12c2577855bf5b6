package org.cascade4j.tabular.internal.read;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Which indices of a LIBSVM file are columns of their own. The others are read together as one sparse column, so that time and memory
 * follow the values, not the number of indices.
 *
 * @param columns rising
 * @param wide whether the file starts with the sparse column, which then holds every pair. Otherwise it is added for those that have no column
 * @param maxColumns a new index gets a column while there are fewer than this
 */
record LibsvmIndices(List<Long> columns, boolean wide, int maxColumns) {
    static final String SPARSE_COLUMN = "sparse";

    private static final Pattern INDEX_NAME = Pattern.compile("f(0|[1-9]\\d{0,17})");

    /** The most columns for indices that few rows have. */
    private static final int MAX_RARE = 256;

    private static final double RARE_SHARE = 0.05;

    /** In a wide file, an index has a column only if this share of the first lines have it, and at least three. */
    private static final double MIN_SHARE = 0.02;

    /** Those of a model, if it was trained on such a file. */
    static Optional<LibsvmIndices> of(ExpectedColumns expected) {
        List<Long> indices = expected.names().stream()
                .filter(INDEX_NAME.asMatchPredicate())
                .map(name -> Long.valueOf(name.substring(1)))
                .sorted()
                .toList();
        boolean wide = expected.names().contains(SPARSE_COLUMN);
        return expected.fromModel() && (wide || !indices.isEmpty())
                ? Optional.of(new LibsvmIndices(indices, wide, 0))
                : Optional.empty();
    }

    /** By how many of a file's first lines have each index. */
    static LibsvmIndices of(Map<Long, Long> counts, int lines) {
        long rare = counts.values().stream()
                .filter(count -> count <= Math.max(1, RARE_SHARE * lines))
                .count();
        if (rare <= MAX_RARE) {
            return new LibsvmIndices(counts.keySet().stream().sorted().toList(), false, counts.size() + MAX_RARE);
        }
        return new LibsvmIndices(
                counts.entrySet().stream()
                        .filter(index -> index.getValue() >= Math.max(3, MIN_SHARE * lines))
                        .sorted(Map.Entry.<Long, Long>comparingByValue()
                                .reversed()
                                .thenComparing(Map.Entry.comparingByKey()))
                        .limit(MAX_RARE)
                        .map(Map.Entry::getKey)
                        .sorted()
                        .toList(),
                true,
                0);
    }
}
