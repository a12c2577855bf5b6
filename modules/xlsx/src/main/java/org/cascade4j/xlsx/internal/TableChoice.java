package org.cascade4j.xlsx.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.xlsx.internal.Workbook.DeclaredTable;
import org.cascade4j.xlsx.internal.Workbook.Sheet;
import org.jspecify.annotations.Nullable;

/**
 * The part of a workbook that is read: the sheet or table that the user names, or else the only one that there is.
 *
 * @param table null where the sheet's header is to be found among its rows
 */
record TableChoice(
        Sheet sheet, SheetSurvey survey, @Nullable DeclaredTable table) {
    static TableChoice of(Workbook workbook, @Nullable String wanted, Consumer<Warning> warn) throws IOException {
        List<Sheet> sheets = workbook.sheets();
        if (wanted == null) {
            return onlySheet(workbook, warn).withOwnTable(workbook);
        }
        Optional<Sheet> named = Stream.concat(
                        sheets.stream().filter(sheet -> sheet.name().equalsIgnoreCase(wanted)),
                        sheets.stream().filter(sheet -> wanted.equals(Integer.toString(sheet.position()))))
                .findFirst();
        for (Sheet sheet : sheets) {
            for (DeclaredTable table : sheet.tables()) {
                if (table.name().equalsIgnoreCase(wanted) && named.orElse(sheet).equals(sheet)) {
                    return new TableChoice(sheet, new SheetSurvey(workbook, sheet), table);
                }
            }
        }
        Sheet sheet = named.orElseThrow(() -> new InvalidInputException(workbook.name() + " has no sheet "
                + Names.quote(wanted) + "; it has " + quoted(sheets.stream().map(Sheet::name))));
        return new TableChoice(sheet, new SheetSurvey(workbook, sheet), null).withOwnTable(workbook);
    }

    private static TableChoice onlySheet(Workbook workbook, Consumer<Warning> warn) throws IOException {
        List<TableChoice> filled = new ArrayList<>();
        for (Sheet sheet : workbook.sheets()) {
            if (workbook.sheets().size() == 1) {
                return new TableChoice(sheet, new SheetSurvey(workbook, sheet), null);
            } else if (sheet.isVisible()) {
                filled.add(new TableChoice(sheet, new SheetSurvey(workbook, sheet), null));
            }
        }
        filled.removeIf(choice -> !choice.survey.hasRows(1));
        List<TableChoice> tables = filled.stream()
                .filter(choice -> filled.size() == 1 || choice.survey.hasRows(2))
                .toList();
        if (filled.isEmpty()) {
            throw new InvalidInputException(workbook.name() + " has no visible sheet with any cells");
        } else if (tables.size() != 1) {
            throw new InvalidInputException(workbook.name() + " has several sheets: "
                            + quoted(filled.stream().map(choice -> choice.sheet.name())))
                    .withHint("sheet", "chooses one");
        } else if (filled.size() > 1) {
            warn.accept(new Warning(workbook.name() + ": read the sheet "
                            + Names.quote(tables.get(0).sheet.name()) + ", as no other has several rows and columns")
                    .withHint("sheet", "chooses another"));
        }
        return tables.get(0);
    }

    /** A table that holds less than half of its sheet's cells is only an aside. */
    private TableChoice withOwnTable(Workbook workbook) {
        if (sheet.tables().size() > 1) {
            throw new InvalidInputException(
                            workbook.name() + " has several tables on the sheet " + Names.quote(sheet.name()) + ": "
                                    + quoted(sheet.tables().stream().map(DeclaredTable::name)))
                    .withHint("sheet", "chooses one by its name");
        }
        return sheet.tables().stream()
                .filter(only ->
                        2L * survey.grown(only).width() * survey.grown(only).height() >= survey.cells())
                .map(only -> new TableChoice(sheet, survey, only))
                .findFirst()
                .orElse(this);
    }

    private static String quoted(Stream<String> names) {
        return names.map(Names::quote).collect(Collectors.joining(", "));
    }

    /** The cells of the table, with any rows of totals that it declares. */
    Range range() {
        return table == null ? survey.extent() : sheet.tables().size() == 1 ? survey.grown(table) : table.range();
    }
}
