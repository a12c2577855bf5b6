package org.cascade4j.cli.internal;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cascade4j.InvalidInputException;
import org.cascade4j.spi.text.Names;
import org.cascade4j.tabular.internal.read.Format;
import org.cascade4j.tabular.internal.read.ReadOptions;
import org.cascade4j.tabular.internal.text.DateOrder;
import org.cascade4j.tabular.internal.text.Numbers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how a file is written. */
final class ReadFlags {
    enum Mark {
        POINT,
        COMMA
    }

    @Option(
            names = "--missing",
            paramLabel = "TOKEN",
            description = "A spelling of no value, such as -200, besides blank, NA, ?, NaN and null. Repeats.")
    private List<String> missing = new ArrayList<>();

    @Option(names = "--skip-bad-rows", description = "Leave out rows that cannot be read, instead of stopping.")
    private boolean skipBadRows;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The text's encoding (default UTF-8).")
    private String encoding = "UTF-8";

    @Option(
            names = "--input-format",
            paramLabel = "NAME",
            description = "csv, arff, libsvm, fann, proben1 or npy (default: by content).")
    private @Nullable Format format;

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
    private @Nullable Mark decimal;

    @Option(
            names = "--date-order",
            paramLabel = "ORDER",
            description = "dmy or mdy, for dates like 01/02/2024 (default: by content).")
    private @Nullable DateOrder dateOrder;

    ReadOptions options() {
        if (header && noHeader) {
            throw new InvalidInputException("give --header or --no-header, not both");
        }
        char mark = decimal == null ? Numbers.UNKNOWN : decimal == Mark.POINT ? '.' : ',';
        return new ReadOptions(
                format,
                charset(),
                delimiter(),
                (header || noHeader) ? header : null,
                mark,
                dateOrder,
                missing,
                skipBadRows);
    }

    private Charset charset() {
        try {
            return Charset.forName(encoding);
        } catch (IllegalArgumentException unknown) {
            throw new InvalidInputException(
                    "--encoding " + Names.quote(encoding)
                            + " is unknown; usual ones are UTF-8, UTF-16 and windows-1252",
                    unknown);
        }
    }

    private @Nullable Character delimiter() {
        if (delimiter == null) {
            return null;
        }
        String character = Map.of("tab", "\t", "\\t", "\t", "space", " ", "comma", ",", "semicolon", ";")
                .getOrDefault(delimiter, delimiter);
        if (!character.matches("[^\"#\\r\\n]") || character.length() > 1) {
            throw new InvalidInputException(
                    "--delimiter must be one character other than a quote or #, or tab or space");
        }
        return character.charAt(0);
    }
}
