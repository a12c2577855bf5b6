package org.cascade4j.tabular.internal.score;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cascade4j.Algorithm;
import org.cascade4j.Setting;
import org.cascade4j.internal.fit.Folds;
import org.cascade4j.spi.data.Dataset;
import org.cascade4j.spi.data.Holdout;
import org.cascade4j.spi.model.Cascade;
import org.cascade4j.spi.network.Network;
import org.cascade4j.tabular.internal.dataset.DataSplits;

/** Rows, and the network that is to be measured on them: a whole model's, or that of one member. */
public record EvaluationSet(Network network, Dataset rows) {
    public static List<EvaluationSet> whole(Cascade fitted, Dataset rows) {
        return List.of(new EvaluationSet(fitted.network(), rows));
    }

    /**
     * The validation rows, or else each member with the fold that it did not train on, or else nothing. A whole
     * ensemble usually does somewhat better on new rows than its members do on their folds.
     */
    private static List<EvaluationSet> validation(Cascade fitted, DataSplits problem) {
        if (problem.validation() != null) {
            return whole(fitted, problem.validation());
        }
        List<Holdout> folds = fitted.settings().get(Setting.ALGORITHM) == Algorithm.AUTO
                ? Folds.of(problem.train(), fitted.settings())
                : List.of();
        return IntStream.range(0, folds.size())
                .mapToObj(member -> new EvaluationSet(
                        fitted.network().member(member),
                        problem.train().select(folds.get(member).held())))
                .toList();
    }

    /** Those of the sets train, validation and test that exist, in that order. */
    public static Map<String, List<EvaluationSet>> sets(Cascade fitted, DataSplits problem) {
        Map<String, List<EvaluationSet>> sets = new LinkedHashMap<>();
        sets.put("train", whole(fitted, problem.train()));
        sets.put("validation", validation(fitted, problem));
        sets.put("test", problem.test() == null ? List.of() : whole(fitted, problem.test()));
        sets.values().removeIf(List::isEmpty);
        return sets;
    }
}
