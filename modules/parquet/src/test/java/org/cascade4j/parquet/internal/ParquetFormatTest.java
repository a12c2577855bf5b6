package org.cascade4j.parquet.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Warning;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.source.TableSource;
import org.cascade4j.tabular.spi.RowWriter;
import org.cascade4j.tabular.spi.TableFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files among the resources hold three made-up rows, written by pyarrow 25 with the options that their names give. */
class ParquetFormatTest {
    @TempDir
    Path folder;

    private final List<Warning> warnings = new ArrayList<>();

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = ParquetFormatTest.class.getResourceAsStream("/" + name + ".parquet")) {
            return in.readAllBytes();
        }
    }

    private List<String> read(byte[] bytes) throws IOException {
        try (SeekableByteChannel file = Files.newByteChannel(Files.write(folder.resolve("t"), bytes))) {
            return lines(TableFormat.find(FileFormat.PARQUET).open("t", file, ReadOptions.defaults(), warnings::add));
        }
    }

    private List<String> readFolder() throws IOException {
        return lines(TableFormat.find(FileFormat.PARQUET).openFolder("t", folder, warnings::add));
    }

    private void writePart(String path, String column, double... values) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.write(
                folder.resolve(path),
                write(List.of(new TableColumn(column, ColumnKind.NUMBER)), values.length, row -> List.of(values[row])));
    }

    /** The names, and then each row, with its cells as text. */
    private static List<String> lines(RowCursor cursor) throws IOException {
        List<String> cells = new ArrayList<>();
        CellSink sink = new CellSink() {
            @Override
            public void add(double number) {
                cells.add(Double.isNaN(number) ? "" : Double.toString(number));
            }

            @Override
            public void add(Object value) {
                cells.add(value.toString());
            }
        };
        try (cursor) {
            List<String> lines = new ArrayList<>();
            lines.add(cursor.columns().stream().map(TableColumn::name).collect(Collectors.joining(",")));
            while (cursor.next(sink)) {
                lines.add(String.join(",", cells));
                cells.clear();
            }
            return lines;
        }
    }

    private static byte[] write(List<TableColumn> columns, int rows, IntFunction<List<Object>> row) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RowWriter writer = TableFormat.find(FileFormat.PARQUET).newWriter(out, columns)) {
            for (int index = 0; index < rows; index++) {
                writer.write(row.apply(index));
            }
        }
        return out.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "zstd-v2", "lz4-int96", "gzip-delta"})
    void everyTypeCodecAndEncodingGivesItsValues(String name) throws IOException {
        assertThat(read(resource(name)))
                .containsExactly(
                        "unsigned,long,decimal,half,float,flag,day,time,stamp,text,struct.a",
                        "4294967295,4611686018427387905,1.25,0.25,1.5,true,2020-01-31,PT14H30M,2020-01-31T03:00Z,NA,0.5",
                        "0,-5.0,-30.50,-1024.0,-2.0,false,1960-02-01,PT1S,1960-02-01T00:00:00.500Z,Köln,",
                        ",,,,,,,,,,");
        assertThat(warnings).singleElement().asString().contains("left out 'list': nested");
    }

    @Test
    void anIndexOfPandasIsNeverTheLastColumn() throws IOException {
        assertThat(read(resource("pandas-index"))).containsExactly("key,x,y", "a,1.0,3.0", "b,2.0,4.0");
    }

    @Test
    void whatPandasAndArrowDeclareIsKept() throws IOException {
        assertThat(read(resource("pandas-types")))
                .containsExactly(
                        ",took,long,sent,grade,text,year,quarter,month,week,wed,day,business,hour",
                        "2021-01-13T10:20,PT1M30S,PT1M30S,2021-01-13T10:20-08:00[America/Los_Angeles],3.0,a\uFFFDb,2021,2021-01-01,2021-01-01,2021-01-11,2021-01-07,2021-01-13,2021-01-13,2021-01-13T10:00",
                        "1969-11-05T00:00,PT1S,PT1S,1969-11-05T00:00-08:00[America/Los_Angeles],5.0,c,1969,1969-10-01,1969-11-01,1969-11-03,1969-10-30,1969-11-05,1969-11-05,1969-11-05T00:00");
        assertThat(read(resource("pandas-range"))).containsExactly("year,y", "1990.0,1.5", "1995.0,2.5");
        try (SeekableByteChannel file =
                Files.newByteChannel(Files.write(folder.resolve("t"), resource("pandas-types")))) {
            assertThat(new ParquetFile("t", file, warnings::add).columns())
                    .contains(new TableColumn("grade", ColumnKind.CATEGORY));
        }
    }

    @Test
    void aFolderIsOneTableWithItsPartitionsFirst() throws IOException {
        writePart("town=S%C3%A3o Paulo+/part-10.parquet", "y", 3);
        writePart("town=S%C3%A3o Paulo+/part-2.parquet", "y", 1, 2);
        writePart("town=__HIVE_DEFAULT_PARTITION__/part-0.parquet", "y", 4);
        writePart("town=none/part-0.parquet", "y");
        writePart("_temporary/part-0.parquet", "y", 9);
        Files.writeString(folder.resolve("_SUCCESS"), "");
        Files.writeString(folder.resolve(".part-0.crc"), "");

        assertThat(readFolder())
                .containsExactly("town,y", "São Paulo+,1.0", "São Paulo+,2.0", "São Paulo+,3.0", ",4.0");
    }

    @Test
    void aFolderThatIsNotOneTableIsRefused() throws IOException {
        assertThatThrownBy(this::readFolder).hasMessageContaining("no Parquet files");
        writePart("a.parquet", "y", 1);
        writePart("b.parquet", "z", 1);
        assertThatThrownBy(this::readFolder).hasMessageContainingAll("b.parquet", "the column 'y'");
        Files.createDirectory(folder.resolve("_delta_log"));
        assertThatThrownBy(this::readFolder).hasMessageContaining("Delta Lake");
    }

    @ParameterizedTest
    @ValueSource(strings = {"huge-page", "huge-cell"})
    void aCellPastTheLimitIsRefused(String name) {
        assertThatThrownBy(() -> read(resource(name))).hasMessageContainingAll("column 'note'", "the limit is 16");
    }

    @Test
    void whatCannotBeReadIsNamed() throws IOException {
        byte[] whole = resource("zstd-v2");
        assertThatThrownBy(() -> read(resource("brotli"))).hasMessageContaining("compressed with brotli");
        assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length - 3))).hasMessageContaining("cut short");
    }

    @Test
    void aDamagedFileIsReadOrRefusedInOneLine() throws IOException {
        SplittableRandom random = new SplittableRandom(5);
        int refused = 0;
        for (int trial = 0; trial < 600; trial++) {
            byte[] damaged = resource(trial % 2 == 0 ? "zstd-v2" : "snappy");
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
            Throwable thrown = catchThrowable(() -> read(damaged));
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(InvalidInputException.class).hasMessageNotContaining("\n");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(200);
    }

    @Test
    void whatIsWrittenReadsBackOverSeveralRowGroups() throws IOException {
        List<TableColumn> columns =
                List.of(new TableColumn("p", ColumnKind.NUMBER), new TableColumn("label", ColumnKind.CATEGORY));
        List<String> lines = read(write(
                columns,
                140_000,
                row -> Arrays.asList(row % 5 == 0 ? null : row / 4.0, row % 7 == 0 ? null : "é" + row)));
        assertThat(lines).hasSize(140_001).startsWith("p,label", ",", "0.25,é1").endsWith("34999.75,é139999");
        assertThat(read(write(columns, 0, row -> List.of()))).containsExactly("p,label");
    }

    @Test
    void aTableTrainsTheSameModelAsItsCsv() throws IOException {
        IntFunction<List<Object>> row = index ->
                List.of(index * 0.37, "k" + index % 3, LocalDate.of(2020, 1, 1).plusDays(9L * index), Math.sin(index));
        List<TableColumn> columns = Stream.of("x", "kind", "day", "y")
                .map(name -> new TableColumn(name, name.length() == 1 ? ColumnKind.NUMBER : ColumnKind.CATEGORY))
                .toList();
        String csv = IntStream.range(0, 60)
                .mapToObj(
                        index -> row.apply(index).stream().map(Object::toString).collect(Collectors.joining(",")))
                .collect(Collectors.joining("\n", "x,kind,day,y\n", "\n"));
        TableTrainer trainer = new TableTrainer(
                Settings.defaults().with(Setting.ALGORITHM, Algorithm.CASCOR).with(Setting.MAX_UNITS, 1));
        Map<String, Object> question = Map.of("x", 3, "kind", "k1", "day", LocalDate.of(2020, 6, 1));
        double expected = trainer.fit(Files.writeString(folder.resolve("t.csv"), csv))
                .predict(question)
                .value();
        byte[] parquet = write(columns, 60, row);
        assertThat(trainer.fit(Files.write(folder.resolve("t.parquet"), parquet))
                        .predict(question)
                        .value())
                .isEqualTo(expected);
        assertThat(trainer.fit(TableSource.of("t", new ByteArrayInputStream(parquet)))
                        .predict(question)
                        .value())
                .isEqualTo(expected);
    }
}
