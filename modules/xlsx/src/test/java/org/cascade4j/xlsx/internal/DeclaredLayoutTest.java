package org.cascade4j.xlsx.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.tabular.BatchPredictor;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Selection;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.table.TableReader;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.Test;

/** Merged cells, tables, formulas and formats, in workbooks that are spelled out here. */
class DeclaredLayoutTest {
    private final List<Warning> warnings = new ArrayList<>();

    /** Each row is cells between commas: a number, a percentage such as 0.5%, a formula such as =SUM(B2:B3), an ISO date, or text. */
    private static String rows(int first, String... rows) {
        StringBuilder xml = new StringBuilder();
        for (int row = 0; row < rows.length; row++) {
            xml.append("<row r='" + (first + row) + "'>");
            for (String cell : rows[row].split(",", -1)) {
                xml.append(
                        cell.isEmpty()
                                ? "<c/>"
                                : cell.matches("[\\d.]+")
                                        ? "<c><v>" + cell + "</v></c>"
                                        : cell.endsWith("%")
                                                ? "<c s='1'><v>" + cell.replace("%", "") + "</v></c>"
                                                : cell.startsWith("=")
                                                        ? "<c><f>" + cell.substring(1) + "</f><v>0</v></c>"
                                                        : cell.startsWith("20")
                                                                ? "<c t='d'><v>" + cell + "</v></c>"
                                                                : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>");
            }
            xml.append("</row>");
        }
        return xml.toString();
    }

    private static String links(String type, Stream<String> targets) {
        return targets.map(target -> "<Relationship Id='a' Type='x/" + type + "' Target='" + target + "'/>")
                .collect(Collectors.joining());
    }

    /** Tables are given by their attributes. */
    private static TableSource workbook(String rows, List<String> merges, String... tables) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put(
                "_rels/.rels",
                "<Relationships>" + links("officeDocument", Stream.of("xl/book.xml")) + "</Relationships>");
        parts.put("xl/book.xml", "<workbook><sheet name='Data' id='a'/></workbook>");
        parts.put(
                "xl/_rels/book.xml.rels",
                "<Relationships>" + links("worksheet", Stream.of("/xl/s/1.xml"))
                        + links("styles", Stream.of("styles.xml")) + "</Relationships>");
        parts.put("xl/styles.xml", "<styleSheet><cellXfs><xf/><xf numFmtId='9'/></cellXfs></styleSheet>");
        parts.put(
                "xl/s/1.xml",
                "<worksheet><sheetData>" + rows + "</sheetData>"
                        + merges.stream()
                                .map(range -> "<mergeCell ref='" + range + "'/>")
                                .collect(Collectors.joining()) + "</worksheet>");
        parts.put(
                "xl/s/_rels/1.xml.rels",
                "<Relationships>"
                        + links("table", IntStream.range(0, tables.length).mapToObj(index -> "../t" + index))
                        + "</Relationships>");
        IntStream.range(0, tables.length).forEach(index -> parts.put("xl/t" + index, "<table " + tables[index] + "/>"));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return TableSource.of("t", new ByteArrayInputStream(bytes.toByteArray()));
    }

    /** The names, and then each row. */
    private List<String> read(TableSource source) {
        try (TableReader reader = new TableReader(source, List.of(), warnings::add)) {
            Table table = reader.readAll(Selection.ALL);
            List<Column> columns =
                    IntStream.range(0, table.width()).mapToObj(table::column).toList();
            return IntStream.range(-1, table.size())
                    .mapToObj(row -> columns.stream()
                            .map(column -> row < 0 ? column.name() : column.text(row))
                            .collect(Collectors.joining(",")))
                    .toList();
        }
    }

    @Test
    void aValueHoldsForEachRowThatItIsMergedOver() throws IOException {
        assertThat(read(workbook(rows(1, "region,x", "east,1", ",2", "west,3", ",4", ",5"), List.of("A4:A5", "A2:A3"))))
                .containsExactly("region,x", "east,1", "east,2", "west,3", "west,4", ",5");
    }

    @Test
    void aHeaderOfTwoRowsNamesEachColumnFromBothButATitleDoesNot() throws IOException {
        String data = rows(4, "a,1,2,3,4", "b,5,6,7,8");
        assertThat(read(workbook(
                        rows(1, "Report", "shop,2023,,Cost", ",Q1,Q2,Q1,Q2") + data,
                        List.of("A1:E1", "A2:A3", "B2:C2", "D2:E2"))))
                .containsExactly("shop,2023 Q1,2023 Q2,Cost Q1,Cost Q2", "a,1,2,3,4", "b,5,6,7,8");
        assertThat(read(workbook(rows(2, "Report", "shop,p,q,r,s") + data, List.of("A2:C2"))))
                .startsWith("shop,p,q,r,s")
                .hasSize(3);
    }

