package org.cascade4j.tabular.internal.table;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * How to keep each column of a file.
 *
 * @param skipped not read at all
 * @param exact never rounded, however large the table
 * @param carried also kept as written
 */
public record Selection(BitSet skipped, IntPredicate exact, List<Integer> carried) {
    public static final Selection ALL = new Selection(new BitSet(), column -> true, List.of());
}
