package org.cascade4j.tabular.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnquotedRowsTest {
    private static final List<String> PIECES = List.of(
            ",", ",", ",", ";", "\t", " ", "\n", "\r\n", "\r", "#", "// ", "-1.50", "7", "word", "é", "語", "\u00ac");

    @ParameterizedTest
    @ValueSource(chars = {',', ';', '\t'})
    void anyTextWithoutAQuoteGivesTheLibrarysRows(char delimiter) {
        SplittableRandom random = new SplittableRandom(delimiter);
        for (int trial = 0; trial < 200; trial++) {
            String text = random.ints(random.nextInt(trial < 190 ? 30 : 5000), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining("", "before\n", trial % 2 == 0 ? "\n" : "\r"));
            TextBlocks.Block block =
                    new TextBlocks.Block((text + "after").toCharArray(), "before\n".length(), text.length());
            Dialect dialect = new Dialect(delimiter, false);

            assertThat(UnquotedRows.canSplit(block, dialect)).isTrue();
            assertThat(rows(new UnquotedRows(block, delimiter)::next))
                    .isEqualTo(rows(new CsvRows("t", block.reader(), dialect, 0)::next));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"a,\"b\"|,", "a  b|' '", "a§b|§"})
    void quotesRunsOfSpacesAndOtherDelimitersAreLeftToTheLibrary(String line, char delimiter) {
        TextBlocks.Block block = new TextBlocks.Block((line + "\n").toCharArray(), 0, line.length() + 1);

        assertThat(UnquotedRows.canSplit(block, new Dialect(delimiter, false))).isFalse();
    }

    private static List<String> rows(Predicate<Row> next) {
        List<String> rows = new ArrayList<>();
        Row row = new Row();
        while (next.test(row)) {
            rows.add(row.line() + " " + row.isPossibleComment() + " " + row.size() + " " + row.cells());
        }
        rows.add("ends before line " + row.line());
        return rows;
    }
}
