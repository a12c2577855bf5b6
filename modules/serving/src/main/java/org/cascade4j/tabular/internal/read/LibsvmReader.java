package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.io.LineNumberReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Missing;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.FileFormat;

/**
 * LIBSVM's "label index:value" lines, as sparse rows. {@link LibsvmIndices} says which indices become columns, named f1, f2 and so on.
 */
final class LibsvmReader implements RowReader {
    private static final Pattern PAIR = Pattern.compile("(\\d{1,18}):([^:]+)");

    private static final Pattern LABELS = Pattern.compile("(\\d+:)?[-+]?[\\d.]+([eE][-+]?\\d+)?|\\d+,[\\d,]*\\d");

    private final String name;
    private final LineNumberReader lines;
    private final Pauses pauses;
    private final Consumer<Warning> warn;
    private final List<String> names = new ArrayList<>(List.of("label"));
    private final Map<Long, Integer> columns = new HashMap<>();
    private final Map<Integer, Declaration> declarations = new HashMap<>();
    private final Layout layout = new Layout(FileFormat.LIBSVM, names, true, declarations, List.of(0), null);
    private final LibsvmIndices indices;
    private final boolean columnsAreFixed;
    private final BitSet columnsSeen = new BitSet();
    private final TreeSet<Long> unknownIndices = new TreeSet<>();

    LibsvmReader(String name, TextInput text, ExpectedColumns expected, Consumer<Warning> warn) {
        this.name = name;
        this.warn = warn;
        lines = new LineNumberReader(text);
        pauses = text.pauses();
        Optional<LibsvmIndices> ofModel = LibsvmIndices.of(expected);
        columnsAreFixed = ofModel.isPresent();
        indices = ofModel.orElseGet(() -> LibsvmIndices.of(
                text.headLines().stream()
                        .flatMap(line -> words(line).stream())
                        .map(PAIR::matcher)
                        .filter(Matcher::matches)
                        .collect(Collectors.groupingBy(pair -> Long.valueOf(pair.group(1)), Collectors.counting())),
                text.headLines().size()));
        indices.columns().forEach(this::columnOf);
        if (indices.wide()) {
            sparseColumn();
        }
    }

    /** Lines of a label and pairs. Times of day look alike, but follow a date or another field. */
    static boolean recognises(List<String> lines) {
        List<List<String>> rows = lines.stream()
                .map(LibsvmReader::words)
                .filter(words -> !words.isEmpty())
                .limit(20)
                .toList();
        long fitting = rows.stream()
                .filter(words -> words.stream().skip(1).allMatch(word -> word.matches("(\\d+|qid):[^:,;]+")))
                .filter(words -> LABELS.matcher(words.get(0)).matches() && !Dates.isDate(words.get(0)))
                .count();
        boolean hasHeader = !rows.isEmpty() && rows.get(0).stream().noneMatch(Texts::hasDigit);
        return 2 * fitting > rows.size()
                && !hasHeader
                && rows.stream().flatMap(words -> words.stream().skip(1)).anyMatch(PAIR.asMatchPredicate());
    }

    private static List<String> words(String line) {
        int comment = line.indexOf('#');
        return TextInput.words(comment < 0 ? line : line.substring(0, comment));
    }

    private int columnOf(long index) {
        return columns.computeIfAbsent(index, unseen -> {
            names.add("f" + index);
            Limits.checkColumns(names.size(), name);
            return names.size() - 1;
        });
    }

    /** It is the last, as no index gets a column after it. */
    private int sparseColumn() {
        if (declarations.isEmpty()) {
            declarations.put(names.size(), Declaration.FREE_TEXT);
            names.add(LibsvmIndices.SPARSE_COLUMN);
        }
        return names.size() - 1;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public boolean next(Row row) throws IOException {
        List<String> words = List.of();
        while (words.isEmpty()) {
            String line = lines.readLine();
            if (line == null) {
                warnOfUnknownIndices();
                return false;
            }
            words = words(line);
        }
        row.start(lines.getLineNumber());
        String label = words.get(0).contains(":") ? "" : words.get(0);
        if (label.contains(",")) {
            throw new InvalidInputException(name + " line " + row.line() + " has several labels, " + Names.quote(label)
                    + ", and multi-label LIBSVM is not read; give a table with a 0/1 target column for each label");
        }
        row.add(label);
        Set<Long> given = new HashSet<>();
        StringBuilder sparse = new StringBuilder();
        for (String word : words.subList(label.isEmpty() ? 0 : 1, words.size())) {
            Matcher pair = PAIR.matcher(word);
            if (pair.matches()) {
                long index = Long.parseLong(pair.group(1));
                if (!given.add(index)) {
                    row.reject("gives index " + index + " twice");
                }
                add(index, pair.group(2), row, sparse);
            } else if (!word.startsWith("qid:")) {
                row.reject(
                        "has " + Names.quote(word) + ", which is not index:value with an index of at most 18 digits");
            }
        }
        if (!sparse.isEmpty()) {
            row.addAt(sparseColumn(), sparse.substring(1));
        }
        return true;
    }

    private void add(long index, String text, Row row, StringBuilder sparse) {
        boolean hasColumn = columns.containsKey(index) || columns.size() < indices.maxColumns();
        if (!hasColumn && columnsAreFixed && !indices.wide()) {
            if (unknownIndices.size() < Limits.COLUMNS) {
                unknownIndices.add(index);
            }
            return;
        }
        double plain = Numbers.plain(text.toCharArray(), 0, text.length(), '.');
        double value = Double.isNaN(plain) && !text.contains(",") ? Numbers.parse(text, '.') : plain;
        if (!Double.isFinite(value) && !Missing.DEFAULT.includes(text)) {
            row.reject("gives index " + index + " the value " + Names.quote(text) + ", which is not a finite number");
            return;
        } else if (hasColumn) {
            columnsSeen.set(columnOf(index));
            row.addAt(columnOf(index), value);
        }
        if ((indices.wide() || !hasColumn) && Double.isFinite(value)) {
            sparse.append(' ').append(index).append(':').append(Double.isNaN(plain) ? Double.toString(value) : text);
        }
    }

    /** An index that is one too high, with the lowest never used, is the sign of a file that counts from elsewhere. */
    private void warnOfUnknownIndices() {
        if (unknownIndices.isEmpty() || pauses.isPaused()) {
            return;
        }
        int absent = columnsSeen.nextClearBit(1);
        int absentCount = names.size() - 1 - columnsSeen.cardinality();
        warn.accept(new Warning(name + " has index " + unknownIndices.first() + andMore(unknownIndices.size())
                + ", which the model does not know and passes over"
                + (absentCount == 0
                        ? ""
                        : ", and never has the model's index "
                                + names.get(absent).substring(1) + andMore(absentCount)
                                + "; check that both files count their indices from the same number, 0 or 1")));
    }

    private static String andMore(int count) {
        return count > 1 ? " and " + (count - 1) + " more" : "";
    }
}
