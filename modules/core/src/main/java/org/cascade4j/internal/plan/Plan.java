package org.cascade4j.internal.plan;

import java.util.List;
import org.cascade4j.Loss;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.internal.model.Preprocessor;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.network.Topology;
import org.cascade4j.internal.model.schema.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Every choice that a run makes before it trains. A checkpoint carries it, so a resumed run needs none of the rules that made it.
 *
 * @param dataSha256 of the rows that it is for
 * @param columns as a checkpoint gives them; null in a plan that was just made, from rows that are already numbers
 * @param settings those that shape the weights, with the ones that the table's size decides filled in
 * @param meanExposureWeight what the exposure multiplies the rows' weights by, on average
 * @param empty the network before any hidden unit
 */
public record Plan(
        String dataSha256,
        @Nullable Columns columns,
        Settings settings,
        SplitPlan split,
        TargetTransform targets,
        double meanExposureWeight,
        Encoding encoding,
        Preprocessor preprocessor,
        Topology empty,
        TreePlan trees) {

    /**
     * How a table's columns are read, and their roles.
     *
     * @param series the columns that the user named as telling series apart; empty for no series, and null if they are inferred
     */
    public record Columns(
            Schema schema,
            TrainingProfile profile,
            @Nullable List<String> series) {}

    public Objective objective() {
        return new Objective(
                settings.get(Setting.OUTPUT),
                settings.get(Setting.PRIME_OFFSET),
                settings.find(Setting.LOSS).orElse(Loss.SQUARED));
    }
}
