package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What a pattern's values are known to be. */
public final class Bindings {
    private final Set<String> earlier = new HashSet<>();
    private final Map<String, Address> addresses = new HashMap<>();
    private final Map<Value, Value> results = new HashMap<>();
    private final Map<String, Step.Query> queries = new HashMap<>();

    Bindings(List<Step> steps) {
        steps.forEach(this::add);
    }

    private void add(Step step) {
        String id = step.common().id();
        if (id.isEmpty() || !earlier.add(id)) {
            return;
        }
        if (step instanceof Step.Query query) {
            queries.put(id, query);
            for (Clause clause : query.where()) {
                if (clause instanceof Clause.Compare filter && filter.operator() == Operator.EQUAL) {
                    results.put(new Value.StepResult(id, filter.field()), known(filter.value()));
                }
            }
        } else {
            step.target().ifPresent(path -> addresses.put(id, document(path, step)));
        }
    }

    /** An earlier result as the caller or a literal, where that step's path or filter pins it down. */
    public Value known(Value value) {
        if (value instanceof Value.StepResult result && result.field().isDocumentName()) {
            Address address = addresses.get(result.stepId());
            if (address != null && address.last().equals(Address.CALLER)) {
                return new Value.Caller();
            }
        }
        return results.getOrDefault(value, value);
    }

    /** The earlier query among whose results a get or a write takes its document. */
    public Optional<Step.Query> foundBy(Step.Request step) {
        PathTemplate path = step.path();
        if (queries.isEmpty() || !path.namesDocuments() || path.isSingleDocument()) {
            return Optional.empty();
        }
        Value id = step.common()
                .bindings()
                .getOrDefault(
                        PathTemplate.wildcardName(path.lastSegment()),
                        new Value.StepResult(step.common().forEach(), FieldPath.DOCUMENT_NAME));
        return id instanceof Value.StepResult result && result.field().isDocumentName()
                ? Optional.ofNullable(queries.get(result.stepId())).filter(query -> reads(query, path))
                : Optional.empty();
    }

    private static boolean reads(Step.Query query, PathTemplate document) {
        return query.scope() == QueryScope.COLLECTION_GROUP
                ? query.path().collectionId().equals(document.collectionId())
                : query.path().collection().shape().equals(document.collection().shape());
    }

    /** What the query that found the document of a get or a write says of its fields. */
    public List<Clause.Compare> filtersOn(Step.Request step) {
        List<Clause.Compare> filters = new ArrayList<>();
        for (Clause clause : foundBy(step).map(Step.Query::where).orElse(List.of())) {
            if (clause instanceof Clause.Compare filter) {
                filters.add(new Clause.Compare(filter.field(), filter.operator(), known(filter.value())));
            }
        }
        return filters;
    }

    /** A looked-up path with the step's own wildcards in place of the parameters and results that they are bound to. */
    public PathTemplate inOwnWords(PathTemplate lookup, Step step) {
        Map<String, String> wildcards = new HashMap<>();
        for (String name : new TreeSet<>(step.common().bindings().keySet())) {
            String wildcard = "{" + name + "}";
            Address.Id id = id(wildcard, true, step);
            if (id.kind() == Address.Kind.OTHER) {
                wildcards.putIfAbsent(id.segment(), wildcard);
            }
        }
        return lookup.filled(name -> wildcards.getOrDefault("{" + name + "}", "{" + name + "}"));
    }

    public Address document(Step.Request step) {
        return document(step.path(), step);
    }

    public Address document(PathTemplate path, Step step) {
        return of(path.namesDocuments() ? path : path.child("{id}"), step);
    }

    public Address of(PathTemplate path, Step step) {
        List<Address.Id> ids = new ArrayList<>();
        for (String segment : path.segments()) {
            ids.add(id(segment, ids.size() % 2 == 1, step));
        }
        return new Address(List.copyOf(ids));
    }

    private Address.Id id(String segment, boolean ofDocument, Step step) {
        if (!PathTemplate.isWildcard(segment)) {
            return ofDocument && segment.equals(Address.CALLER.text())
                    ? Address.CALLER
                    : new Address.Id(Address.Kind.LITERAL, segment);
        }
        String name = PathTemplate.wildcardName(segment);
        Value bound = step.common().bindings().get(name);
        if (bound instanceof Value.StepResult result && result.field().isDocumentName()) {
            Address address = addresses.get(result.stepId());
            if (address != null) {
                return address.last();
            }
        }
        return bound == null || bound.equals(new Value.Parameter(name))
                ? new Address.Id(Address.Kind.UNBOUND, name)
                : Address.Id.of(known(bound));
    }
}
