package org.cascade4j.tabular.internal.table;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.read.RowReader;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.source.DateOrder;
import org.cascade4j.tabular.source.DecimalMark;
import org.cascade4j.tabular.source.ReadOptions;
import org.jspecify.annotations.Nullable;

/**
 * Settles how each column of a source is spelled. The user's options come first, then what the column's own cells show,
 * then the model's memory and the other columns. One row alone is read as a map of its cells would be.
 */
final class TableFormatDetector {
    private static final int CELLS_TO_JUDGE = 200;

    private final String source;
    private final ReadOptions options;
    private final RowReader reader;
    private final Map<Integer, CellFormat> remembered;
    private final Consumer<Warning> warn;
    private final Map<Integer, ColumnFormatDetector> columns = new ConcurrentHashMap<>();
    private final Set<DateOrder> ordersShown = EnumSet.noneOf(DateOrder.class);
    private final char[] marksShown;

    /** The mark that most columns of the first rows show. */
    private final @Nullable DecimalMark commonMark;

    private boolean warnedOfMark;

    /** The model's spellings are given by the source's column. */
    TableFormatDetector(
            String source,
            ReadOptions options,
            RowReader reader,
            Map<Integer, CellFormat> remembered,
            Consumer<Warning> warn) {
        this.source = source;
        this.options = options;
        this.reader = reader;
        this.remembered = remembered;
        this.warn = warn;
        marksShown = new char
                [reader.firstRows().isEmpty() ? 0 : reader.layout().names().size()];
        for (int column = 0; column < marksShown.length; column++) {
            marksShown[column] = markShownBy(column);
        }
        char common = mostShown(IntStream.range(0, marksShown.length).map(column -> marksShown[column]));
        commonMark = common == Numbers.UNKNOWN ? null : common == '.' ? DecimalMark.POINT : DecimalMark.COMMA;
    }

    private Stream<String> firstCells(int column) {
        return reader.firstRows().stream()
                .filter(row -> column < row.size() && row.isText(column))
                .map(row -> row.text(column));
    }

    /** Text with a number here and there, such as 3.1 among names, says nothing of how the file spells numbers. */
    private char markShownBy(int column) {
        List<String> numbers = firstCells(column)
                .limit(CELLS_TO_JUDGE)
                .map(cell -> Numbers.measure(cell).number())
                .toList();
        return 2 * numbers.stream().filter(Numbers::isNumber).count() < numbers.size()
                ? Numbers.UNKNOWN
                : mostShown(numbers.stream().mapToInt(Numbers::markOf));
    }

    private static char mostShown(IntStream marks) {
        int lead = marks.map(mark -> mark == '.' ? 1 : mark == ',' ? -1 : 0).sum();
        return lead == 0 ? Numbers.UNKNOWN : lead > 0 ? '.' : ',';
    }

    ColumnFormatDetector of(int column) {
        return columns.computeIfAbsent(column, this::start);
    }

    private ColumnFormatDetector start(int column) {
        String name = reader.layout().names().get(column);
        CellFormat model = remembered.getOrDefault(column, CellFormat.UNKNOWN);
        String declared = reader.layout().declaration(column).datePattern();
        String given = options.datePattern() == null ? declared : options.datePattern();
        // A pattern such as dd/MM/yyyy would overrule an order that the user or the file gives.
        DateOrder order = options.dateOrder() != null ? options.dateOrder() : dateOrder(column, given, model);
        String pattern = given == null && (order == model.dateOrder() || model.dateOrder() == null)
                ? model.datePattern()
                : given;
        CellFormat expected = new CellFormat(
                expectedMark(model.decimalMark()),
                null,
                pattern,
                model.centuryStart(),
                model.zone(),
                model.fractions());
        Integer century = options.centuryStart() == null && remembered.containsKey(column)
                ? Integer.valueOf(model.centuryStart())
                : options.centuryStart();
        // A format that offers no first rows prescribes the point.
        char mark = column >= marksShown.length
                ? '.'
                : options.decimalMark() == null ? marksShown[column] : Numbers.character(options.decimalMark());
        return new ColumnFormatDetector(this, name, expected, mark, order, century, remembered.containsKey(column));
    }

    private @Nullable DecimalMark expectedMark(@Nullable DecimalMark model) {
        // Decimal commas between semicolons are evidence enough, even in one row.
        boolean plainlyCommas = commonMark == DecimalMark.COMMA && !reader.assumesDecimalPoint();
        if (model != null && (commonMark == null || (reader.firstRows().size() == 1 && !plainlyCommas))) {
            return model;
        }
        return commonMark == null && reader.assumesDecimalPoint() ? DecimalMark.POINT : commonMark;
    }

    /** The model's order holds, unless several of the first rows show the other and none shows the model's. */
    private @Nullable DateOrder dateOrder(int column, @Nullable String pattern, CellFormat model) {
        DateOrder ofPattern = pattern == null ? null : Dates.orderOfPattern(pattern);
        if (ofPattern != null || model.dateOrder() == null) {
            return ofPattern;
        }
        List<DateOrder> shown =
                firstCells(column).map(Dates::orderOf).filter(Objects::nonNull).toList();
        if (shown.size() < 2 || shown.contains(model.dateOrder())) {
            return model.dateOrder();
        }
        warn.accept(new Warning(
                source + ": the dates of " + Names.quote(reader.layout().names().get(column))
                        + " have the " + (shown.get(0) == DateOrder.DMY ? "day" : "month")
                        + " first, unlike the training table's, and are read so"));
        return shown.get(0);
    }

    void shown(@Nullable DateOrder order) {
        if (order != null) {
            ordersShown.add(order);
        }
    }

    /** The order that the columns which show one agree on. */
    @Nullable
    DateOrder commonOrder() {
        return ordersShown.size() == 1 ? ordersShown.iterator().next() : null;
    }

    /** Says so, once, where a cell such as 1,234 loses its fraction with nothing in the source itself to show that. */
    void assumed(DecimalMark mark, String column, String cell) {
        boolean asThousands = cell.indexOf(Numbers.character(mark)) < 0;
        boolean disputed = commonMark != null
                && (commonMark != mark
                        || remembered.values().stream()
                                .anyMatch(model -> model.decimalMark() != null && model.decimalMark() != mark));
        if (!warnedOfMark && ((asThousands && commonMark == null) || disputed)) {
            warnedOfMark = true;
            warn.accept(new Warning(source + ", column " + Names.quote(column) + ": " + Names.quote(cell)
                            + " is read as "
                            + Numbers.format(Numbers.parse(Numbers.measure(cell).number(), Numbers.character(mark))))
                    .withHint("decimal", (mark == DecimalMark.POINT ? "comma" : "point") + " reads it the other way"));
        }
    }
}
