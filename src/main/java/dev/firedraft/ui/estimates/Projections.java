package dev.firedraft.ui.estimates;

import dev.firedraft.amount.Guess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.projection.Assumed;
import dev.firedraft.analysis.projection.Editions;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the tab shows beyond an analysis. It takes several more analyses, so it is made off the UI thread. */
record Projections(
        Analysis analysis,
        Bill inAYear,
        Editions editions,
        List<Guess> guesses,
        List<Growth.Month> months,
        List<Filling> filling,
        Map<String, Bill> byScenario) {
    private static final int MONTHS = 24;

    record Filling(PathTemplate collection, int days) {}

    static Projections of(Analysis analysis) {
        Map<String, Bill> byScenario = new HashMap<>();
        for (String name : scenarios(analysis.model())) {
            byScenario.put(
                    name, (name.equals(analysis.scenario()) ? analysis : Analysis.of(analysis.model(), name)).bill());
        }
        List<Filling> filling = analysis.collections().stream()
                .filter(collection -> collection.size().bytes().max() > Limits.DOCUMENT_BYTES)
                .flatMap(collection -> Growth.daysUntilFull(analysis, collection.collection()).stream()
                        .mapToObj(days -> new Filling(collection.path(), days)))
                .toList();
        Analysis later = Growth.inAYear(analysis);
        return new Projections(
                analysis,
                later.bill(),
                Editions.of(analysis),
                Assumed.in(analysis, later),
                Growth.months(analysis, MONTHS),
                filling,
                byScenario);
    }

    /** The empty name, for the model's own variables, and then each scenario's. */
    static List<String> scenarios(Model model) {
        return Lists.insert(Lists.map(model.scenarios(), Scenario::name), 0, "");
    }
}
