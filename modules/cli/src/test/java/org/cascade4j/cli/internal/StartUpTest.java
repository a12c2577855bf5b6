package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** ND4J's BLAS wrapper searches the loaded libraries when it is made, which can deadlock with another thread's loading. */
class StartUpTest {
    private static final String ND4J = " org.nd4j.linalg.factory.Nd4j ";
    private static final String BLAS_WRAPPER = " org.nd4j.nativeblas.Nd4jBlas ";

    @TempDir
    Path folder;

    @Test
    void underTheLaunchersOptionsNd4jStartsAsideAndMakesNoBlasWrapper() throws Exception {
        List<String> loads = classLoads("@" + Path.of("../../bin/jvm.options").toAbsolutePath());
        assertThat(thread(loads, ND4J)).isNotEqualTo(thread(loads, Main.class.getName()));
        assertThat(loads).noneMatch(line -> line.contains(BLAS_WRAPPER));
    }

    @Test
    void inAnApplicationTheCallersOwnThreadMakesIt() throws Exception {
        List<String> loads = classLoads("-Dorg.nd4j.log.initialization=true");
        assertThat(thread(loads, BLAS_WRAPPER)).isEqualTo(thread(loads, Main.class.getName()));
    }

    /** Trains in another JVM, and returns a line for each class that it loaded, which starts with the thread. */
    private List<String> classLoads(String option) throws Exception {
        Files.writeString(folder.resolve("data.csv"), Ran.table(100));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        option,
                        "-Xlog:class+load:file=loads:tid",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "train",
                        "data.csv",
                        "--max-units",
                        "0")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(process.waitFor()).isZero();
        return Files.readAllLines(folder.resolve("loads"));
    }

    private static String thread(List<String> loads, String type) {
        return loads.stream()
                .filter(line -> line.contains(type))
                .findFirst()
                .orElseThrow()
                .replaceAll("\\s*].*", "");
    }
}
