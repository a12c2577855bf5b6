package org.cascade4j.tabular.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.plan.Reading;
import org.cascade4j.tabular.source.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTest {
    private static final String CLEAN = """
            amount,kind,paid,day,label
            1234.5,café,true,2024-01-31,a
            88.25,tea,false,2024-02-03,b
            10500,café,true,2024-11-30,a
            -3,tea,true,2024-03-04,b
            7,tea,false,2024-03-05,a
            """;

    static Stream<Arguments> resavings() {
        String semicolons = CLEAN.replace(',', ';');
        return Stream.of(
                Arguments.of("BOM and CRLF", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
                Arguments.of("CR, and none at the end", CLEAN.strip().replace('\n', '\r')),
                Arguments.of("tabs", CLEAN.replace(',', '\t')),
                Arguments.of("bars", CLEAN.replace(',', '|')),
                Arguments.of("runs of spaces", CLEAN.replace(",", "  \t").replace("\n", " \n  ")),
                Arguments.of("decimal commas", semicolons.replace('.', ',')),
                Arguments.of(
                        "thousands points",
                        semicolons.replace('.', ',').replace("1234", "1.234").replace("10500", "10.500")),
                Arguments.of(
                        "thousands commas",
                        CLEAN.replace("1234.5", "\"1,234.5\"").replace("10500", "\"10,500\"")),
                Arguments.of(
                        "padded quotes", CLEAN.replaceAll("[^,\n]+", "\"$0\"").replace(",", ", ")),
                Arguments.of("sep line", "sep=;\n" + semicolons),
                Arguments.of("title", "Sales 2024\n\nExported,2024-12-01\n" + CLEAN),
                Arguments.of("padded title", "Sales,,,,\n,,,,\n" + CLEAN + ",,,,\n"),
                Arguments.of("group names", "money,,time,,\n" + CLEAN),
                Arguments.of("empty columns", CLEAN.replace("\n", ",,\n")),
                Arguments.of("blank rows", CLEAN.replace("b\n", "b\n\n  \n")),
                Arguments.of("totals", CLEAN + "Total,,,,\n"),
                Arguments.of("code fence", "```csv\n" + CLEAN + "```\n"),
                Arguments.of("letter case", CLEAN.replaceFirst("tea", "TEA").replace("true", "True")),
                Arguments.of("separate accents", CLEAN.replaceFirst("é", "e\u0301")),
                Arguments.of("other numbers", CLEAN.replace("10500", "1.05E4").replace("\n7,", "\n７.0,")),
                Arguments.of("day first", CLEAN.replaceAll("(2024)-(..)-(..)", "$3/$2/$1")),
                Arguments.of("month first", CLEAN.replaceAll("(2024)-(..)-(..)", "$2/$3/$1")),
                Arguments.of("no header", CLEAN.substring(CLEAN.indexOf('\n') + 1)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("resavings")
    void aResavedFileGivesTheSameNumbers(String name, String text) {
        assertThat(Reading.of(text).rows()).as(name).isEqualTo(Reading.of(CLEAN).rows());
    }

    @Test
    void theCleanFileGivesItsOwnValues() {
        double[] first = Reading.of(CLEAN).rows()[0];
        assertThat(first).containsExactly(1234.5, 0, 1, 19753, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR"})
    void theLocaleMakesNoDifference(String tag) {
        double[][] expected = Reading.of(CLEAN).rows();
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(Reading.of(CLEAN.replace("tea", "tia").replaceFirst("tia", "TIA"))
                            .rows())
                    .isEqualTo(expected);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void randomTablesSurviveRandomDialects() {
        SplittableRandom random = new SplittableRandom(3);
        for (int trial = 0; trial < 150; trial++) {
            int width = 2 + random.nextInt(6);
            double[][] values = new double[4 + random.nextInt(30)][];
            Arrays.setAll(
                    values,
                    row -> random.doubles(width)
                            .map(value -> Math.rint(value * 2e5 - 1e5) / 100)
                            .toArray());
            String delimiter = List.of(",", ";", "\t", "   ", ", ").get(random.nextInt(5));
            char mark = delimiter.matches("[;\t]") && random.nextBoolean() ? ',' : '.';
            String quote = random.nextBoolean() ? "\"" : "";
            String header = IntStream.range(0, width)
                    .mapToObj(column -> quote + "v" + column + quote)
                    .collect(Collectors.joining(delimiter));
            String text = Reading.csv(
                    random.nextBoolean() ? header : "",
                    values.length,
                    row -> Arrays.stream(values[row])
                            .mapToObj(value -> quote + Double.toString(value).replace('.', mark) + quote)
                            .collect(Collectors.joining(delimiter)));
            assertThat(Reading.of(text).rows()).as(text).isEqualTo(values);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "88.25|eighty|t line 3, column 'amount': 'eighty' is not a number",
                "88.25|inf|t line 3, column 'amount': 'inf' is not finite",
                "88.25|1e999|is not finite",
                "88.25|#DIV/0!|'#DIV/0!' is not a number",
                "88.25|\"88,25\"|has another decimal mark",
                "88.25,|88,25,|t line 3 has 6 fields, and the table has 5 columns",
                "03-04,b|03-04,\"b|t line 5 opens a quote that is never closed",
                "2024-03-04|soon|t line 5, column 'day': 'soon' is not a date"
            })
    void aBadRowIsNamed(String good, String bad, String message) {
        assertThatThrownBy(() -> Reading.of(CLEAN.replace(good, bad)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void whatIsAmbiguousNamesAnOption() {
        assertThatThrownBy(() -> Reading.of("d,y\n01/02/2024,1\n03/04/2024,2\n"))
                .hasMessageContaining("'date order' option");
        assertThatThrownBy(() -> Reading.of("x;y\n1.234;1\n2.345;2\n")).hasMessageContaining("'decimal' option");
    }

    @Test
    void aSpellingShownLateSettlesTheEarlierRows() {
        String text =
                Reading.csv("x;d;y", 12_000, row -> (row == 11_999 ? "0,5;13" : "1.234;01") + "/02/2024;" + row % 2);
        assertThat(Reading.of(text).rows()[0]).startsWith(1234, 19754);
    }

    @Test
    void aTableOfWordsHasAHeaderOnlyIfItsFirstRowNeverRecurs() {
        String body = "red,big,yes\nblue,small,no\nred,small,no\nblue,big,yes\n";
        assertThat(Reading.of(body).rows().length).isEqualTo(4);
        assertThat(Reading.of("colour,size,ok\n" + body).schema().columns()).containsExactly("colour", "size", "ok");
    }

    @Test
    void bytesThatDoNotDecodeNameTheOption() {
        byte[] latin = CLEAN.getBytes(StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Reading.of(Reading.source(latin))).hasMessageContaining("'encoding' option");
        ReadOptions options = ReadOptions.defaults().withEncoding(StandardCharsets.ISO_8859_1);
        assertThat(Reading.of(Reading.source(latin).withOptions(options)).schema())
                .isEqualTo(Reading.of(CLEAN).schema());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-8"})
    void aByteOrderMarkIsHonoured(String encoding) {
        byte[] bytes = ("\uFEFF" + CLEAN).getBytes(Charset.forName(encoding));
        assertThat(Reading.of(Reading.source(bytes)).schema())
                .isEqualTo(Reading.of(CLEAN).schema());
    }

    @Test
    void limitsAreRefusedByName() {
        assertThatThrownBy(() -> Reading.of("a,b\n" + "1".repeat(Limits.LINE_CHARACTERS + 1) + "\n1,2\n"))
                .hasMessageContaining("16,000,000 characters");
        assertThatThrownBy(() -> Reading.of("1,".repeat(Limits.COLUMNS + 1))).hasMessageContaining("200,000 columns");
    }
}
