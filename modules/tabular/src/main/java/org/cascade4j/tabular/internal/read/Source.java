package org.cascade4j.tabular.internal.read;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;

/** An open file or standard input, and the format that its first bytes show. */
public final class Source implements Closeable {
    private static final int BUFFER = 1 << 16;
    private static final Map<String, String> OTHER_FILES = Map.of(
            "PK\3\4", "an Excel workbook (xlsx) or another zip archive; save the sheet as CSV, or unpack it",
            "\320\317\21\340", "an Excel workbook (xls); save the sheet as CSV",
            "PAR1\25", "a Parquet file; write it as CSV or .npy, for example with pandas",
            "ARROW1\0", "an Arrow file; write it as CSV or .npy, for example with pandas",
            "\211HDF", "an HDF5 file; write it as CSV or .npy",
            "\3757zXZ", "compressed with xz; unpack it, or use gzip",
            "BZh91AY", "compressed with bzip2; unpack it, or use gzip",
            "\50\265\57\375", "compressed with zstd; unpack it, or use gzip");

    private final String name;
    private final InputStream raw;
    private final long size;

    private Source(String name, InputStream raw, long size) {
        this.name = Names.printable(name);
        this.raw = raw;
        this.size = size;
    }

    public static Source of(Path file) {
        requireReadable(file);
        try {
            return new Source(file.toString(), new FileInputStream(file.toFile()), Files.size(file));
        } catch (IOException failure) {
            throw new InvalidInputException("cannot read " + failure.getMessage(), failure);
        }
    }

    public static Source of(String name, InputStream stream) {
        return new Source(name, stream, 0);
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

    public String name() {
        return name;
    }

    /** How much of the file has been read, from 0 to 1; 1 where its size is unknown. */
    public double shareRead() throws IOException {
        return size > 0 && raw instanceof FileInputStream file
                ? (double) file.getChannel().position() / size
                : 1;
    }

    /**
     * Starts reading rows.
     *
     * @param expected names that mark a row as the header
     */
    public Records records(ReadOptions options, Collection<String> expected, Consumer<String> warn) throws IOException {
        InputStream bytes = new BufferedInputStream(raw, BUFFER);
        if (peek(bytes).startsWith("\37\213")) {
            bytes = new BufferedInputStream(new GZIPInputStream(bytes, BUFFER), BUFFER);
        }
        String magic = peek(bytes);
        OTHER_FILES.forEach((start, what) -> {
            if (magic.startsWith(start)) {
                throw new InvalidInputException(name + " is " + what);
            }
        });
        Format format = options.format();
        if (format == Format.NPY || (format == null && magic.startsWith(Npy.MAGIC))) {
            return new Npy(name, bytes);
        }
        Text text =
                new Text(name, new InputStreamReader(bytes, options.encoding().newDecoder()));
        return switch (format == null ? guess(text.headLines()) : format) {
            case ARFF -> new Arff(name, text, warn);
            case LIBSVM -> new Libsvm(name, text);
            case FANN -> Patterns.fann(name, text);
            case PROBEN1 -> Patterns.proben1(name, text);
            case CSV, NPY -> new Delimited(name, text, options, expected, warn);
        };
    }

    private static Format guess(List<String> lines) {
        if (Arff.recognises(lines)) {
            return Format.ARFF;
        } else if (Patterns.isProben1(lines)) {
            return Format.PROBEN1;
        } else if (Patterns.isFann(lines)) {
            return Format.FANN;
        }
        return Libsvm.recognises(lines) ? Format.LIBSVM : Format.CSV;
    }

    private static String peek(InputStream bytes) throws IOException {
        bytes.mark(8);
        String start = new String(bytes.readNBytes(8), StandardCharsets.ISO_8859_1);
        bytes.reset();
        return start;
    }

    /** What to tell the user of a failure while reading. */
    public InvalidInputException explain(IOException failure, ReadOptions options) {
        if (failure instanceof CharacterCodingException) {
            return new InvalidInputException(
                    name + " is not " + options.encoding() + " text; name its encoding with --encoding, "
                            + "such as windows-1252 or UTF-16",
                    failure);
        }
        return new InvalidInputException(
                failure instanceof EOFException
                        ? name + " is cut short"
                        : "cannot read " + name + ": " + failure.getMessage(),
                failure);
    }

    @Override
    public void close() throws IOException {
        raw.close();
    }
}
