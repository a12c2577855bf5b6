package org.cascade4j.tabular.internal.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.plan.Reading;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FormatsTest {
    private static final double[][] VALUES = {{1, 0, 0.5}, {0, 2, 1.5}, {3, 4, 2.25}};

    static Stream<Arguments> files() throws IOException {
        String csv = "a,b,c\n1,0,0.5\n0,2,1.5\n3,4,2.25\n";
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(bytes(csv));
        }
        return Stream.of(
                Arguments.of("csv", bytes(csv)),
                Arguments.of("gzip", gzip.toByteArray()),
                Arguments.of(
                        "arff",
                        bytes(
                                "% note\n@RELATION r\n@attribute 'a 1' real\n@attribute b NUMERIC\n@attribute c real\n@data\n1, 0, 0.5 % why\n{1 2, 2 1.5}\n'3',4,2.25\n")),
                Arguments.of("libsvm", bytes("# note\n0.5 1:1\n1.5 qid:3 900000000:2\n2.25 1:3 900000000:4 # why\n")),
                Arguments.of("fann", bytes("3 2 1\n1 0 \n0.5\n0 2\n1.5\n3 4\n2.25\n")),
                Arguments.of(
                        "proben1",
                        bytes(
                                "bool_in=0\nreal_in=2\nbool_out=1\nreal_out=0\ntraining_examples=3\nvalidation_examples=0\ntest_examples=0\n1 0 0.5\n0 2 1.5\n3 4 2.25\n")),
                Arguments.of("npy", npy(false)),
                Arguments.of("npy by column", npy(true)));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    private static byte[] npy(boolean byColumn) {
        String header = "{'descr': '" + (byColumn ? ">f8" : "<f4") + "', 'fortran_order': "
                + (byColumn ? "True" : "False") + ", 'shape': (3, 3), }\n";
        ByteBuffer file =
                ByteBuffer.allocate(10 + header.length() + (byColumn ? 72 : 36)).order(ByteOrder.LITTLE_ENDIAN);
        file.put(bytes("\223NUMPY\1\0")).putShort((short) header.length()).put(bytes(header));
        for (int i = 0; i < 9; i++) {
            if (byColumn) {
                file.order(ByteOrder.BIG_ENDIAN).putDouble(VALUES[i % 3][i / 3]);
            } else {
                file.putFloat((float) VALUES[i / 3][i % 3]);
            }
        }
        return file.array();
    }

    private static Reading read(byte[] file) {
        return Reading.of(Reading.source(file));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void everyFormatIsKnownByItsContent(String name, byte[] file) {
        assertThat(read(file).rows()).as(name).isEqualTo(VALUES);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("files")
    void aCutOrCorruptedFileIsReadOrRefusedInOneLine(String name, byte[] file) {
        SplittableRandom random = new SplittableRandom(4);
        for (int trial = 0; trial < file.length + 400; trial++) {
            byte[] damaged = Arrays.copyOf(file, Math.min(trial, file.length));
            for (int hits = trial < file.length ? 0 : 1 + random.nextInt(3); hits > 0; hits--) {
                damaged[random.nextInt(file.length)] = (byte)
                        (random.nextBoolean() ? random.nextInt(256) : "\n\",; :{}09'".charAt(random.nextInt(11)));
            }
            Throwable thrown = catchThrowable(() -> read(damaged));
            if (thrown != null) {
                assertThat(thrown)
                        .as(name + ": " + new String(damaged, StandardCharsets.ISO_8859_1))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageNotContaining("\n");
            }
        }
    }

    @Test
    void aFileWithFewerRowsThanItDeclaresIsRefused() {
        assertThatThrownBy(() -> Reading.of("3 2 1\n1 0\n0.5\n0 2\n1.5\n")).hasMessage("t declares 3 rows but has 2");
        assertThatThrownBy(() -> read(Arrays.copyOf(npy(false), npy(false).length - 1)))
                .hasMessage("t is cut short");
    }

    @Test
    void otherKindsOfFileAreToldWhatTheyAre() {
        assertThatThrownBy(() -> Reading.of("PK\3\4" + " ".repeat(26) + "sales.csv"))
                .hasMessageContainingAll("zip archive", "unpack");
        assertThatThrownBy(() -> Reading.of("sales.csv" + "\0".repeat(248) + "ustar\0"))
                .hasMessageContaining("tar archive");
        assertThatThrownBy(() -> Reading.of("[{\"a\": 1, \"b\": 2}]")).hasMessageContaining("is JSON");
    }

    @Test
    void nominalNumbersAreClassesAndOneHotOutputsAreOneTarget() {
        assertThat(Reading.of("@relation r\n@attribute x real\n@attribute y {5,7,20,30}\n@data\n1,20\n2,5\n3,7\n4,30\n")
                        .schema()
                        .targets()
                        .get(0)
                        .classes())
                .containsExactly("5", "7", "20", "30");
        assertThat(Reading.of("3 1 2\n5\n0 1\n6\n1 0\n8\n0 1\n").rows())
                .isEqualTo(new double[][] {{5, 1}, {6, 0}, {8, 1}});
    }

    @Test
    void aSparseIndexThatFirstAppearsLateWasZeroBefore() {
        double[][] rows = Reading.of(
                        Reading.csv("", 30_000, row -> row % 2 + " 1:" + row % 7 + (row == 29_999 ? " 5:9" : "")))
                .rows();
        assertThat(rows[1]).containsExactly(1, 0, 1);
        assertThat(rows[29_999]).containsExactly(4, 9, 1);
    }
}
