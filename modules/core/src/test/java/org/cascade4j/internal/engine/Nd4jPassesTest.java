package org.cascade4j.internal.engine;

import org.cascade4j.Engine;
import org.cascade4j.Precision;
import org.cascade4j.internal.data.Rows;
import org.cascade4j.internal.model.Objective;
import org.cascade4j.spi.engine.EngineOptions;
import org.cascade4j.spi.engine.Passes;

class Nd4jPassesTest extends PassesContract {
    @Override
    protected Passes open(Rows rows, Objective objective, Precision precision, int threads) {
        return Engines.open(Engine.ND4J, rows, objective, new EngineOptions(precision, threads));
    }
}
