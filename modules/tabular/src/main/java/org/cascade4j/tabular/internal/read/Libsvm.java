package org.cascade4j.tabular.internal.read;

import java.io.IOException;
import java.io.LineNumberReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cascade4j.spi.text.Names;

/** LIBSVM's "label index:value" lines. Only indices that occur become columns, named f1, f2 and so on. */
final class Libsvm implements Records {
    private static final Pattern PAIR = Pattern.compile("(\\d{1,18}):([^:]+)");

    private final String name;
    private final LineNumberReader lines;
    private final List<String> names = new ArrayList<>(List.of("label"));
    private final Map<Long, Integer> columns = new HashMap<>();
    private final Layout layout = new Layout(Format.LIBSVM, names, true, Map.of(), List.of(0), null);

    Libsvm(String name, Text text) {
        this.name = name;
        lines = new LineNumberReader(text);
        text.headLines().stream()
                .flatMap(line -> words(line).stream())
                .map(PAIR::matcher)
                .filter(Matcher::matches)
                .map(pair -> Long.valueOf(pair.group(1)))
                .sorted()
                .forEach(this::columnOf);
    }

    /** A first line of a number and pairs. Times of day look alike, but are not followed by rising indices. */
    static boolean recognises(List<String> lines) {
        List<List<String>> rows = lines.stream()
                .map(Libsvm::words)
                .filter(words -> !words.isEmpty())
                .limit(20)
                .toList();
        long fitting = rows.stream()
                .filter(words -> words.stream().skip(1).allMatch(word -> word.matches("(\\d+|qid):[^:,;]+")))
                .filter(words -> words.get(0).matches("(\\d+:)?[-+]?[\\d.]+([eE][-+]?\\d+)?"))
                .count();
        return 2 * fitting > rows.size() && rows.stream().anyMatch(words -> words.size() > 1);
    }

    private static List<String> words(String line) {
        int comment = line.indexOf('#');
        return Text.words(comment < 0 ? line : line.substring(0, comment));
    }

    private int columnOf(long index) {
        return columns.computeIfAbsent(index, unseen -> {
            names.add("f" + index);
            Limits.checkColumns(names.size(), name);
            return names.size() - 1;
        });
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
                return false;
            }
            words = words(line);
        }
        row.start(lines.getLineNumber());
        boolean labelled = !words.get(0).contains(":");
        row.add(labelled ? words.get(0) : "");
        TreeMap<Integer, String> values = new TreeMap<>();
        for (String word : words.subList(labelled ? 1 : 0, words.size())) {
            Matcher pair = PAIR.matcher(word);
            if (pair.matches()) {
                if (values.put(columnOf(Long.parseLong(pair.group(1))), pair.group(2)) != null) {
                    row.reject("gives index " + pair.group(1) + " twice");
                }
            } else if (!word.startsWith("qid:")) {
                row.reject(
                        "has " + Names.quote(word) + ", which is not index:value with an index of at most 18 digits");
            }
        }
        values.forEach((column, value) -> {
            zerosUpTo(column, row);
            row.add(value);
        });
        zerosUpTo(names.size(), row);
        return true;
    }

    private static void zerosUpTo(int column, Row row) {
        while (row.size() < column) {
            row.add(0.0);
        }
    }
}
