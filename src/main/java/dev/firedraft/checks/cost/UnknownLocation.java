package dev.firedraft.checks.cost;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Locations;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Optional;

/** A location that Firestore does not have. */
public final class UnknownLocation implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        String location = analysis.model().database().location();
        if (Locations.ALL.contains(location)) {
            return List.of();
        }
        Optional<String> meant = Words.nearest(location, Locations.ALL);
        Finding finding = FindingType.UNKNOWN_LOCATION.at(
                Place.MODEL,
                "Firestore has no location called " + location,
                meant.map(name -> "Did you mean " + name + "? ").orElse("")
                        + "No database can be created there, and the bill uses another location's prices. If Google has added it lately, enter its prices and waive this.");
        return List.of(new Advice(
                finding, meant.<Refactoring>map(UseLocation::new).stream().toList()));
    }

    private record UseLocation(String location) implements Refactoring {
        @Override
        public String title() {
            return "Use " + location;
        }

        @Override
        public Refactoring.Outcome apply(Analysis analysis) {
            Model model = analysis.model();
            return Refactoring.Outcome.of(model.withDatabase(model.database().withLocation(location)));
        }
    }
}