    @Test
    void rowsThatTotalOthersAreNoData() throws IOException {
        assertThat(read(workbook(
                        rows(1, "region,x,y", "east,1,=SUM(B2:B2)", "east,2,0", "all east,=SUM(B2:B3),0", "west,4,0"),
                        List.of())))
                .containsExactly("region,x,y", "east,1,0", "east,2,0", "west,4,0");
        assertThat(warnings).singleElement().asString().contains("from row 4");
    }

    @Test
    void aTableSaysWhereItsHeaderAndTotalsAre() throws IOException {
        String rows = rows(1, "notes", "1,2", "3,4", "5,6", "4,5");
        assertThat(read(workbook(rows, List.of(), "displayName='T' ref='A2:B5' totalsRowCount='1'")))
                .containsExactly("1,2", "3,4", "5,6");
        assertThat(read(workbook(rows, List.of(), "displayName='T' ref='A2:B3'")))
                .as("with rows added below it")
                .hasSize(4);
    }

    @Test
    void oneOfSeveralTablesIsChosenByName() throws IOException {
        String rows = rows(1, "a,b,,c,d", "1,2,,3,4");
        String[] tables = {"displayName='Left' ref='A1:B2'", "displayName='Right' ref='D1:E2'"};
        assertThatThrownBy(() -> read(workbook(rows, List.of(), tables))).hasMessageContaining("'Left', 'Right'");
        assertThat(read(workbook(rows, List.of(), tables)
                        .withOptions(ReadOptions.defaults().withSheet("right"))))
                .containsExactly("c,d", "3,4");
    }

    @Test
    void aFarCellIsPassedOverAndAnIsoDateIsRead() throws IOException {
        String far = "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>";
        assertThat(read(workbook(rows(1, "day,y", "2024-01-31,1", "2024-02-01T10:30:00,2") + far, List.of())))
                .containsExactly("day,y", "2024-01-31,1", "2024-02-01T10:30:00,2");
        assertThat(warnings).singleElement().asString().contains("outside A1:B3");
    }

    @Test
    void aCellPastTheLimitIsRefused() {
        assertThatThrownBy(() -> read(workbook(rows(1, "a,b", "1," + "x".repeat(17_000_000)), List.of())))
                .hasMessageContaining("limit of 16");
    }

    private static TableSource shares(IntFunction<String> share) throws IOException {
        return workbook(
                rows(1, "share,y")
                        + rows(
                                2,
                                IntStream.range(0, 60)
                                        .mapToObj(row -> share.apply(row) + "," + (row + 0.5))
                                        .toArray(String[]::new)),
                List.of());
    }

    private static List<Double> predictions(TableModel model, TableSource rows) {
        List<Double> values = new ArrayList<>();
        new BatchPredictor(model)
                .forEach(rows, row -> values.add(row.prediction().orElseThrow().value()));
        return values;
    }

    @Test
    void aPercentageIsItsNumberAndAlsoServesForItsText() throws IOException {
        TableTrainer trainer = new TableTrainer(
                Settings.defaults().with(Setting.ALGORITHM, Algorithm.CASCOR).with(Setting.MAX_UNITS, 0));
        String csv = IntStream.range(0, 60)
                .mapToObj(row -> row + "%," + (row + 0.5) + "\n")
                .collect(Collectors.joining("", "share,y\n", ""));
        Supplier<TableSource> text =
                () -> TableSource.of("t", new ByteArrayInputStream(csv.getBytes(StandardCharsets.UTF_8)));
        TableModel ofSheet = trainer.fit(shares(row -> row / 100.0 + (row % 2 == 0 ? "%" : "")));
        TableModel ofText = trainer.fit(text.get());

        assertThat(ofSheet.predict(Map.of("share", 0.46)).value()).isCloseTo(46.5, within(1.0));
        assertThat(predictions(ofSheet, text.get())).isEqualTo(predictions(ofSheet, shares(row -> "" + row / 100.0)));
        assertThat(predictions(ofText, shares(row -> row / 100.0 + "%"))).isEqualTo(predictions(ofText, text.get()));
    }
}
