package org.cascade4j.tabular.internal.plan;

import java.util.List;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.schema.Schema;
import org.cascade4j.internal.model.schema.Target;
import org.cascade4j.tabular.internal.schema.BoundTarget;

/** Settles what a table's columns are, and makes a schema of them for any choice of training rows. */
interface SchemaLearner {
    /** A schema, and what the user should hear of it. */
    record Learned(Schema schema, List<Warning> warnings) {}

    /** The targets, with every class that a usable row can have. */
    List<Target> targets();

    /** Each of {@link #targets()} in the table's rows. */
    List<BoundTarget> boundTargets();

    /** Why the targets are what they are. */
    Warning targetReason();

    /** Why the task is what it is. */
    Warning taskReason();

    Learned learn(int[] train);
}
