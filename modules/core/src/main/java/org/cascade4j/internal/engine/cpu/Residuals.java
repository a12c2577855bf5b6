package org.cascade4j.internal.engine.cpu;

/** Turns the weighted deltas w·e in a partition's residual into w·(e - ē)/Q. It runs once for each unit grown, in float64. */
final class Residuals {
    private Residuals() {}

    /** Σw·e for each output, and last Σw·e². */
    static double[] moments(RowPartition partition, int outputs, int width) {
        double[] moments = new double[outputs + 1];
        forEach(partition, outputs, width, (block, index, output, weight) -> {
            double weighted = block.get(index);
            moments[output] += weighted;
            moments[outputs] += weighted * weighted / weight;
        });
        return moments;
    }

    static void centre(RowPartition partition, double[] means, double scale, int width) {
        forEach(
                partition,
                means.length,
                width,
                (block, index, output, weight) ->
                        block.set(index, (block.get(index) - weight * means[output]) * scale));
    }

    private interface Visitor {
        void visit(NativeBuffer block, int index, int output, double weight);
    }

    private static void forEach(RowPartition partition, int outputs, int width, Visitor visitor) {
        for (int tile = 0; tile < partition.tiles(); tile++) {
            Matrix residual = partition.residual(tile);
            Matrix weights = partition.weights(tile);
            for (int output = 0; output < outputs; output++) {
                for (int example = 0; example < width; example++) {
                    double weight = weights.block().get(weights.offset() + example);
                    if (weight > 0) {
                        visitor.visit(residual.block(), residual.index(output, example), output, weight);
                    }
                }
            }
        }
    }
}
