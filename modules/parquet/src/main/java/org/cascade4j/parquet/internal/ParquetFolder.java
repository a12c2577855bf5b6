package org.cascade4j.parquet.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.concurrent.Parallel;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.spi.ColumnCursor.Slice;
import org.jspecify.annotations.Nullable;

/** A folder of Parquet parts, as Spark, pyarrow and DuckDB write them. A subfolder named key=value gives its rows a column. */
final class ParquetFolder {
    private static final int MAX_DEPTH = 32;
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /** These formats keep the files of deleted rows, and only their logs tell which. */
    private static final Map<String, String> LOGS =
            Map.of("_delta_log", "a Delta Lake", ".hoodie", "a Hudi", "metadata", "an Iceberg");

    private final String name;
    private final Path folder;

    /** What a part's path and footer say. */
    private record Summary(
            Path path, Map<String, String> partition, List<TableColumn> columns, long rows, List<Warning> warnings) {
        Set<String> names() {
            return Stream.concat(partition.keySet().stream(), columns.stream().map(TableColumn::name))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }
    }

    ParquetFolder(String name, Path folder) {
        this.name = name;
        this.folder = folder;
    }

    ParquetCursor open(Consumer<Warning> warn) throws IOException {
        LOGS.forEach((log, format) -> {
            if (Files.isDirectory(folder.resolve(log))) {
                throw new InvalidInputException(
                        name + " is " + format
                                + " table, whose files may hold deleted rows; read it with Spark, or write it as plain Parquet");
            }
        });
        List<Path> paths = parts();
        List<Summary> all;
        try {
            all = Parallel.map(paths.size(), index -> summary(paths.get(index)));
        } catch (UncheckedIOException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
        List<Summary> filled = all.stream().filter(part -> part.rows() > 0).toList();
        Summary first = filled.isEmpty() ? all.get(0) : filled.get(0);
        first.warnings().forEach(warn);
        List<TableColumn> columns = columns(first, filled);
        return new ParquetCursor(
                columns,
                filled.stream().mapToLong(Summary::rows).sum(),
                filled.stream()
                        .<ParquetCursor.Opener>map(part -> () -> open(part, columns))
                        .toList());
    }

    /** In the order of their names, with part-2 before part-10. Names that start with _ or . are a writer's own. */
    private List<Path> parts() throws IOException {
        try (Stream<Path> tree = Files.walk(folder, MAX_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
            Map<String, Path> parts = new TreeMap<>();
            tree.filter(Files::isRegularFile)
                    .filter(path -> steps(path)
                            .noneMatch(step -> step.startsWith(".") || (step.startsWith("_") && !step.contains("="))))
                    .forEach(path -> parts.put(sortKey(path), path));
            if (parts.values().stream()
                    .noneMatch(path -> path.getFileName().toString().matches("(?is).*\\.(parquet|parq|pq)|[^.]*"))) {
                throw new InvalidInputException("cannot read " + name + ": it is a folder with no Parquet files");
            }
            return List.copyOf(parts.values());
        } catch (UncheckedIOException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    private Stream<String> steps(Path part) {
        return StreamSupport.stream(folder.relativize(part).spliterator(), false)
                .map(Path::toString);
    }

    private String sortKey(Path part) {
        String path = steps(part).collect(Collectors.joining("/"));
        return NUMBER.matcher(path)
                        .replaceAll(digits -> "0".repeat(18 - digits.group().length()) + digits.group()) + "\0" + path;
    }

    private String nameOf(Path part) {
        return Names.printable(part.toString());
    }

    private Summary summary(Path path) {
        Map<String, String> partition = new LinkedHashMap<>();
        steps(path.resolveSibling("part"))
                .map(step -> step.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> partition.put(unescape(pair[0]), pair[1].equals(NO_VALUE) ? "" : unescape(pair[1])));
        List<Warning> warnings = new ArrayList<>();
        try (SeekableByteChannel channel = Files.newByteChannel(path)) {
            ParquetFile file = new ParquetFile(nameOf(path), channel, warnings::add);
            file.columns().forEach(column -> partition.remove(column.name()));
            return new Summary(path, partition, file.columns(), file.rowCount(), warnings);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String unescape(String text) {
        return URLDecoder.decode(
                text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** The partitions' keys come first, so that the last column is the same as the files'. */
    private List<TableColumn> columns(Summary first, List<Summary> parts) {
        Set<String> names = first.names();
        Map<String, ColumnKind> kinds = new HashMap<>();
        for (Summary part : parts) {
            Set<String> own = part.names();
            Stream.concat(names.stream(), own.stream())
                    .filter(column -> names.contains(column) != own.contains(column))
                    .findFirst()
                    .ifPresent(column -> {
                        throw new InvalidInputException(name + " is not one table: only one of " + nameOf(first.path())
                                + " and " + nameOf(part.path()) + " has the column " + Names.quote(column));
                    });
            for (TableColumn column : part.columns()) {
                ColumnKind kind = column.kind();
                if (kind != null && kinds.computeIfAbsent(column.name(), unseen -> kind) != kind) {
                    throw new InvalidInputException(name + " is not one table: " + Names.quote(column.name()) + " is a "
                            + Names.of(kind) + " in " + nameOf(part.path()) + ", and not in the parts before it");
                }
            }
        }
        return Stream.concat(
                        first.partition().keySet().stream(),
                        first.columns().stream().map(TableColumn::name))
                .map(column -> new TableColumn(column, kinds.get(column)))
                .toList();
    }

    private ParquetCursor.Part open(Summary part, List<TableColumn> columns) throws IOException {
        // Columns of one name, such as the levels of an unnamed index, are matched in their order.
        Map<String, Deque<Integer>> places = new HashMap<>();
        IntStream.range(0, part.columns().size())
                .forEach(index -> places.computeIfAbsent(
                                part.columns().get(index).name(), unseen -> new ArrayDeque<>())
                        .add(index));
        int[] inFile = columns.stream()
                .mapToInt(column -> Objects.requireNonNullElse(
                        places.getOrDefault(column.name(), new ArrayDeque<>()).poll(), -1))
                .toArray();
        SeekableByteChannel channel = Files.newByteChannel(part.path());
        try {
            ParquetFile file = new ParquetFile(nameOf(part.path()), channel, warning -> {});
            return new ParquetCursor.Part(
                    file,
                    rows -> inColumns(
                            file.slice(rows),
                            inFile,
                            column -> part.partition().get(columns.get(column).name())),
                    channel);
        } catch (IOException | RuntimeException failure) {
            channel.close();
            throw failure;
        }
    }

    private static Slice inColumns(Slice slice, int[] inFile, IntFunction<@Nullable String> partitionValue) {
        return new Slice() {
            @Override
            public int rows() {
                return slice.rows();
            }

            @Override
            public void read(int column, CellSink cells) {
                if (inFile[column] >= 0) {
                    slice.read(inFile[column], cells);
                } else {
                    Collections.nCopies(rows(), partitionValue.apply(column)).forEach(cells::add);
                }
            }
        };
    }
}
