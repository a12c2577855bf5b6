package org.cascade4j.export.internal.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The code of an exported class: a template, with the source of the library's own cell readers and forecasters nested in it, so that
 * the two cannot differ. This module's POM packs those sources as resources.
 */
final class ClassTemplate {
    private static final List<String> CELL_READERS = List.of(
            "tabular/source/ColumnKind",
            "tabular/source/DateOrder",
            "tabular/source/DecimalMark",
            "internal/model/schema/CellFormat",
            "internal/model/sparse/SparseFormat",
            "internal/model/sparse/SparseVector",
            "internal/model/sparse/SparseWeights",
            "internal/model/sparse/Tokens",
            "tabular/internal/text/CellParser",
            "tabular/internal/text/LevelIndex",
            "tabular/internal/text/Missing",
            "tabular/internal/text/Numbers",
            "tabular/internal/text/Dates",
            "tabular/internal/text/Times",
            "tabular/internal/text/Temporals",
            "tabular/internal/text/Texts");

    /** These work out forecasts, and the intervals of rows that are unlike the training rows. */
    private static final List<String> FORECASTERS = Stream.of(
                    "Extrapolation",
                    "Trend",
                    "DistributionShift",
                    "BacktestErrors",
                    "Forecaster",
                    "Series",
                    "SeriesLayout",
                    "Regressor",
                    "TargetScale")
            .map(name -> "internal/model/forecast/" + name)
            .toList();

    private static final Pattern JDK_IMPORT = Pattern.compile("(?m)^import (java\\.[\\w.]+\\.(\\w+));$");
    private static final Pattern NOT_ASCII = Pattern.compile("[^\\x00-\\x7F]");

    /** Qualified names by simple name. */
    private final SortedMap<String, String> imports = new TreeMap<>();

    private final String body;

    ClassTemplate() {
        String readers = Stream.concat(CELL_READERS.stream(), FORECASTERS.stream())
                .map(path -> nested(withoutHeader(resource("readers/" + path + ".java"))))
                .collect(Collectors.joining("\n"));
        body = NOT_ASCII
                .matcher(withoutHeader(resource("Model.java.txt")).replace("@READERS@\n", readers))
                .replaceAll(found -> found.group()
                        .chars()
                        .mapToObj(unit -> String.format(Locale.ROOT, "\\\\u%04x", unit))
                        .collect(Collectors.joining()));
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(ClassTemplate.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Notes the file's imports from the JDK, and returns what follows its package and imports. */
    private String withoutHeader(String source) {
        JDK_IMPORT.matcher(source).results().forEach(found -> imports.put(found.group(2), found.group(1)));
        return source.replaceAll("(?m)^(package|import) .*\n", "").stripLeading();
    }

    private static String nested(String type) {
        return type.replaceFirst("(?m)^public ", "private static ")
                .replace("@Nullable ", "")
                .indent(4)
                .replaceAll("(?m)^ +$", "");
    }

    /** Whether a class of this name would hide one that the code needs without an import. */
    boolean usesFromJavaLang(String name) {
        return Class.forName(Object.class.getModule(), "java.lang." + name) != null
                && word(name).matcher(body).find();
    }

    /** The code for a class of this name. An import of the same name is spelled out, and a nested type is renamed. */
    String named(String className) {
        String code = body;
        if (imports.containsKey(className)) {
            code = word(className).matcher(code).replaceAll(Matcher.quoteReplacement(imports.get(className)));
        } else if (Pattern.compile("\\b(class|record|enum|interface) " + className + " ?[({]")
                .matcher(code)
                .find()) {
            code = Pattern.compile("\\b" + className + "\\b").matcher(code).replaceAll(className + "_");
        }
        String header = imports.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(className))
                .map(entry -> "import " + entry.getValue() + ";\n")
                .sorted()
                .collect(Collectors.joining());
        return header + "\n" + code.replace("@CLASS@", className);
    }

    /** The name where it stands alone, and not as a member or the end of a qualified name. */
    private static Pattern word(String name) {
        return Pattern.compile("(?<![\\w.])" + name + "\\b");
    }
}
