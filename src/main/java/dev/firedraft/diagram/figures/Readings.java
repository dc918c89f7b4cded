package dev.firedraft.diagram.figures;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diagram.Card;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** An analysis and its findings, looked up by card. A card that the analysis has not seen yet has no figures. */
public final class Readings {
    private final Analysis analysis;
    private final Map<PathTemplate, List<Finding>> findings = new HashMap<>();

    public Readings(Analysis analysis, List<Finding> all) {
        this.analysis = analysis;
        for (Finding finding : all) {
            PathTemplate collection = finding.place().collection();
            if (collection != null) {
                findings.computeIfAbsent(collection, path -> new ArrayList<>()).add(finding);
            }
        }
    }

    public Analysis analysis() {
        return analysis;
    }

    /** {@code 500 k}; with a tilde when it is assumed. */
    public Optional<String> documents(Card card) {
        return analysis.collection(card.path()).map(estimate -> estimate.inAll().shown(Figures::compact));
    }

    /** {@code 24 each, unbounded}, for the line from its parent. */
    public Optional<String> perParent(PathTemplate child) {
        return analysis.collection(child)
                .map(estimate -> estimate.perParent().shown(Figures::compact)
                        + (estimate.perParent().isBounded() ? " each" : " each, unbounded"));
    }

    public Optional<Gauge> gauge(Card card) {
        return analysis.collection(card.path()).map(estimate -> Gauge.of(estimate.size()));
    }

    /** The findings that a row shows, or with no row the header. One about a hidden field shows on what hides it. */
    public List<Finding> findings(Card card, OptionalInt row) {
        return Lists.filter(
                findings.getOrDefault(card.path(), List.of()),
                finding -> card.rowShowing(finding.place().field()).equals(row));
    }

    public Optional<Severity> worst(Card card, OptionalInt row) {
        return findings(card, row).stream().map(Finding::severity).min(Comparator.naturalOrder());
    }
}
