package org.cascade4j.tabular.internal.read;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.source.CellSink;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.RowCursor;
import org.cascade4j.tabular.source.TableColumn;
import org.cascade4j.tabular.source.TableSource;
import org.cascade4j.tabular.spi.SheetCursor;
import org.cascade4j.tabular.spi.TableFormat;
import org.jspecify.annotations.Nullable;

/** A source while it is read: it chooses the reader for the format, and closes what that needs. */
public final class OpenSource implements Closeable {
    private static final int BUFFER = 1 << 18;

    private final TableSource source;
    private final String name;
    private final ReadOptions options;
    private final Deque<Closeable> resources = new ArrayDeque<>();
    private @Nullable PausingLines pausing;
    private long fileSize;
    private volatile long bytesRead;

    public OpenSource(TableSource source) {
        this.source = source;
        name = source.name();
        options = source.options();
    }

    /** Refuses a path that is no file to read, with the reason. */
    public static void requireReadable(Path file) {
        String reason = !Files.exists(file)
                ? "no such file"
                : Files.isDirectory(file) ? "it is a folder" : Files.isReadable(file) ? "" : "permission denied";
        if (!reason.isEmpty()) {
            throw new InvalidInputException("cannot read " + Names.printable(file.toString()) + ": " + reason);
        }
    }

    /** Reads as far as the header. */
    public RowReader open(ExpectedColumns expected, Consumer<Warning> warn) throws IOException {
        if (source.content() instanceof TableSource.RowContent content) {
            return cursorReader(null, owned(content.rows().open()), expected, warn);
        }
        Path file = source.file().orElse(null);
        if (file != null && Files.isDirectory(file)) {
            return folderReader(file, expected, warn);
        }
        boolean isRegular = file != null && Files.isRegularFile(file);
        ArrivingBytes arriving = expected.fromModel() && !isRegular ? owned(new ArrivingBytes(bytes())) : null;
        InputStream bytes = new BufferedInputStream(arriving == null ? bytes() : arriving, BUFFER);
        boolean gzipped = peek(bytes).startsWith("\37\213");
        if (gzipped) {
            if (arriving != null) {
                arriving.stopPausing();
            }
            bytes = new BufferedInputStream(new GZIPInputStream(bytes, BUFFER), BUFFER);
        }
        FileFormat format = options.format() == null ? Signatures.binaryFormat(name, peek(bytes)) : options.format();
        if (format == FileFormat.NPY) {
            return new NpyReader(name, bytes);
        } else if (format == FileFormat.PARQUET || format == FileFormat.XLSX) {
            TableFormat provider = TableFormat.find(format);
            SeekableByteChannel channel =
                    file != null && isRegular && !gzipped ? owned(Files.newByteChannel(file)) : spool(bytes);
            fileSize = 0;
            return cursorReader(format, owned(provider.open(name, channel, options, warn)), expected, warn);
        }
        Charset encoding = options.encoding() == null ? Signatures.unicodeEncoding(peek(bytes)) : options.encoding();
        Reader text = new InputStreamReader(bytes, encoding.newDecoder());
        pausing = arriving == null || gzipped ? null : new PausingLines(text);
        return textReader(
                format, new TextInput(name, pausing == null ? text : pausing, pauses(), expected), expected, warn);
    }

    private RowReader folderReader(Path folder, ExpectedColumns expected, Consumer<Warning> warn) throws IOException {
        TableFormat provider;
        try {
            provider = TableFormat.find(Objects.requireNonNullElse(options.format(), FileFormat.PARQUET));
        } catch (InvalidInputException noProvider) {
            throw new InvalidInputException(
                    "cannot read " + name
                            + ": it is a folder, which only the module cascade4j-parquet reads, as Parquet",
                    noProvider);
        }
        return cursorReader(provider.format(), owned(provider.openFolder(name, folder, warn)), expected, warn);
    }

    /** Only a pipe of text that a model is to answer has any. */
    public Pauses pauses() {
        return pausing == null ? Pauses.NONE : pausing;
    }

    private RowReader textReader(
            @Nullable FileFormat format, TextInput text, ExpectedColumns expected, Consumer<Warning> warn)
            throws IOException {
        FileFormat chosen = format == null ? guess(text) : format;
        if (pausing != null && (chosen == FileFormat.FANN || chosen == FileFormat.PROBEN1)) {
            pausing.stopPausing();
        }
        return switch (chosen) {
            case ARFF -> new ArffReader(name, text, warn);
            case LIBSVM -> new LibsvmReader(name, text, expected, warn);
            case FANN -> FannReader.fann(name, text);
            case PROBEN1 -> FannReader.proben1(name, text);
            default -> {
                Dialect dialect = Dialect.of(text.head(), options.delimiter(), expected);
                RowFeed rows = new CsvBlocks(name, text, dialect);
                yield new GridReader(
                        name, FileFormat.CSV, rows, dialect.assumesDecimalPoint(), options.header(), expected, warn);
            }
        };
    }

