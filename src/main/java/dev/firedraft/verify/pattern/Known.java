package dev.firedraft.verify.pattern;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.Datums;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The values that a pattern has at one step: the caller, its parameters, and what earlier steps returned. */
final class Known {
    final Client client;
    private final Map<String, Datum> parameters;
    private final Map<String, List<Document>> results;

    Known(Client client, Map<String, Datum> parameters) {
        this(client, parameters, Map.of());
    }

    private Known(Client client, Map<String, Datum> parameters, Map<String, List<Document>> results) {
        this.client = client;
        this.parameters = new HashMap<>(parameters);
        this.results = new HashMap<>(results);
    }

    Map<String, Datum> parameters() {
        return Map.copyOf(parameters);
    }

    Known copy() {
        return new Known(client, parameters, results);
    }

    List<Document> resultsOf(String step) {
        return results.getOrDefault(step, List.of());
    }

    boolean hasReturned(DocumentPath path) {
        return results.values().stream()
                .flatMap(List::stream)
                .anyMatch(document -> document.path().equals(path));
    }

    void returned(String step, List<Document> documents) {
        results.put(step, documents);
    }

    /** A parameter that has no value yet takes {@code fresh} and keeps it. */
    Optional<Datum> value(Value value, Supplier<Optional<Datum>> fresh) {
        return Datums.of(value, reference -> {
            if (reference instanceof Value.Parameter parameter) {
                return Optional.ofNullable(parameters.computeIfAbsent(
                        parameter.name(), name -> fresh.get().orElse(null)));
            }
            return reference instanceof Value.StepResult result
                    ? everyValue(result).findFirst()
                    : Optional.of(new Datum.Text(client.uid()));
        });
    }

    Stream<Datum> everyValue(Value.StepResult result) {
        return resultsOf(result.stepId()).stream().flatMap(document -> document.get(result.field()).stream());
    }

    /**
     * A step's path with the ids that are known.
     *
     * @param run from 0; each later run of a repeated step is about another document
     */
    PathTemplate bound(PathTemplate path, Step.Common common, int run) {
        List<String> segments = new ArrayList<>(Lists.map(path.segments(), client::resolve));
        List<Document> repeated = resultsOf(common.forEach());
        List<Integer> wildcards = path.wildcardPositions();
        for (int at : wildcards) {
            String name = FieldOrWildcard.at(path, at).name();
            Value source = sourceOf(name, common);
            List<Datum> ids =
                    value(source, Optional::empty).map(Datum::elements).orElse(List.of());
            boolean used =
                    run > 0 && ids.size() == 1 && source instanceof Value.Parameter && at == Collections.max(wildcards);
            DocumentPath each = repeated.isEmpty() ? null : repeated.get(0).path();
            if (each != null
                    && !common.bindings().containsKey(name)
                    && path.upTo(at).isPrefixOf(each.template())) {
                segments.set(at, each.segments().get(at));
            } else if (!ids.isEmpty() && !used) {
                Optional<String> chosen = ids.get(run % ids.size()).asId();
                chosen.filter(DocumentPath::isId).ifPresent(id -> segments.set(at, id));
            }
        }
        return new PathTemplate(segments);
    }

    /** Gives the parameters of a path the ids that were chosen for them. */
    Known choosing(PathTemplate path, Step.Common common, List<String> chosen) {
        Known known = copy();
        for (int at : path.wildcardPositions()) {
            if (sourceOf(FieldOrWildcard.at(path, at).name(), common) instanceof Value.Parameter parameter) {
                known.parameters.putIfAbsent(parameter.name(), new Datum.Text(chosen.get(at)));
            }
        }
        return known;
    }

    private static Value sourceOf(String wildcard, Step.Common common) {
        return common.bindings().getOrDefault(wildcard, new Value.Parameter(wildcard));
    }
}
