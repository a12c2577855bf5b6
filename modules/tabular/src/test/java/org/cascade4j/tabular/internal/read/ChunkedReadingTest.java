package org.cascade4j.tabular.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.tabular.internal.plan.Reading;
import org.cascade4j.tabular.internal.table.BadRows;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.source.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of many blocks, whose chunks are parsed side by side, give what was written into them. */
class ChunkedReadingTest {
    private static final int ROWS = 40_000;

    private final List<Warning> warnings = new ArrayList<>();

    private Table read(String text, int threads, ReadOptions options) {
        warnings.clear();
        return Parallel.on(threads, () -> {
            try (TableReader reader =
                    new TableReader(Reading.source(text).withOptions(options), List.of(), warnings::add)) {
                return reader.readAll(Selection.ALL);
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"1, 0.5, 1", "2, 0.5, 4", "3, 0.001, 2", "4, 0.0001, 3", "5, 0.02, 5", "6, 0, 2"})
    void quotedLineBreaksCommentsAndBadRowsAnywhereLeaveEveryCellOnItsLine(long seed, double oddity, int threads) {
        SplittableRandom random = new SplittableRandom(seed);
        String end = List.of("\n", "\r\n", "\r").get((int) (seed % 3));
        StringBuilder text = new StringBuilder("amount,note,kind" + end);
        List<String> expected = new ArrayList<>();
        long line = 2;
        for (int row = 0; row < ROWS; row++, line++) {
            if (row > 100 && random.nextDouble() < oddity / 5) {
                text.append(List.of("", "# a remark", "amount,note,kind", "1,2").get(row % 4))
                        .append(end);
                if (row % 4 == 3) {
                    expected.add("t line " + line + " is bad");
                }
                line++;
            }
            // The lines inside the quotes look like records.
            int breaks = random.nextDouble() < oddity ? 1 + random.nextInt(3) : 0;
            String note = "note \"" + row % 50 + "\"" + (end + "7,in,quotes").repeat(breaks);
            String amount = random.nextInt(-999, 1000) + "." + random.nextInt(10, 100);
            text.append(amount + ",\"" + note.replace("\"", "\"\"") + "\",k" + row % 3 + end);
            expected.add("t line " + line + " " + amount + " " + note + " k" + row % 3);
            line += breaks;
        }
        Table table = read(text + "Total,5,5", threads, ReadOptions.defaults().withSkipBadRows(true));
        BadRows bad = table.badRows();
        assertThat(IntStream.range(0, table.size())
                        .mapToObj(row -> table.where(row)
                                + (bad.contains(row)
                                        ? " is bad"
                                        : " " + table.column(0).text(row) + " "
                                                + table.column(1).text(row) + " "
                                                + table.column(2).text(row)))
                        .toList())
                .isEqualTo(expected);
        assertThat(warnings).anyMatch(warning -> warning.problem().contains("'Total', below the table"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aDecimalMarkThatShowsLateHoldsFromThereOn(int threads) {
        String text = Reading.csv("a;b", 3 * ROWS, row -> row + (row < ROWS ? "" : ",50") + ";x" + row % 2);
        Table table = read(text, threads, ReadOptions.defaults());
        assertThat(table.column(0).words()).containsExactly(ROWS + ",50");
        assertThat(table.column(0).number(3 * ROWS - 1)).isEqualTo(3 * ROWS - 0.5);
        assertThat(table.column(0).trailingZeros(ROWS + 1)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1,\"open|opens a quote that is never closed", "1,\"a\"b|has a stray quote", "1,2,3|has 3 fields"})
    void aFaultDeepInAFileIsReportedAtItsLine(String record, String fault) {
        String text = Reading.csv("a,b", 3 * ROWS, row -> row == 2 * ROWS ? record : row + ",word");
        assertThatThrownBy(() -> read(text, 3, ReadOptions.defaults()))
                .hasMessageContaining("line " + (2 * ROWS + 2) + " " + fault);
    }

    @Test
    void aPlainNumberIsTheDoubleNearestToItsText() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 100_000; trial++) {
            String text = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(1, 20))
                    .toPlainString();
            char[] commas = text.replace('.', ',').toCharArray();
            assertThat(Numbers.plain(commas, 0, commas.length, ',')).isEqualTo(Double.parseDouble(text));
        }
    }
}
