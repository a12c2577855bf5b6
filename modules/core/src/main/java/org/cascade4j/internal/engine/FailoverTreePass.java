package org.cascade4j.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.cascade4j.internal.data.RowRange;
import org.cascade4j.spi.engine.DeviceMemoryException;
import org.cascade4j.spi.engine.TreePass;

/**
 * A pass on a GPU that moves to the host if the GPU's memory runs out. The host takes the finished trees as they are, and repeats
 * only the calls for the one in progress.
 */
final class FailoverTreePass implements TreePass {
    private final Function<DeviceMemoryException, TreePass> host;
    private final List<Tree> trees = new ArrayList<>();
    private final List<Consumer<TreePass>> inProgress = new ArrayList<>();
    private TreePass pass;

    FailoverTreePass(TreePass onGpu, Function<DeviceMemoryException, TreePass> host) {
        pass = onGpu;
        this.host = host;
    }

    private <R> R call(Function<TreePass, R> call) {
        try {
            return call.apply(pass);
        } catch (DeviceMemoryException failure) {
            pass.close();
            pass = host.apply(failure);
            trees.forEach(pass::add);
            inProgress.forEach(earlier -> earlier.accept(pass));
            return call.apply(pass);
        }
    }

    private void run(Consumer<TreePass> call) {
        call(target -> {
            call.accept(target);
            return target;
        });
    }

    @Override
    public Totals differentiate(Batch batch) {
        inProgress.clear();
        Totals totals = call(target -> target.differentiate(batch));
        inProgress.add(target -> target.differentiate(batch));
        return totals;
    }

    @Override
    public void histograms(Level level, long[][] histograms) {
        run(target -> target.histograms(level, histograms));
        inProgress.add(target -> target.histograms(level, new long[histograms.length][histograms[0].length]));
    }

    @Override
    public double[] leafSums(List<Split> tests) {
        double[] sums = call(target -> target.leafSums(tests));
        inProgress.add(target -> target.leafSums(tests));
        return sums;
    }

    @Override
    public void add(Tree tree) {
        run(target -> target.add(tree));
        inProgress.clear();
        trees.add(tree);
    }

    @Override
    public double loss(RowRange rows) {
        return call(target -> target.loss(rows));
    }

    @Override
    public double[] sums(RowRange rows) {
        return call(target -> target.sums(rows));
    }

    @Override
    public void close() {
        pass.close();
    }
}
