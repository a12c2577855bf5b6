package org.cascade4j.papers.internal;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.cascade4j.Algorithm;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Setting;
import org.cascade4j.Settings;
import org.cascade4j.Victory;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;

/** A built-in task: data drawn from a seed, with its own split and its paper's settings. */
public final class Example {
    public static final String PREFIX = "example:";

    static final Example NOISE_FREE_CIF = surface("cif-noise-free", Generators::cif, 0);

    private static final List<Example> ALL = List.of(
            sdcc("two-spirals", random -> Generators.spirals(2)),
            sdcc("four-spirals", random -> Generators.spirals(4)),
            sdcc("parity10-512", random -> Generators.parity(10, 512, random)),
            sdcc("parity10-256", random -> Generators.parity(10, 256, random)),
            sdcc("parity10-all", random -> Generators.parity(10, 1024, random)),
            sdcc("parity12", random -> Generators.parity(12, 1024, random)),
            sdcc("checkerboard-500", random -> Generators.checkerboard(500, random)),
            sdcc("checkerboard-250", random -> Generators.checkerboard(250, random)),
            sdcc("checkerboard-125", random -> Generators.checkerboard(125, random)),
            sdcc("cross-6x6", random -> Generators.crosses(6, 10, random)),
            sdcc("cross-7x7", random -> Generators.crosses(7, 13, random)),
            surface("cadd", Generators::cadd, Generators.NOISE),
            surface("cif", Generators::cif, Generators.NOISE),
            surface("harm", Generators::harm, Generators.NOISE));

    private final String name;
    private final boolean surface;
    private final Function<RandomGenerator, Generators.Rows> generator;

    private Example(String name, boolean surface, Function<RandomGenerator, Generators.Rows> generator) {
        this.name = name;
        this.surface = surface;
        this.generator = generator;
    }

    private static Example sdcc(String name, Function<RandomGenerator, Generators.Rows> generator) {
        return new Example(name, false, generator);
    }

    private static Example surface(String name, DoubleBinaryOperator function, double noise) {
        return new Example(name, true, random -> Generators.surface(function, noise, random));
    }

    public static List<String> names() {
        return ALL.stream().map(example -> example.name).toList();
    }

    static Optional<Example> find(String name) {
        return ALL.stream()
                .filter(example -> example.name.equalsIgnoreCase(name))
                .findFirst();
    }

    /** As {@link #find}, but also the task that serves only the Casper paper's figure. */
    static Optional<Example> drawn(String name) {
        return name.equals(NOISE_FREE_CIF.name) ? Optional.of(NOISE_FREE_CIF) : find(name);
    }

    String name() {
        return name;
    }

    public static Example named(String name) {
        return find(name)
                .orElseThrow(() -> new InvalidInputException("there is no example " + Words.quote(name)
                        + "; the examples are " + String.join(", ", names())));
    }

    /** Its paper's settings, unless the algorithm is not from that paper. Null stands for the paper's own algorithm. */
    public Settings settings(@Nullable Algorithm chosen) {
        List<Algorithm> own =
                surface ? List.of(Algorithm.ACASPER, Algorithm.CASPER) : List.of(Algorithm.SDCC, Algorithm.CASCOR);
        Algorithm algorithm = chosen == null ? own.get(0) : chosen;
        if (!own.contains(algorithm)) {
            return Settings.defaults().with(Setting.ALGORITHM, algorithm).with(Setting.STANDARDISE, true);
        }
        Settings paper = Settings.paper(algorithm);
        return surface ? paper.with(Setting.MAX_UNITS, 30) : paper.with(Setting.VICTORY, Victory.BITS);
    }

    /** The data as a Proben1 file, so that it is read like any other. */
    public TableSource source(long seed) {
        Generators.Rows data = generator.apply(new SplittableRandom(Long.reverse(seed)).split());
        StringBuilder text = new StringBuilder()
                .append("bool_in=0\nreal_in=")
                .append(data.rows().get(0).length - 1)
                .append("\nbool_out=0\nreal_out=1\ntraining_examples=")
                .append(data.train())
                .append("\nvalidation_examples=")
                .append(data.validation())
                .append("\ntest_examples=")
                .append(data.rows().size() - data.train() - data.validation());
        for (double[] row : data.rows()) {
            text.append('\n');
            Arrays.stream(row).forEach(value -> text.append(value).append(' '));
        }
        return TableSource.of(
                PREFIX + name, new ByteArrayInputStream(text.toString().getBytes(StandardCharsets.US_ASCII)));
    }
}
