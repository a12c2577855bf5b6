package org.cascade4j.dl4j.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cascade4j.internal.model.FeatureEncoder;
import org.cascade4j.internal.model.LevelTable;
import org.cascade4j.internal.model.OneHot;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.schema.CategoricalColumn;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.model.schema.InputColumn;
import org.cascade4j.internal.model.schema.NumericColumn;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.internal.util.Names;

/** Says in JSON how a graph's inputs are made from a row. docs/export.md describes it. */
final class ColumnsJson {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final Schema schema;

    private ColumnsJson(Schema schema) {
        this.schema = schema;
    }

    static byte[] bytes(TrainedModel model) throws IOException {
        ColumnsJson json = new ColumnsJson(model.schema());
        List<FeatureEncoder> encoders = model.cascade().preprocessor().encoders();
        ObjectNode root = MAPPER.createObjectNode().putPOJO("inputs", model.featureNames());
        json.schema(root.putObject("schema"), encoders);
        ArrayNode listed = root.putArray("encoders");
        encoders.forEach(encoder -> json.encoder(listed.addObject(), encoder));
        return MAPPER.writeValueAsBytes(root);
    }

    private void schema(ObjectNode node, List<FeatureEncoder> encoders) {
        node.putPOJO("columns", schema.columns()).put("named", schema.named());
        Map<Integer, List<FeatureEncoder>> byColumn =
                encoders.stream().collect(Collectors.groupingBy(FeatureEncoder::column));
        ArrayNode features = node.putArray("features");
        for (int column = 0; column < schema.features().size(); column++) {
            column(features.addObject(), schema.features().get(column), byColumn.getOrDefault(column, List.of()));
        }
        ArrayNode targets = node.putArray("targets");
        for (Target target : schema.targets()) {
            targets.addObject()
                    .put("name", target.name())
                    .putPOJO("columns", target.columns())
                    .putPOJO("classes", target.classes())
                    .put("unit", target.unit())
                    .put("match_case", target.matchCase());
        }
        node.putPOJO("left_out", schema.leftOut())
                .putPOJO("missing", schema.missing())
                .putPOJO("not_missing", schema.notMissing());
    }

    /** A column also sums up its own encoders, for programs that read only the schema. */
    private void column(ObjectNode node, InputColumn column, List<FeatureEncoder> encoders) {
        node.put("encoding", column instanceof NumericColumn ? "quantity" : "one_hot")
                .put("name", column.name());
        List<Double> periods = new ArrayList<>();
        List<String> indicated = new ArrayList<>();
        for (FeatureEncoder encoder : encoders) {
            if (encoder instanceof FeatureEncoder.Imputed imputed) {
                node.put("fill", imputed.fill());
            } else if (encoder instanceof FeatureEncoder.Cyclic cyclic) {
                periods.add(cyclic.period());
            } else if (encoder instanceof OneHot oneHot) {
                indicated.addAll(levels(oneHot));
            }
        }
        if (column instanceof CategoricalColumn category) {
            node.putPOJO("levels", indicated)
                    .put(
                            "rare_levels",
                            category.rareLevels() + category.levels().size() - indicated.size())
                    .put("match_case", category.matchCase());
        } else {
            node.put("kind", Names.of(column.kind()))
                    .put("unit", ((NumericColumn) column).unit())
                    .put("marks_missing", encoders.stream().anyMatch(FeatureEncoder.MissingIndicator.class::isInstance))
                    .putPOJO("periods", periods);
        }
        CellFormat spelling = column.spelling();
        node.putObject("spelling")
                .put("decimal_mark", spelling.decimalMark() == null ? null : Names.of(spelling.decimalMark()))
                .put("date_order", spelling.dateOrder() == null ? null : Names.of(spelling.dateOrder()))
                .put("date_pattern", spelling.datePattern())
                .put("century_start", spelling.centuryStart())
                .put("zone", Objects.toString(spelling.zone(), null))
                .put("fractions", spelling.fractions());
    }

    private void encoder(ObjectNode node, FeatureEncoder encoder) {
        int[] columns = encoder instanceof LevelTable table ? table.columns() : new int[] {encoder.column()};
        node.putPOJO(
                "columns",
                Arrays.stream(columns)
                        .mapToObj(column -> schema.features().get(column).name())
                        .toList());
        if (encoder instanceof FeatureEncoder.Imputed imputed) {
            node.put("type", "imputed").put("fill", imputed.fill());
        } else if (encoder instanceof FeatureEncoder.MissingIndicator) {
            node.put("type", "missing");
        } else if (encoder instanceof FeatureEncoder.Cyclic cyclic) {
            node.put("type", "cyclic").put("period", cyclic.period());
        } else if (encoder instanceof FeatureEncoder.Phase phase) {
            node.put("type", "phase").put("period", phase.period());
        } else if (encoder instanceof FeatureEncoder.UnseenLevel unseen) {
            node.put("type", "unseen");
            if (schema.features().get(unseen.column()) instanceof CategoricalColumn category) {
                node.putPOJO("levels", category.levels().subList(0, unseen.levels()));
            }
        } else if (encoder instanceof OneHot oneHot) {
            node.put("type", "one_hot").putPOJO("levels", levels(oneHot));
        } else {
            table(node.put("type", "level_table"), (LevelTable) encoder);
        }
    }

    /** The values are written as float64, so that a program which reads them so makes the same threshold tests. */
    private void table(ObjectNode node, LevelTable table) {
        int[] columns = table.columns();
        ArrayNode keys = node.putArray("keys");
        for (long key : table.keys()) {
            if (columns.length == 1) {
                keys.addArray().add(level(columns[0], key));
            } else {
                keys.addArray()
                        .add(level(columns[0], key / LevelTable.PAIR_FACTOR))
                        .add(level(columns[1], key % LevelTable.PAIR_FACTOR));
            }
        }
        float[] values = table.values();
        int width = table.width();
        List<double[]> rows = IntStream.rangeClosed(0, keys.size())
                .mapToObj(row -> IntStream.range(row * width, (row + 1) * width)
                        .mapToDouble(i -> values[i])
                        .toArray())
                .toList();
        node.putPOJO("values", rows.subList(0, keys.size())).putPOJO("otherwise", rows.get(keys.size()));
    }

    private List<String> levels(OneHot oneHot) {
        return Arrays.stream(oneHot.levels())
                .mapToObj(index -> level(oneHot.column(), index))
                .toList();
    }

    private String level(int column, long index) {
        return ((CategoricalColumn) schema.features().get(column)).levels().get((int) index);
    }
}
