package org.cascade4j.internal.model.sparse;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** How the text of a cell becomes a {@link SparseVector}. */
public enum SparseFormat {
    /** Free text, as its {@link Tokens}. */
    WORDS,
    /** LIBSVM's {@code index:value} pairs, with spaces between them. */
    PAIRS;

    /** The cell's words or pairs. */
    public List<String> split(String cell) {
        if (this == WORDS) {
            return Tokens.words(cell);
        }
        List<String> pairs = new ArrayList<>();
        for (StringTokenizer parts = new StringTokenizer(cell); parts.hasMoreTokens(); ) {
            pairs.add(parts.nextToken());
        }
        return pairs;
    }

    /**
     * The vector of some words or pairs.
     *
     * @throws NumberFormatException if a pair is not an index and a finite number
     */
    public SparseVector vector(List<String> parts) {
        if (this == WORDS) {
            return Tokens.vector(parts);
        }
        SparseVector vector = new SparseVector(new int[parts.size()], new double[parts.size()]);
        for (int i = 0; i < parts.size(); i++) {
            String pair = parts.get(i);
            int colon = Math.max(0, pair.indexOf(':'));
            long index = Long.parseLong(pair, 0, colon, 10);
            // An index of 32 bits is its own key.
            vector.keys()[i] = (int) index + Tokens.hash(index >>> Integer.SIZE);
            vector.values()[i] = Double.parseDouble(pair.substring(colon + 1));
            if (!Double.isFinite(vector.values()[i])) {
                throw new NumberFormatException(pair + " has no finite value");
            }
        }
        return vector;
    }
}
