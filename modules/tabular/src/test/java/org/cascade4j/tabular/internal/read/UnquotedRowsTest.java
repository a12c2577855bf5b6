package org.cascade4j.tabular.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.tabular.internal.text.Numbers;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnquotedRowsTest {
    private static final List<String> PIECES = List.of(
            ",", ",", ",", ";", "\t", " ", "\n", "\r\n", "\r", "#", "// ", "-1.50", "7", "word", "é", "語", "\u00ac");

    @ParameterizedTest
    @ValueSource(chars = {',', ';', '\t', '¬'})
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
            value = {"a,\"b\"|,", "a  b|' '", "1-2|-", "1.2|."})
    void quotesRunsOfSpacesAndDelimitersThatNumbersHaveAreLeftToTheLibrary(String line, char delimiter) {
        TextBlocks.Block block = new TextBlocks.Block((line + "\n").toCharArray(), 0, line.length() + 1);

        assertThat(UnquotedRows.canSplit(block, new Dialect(delimiter, false))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {".|false", ",|false", "?|false", ".|true"})
    void numbersThatAreReadOnTheWayAreThoseOfTheirText(char mark, boolean declaredText) {
        SplittableRandom random = new SplittableRandom(mark);
        List<String> pieces =
                List.of("0", "0", "1", "7", "250", "9007199", ".", ".", "-", "+", ",", "e", " ", ";", ";", "\n");
        String text =
                random.ints(100_000, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining("", "", "\n"));
        TextBlocks.Block block = new TextBlocks.Block(text.toCharArray(), 0, text.length());
        char known = mark == '?' ? Numbers.UNKNOWN : mark;

        assertThat(cells(new UnquotedRows(block, ';'), new ColumnChunk(declaredText, known, 0)))
                .isEqualTo(cells(
                        new CsvRows("t", block.reader(), new Dialect(';', false), 0),
                        new ColumnChunk(declaredText, known, 0)));
    }

    private static List<String> cells(RowSplitter splitter, ColumnChunk column) {
        for (Row row = new Row(); splitter.next(row); ) {
            for (int cell = 0; cell < row.size(); cell++) {
                row.copyCell(cell, column);
            }
        }
        return IntStream.range(0, column.size())
                .mapToObj(cell -> column.word(cell) == ColumnChunk.NO_WORD
                        ? column.number(cell) + " with zeros: " + column.trailingZeros(cell)
                        : column.words().get(column.word(cell)))
                .toList();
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
