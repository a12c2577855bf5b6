package org.cascade4j;

import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;

/**
 * The work behind {@link Trainer} and {@link Model} that needs an engine. The engines and algorithms are written in
 * this package's terms, so this package finds them as a service and does not depend on them.
 */
@Spi
public interface Provider {
    /** Trains on the examples. Without validation rows, it holds some out as the settings ask. */
    Model train(Settings settings, Examples train, @Nullable Examples validation, Consumer<GrowthStep> listener);

    /** Predicts a matrix of features in float32, or returns nothing if the engine has no fast way to. */
    Optional<INDArray> predict(Model model, INDArray features, Engine engine);

    /** Returns the one on the class path. */
    static Provider load() {
        return ServiceLoader.load(Provider.class, Provider.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "cascade4j-core's META-INF/services is missing; merge the service files when shading jars"));
    }
}
