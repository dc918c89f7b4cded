package dev.firedraft.ui.outline;

import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.diagram.Card;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Place;
import dev.firedraft.review.Review;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.session.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out the outline's rows from a review, on any thread. */
final class Listing {
    private final Review review;
    private final Set<PathTemplate> closed;
    private final Map<Selection, Severity> worst = new HashMap<>();
    private final Map<Optional<PathTemplate>, List<CollectionDef>> children;
    private final List<OutlineRow> rows = new ArrayList<>();

    Listing(Review review, Set<PathTemplate> closed) {
        this.review = review;
        this.closed = closed;
        // Findings come from the worst down.
        for (Finding finding : review.findings()) {
            Place place = finding.place();
            if (finding.severity().isAtLeast(Severity.WARNING)) {
                worst.putIfAbsent(
                        Selection.of(new Place(place.collection(), null, place.pattern())), finding.severity());
            }
        }
        Catalog catalog = review.analysis().catalog();
        children = review.model().collections().stream()
                .collect(groupingBy(collection -> catalog.parent(collection).map(CollectionDef::path)));
    }

    List<OutlineRow> rows() {
        rows.add(new OutlineRow.Heading("COLLECTIONS", "documents"));
        addBelow(Optional.empty(), 0);
        if (children.isEmpty()) {
            rows.add(new OutlineRow.Invitation("+ Add a collection", OutlineViewModel.ADD_COLLECTION));
        }
        rows.add(new OutlineRow.Heading("ACCESS PATTERNS", "per call"));
        for (PatternEstimate pattern : review.analysis().patterns()) {
            String name = pattern.pattern().name();
            add(new Selection.OfPattern(name), name, pattern.perCall().brief(), 0, OutlineRow.Branch.LEAF);
        }
        if (review.model().patterns().isEmpty()) {
            rows.add(new OutlineRow.Invitation("+ Add one for each screen", OutlineViewModel.ADD_PATTERN));
        }
        return List.copyOf(rows);
    }

    private void addBelow(Optional<PathTemplate> parent, int depth) {
        for (CollectionDef collection : children.getOrDefault(parent, List.of())) {
            PathTemplate path = collection.path();
            OutlineRow.Branch branch = closed.contains(path) ? OutlineRow.Branch.CLOSED : OutlineRow.Branch.OPEN;
            String documents = review.analysis()
                    .collection(path)
                    .map(estimate -> estimate.inAll().shown(Figures::compact))
                    .orElse("–");
            boolean leaf = !children.containsKey(Optional.of(path));
            String name = path.fault().isPresent() ? path.toString() : Card.titleOf(path);
            add(Selection.of(path), name, documents, depth, leaf ? OutlineRow.Branch.LEAF : branch);
            if (branch == OutlineRow.Branch.OPEN) {
                addBelow(Optional.of(path), depth + 1);
            }
        }
    }

    private void add(Selection selection, String name, String figure, int depth, OutlineRow.Branch branch) {
        rows.add(new OutlineRow.Part(selection, name, figure, depth, branch, worst.get(selection)));
    }
}
