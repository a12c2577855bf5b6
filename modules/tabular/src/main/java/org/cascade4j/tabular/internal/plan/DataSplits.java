package org.cascade4j.tabular.internal.plan;

import java.util.List;
import java.util.Objects;
import org.cascade4j.Warning;
import org.cascade4j.internal.data.Dataset;
import org.cascade4j.internal.model.TrainedModel;
import org.cascade4j.internal.model.TrainingProfile;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.spi.shard.ShardedDataset;
import org.cascade4j.tabular.internal.schema.Labels;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows as numbers, ready to train on.
 *
 * @param train training holds some of these out, unless there are validation rows
 * @param test its classes may be {@linkplain Labels#UNSEEN unseen}, and it has no class weights
 * @param warnings what the user should hear of how the columns were taken
 * @param whole the training rows if they are in shards; {@code train} is then a sample of them
 * @param rows how many there are to learn from
 * @param sparse what scored the training rows' sparse cells
 */
public record DataSplits(
        Schema schema,
        TrainingProfile profile,
        Dataset train,
        @Nullable Dataset validation,
        @Nullable Dataset test,
        ClassWeights classWeights,
        List<Warning> warnings,
        @Nullable ShardedDataset whole,
        long rows,
        SparseInputs sparse) {
    /** A saved model as a run on these rows must see it. */
    public TrainedModel asInitial(TrainedModel saved) {
        TrainedModel model = InheritedSchema.withAddedColumns(saved, schema);
        // Which groups it has learned says nothing of those of another column.
        return Objects.equals(saved.profile().groupColumn(), profile.groupColumn())
                ? model
                : model.withCalibration(model.background(), null, model.intervals());
    }
}
