package org.cascade4j.tabular.internal.plan;

import java.util.Map;
import org.cascade4j.tabular.source.ColumnKind;

/**
 * What is given of how a table's columns are taken.
 *
 * @param kinds those that the user gave, by column; such a column is also kept where it would be left out as an ID
 * @param matchCase whether the user asked that labels in different letter cases be different
 * @param timeColumn the one that gives the rows' times, which is no ID either; or -1
 */
record ColumnChoices(Map<Integer, ColumnKind> kinds, boolean matchCase, int timeColumn) {}
