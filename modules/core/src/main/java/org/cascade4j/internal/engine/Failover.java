package org.cascade4j.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.cascade4j.Engine;
import org.cascade4j.spi.engine.DeviceMemoryException;
import org.jspecify.annotations.Nullable;

/**
 * Something on a session's engine. If the GPU's memory runs out, it is opened again on the CPU, and the calls that
 * changed it are repeated there.
 */
final class Failover<T> {
    private final EngineSession session;
    private final Function<Engine, T> opener;
    private final Consumer<T> closer;
    private final List<Function<T, ?>> changes = new ArrayList<>();
    private @Nullable T current;

    Failover(EngineSession session, Function<Engine, T> opener, Consumer<T> closer) {
        this.session = session;
        this.opener = opener;
        this.closer = closer;
        call(opened -> opened);
    }

    /** Makes a call that leaves no trace. */
    <R> R call(Function<T, R> call) {
        try {
            return call.apply(opened());
        } catch (DeviceMemoryException failure) {
            close();
            session.leaveGpu(failure);
            return call.apply(opened());
        }
    }

    /** Makes a call that later ones depend on. Its arguments must not change afterwards. */
    <R> R change(Function<T, R> call) {
        R result = call(call);
        changes.add(call);
        return result;
    }

    /** As {@link #change}, for a call with no result. */
    void apply(Consumer<T> call) {
        change(target -> {
            call.accept(target);
            return target;
        });
    }

    private T opened() {
        T target = current;
        if (target == null) {
            target = opener.apply(session.engine());
            current = target;
            for (Function<T, ?> change : changes) {
                var unused = change.apply(target);
            }
        }
        return target;
    }

    void close() {
        if (current != null) {
            closer.accept(current);
            current = null;
        }
    }
}
