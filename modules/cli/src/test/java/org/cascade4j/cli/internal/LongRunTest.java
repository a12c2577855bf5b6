package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.cascade4j.StopReason;
import org.cascade4j.tabular.TableModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stops a real process, and goes on from what it left. */
class LongRunTest {
    @TempDir
    Path folder;

    private Object[] command(String model, String algorithm, Object... more) {
        return Stream.concat(
                        Stream.of(
                                "train",
                                folder.resolve("data.csv"),
                                "-o",
                                folder.resolve(model),
                                "--algorithm",
                                algorithm,
                                "--set",
                                "unit_patience=0",
                                "--max-units",
                                algorithm.equals("sdcc") ? 60 : 12),
                        Arrays.stream(more))
                .toArray();
    }

    /** Starts training in another JVM, and returns once it has reported three sizes. */
    private Process started(String algorithm) throws IOException {
        Files.writeString(folder.resolve("data.csv"), Ran.table(6000));
        Stream<Object> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
        Process process = new ProcessBuilder(Stream.concat(java, Arrays.stream(command("m", algorithm)))
                        .map(String::valueOf)
                        .toList())
                .start();
        assertThat(process.errorReader(StandardCharsets.UTF_8)
                        .lines()
                        .filter(line -> line.contains(", epoch "))
                        .limit(3))
                .hasSize(3);
        return process;
    }

    /** Holds a run still until a checkpoint is due, and returns once it has written one. */
    private void awaitCheckpoint(Process process) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -STOP $0 && sleep 5 && kill -CONT $0", "" + process.pid())
                        .start()
                        .waitFor())
                .isZero();
        while (!Files.exists(folder.resolve("m.checkpoint"))) {
            assertThat(process.waitFor(5, TimeUnit.MILLISECONDS)).isFalse();
        }
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @ValueSource(strings = {"sdcc", "acasper"})
    void afterAKillResumingGivesTheUnbrokenRunsFile(String algorithm) throws Exception {
        Process process = started(algorithm);
        awaitCheckpoint(process);
        process.destroyForcibly().waitFor();
        assertThat(folder.resolve("m")).doesNotExist();
        assertThat(Ran.of(command("m", algorithm, "--resume", "--seed", 2)).err())
                .contains("cannot resume", "seed");
        assertThat(Ran.of(command("m", algorithm, "--resume", "--ignore", "a")).err())
                .contains("cannot resume", "other data");
        assertThat(Ran.of(command("m", algorithm, "--resume", "--threads", 1))
                        .succeeded()
                        .err())
                .contains("Resuming from")
                .doesNotContain("\n0 units");
        Ran.of(command("whole", algorithm)).succeeded();
        assertThat(folder.resolve("m")).hasSameBinaryContentAs(folder.resolve("whole"));
        assertThat(folder.resolve("m.checkpoint")).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSignalLeavesTheBestModelSoFar() throws Exception {
        Process process = started("acasper");
        process.toHandle().destroy();
        assertThat(process.waitFor()).isNotZero();
        assertThat(TableModel.load(folder.resolve("m")).model().stopReason()).isEqualTo(StopReason.INTERRUPTED);
        assertThat(folder.resolve("m.checkpoint")).exists();

        assertThat(Ran.of(
                                "train",
                                folder.resolve("data.csv"),
                                "-o",
                                folder.resolve("m"),
                                "--algorithm",
                                "sdcc",
                                "--max-units",
                                1)
                        .succeeded()
                        .err())
                .contains("checkpoint is now");
        assertThat(folder.resolve("m.checkpoint.old")).exists();
    }

    @Test
    void aTimeLimitLeavesAModel() throws IOException {
        Files.writeString(folder.resolve("data.csv"), Ran.table(500));
        assertThat(Ran.of(command("m", "sdcc", "--time-limit", "0.001ms", "--json"))
                        .json()
                        .get("stop_reason")
                        .asText())
                .isEqualTo("time_limit");
        Ran.of("evaluate", folder.resolve("m"), folder.resolve("data.csv")).succeeded();
    }
}