    private static FileFormat guess(TextInput text) {
        List<String> lines = text.headLines();
        if (ArffReader.recognises(lines)) {
            return FileFormat.ARFF;
        } else if (FannReader.isProben1(lines)) {
            return FileFormat.PROBEN1;
        } else if (FannReader.isFann(lines, text.headIsWhole())) {
            return FileFormat.FANN;
        }
        return LibsvmReader.recognises(lines) ? FileFormat.LIBSVM : FileFormat.CSV;
    }

    private RowReader cursorReader(
            @Nullable FileFormat format, RowCursor cursor, ExpectedColumns expected, Consumer<Warning> warn)
            throws IOException {
        if (!cursor.columns().isEmpty()) {
            return new CursorReader(name, format, cursor, warn);
        }
        Lookahead sheet = new Lookahead(name, CursorReader.feedOf(cursor));
        int width = sheet.firstRows().stream().mapToInt(Row::usedWidth).max().orElse(0);
        if (width == 0) {
            // No rows, and so no columns: whichever a model needs are as good as there.
            return new CursorReader(name, format, new NoRows(expected), warn);
        }
        RowFeed padded = row -> {
            boolean found = sheet.next(row);
            row.padTo(width);
            return found;
        };
        boolean declared = options.header() == null && cursor instanceof SheetCursor cells && cells.startsWithHeader();
        return new GridReader(
                name, FileFormat.XLSX, padded, true, declared ? Boolean.TRUE : options.header(), expected, warn);
    }

    private final class NoRows implements RowCursor {
        private final List<TableColumn> columns;

        NoRows(ExpectedColumns expected) {
            if (!expected.fromModel() || expected.names().isEmpty()) {
                throw new InvalidInputException(name + " has no rows");
            }
            columns = expected.names().stream()
                    .map(column -> new TableColumn(column, null))
                    .toList();
        }

        @Override
        public List<TableColumn> columns() {
            return columns;
        }

        @Override
        public boolean next(CellSink row) {
            return false;
        }
    }

    private InputStream bytes() throws IOException {
        InputStream stream;
        if (source.content() instanceof TableSource.StreamContent content) {
            stream = content.stream();
        } else {
            Path file = source.file().orElseThrow();
            requireReadable(file);
            fileSize = Files.size(file);
            stream = owned(Files.newInputStream(file));
        }
        return new FilterInputStream(stream) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = in.read(into, offset, length);
                long before = bytesRead;
                bytesRead = before + Math.max(count, 0);
                return count;
            }

            /** A channel's stream would seek to answer, which a pipe cannot. GZIP asks whether another member follows. */
            @Override
            public int available() {
                return 1;
            }
        };
    }

    /** Parquet files and workbooks are read from their end, so a stream is first copied to a temporary file. */
    private SeekableByteChannel spool(InputStream bytes) throws IOException {
        SeekableByteChannel channel = owned(Files.newByteChannel(
                Files.createTempFile("cascade4j", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE));
        bytes.transferTo(Channels.newOutputStream(channel));
        return channel.position(0);
    }

    private <T extends Closeable> T owned(T resource) {
        resources.push(resource);
        return resource;
    }

    /** The first bytes, or those that come before a pause. */
    private static String peek(InputStream bytes) throws IOException {
        bytes.mark(Signatures.LENGTH);
        byte[] start = new byte[Signatures.LENGTH];
        int length = 0;
        for (int count = 0; count >= 0 && length < start.length && (length == 0 || bytes.available() > 0); ) {
            count = bytes.read(start, length, start.length - length);
            length += Math.max(count, 0);
        }
        bytes.reset();
        return new String(start, 0, length, StandardCharsets.ISO_8859_1);
    }

    /** How much of a file has been read, from 0 to 1; 1 where that is unknown. */
    public double shareRead() {
        return fileSize > 0 ? Math.min(1, (double) bytesRead / fileSize) : 1;
    }

    /** What ends the reading when its thread is interrupted. The thread stays so. */
    public CancellationException interrupted() {
        return new CancellationException("interrupted while reading " + name);
    }

    /** What to tell the user of a failure while reading. */
    public RuntimeException explain(IOException failure) {
        if (Thread.currentThread().isInterrupted()) {
            return interrupted();
        } else if (failure instanceof CharacterCodingException) {
            return new InvalidInputException(
                            name + " is not " + Objects.toString(options.encoding(), "UTF-8") + " text", failure)
                    .withHint("encoding", "names its encoding, such as windows-1252");
        }
        String reason =
                Objects.toString(failure.getMessage(), failure.getClass().getSimpleName());
        return new InvalidInputException(
                failure instanceof EOFException
                        ? name + " is cut short"
                        : "cannot read " + name + ": " + Names.printable(reason),
                failure);
    }

    @Override
    public void close() throws IOException {
        if (!resources.isEmpty()) {
            Closeable last = resources.pop();
            try {
                last.close();
            } finally {
                close();
            }
        }
    }
}
