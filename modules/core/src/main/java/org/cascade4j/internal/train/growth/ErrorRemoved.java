package org.cascade4j.internal.train.growth;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.internal.train.optimise.UpdateRule;
import org.cascade4j.internal.util.Vectors;
import org.cascade4j.spi.engine.Candidates;

/**
 * Cascade2's criterion, as FANN has it: a candidate also trains weights u to the outputs, to minimise Σ(u·v - r)² for
 * the raw residual r, and scores the squared error that it removes, 2·Σ u·C - Σ u²·V. The kept residual is y - t, so
 * u has the opposite sign to FANN's.
 */
final class ErrorRemoved implements Criterion {
    /** A unit is installed with this share of its outgoing weights. */
    private static final double INSTALLED_SHARE = 0.4;

    private final Candidates pool;
    private final int outputs;
    private final double[] gradient;
    private final UpdateRule rule;

    ErrorRemoved(Candidates pool, Settings settings, RandomGenerator random) {
        this.pool = pool;
        outputs = pool.factors().length / pool.size();
        gradient = new double[pool.factors().length];
        rule = UpdateRules.rprop(gradient.length, 0);
        System.arraycopy(
                Vectors.uniform(gradient.length, 0.1 * settings.get(Setting.WEIGHT_RANGE), random),
                0,
                pool.factors(),
                0,
                gradient.length);
        setCurvatures();
    }

    @Override
    public double score(int candidate) {
        double score = -pool.curvatures()[candidate] * pool.squares()[candidate];
        for (int i = candidate * outputs; i < (candidate + 1) * outputs; i++) {
            score += 2 * pool.factors()[i] * pool.correlations()[i];
        }
        return score;
    }

    @Override
    public void prepareNextPass() {
        Arrays.setAll(gradient, i -> pool.factors()[i] * pool.squares()[i / outputs] - pool.correlations()[i]);
        rule.step(pool.factors(), gradient);
        setCurvatures();
    }

    private void setCurvatures() {
        Arrays.fill(pool.curvatures(), 0);
        for (int i = 0; i < gradient.length; i++) {
            pool.curvatures()[i / outputs] += pool.factors()[i] * pool.factors()[i];
        }
    }

    @Override
    public double gain(int candidate) {
        return 1;
    }

    @Override
    public double[] outgoing(int candidate) {
        return Arrays.stream(pool.factors(), candidate * outputs, (candidate + 1) * outputs)
                .map(u -> -INSTALLED_SHARE * u)
                .toArray();
    }
}
