package org.cascade4j.internal.model.network;

import java.util.ArrayList;
import java.util.List;
import org.cascade4j.Activation;

/** Neighbouring units that have the same function, so that one loop or op serves them all. */
public record UnitRange(int start, int size, Activation activation) {
    /** The spans of the units [from, to). */
    public static List<UnitRange> of(List<Activation> activations, int from, int to) {
        List<UnitRange> spans = new ArrayList<>();
        for (int start = from, end = from + 1; start < to; end++) {
            if (end == to || activations.get(end) != activations.get(start)) {
                spans.add(new UnitRange(start, end - start, activations.get(start)));
                start = end;
            }
        }
        return spans;
    }
}
