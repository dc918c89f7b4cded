package dev.firedraft.refactor.structure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.Demand;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexPlanner;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which fields the queries of patterns and triggers name. Firestore keys indexes by collection id, and so does this. */
public final class QueriedFields {
    private final Map<String, List<Demand>> demands;
    private final Map<String, Set<FieldPath>> named = new HashMap<>();
    private final Map<String, Map<FieldPath, String>> singles = new HashMap<>();

    public QueriedFields(Analysis analysis) {
        demands = analysis.indexes().demands().stream()
                .collect(groupingBy(demand -> demand.shape().collectionId()));
    }

    /** Whether a query filters, sorts or aggregates by this field or by something inside it. */
    public boolean isNamed(String collectionId, FieldPath field) {
        return named.computeIfAbsent(collectionId, this::namedIn).stream().anyMatch(path -> path.startsWith(field));
    }

    /** Who runs a query that Firestore would refuse if the field were exempt. A composite index outlives an exemption. */
    public Optional<String> singleIndexNeededBy(String collectionId, FieldPath field) {
        return singles.computeIfAbsent(collectionId, this::singlesIn).entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(field))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private Set<FieldPath> namedIn(String collectionId) {
        return demands.getOrDefault(collectionId, List.of()).stream()
                .flatMap(demand -> IndexPlanner.exact(demand.shape()).stream())
                .flatMap(index -> index.fields().stream())
                .map(IndexField::path)
                .collect(toSet());
    }

    private Map<FieldPath, String> singlesIn(String collectionId) {
        Map<FieldPath, String> askers = new LinkedHashMap<>();
        for (Demand demand : demands.getOrDefault(collectionId, List.of())) {
            IndexPlanner.needs(demand.shape())
                    .singleFields()
                    .forEach(single -> askers.putIfAbsent(single.field(), demand.requester()));
        }
        return askers;
    }
}
