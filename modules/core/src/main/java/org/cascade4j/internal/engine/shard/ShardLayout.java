package org.cascade4j.internal.engine.shard;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cascade4j.internal.data.RowRange;

/**
 * One order for the rows of all the shards. Sections, such as the training and the validation rows, follow each other.
 * A section is cut into rounds, in each of which every shard in turn gives its share. Any range of the whole is
 * therefore one range in each shard, and a long one draws on all of them evenly.
 */
public final class ShardLayout implements Serializable {
    private static final long serialVersionUID = 1;

    /** [section, shard]. */
    private final int[][] sizes;

    private final int[] sectionRows;
    private final int[] rounds;

    /** Some neighbouring rows of one shard, and the position of the first in the range that they are part of. */
    record Run(RowRange rows, int position) implements Serializable {}

    /**
     * Lays out shards with these numbers of rows, [section, shard].
     *
     * @param runRows what an average shard gives in a round
     */
    public ShardLayout(int[][] sizes, int runRows) {
        this.sizes = sizes;
        sectionRows = Arrays.stream(sizes)
                .mapToInt(section -> Arrays.stream(section).sum())
                .toArray();
        rounds = Arrays.stream(sectionRows)
                .map(rows -> Math.max(1, rows / sizes[0].length / runRows))
                .toArray();
    }

    /** One section, in equal shares. */
    public static ShardLayout even(int rows, int shards, int runRows) {
        int[] sizes = new int[shards];
        Arrays.setAll(sizes, shard -> rows / shards + (shard < rows % shards ? 1 : 0));
        return new ShardLayout(new int[][] {sizes}, runRows);
    }

    int shards() {
        return sizes[0].length;
    }

    int rows() {
        return Arrays.stream(sectionRows).sum();
    }

    private int rows(int shard) {
        return Arrays.stream(sizes).mapToInt(section -> section[shard]).sum();
    }

    /** The rows of the whole that a shard holds, in its order. */
    public int[] rowsOf(int shard) {
        return runs(shard, new RowRange(0, rows())).stream()
                .flatMapToInt(run -> IntStream.range(
                        run.position(), run.position() + run.rows().count()))
                .toArray();
    }

    /** The part of a range that a shard holds, by the shard's own numbers. */
    RowRange local(int shard, RowRange range) {
        int start = range.row(0, rows());
        long end = (long) start + range.count();
        int first = before(shard, start);
        int count =
                (end <= rows() ? before(shard, (int) end) : rows(shard) + before(shard, (int) (end - rows()))) - first;
        return count == 0 ? RowRange.NONE : new RowRange(first % rows(shard), count);
    }

    /** The same part, cut wherever another shard's rows lie between. */
    List<Run> runs(int shard, RowRange range) {
        List<Run> runs = new ArrayList<>();
        int rows = rows();
        for (int position = 0; position < range.count(); ) {
            int row = range.row(position, rows);
            Round round = roundOf(row);
            int count = Math.min(range.count() - position, round.end() - row);
            RowRange own = local(shard, new RowRange(row, count));
            if (own.count() > 0) {
                runs.add(new Run(own, position + Math.max(0, round.start(shard) - row)));
            }
            position += count;
        }
        return runs;
    }

    /** How many of a shard's rows come before a row of the whole. */
    private int before(int shard, int row) {
        if (row == rows()) {
            return rows(shard);
        }
        Round round = roundOf(row);
        return IntStream.range(0, round.section)
                        .map(section -> sizes[section][shard])
                        .sum()
                + given(round.section, shard, round.number)
                + Math.max(0, Math.min(row - round.start(shard), round.share(shard)));
    }

    /** The rows that a shard has given to a section before a round. */
    private int given(int section, int shard, int round) {
        return (int) ((long) sizes[section][shard] * round / rounds[section]);
    }

    private Round roundOf(int row) {
        int section = 0;
        int start = 0;
        while (row - start >= sectionRows[section]) {
            start += sectionRows[section++];
        }
        // Shares are rounded down, so the row is in this round or a later one.
        Round round = new Round(section, (int) ((long) (row - start) * rounds[section] / sectionRows[section]), start);
        while (round.end() <= row) {
            round = new Round(section, round.number + 1, start);
        }
        return round;
    }

    private final class Round {
        private final int section;
        private final int number;
        private final int sectionStart;

        Round(int section, int number, int sectionStart) {
            this.section = section;
            this.number = number;
            this.sectionStart = sectionStart;
        }

        /** Where a shard's share starts in the whole. */
        int start(int shard) {
            int start = sectionStart;
            for (int other = 0; other < shards(); other++) {
                start += given(section, other, other < shard ? number + 1 : number);
            }
            return start;
        }

        int share(int shard) {
            return given(section, shard, number + 1) - given(section, shard, number);
        }

        int end() {
            return start(shards());
        }
    }
}
