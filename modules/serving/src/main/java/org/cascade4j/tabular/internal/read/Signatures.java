package org.cascade4j.tabular.internal.read;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.source.FileFormat;
import org.jspecify.annotations.Nullable;

/** Tells binary formats, and files that hold no table that can be read, by their first bytes. */
final class Signatures {
    /** How many bytes are needed. A tar archive's mark is at byte 257. */
    static final int LENGTH = 512;

    private static final String UNPACK = "; unpack it, and give the table's own file, gzipped or not";
    private static final String CONVERT = "; save the table as CSV or Parquet";
    private static final String ZIP = "PK\3\4";

    private record Signature(Pattern start, String description) {
        Signature(String start, String description) {
            this(Pattern.compile(start, Pattern.DOTALL), description);
        }
    }

    private static final Pattern WORKBOOK =
            Pattern.compile(ZIP + ".{26}(\\[Content_Types]|_rels/|docProps/|xl/)", Pattern.DOTALL);
    private static final Pattern PARQUET = Pattern.compile("PAR[1E][^\\t\\r\\n -~]");

    private static final List<Signature> UNREAD = List.of(
            new Signature(ZIP + ".{26}mimetype", "an OpenDocument file; save the sheet as xlsx or CSV"),
            new Signature(ZIP, "a zip archive" + UNPACK),
            new Signature(".{257}ustar[\0 ]", "a tar archive" + UNPACK),
            new Signature("7z\274\257|Rar!\32", "a 7z or rar archive" + UNPACK),
            new Signature("\3757zXZ", "compressed with xz" + UNPACK),
            new Signature("BZh[1-9]1AY", "compressed with bzip2" + UNPACK),
            new Signature("\\(\265/\375", "compressed with zstd" + UNPACK),
            new Signature(
                    "\320\317\21\340", "an old (xls) or encrypted Excel workbook; save it as a plain xlsx, or as CSV"),
            new Signature("ARROW1\0", "an Arrow file" + CONVERT),
            new Signature("\211HDF", "an HDF5 file" + CONVERT),
            new Signature("SQLite format 3\0", "an SQLite database" + CONVERT),
            new Signature("\200[\2-\5]", "a Python pickle" + CONVERT),
            new Signature("%PDF-", "a PDF document" + CONVERT),
            new Signature("(?i)\\s*<(!doctype|html|\\?xml)", "a web page or XML" + CONVERT),
            new Signature("\\s*(\\[\\s*)?\\{\\s*\"[^\"]*\"\\s*:", "JSON" + CONVERT),
            new Signature("version https://git-lfs", "a Git LFS pointer; fetch the file itself with git lfs pull"));

    private Signatures() {}

    /** UTF-16 if these bytes start with its byte-order mark, and otherwise UTF-8. */
    static Charset unicodeEncoding(String start) {
        return start.startsWith("\376\377") || start.startsWith("\377\376")
                ? StandardCharsets.UTF_16
                : StandardCharsets.UTF_8;
    }

    /**
     * The binary format that these bytes start, or null for text.
     *
     * @throws InvalidInputException if they start a kind of file that is not read
     */
    static @Nullable FileFormat binaryFormat(String name, String start) {
        if (start.startsWith(NpyReader.MAGIC)) {
            return FileFormat.NPY;
        } else if (PARQUET.matcher(start).lookingAt()) {
            return FileFormat.PARQUET;
        } else if (WORKBOOK.matcher(start).lookingAt()) {
            return FileFormat.XLSX;
        }
        for (Signature signature : UNREAD) {
            if (signature.start().matcher(start).lookingAt()) {
                throw new InvalidInputException(name + " is " + signature.description());
            }
        }
        return null;
    }
}
