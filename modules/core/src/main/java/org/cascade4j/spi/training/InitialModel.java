package org.cascade4j.spi.training;

import org.cascade4j.Model;
import org.cascade4j.spi.data.LearnedRows;
import org.cascade4j.spi.explain.Background;
import org.jspecify.annotations.Nullable;

/**
 * A model that is to go on growing. The data must have its columns and classes in its order, with any new columns after
 * them, and a category must keep its levels' indices, with any new levels after them.
 *
 * @param learnedRows null if they are not known
 */
public record InitialModel(
        Model model, Background background, @Nullable LearnedRows learnedRows) {}
