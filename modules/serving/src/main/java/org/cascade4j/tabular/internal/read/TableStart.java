package org.cascade4j.tabular.internal.read;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.cascade4j.InvalidInputException;
import org.cascade4j.Warning;
import org.cascade4j.internal.util.Names;
import org.cascade4j.tabular.internal.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * Where the table starts in a delimited file or a sheet.
 *
 * @param header the columns' names as written; empty if there are none
 * @param lastLineAbove the line of the last row that is above the data
 * @param usualWidth how many fields most rows have
 * @param body the first rows of data
 */
record TableStart(List<String> header, long lastLineAbove, int usualWidth, List<Row> body) {
    /**
     * Passes over comments and titles. The comment just above the data is the header where there is no other.
     *
     * @param hasHeader null unless the user said
     */
    static TableStart find(
            String name,
            List<Row> first,
            @Nullable Boolean hasHeader,
            ExpectedColumns expected,
            Consumer<Warning> warn) {
        int width = Decorations.sampleWithout(first).width();
        List<Row> filled = first.stream()
                .filter(row -> !row.isEmpty() && !Decorations.isRuledLine(row) && !Decorations.isClosingLine(row))
                .toList();
        boolean recordsStartWithHash = filled.stream()
                .skip(filled.size() / 2)
                .anyMatch(row -> row.isPossibleComment() && !Decorations.isComment(row, width));
        List<Row> comments = filled.stream()
                .takeWhile(row -> Decorations.isCommentAbove(row, width, recordsStartWithHash))
                .toList();
        List<Row> rows = filled.stream()
                .skip(comments.size())
                .filter(row -> !Decorations.isComment(row, width))
                .toList();
        HeaderFinder finder =
                new HeaderFinder(new RowSample(rows.stream().map(Row::cells).toList(), width), expected);
        Row comment = comments.isEmpty() ? null : comments.get(comments.size() - 1);
        List<String> commentNames = comment == null ? List.of() : finder.names(comment.cells());
        boolean commentFits = commentNames.size() == width && !Boolean.FALSE.equals(hasHeader);
        HeaderFinder.Start start = finder.find(commentFits ? null : hasHeader);
        boolean commentIsHeader = commentFits
                && start.index() == 0
                && (!start.isHeader() || namesMore(commentNames, rows.get(0).cells(), expected));

        List<String> header = List.of();
        int firstData = start.index();
        Row top = rows.isEmpty() ? null : rows.get(start.index());
        if (commentIsHeader) {
            header = commentNames;
            top = comment;
        } else if (start.isHeader()) {
            header = finder.names(rows.get(firstData++).cells());
        } else if (top != null && start.doubtful()) {
            throw new InvalidInputException(name + ": the first row, " + Names.quote(String.join(", ", top.cells()))
                            + ", could be a header or data")
                    .withHint("header", "takes it as the columns' names")
                    .withHint("no-header", "takes it as data");
        }
        int above = top == null ? filled.size() : filled.indexOf(top);
        if (above > 0) {
            warn.accept(new Warning(name + ": passed over " + Texts.count(above, "line") + " above the table, from "
                    + Names.quote(filled.get(0).text(filled.get(0).firstFilled()))));
        }
        long lastLineAbove = above == 0 ? 0 : filled.get(above - 1).line();
        return new TableStart(
                header,
                top == null || header.isEmpty() ? lastLineAbove : top.line(),
                width,
                rows.subList(firstData, rows.size()));
    }

    private static boolean namesMore(List<String> cells, List<String> others, ExpectedColumns expected) {
        Set<String> keys = expected.nameKeys();
        return cells.stream().map(Texts::nameKey).filter(keys::contains).count()
                > others.stream().map(Texts::nameKey).filter(keys::contains).count();
    }
}
