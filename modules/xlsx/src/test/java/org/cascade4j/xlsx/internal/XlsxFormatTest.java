package org.cascade4j.xlsx.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class XlsxFormatTest {
    private static final TableTrainer TRAINER = new TableTrainer(
            Settings.defaults().with(Setting.ALGORITHM, Algorithm.CASCOR).with(Setting.MAX_UNITS, 1));
    private static final List<String> NAMES = List.of("area", "zip", "share", "sold", "opens", "garden", "price");
    private static final int ROWS = 40;
    private static final Map<String, Object> QUESTION =
            Map.of("area", 7, "zip", "01067", "share", "12%", "sold", "2023-02-01", "opens", "9:30", "garden", true);

    private static LocalDateTime sold(int row) {
        return LocalDateTime.of(2023, 1, 1, 7, 7, 7).plusHours(101L * row);
    }

    private static double answerFromCsv() {
        String csv = IntStream.range(0, ROWS)
                .mapToObj(row -> String.join(
                        ",",
                        row % 9 == 4 ? "" : "" + row * 1.7,
                        row % 3 == 0 ? "01067" : "80331",
                        row * 7 % 50 + "%",
                        "" + sold(row),
                        row % 24 + ":30",
                        "" + (row % 2 == 0),
                        "" + Math.sin(row)))
                .collect(Collectors.joining("\n", String.join(",", NAMES) + "\n", "\n"));
        return answer(csv.getBytes(StandardCharsets.UTF_8), ReadOptions.defaults());
    }

    private static double answer(byte[] file, ReadOptions options) {
        return TRAINER.fit(TableSource.of("t", new ByteArrayInputStream(file)).withOptions(options))
                .predict(QUESTION)
                .value();
    }

    /** The table starts at B3, under a title, and has a row of totals. */
    private static void fill(Worksheet sheet) {
        sheet.value(0, 0, "Sales");
        IntStream.range(0, NAMES.size()).forEach(column -> sheet.value(2, column + 1, NAMES.get(column)));
        for (int row = 0; row < ROWS; row++) {
            int at = row + 3;
            sheet.value(at, 1, row % 9 == 4 ? null : row * 1.7);
            sheet.value(at, 2, row % 3 == 0 ? 1067 : 80331);
            sheet.style(at, 2).format("00000").set();
            sheet.value(at, 3, row * 7 % 50 / 100.0);
            sheet.style(at, 3).format("0%").set();
            sheet.value(at, 4, sold(row));
            sheet.style(at, 4).format("dd/mm/yyyy hh:mm").set();
            sheet.value(at, 5, (row % 24 + 0.5) / 24);
            sheet.style(at, 5).format("h:mm").set();
            sheet.value(at, 6, row % 2 == 0);
            sheet.value(at, 7, Math.sin(row));
            sheet.style(at, 7).format("#,##0.00 \"days\";[Red]-#,##0.00").set();
        }
        sheet.value(ROWS + 3, 1, "Total");
        sheet.value(ROWS + 3, 7, 1.5);
    }

    private static byte[] workbook(Consumer<Workbook> sheets) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(out, "test", null)) {
            sheets.accept(workbook);
        }
        return out.toByteArray();
    }

    @Test
    void theOnlySheetWithATableTrainsTheSameModelAsItsCsv() throws IOException {
        byte[] file = workbook(workbook -> {
            workbook.newWorksheet("Empty");
            workbook.newWorksheet("Notes").value(0, 0, "made up");
            fill(workbook.newWorksheet("Data"));
        });
        assertThat(answer(file, ReadOptions.defaults())).isEqualTo(answerFromCsv());
    }

    @Test
    void oneOfSeveralSheetsIsChosenByNameOrPosition() throws IOException {
        byte[] file = workbook(workbook -> {
            Worksheet other = workbook.newWorksheet("Other");
            IntStream.range(0, 4).forEach(cell -> other.value(cell / 2, cell % 2, cell));
            fill(workbook.newWorksheet("Data"));
        });
        assertThatThrownBy(() -> answer(file, ReadOptions.defaults()))
                .hasMessageContainingAll("several sheets: 'Other', 'Data'", "'sheet' option");
        assertThatThrownBy(() -> answer(file, ReadOptions.defaults().withSheet("Dat")))
                .hasMessageContaining("has no sheet 'Dat'");
        for (String sheet : List.of("data", "2")) {
            assertThat(answer(file, ReadOptions.defaults().withSheet(sheet))).isEqualTo(answerFromCsv());
        }
    }

    @Test
    void aBadCellIsNamedByTheRowThatExcelShows() throws IOException {
        byte[] file = workbook(workbook -> {
            Worksheet sheet = workbook.newWorksheet("Data");
            fill(sheet);
            sheet.value(9, 1, "big");
        });
        assertThatThrownBy(() -> answer(file, ReadOptions.defaults()))
                .hasMessageContaining("t row 10, column 'area': 'big' is not a number");
    }

    @Test
    void aWorkbookThatIsCutShortOrWasNeverCalculatedIsRefused() throws IOException {
        byte[] file = workbook(workbook -> {
            Worksheet sheet = workbook.newWorksheet("Data");
            fill(sheet);
            sheet.formula(9, 1, "1+2");
        });
        assertThatThrownBy(() -> answer(file, ReadOptions.defaults()))
                .hasMessageContaining("no saved result in cell B10");
        assertThatThrownBy(() -> answer(Arrays.copyOf(file, file.length / 2), ReadOptions.defaults()))
                .hasMessageContaining("cut short");
    }
}
