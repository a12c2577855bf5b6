package org.cascade4j.cli.internal;

import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.tabular.internal.display.Words;
import org.cascade4j.tabular.source.DateOrder;
import org.cascade4j.tabular.source.DecimalMark;
import org.cascade4j.tabular.source.FileFormat;
import org.cascade4j.tabular.source.ReadOptions;
import org.cascade4j.tabular.source.TableSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how a file is written. */
final class ReadFlags {
    @Option(
            names = "--missing",
            paramLabel = "TOKEN",
            description = "A spelling of no value, such as -200, besides blank, NA, ?, NaN and null. Repeats.")
    private List<String> missing = new ArrayList<>();

    @Option(
            names = "--not-missing",
            paramLabel = "TOKEN",
            description = "A usual spelling of no value, such as NA, that is a value here. Repeats.")
    private List<String> notMissing = new ArrayList<>();

    @Option(names = "--skip-bad-rows", description = "Leave out rows that cannot be read, instead of stopping.")
    private boolean skipBadRows;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The text's encoding (default UTF-8, or UTF-16 by its byte-order mark).")
    private @Nullable String encoding;

    @Option(
            names = "--input-format",
            paramLabel = "NAME",
            description = "csv, arff, libsvm, fann, proben1, npy, parquet or xlsx (default: by content).")
    private @Nullable FileFormat format;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "One character, tab or space (default: by content).")
    private @Nullable String delimiter;

    @Option(names = "--header", description = "The first row names the columns.")
    private boolean header;

    @Option(names = "--no-header", description = "No row names the columns.")
    private boolean noHeader;

    @Option(names = "--decimal", paramLabel = "MARK", description = "point or comma (default: by content).")
    private @Nullable DecimalMark decimal;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "dmy or mdy, for dates like 01/02/2024 (default: by content).")
    private @Nullable DateOrder dateOrder;

    @Option(
            names = "--date-pattern",
            paramLabel = "PATTERN",
            description = "How dates are spelled, such as yy-MM-dd, where it is not a usual way.")
    private @Nullable String datePattern;

    @Option(
            names = "--century-start",
            paramLabel = "YEAR",
            description = "The earliest year that two digits stand for (default 1969).")
    private @Nullable Integer centuryStart;

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "The sheet of a workbook, by name or position from 1.")
    private @Nullable String sheet;

    TableSource source(Path file) {
        return TableSource.of(file).withOptions(options());
    }

    TableSource source(String name, InputStream stream) {
        return TableSource.of(name, stream).withOptions(options());
    }

    ReadOptions options() {
        if (header && noHeader) {
            throw new InvalidInputException("give --header or --no-header, not both");
        }
        ReadOptions options = ReadOptions.defaults()
                .withMissing(missing.toArray(String[]::new))
                .withNotMissing(notMissing.toArray(String[]::new))
                .withSkipBadRows(skipBadRows);
        options = header || noHeader ? options.withHeader(header) : options;
        options = format == null ? options : options.withFormat(format);
        options = encoding == null ? options : options.withEncoding(charset(encoding));
        options = delimiter == null ? options : options.withDelimiter(character(delimiter));
        options = decimal == null ? options : options.withDecimalMark(decimal);
        options = dateOrder == null ? options : options.withDateOrder(dateOrder);
        options = datePattern == null ? options : options.withDatePattern(datePattern);
        options = centuryStart == null ? options : options.withCenturyStart(centuryStart);
        return sheet == null ? options : options.withSheet(sheet);
    }

    private static Charset charset(String encoding) {
        try {
            return Charset.forName(encoding);
        } catch (IllegalArgumentException unknown) {
            throw new InvalidInputException(
                    "--encoding " + Words.quote(encoding)
                            + " is unknown; usual ones are UTF-8, UTF-16 and windows-1252",
                    unknown);
        }
    }

    private static char character(String delimiter) {
        String character = Map.of("tab", "\t", "\\t", "\t", "space", " ", "comma", ",", "semicolon", ";")
                .getOrDefault(delimiter, delimiter);
        if (!character.matches("[^\"#\\r\\n]") || character.length() > 1) {
            throw new InvalidInputException(
                    "--delimiter must be one character other than a quote or #, or tab or space");
        }
        return character.charAt(0);
    }
}
