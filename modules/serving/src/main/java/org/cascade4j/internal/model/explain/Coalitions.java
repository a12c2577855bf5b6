package org.cascade4j.internal.model.explain;

/** Shapley's formula, for a game whose every coalition has been valued. A coalition has a bit for each player. */
final class Coalitions {
    private Coalitions() {}

    /**
     * The Shapley values of several games at once.
     *
     * @param values [2^players, games]
     * @return [players, games]
     */
    static double[] shapleyValues(double[] values, int players) {
        int games = values.length >> players;
        // The probability that a player follows exactly one coalition of each size, in a random order of the players.
        double[] probabilities = new double[players];
        for (int size = 0; size < players; size++) {
            probabilities[size] = size == 0 ? 1.0 / players : probabilities[size - 1] * size / (players - size);
        }
        double[] shapley = new double[players * games];
        for (int player = 0; player < players; player++) {
            for (int without = 0; without < (1 << players); without++) {
                int with = without | (1 << player);
                for (int game = 0; with != without && game < games; game++) {
                    shapley[player * games + game] += probabilities[Integer.bitCount(without)]
                            * (values[with * games + game] - values[without * games + game]);
                }
            }
        }
        return shapley;
    }
}
