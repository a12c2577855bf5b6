package org.cascade4j.cuda.internal;

/** The kernels, each with the .cu file that it is in and its name there. */
enum Kernel {
    NETWORK("network", "network"),
    CANDIDATES("candidates", "candidates"),
    ENCODE("table", "encode"),
    INSTALL("table", "install"),
    CENTRE("table", "centre"),
    WIDEN("table", "widen"),
    ADD_UP("table", "addUp"),
    MATMUL("matmul", "matmul"),
    GATHER("batch", "gather"),
    ACTIVATE("batch", "activateLayer"),
    OUTPUT_DELTAS("batch", "outputDeltas"),
    HIDDEN_DELTAS("batch", "hiddenDeltas"),
    LARGEST_DELTA("batch", "largestDelta"),
    SCATTER("batch", "scatter"),
    COLLECT_GRADIENT("batch", "collectGradient"),
    GATHER_RESIDUAL("batch", "gatherResidual"),
    CANDIDATE_DELTAS("batch", "candidateDeltas"),
    NEXT_STEP("update", "nextStep"),
    MOMENTUM("update", "momentum"),
    NORMALISE("update", "normalise"),
    POLYNOMIAL("update", "polynomial"),
    STEP_LAYERS("update", "stepLayers"),
    SHRINK_INPUTS("update", "shrinkInputs"),
    DIFFERENTIATE("trees", "differentiate"),
    FIND_LEAVES("trees", "findLeaves"),
    HISTOGRAMS("trees", "histograms"),
    LEAF_SUMS("trees", "leafSums"),
    ADD_TREE("trees", "addTree"),
    TREE_LOSS("trees", "treeLoss");

    private final String module;
    private final String entry;

    Kernel(String module, String entry) {
        this.module = module;
        this.entry = entry;
    }

    String module() {
        return module;
    }

    String entry() {
        return entry;
    }

    /** Whether it keeps a tile of rows in shared memory, and so may ask for all that the card has. */
    boolean fused() {
        return this == NETWORK || this == CANDIDATES;
    }
}
