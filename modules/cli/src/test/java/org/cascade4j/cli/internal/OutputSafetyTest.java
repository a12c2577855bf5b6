package org.cascade4j.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.StopReason;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.TableTrainer;
import org.cascade4j.tabular.TrainingResult;
import org.cascade4j.tabular.source.TableSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command loses no file, and no value that it was given. */
class OutputSafetyTest {
    @TempDir
    Path folder;

    private Path table;
    private Path model;

    @BeforeEach
    void train() throws IOException {
        table = Files.writeString(folder.resolve("table.csv"), Ran.table(200));
        model = folder.resolve("m.c4j");
        run("train TABLE --algorithm sdcc --max-units 2 -o", model).succeeded();
    }

    private Ran run(String command, Object... more) {
        return Ran.of(Stream.concat(
                        Arrays.stream(command.split(" "))
                                .map(word -> word.equals("TABLE") ? table : word.equals("MODEL") ? model : word),
                        Arrays.stream(more))
                .toArray());
    }

    private static final Map<String, String> OUTPUTS = Map.of(
            "train TABLE --algorithm sdcc --max-units 1 -o", "out.c4j",
            "evaluate MODEL TABLE --report", "out.html",
            "predict MODEL TABLE --id a -o", "out.csv",
            "predict MODEL TABLE -o", "out.parquet",
            "explain MODEL TABLE -o", "why.csv",
            "explain MODEL TABLE --summary -o", "summary.csv",
            "export MODEL --format onnx -o", "out.onnx",
            "export MODEL --format java -o", "Out.java",
            "export MODEL --format svg -o", "out.svg",
            "export MODEL --format dl4j -o", "out.zip");

    @Test
    void anOutputReplacesOnlyItsOwnKindUnlessForced() throws IOException {
        OUTPUTS.forEach((command, name) -> run(command, folder.resolve(name)).succeeded());
        Files.writeString(folder.resolve("other.csv"), Ran.table(30));
        Files.writeString(folder.resolve("alike.csv"), "prediction,actual\n1,2\n");
        List<String> names = Stream.concat(OUTPUTS.values().stream(), Stream.of("other.csv", "alike.csv"))
                .toList();
        for (Map.Entry<String, String> output : OUTPUTS.entrySet()) {
            String command = output.getKey();
            run(command, folder.resolve(output.getValue())).succeeded();
            for (String name : names) {
                boolean predictions = command.startsWith("predict") && name.matches("out\\.(csv|parquet)");
                if (!name.equals(output.getValue()) && !predictions) {
                    byte[] before = Files.readAllBytes(folder.resolve(name));
                    Ran refused = run(command, folder.resolve(name));
                    assertThat(refused.code()).as("%s %s", command, name).isEqualTo(2);
                    assertThat(refused.err()).contains("--force");
                    assertThat(folder.resolve(name)).hasBinaryContent(before);
                }
            }
            Path notes = Files.writeString(folder.resolve("Notes.txt"), "notes");
            run(command, notes, "--force").succeeded();
            assertThat(Files.size(notes)).isGreaterThan("notes".length());
        }
    }

    @Test
    void anInterruptedRunSavesBesideAFinishedModelAndCanGoOn() throws IOException {
        byte[] finished = Files.readAllBytes(model);
        TableTrainer trainer = new TableTrainer(Settings.defaults()
                        .with(Setting.ALGORITHM, Algorithm.SDCC)
                        .with(Setting.MAX_UNITS, 3))
                .withModelFile(model);
        TrainingResult stopped =
                trainer.withListener(step -> Thread.currentThread().interrupt()).train(TableSource.of(table));
        assertThat(Thread.interrupted()).isTrue();

        assertThat(model).hasBinaryContent(finished);
        assertThat(stopped.modelFile()).contains(folder.resolve("m.interrupted.c4j"));
        assertThat(TableModel.load(folder.resolve("m.interrupted.c4j")).model().stopReason())
                .isEqualTo(StopReason.INTERRUPTED);
        assertThat(stopped.warnings()).anyMatch(warning -> warning.problem().contains("m.interrupted.c4j"));
        assertThat(folder.resolve("m.c4j.checkpoint")).exists();

        assertThat(trainer.withResume(true).train(TableSource.of(table)).modelFile())
                .contains(model);
        assertThat(TableModel.load(model).model().history()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--seed 8 --set seed=7",
                "--seed 8 --seed 7",
                "--set pool=2 --set pool=4",
                "--algorithm sdcc --set algorithm=cascor",
                "--log-target --set log_target=false",
                "--group a --group b",
                "--class-weight same=2 --class-weight same=3"
            })
    void twoValuesForOneSettingAreRefused(String flags) {
        Ran refused = run("train TABLE -o MODEL " + flags);
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).containsPattern("is given two (values|weights)");
    }

    @Test
    void oneValueMayBeGivenTwice() throws IOException {
        run("train TABLE -o MODEL --algorithm sdcc --max-units 1 --seed 8 --seed 8 --set seed=8")
                .succeeded();
        assertThat(TableModel.load(model).provenance().seed()).isEqualTo(8);
    }
}
