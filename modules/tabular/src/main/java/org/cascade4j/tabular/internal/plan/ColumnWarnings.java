package org.cascade4j.tabular.internal.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.model.schema.CellFormat;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.schema.Levels;
import org.cascade4j.tabular.internal.table.Column;
import org.cascade4j.tabular.internal.table.Table;
import org.cascade4j.tabular.internal.text.Dates;
import org.cascade4j.tabular.internal.text.Numbers;
import org.cascade4j.tabular.internal.text.Texts;
import org.cascade4j.tabular.source.ColumnKind;
import org.cascade4j.tabular.source.ReadOptions;

/** What the user should hear of how a column's cells are taken, where another reading is likely enough. */
final class ColumnWarnings {
    private static final Pattern MINUTES_AND_SECONDS = Pattern.compile("(2[5-9]|[3-5]\\d):\\d\\d");

    private static final Pattern WITH_SECONDS = Pattern.compile("\\d+:\\d\\d:\\d\\d.*");

    private ColumnWarnings() {}

    /** For a column of dates or times. One that a wrong reading would put out of order is refused. */
    static Optional<Warning> ofValues(Column column, ColumnKind kind, ReadOptions options) {
        String start = "in " + Names.quote(column.name()) + ", ";
        CellFormat spelling = column.spelling();
        if (kind == ColumnKind.DATE && options.centuryStart() == null) {
            // The latest date is the likeliest to be in the wrong century.
            return column.words().stream()
                    .limit(1000)
                    .filter(word -> Dates.hasTwoDigitYear(word, spelling))
                    .max(Comparator.comparingDouble(word -> Dates.parse(word, spelling)))
                    .map(word -> new Warning(start + "two-digit years are taken as " + spelling.centuryStart() + " to "
                                    + (spelling.centuryStart() + 99) + ", so " + Names.quote(word) + " is "
                                    + Dates.format(Dates.parse(word, spelling)))
                            .withHint("century-start", "gives another first year"));
        } else if (kind == ColumnKind.TIME) {
            String either = column.words().stream()
                    .filter(MINUTES_AND_SECONDS.asMatchPredicate())
                    .findFirst()
                    .orElse(null);
            if (either == null) {
                return Optional.empty();
            }
            String remedy = "; if it is minutes and seconds, write " + Names.quote("0:" + either);
            column.words().stream()
                    .filter(WITH_SECONDS.asMatchPredicate())
                    .findFirst()
                    .ifPresent(longer -> {
                        throw new InvalidInputException(start + Names.quote(either) + " beside " + Names.quote(longer)
                                + " could start with hours or with minutes" + remedy + ", and otherwise "
                                + Names.quote(either + ":00"));
                    });
            return Optional.of(new Warning(start + Names.quote(either) + " is taken as hours and minutes" + remedy));
        }
        return Optional.empty();
    }

    /** For a category that may be meant as numbers. The words say what became of it. */
    static Optional<Warning> ofDoubt(Table table, Column column, InferredColumnType.Doubt doubt, String outcome) {
        String name = Names.quote(column.name());
        return switch (doubt) {
            case NONE -> Optional.empty();
            case MOSTLY_NUMBERS -> {
                int row = firstRow(
                        column,
                        word -> !Numbers.isNumber(word) && !column.missing().includes(word));
                yield Optional.of(new Warning(table.where(row, column)
                                + " is not a number, as most of its column are, so the column " + outcome)
                        .withHint("numeric", "takes it as numbers")
                        .withHint("missing", "takes such a word as no value"));
            }
            case UNREAD_SPELLING -> {
                int row = firstRow(
                        column, word -> Texts.hasDigit(word) && !Numbers.isNumber(word) && !Dates.isDate(word));
                yield Optional.of(
                        Numbers.isAmount(column.text(row))
                                ? new Warning(table.where(row, column) + " has one of several units, so the column "
                                        + outcome + "; give all its cells one")
                                : new Warning(table.where(row, column)
                                                + " is no date or time in a usual spelling, so the column " + outcome)
                                        .withHint("date-pattern", "reads other spellings"));
            }
            case ZERO_PADDED ->
                Optional.of(new Warning(name + " has zero-padded codes such as "
                                + Names.quote(column.text(firstRow(column, word -> word.matches("0\\d+")))) + ", and "
                                + outcome)
                        .withHint("numeric", "takes them as amounts"));
            case DECLARED_TEXT ->
                Optional.of(new Warning(name + " holds numbers but is declared as text or categorical, and " + outcome)
                        .withHint("numeric", "takes them as amounts"));
        };
    }

    private static int firstRow(Column column, Predicate<String> test) {
        return IntStream.range(0, column.size())
                .filter(row -> column.word(row) != Column.NO_WORD && test.test(column.text(row)))
                .findFirst()
                .orElse(0);
    }

    /**
     * For a word such as NA, which may be a level.
     *
     * @param isTarget in an input, missing cells are a level of their own, so nothing is lost unless two spellings merge
     */
    static Optional<Warning> ofMissingWord(Column column, Levels levels, boolean isTarget) {
        List<String> words = IntStream.range(0, column.words().size())
                .filter(levels::isMissing)
                .mapToObj(column.words()::get)
                .toList();
        long filled = (long) column.numberCount()
                + column.temporalCount()
                + IntStream.range(0, column.words().size())
                        .mapToLong(column::count)
                        .sum();
        boolean merged = words.size() > 1 || filled < column.size();
        return words.stream()
                .filter(word -> (isTarget || merged)
                        && word.chars().allMatch(Character::isLetter)
                        && !column.missing().isGiven(word))
                .findFirst()
                .map(word -> new Warning("in " + Names.quote(column.name()) + ", " + Names.quote(word)
                                + " is taken as no value" + (isTarget ? "" : ", like the other missing cells"))
                        .withHint("not-missing", word + " makes it a " + (isTarget ? "class" : "level")));
    }
}
