package org.cascade4j.export.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.cascade4j.tabular.Task;
import org.cascade4j.tabular.internal.score.EvaluationSet;
import org.cascade4j.tabular.internal.text.TextTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;

class ReportTest {
    @ParameterizedTest
    @MethodSource("org.cascade4j.export.internal.Case#variants")
    void theReportHasItsPartsAndUsersTextStaysText(String settings, String targets, @TempDir Path folder)
            throws Exception {
        Case made = Case.of(folder, settings, targets);
        TextTable grid = new TextTable(1, List.of(Case.HOSTILE));
        String page = Report.of(made.trained(), made.problem(), Case.HOSTILE, Case.HOSTILE, grid, grid)
                .toString();
        assertThat(page)
                .doesNotContain("<script", "NaN", "Infinity", "src=", "href=")
                .contains(
                        "&lt;script&gt;",
                        "Growth",
                        "kept: ",
                        "Network",
                        "Permutation importance",
                        made.model().task() == Task.REGRESSION ? "Predicted against actual" : "Confusion matrix");
        assertThat(page.contains("<h2>Decay")).isEqualTo(settings.contains("acasper"));
        List<String> pictures = Pattern.compile("(?s)<svg.*?</svg>")
                .matcher(page)
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(pictures).hasSizeGreaterThanOrEqualTo(3);
        for (String picture : pictures) {
            Document parsed = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(picture.getBytes(StandardCharsets.UTF_8)));
            if (picture.contains("by layer")) {
                assertThat(parsed.getDocumentElement().getTextContent()).contains(Case.HOSTILE.substring(0, 20));
                assertThat(parsed.getElementsByTagName("circle").getLength())
                        .isEqualTo(made.model().model().hiddenUnits()
                                + Set.copyOf(made.trained().fitted().topology().activations())
                                        .size());
            }
        }
    }

    @Test
    void importanceFindsTheColumnThatDecides(@TempDir Path folder) throws IOException {
        Case made = Case.of(folder, "max_units=16 max_epochs=80", "flag");
        List<Map.Entry<String, Double>> rises = Importance.of(
                made.trained(),
                EvaluationSet.sets(made.trained().fitted(), made.problem()).get("validation"));
        assertThat(rises.get(0).getKey()).isEqualTo(Case.HOSTILE);
        assertThat(rises.get(0).getValue()).isGreaterThan(10 * rises.get(1).getValue());
    }
}
