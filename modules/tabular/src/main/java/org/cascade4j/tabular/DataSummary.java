package org.cascade4j.tabular;

import java.util.List;
import org.cascade4j.Hint;
import org.cascade4j.Spi;
import org.cascade4j.Warning;
import org.cascade4j.tabular.internal.display.TextTable;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.internal.plan.DataSplits;
import org.cascade4j.tabular.internal.plan.DatasetBuilder;

/** What training made of a table: its task, its columns, and how many rows it has for each purpose. */
public final class DataSummary {
    private final Task task;
    private final List<ColumnSummary> columns;
    private final Choice targetChoice;
    private final Choice taskChoice;
    private final long rows;
    private final long validationRows;
    private final long testRows;

    /**
     * Something that was given or guessed.
     *
     * @param value what was taken
     * @param reason why; may be empty where it was given
     * @param hints the options that would change it
     */
    public record Choice(String value, String reason, List<Hint> hints) {
        /** Copies the hints. */
        public Choice {
            hints = List.copyOf(hints);
        }
    }

    DataSummary(DatasetBuilder builder, DataSplits splits) {
        task = splits.schema().isClassification() ? Task.CLASSIFICATION : Task.REGRESSION;
        columns = ColumnSummary.of(splits.schema(), splits.profile().exposureColumn());
        targetChoice = choice(builder.targetNames(), builder.targetReason());
        taskChoice = choice(Words.of(task), builder.taskReason());
        rows = splits.rows();
        validationRows = splits.validation() == null ? 0 : splits.validation().size();
        testRows = splits.test() == null ? 0 : splits.test().size();
    }

    private static Choice choice(String value, Warning reason) {
        return new Choice(value, reason.problem(), reason.hints());
    }

    /** Returns whether classes or values are predicted. */
    public Task task() {
        return task;
    }

    /** Returns every column of the table, in order. */
    public List<ColumnSummary> columns() {
        return columns;
    }

    /** Returns {@link #columns()} as a table for people. */
    @Spi
    public TextTable columnTable() {
        return ColumnSummary.table(columns);
    }

    /** Returns which columns are the targets, and why. */
    public Choice targetChoice() {
        return targetChoice;
    }

    /** Returns the task, and why it was taken. */
    public Choice taskChoice() {
        return taskChoice;
    }

    /** Returns the rows to learn from. Some are held out to choose the size, unless validation rows were given. */
    public long rows() {
        return rows;
    }

    /** Returns the validation rows that were given, as a table or as a part of the file; otherwise 0. */
    public long validationRows() {
        return validationRows;
    }

    /** Returns the test rows; 0 if there are none. */
    public long testRows() {
        return testRows;
    }

    /** Returns the numbers of rows in words. */
    public String rowSummary() {
        return rows + " to learn from" + (validationRows == 0 ? "" : ", " + validationRows + " to validate on")
                + (testRows == 0 ? "" : ", " + testRows + " to test on");
    }

    @Override
    public String toString() {
        return Words.of(task) + " of " + targetChoice.value() + "; rows: " + rowSummary();
    }
}
