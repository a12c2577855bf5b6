package org.cascade4j.tabular.internal.schema;

import java.util.Arrays;
import java.util.List;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.text.Texts;

/**
 * A category, with an input for each level that is 1 in its rows. Rare and unseen levels leave them all at 0.
 *
 * @param levels an empty one stands for a missing cell
 * @param rareLevels how many levels of the training rows were too rare for an input
 */
public record CategoricalColumn(String name, List<String> levels, int rareLevels, boolean matchCase)
        implements InputColumn {
    public CategoricalColumn {
        levels = List.copyOf(levels);
    }

    @Override
    public int width() {
        return levels.size();
    }

    @Override
    public String describe() {
        boolean gaps = levels.contains(Labels.MISSING);
        return "category, " + Texts.count(levels.size() - (gaps ? 1L : 0L), "level")
                + (rareLevels == 0 ? "" : " and " + rareLevels + " rare") + (gaps ? ", sometimes missing" : "");
    }

    @Override
    public Encoder bind(Column column, CellProblems findings) {
        Labels labels = new Labels(column, levels, matchCase);
        findings.checkLevels(column, labels);
        return (row, inputs, at) -> {
            Arrays.fill(inputs, at, at + levels.size(), 0);
            int level = labels.index(row);
            if (level != Labels.UNSEEN) {
                inputs[at + level] = 1;
            }
        };
    }

    @Override
    public List<String> inputNames() {
        return levels.stream()
                .map(level -> level.equals(Labels.MISSING) ? name + " missing" : name + "=" + level)
                .toList();
    }
}
