package org.cascade4j.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cascade4j.export.internal.onnx.OnnxExport;
import org.cascade4j.internal.model.Cascade;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.tabular.Prediction;
import org.cascade4j.tabular.TableModel;
import org.cascade4j.tabular.Task;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The POM runs this twice: in the oldest ONNX Runtime that is supported, and in the newest. */
class OnnxExportTest {
    private static final OrtEnvironment RUNTIME = OrtEnvironment.getEnvironment();

    @Test
    @EnabledIfSystemProperty(named = "onnxruntime.version", matches = ".+")
    void theRuntimeIsTheOneThatTheBuildAskedFor() {
        assertThat(RUNTIME.getVersion()).isEqualTo(System.getProperty("onnxruntime.version"));
    }

    @ParameterizedTest
    @EnumSource
    void aTrainedModelPredictsTheSameFromRawColumns(TrainedCase trained) throws OrtException {
        TableModel model = trained.model();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Exports.onnx(model, bytes);
        List<Map<String, Object>> rows = TrainedCase.rows(200, 2);
        List<Object> outputs = run(bytes.toByteArray(), model.columns(), rows);
        double[][] numbers = (double[][]) outputs.get(outputs.size() - 1);
        for (int row = 0; row < rows.size(); row++) {
            assertThat(numbers[row]).containsExactly(trained.expected(rows.get(row)), within(1e-8));
            if (model.task() == Task.CLASSIFICATION) {
                Prediction expected = model.predict(rows.get(row));
                assertThat(((String[][]) outputs.get(0))[row])
                        .containsExactlyElementsOf(
                                model.targets().stream().map(expected::label).toList());
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void tablesEmbeddingsTreesAndLinksAgreeEvenAtTheirThresholds(BuiltCase built) throws IOException, OrtException {
        TrainedModel model = built.model();
        Cascade cascade = model.cascade();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        OnnxExport.write(model, bytes);
        assertThat(bytes.size()).isLessThan(6_000_000);
        List<double[]> columns = BuiltCase.columns();
        List<Object> outputs = run(
                bytes.toByteArray(),
                model.schema().columns().subList(0, 5),
                columns.stream().map(BuiltCase::row).toList());
        for (int row = 0; row < columns.size(); row++) {
            assertThat(((double[][]) outputs.get(outputs.size() - 1))[row])
                    .containsExactly(cascade.predict(cascade.encode(columns.get(row))), within(1e-8));
        }
    }

    /** Two of the levels are given in other spellings than the model's, and all are padded. */
    private static List<Object> run(byte[] graph, List<String> columns, List<Map<String, Object>> rows)
            throws OrtException {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        for (String name : columns) {
            List<Object> cells = rows.stream().map(row -> row.get(name)).toList();
            Object column = cells.get(0) instanceof String
                    ? cells.stream()
                            .map(cell -> new String[] {
                                " " + cell.toString().replace("Red", "RED").replaceAll("^7$", "7.0") + "   "
                            })
                            .toArray(String[][]::new)
                    : cells.stream().map(cell -> new double[] {number(cell)}).toArray(double[][]::new);
            inputs.put(name, OnnxTensor.createTensor(RUNTIME, column));
        }
        try (OrtSession session = RUNTIME.createSession(graph);
                OrtSession.Result result = session.run(inputs)) {
            List<Object> outputs = new ArrayList<>();
            for (int index = 0; index < result.size(); index++) {
                outputs.add(result.get(index).getValue());
            }
            return outputs;
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private static double number(Object cell) {
        if (cell instanceof LocalDateTime time) {
            return time.toEpochSecond(ZoneOffset.UTC) / 86_400.0;
        }
        return cell instanceof Boolean on ? (on ? 1 : 0) : cell == null ? Double.NaN : (Double) cell;
    }
}
