package org.cascade4j.internal.engine.shard;

import java.io.Serializable;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.cascade4j.spi.engine.TreePass;

/**
 * Trees in two arrays, which travel far faster than thousands of objects do.
 *
 * @param shapes for each tree its view, its numbers of weights and of tests, and each test's slot and bin
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PackedTrees(int[] shapes, float[] weights) implements Serializable {

    static PackedTrees of(List<TreePass.Tree> trees) {
        IntBuffer shapes = IntBuffer.allocate(
                trees.stream().mapToInt(tree -> 3 + 2 * tree.tests().size()).sum());
        FloatBuffer weights = FloatBuffer.allocate(
                trees.stream().mapToInt(tree -> tree.weights().length).sum());
        for (TreePass.Tree tree : trees) {
            shapes.put(tree.view()).put(tree.weights().length).put(tree.tests().size());
            tree.tests().forEach(test -> shapes.put(test.slot()).put(test.bin()));
            weights.put(tree.weights());
        }
        return new PackedTrees(shapes.array(), weights.array());
    }

    List<TreePass.Tree> unpacked() {
        IntBuffer numbers = IntBuffer.wrap(shapes);
        FloatBuffer allWeights = FloatBuffer.wrap(weights);
        List<TreePass.Tree> trees = new ArrayList<>();
        while (numbers.hasRemaining()) {
            int view = numbers.get();
            float[] own = new float[numbers.get()];
            allWeights.get(own);
            List<TreePass.Split> tests = new ArrayList<>();
            for (int left = numbers.get(); left > 0; left--) {
                tests.add(new TreePass.Split(numbers.get(), numbers.get()));
            }
            trees.add(new TreePass.Tree(view, tests, own));
        }
        return trees;
    }
}
