package dev.firedraft.importer.repo;

import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.repo.condition.KnownTerms;
import dev.firedraft.importer.repo.condition.Logic;
import dev.firedraft.importer.repo.condition.RuleStatements;
import dev.firedraft.importer.repo.condition.Statement;
import dev.firedraft.importer.repo.shape.CounterRecovery;
import dev.firedraft.importer.repo.shape.FieldEvidence;
import dev.firedraft.importer.repo.shape.WriteChecks;
import dev.firedraft.model.Access;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.rules.Term;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One attempt at a model of the rules. It is not known to be right until {@link Translation} has compared it. */
final class RulesReading {
    private final RuleStatements rules;
    private final Fallbacks fallbacks;
    private final KeptText text;
    private final Set<Place> assumedTypes = new HashSet<>();
    private final Map<PathTemplate, List<Statement>> covering;

    /** @param covering the statements that guard each collection */
    RulesReading(RuleStatements rules, Map<PathTemplate, List<Statement>> covering, Fallbacks fallbacks) {
        this.rules = rules;
        this.covering = covering;
        this.fallbacks = fallbacks;
        text = new KeptText(rules, fallbacks.kept());
    }

    /** Adds the collections and the custom rules to a model that has its indexes. */
    Model into(Model start) {
        Catalog catalog =
                new Catalog(covering.keySet().stream().map(CollectionDef::at).toList());
        FieldEvidence evidence = new FieldEvidence(catalog);
        covering.forEach((path, statements) ->
                statements.forEach(statement -> evidence.add(path, statement.meaning(path, Operation.GET))));
        evidence.add(start.keptIndexes());
        CounterRecovery counters = new CounterRecovery(rules, catalog, evidence);
        Map<PathTemplate, WriteChecks> checks = new LinkedHashMap<>();
        for (PathTemplate path : covering.keySet()) {
            List<Statement> own = own(path);

            Optional<PathTemplate> holder = path.parentDocument()
                    .filter(parent ->
                            covering.containsKey(parent) && !fallbacks.plain().contains(parent));
            if (CounterRecovery.holdsShards(path) && holder.isPresent()) {
                counters.addSharded(holder.get(), path, own);
            } else {
                checks.put(
                        path,
                        fallbacks.plain().contains(path)
                                ? WriteChecks.shapeOnly(path, own, evidence, counters)
                                : WriteChecks.all(path, own, evidence, counters));
            }
        }
        checks.forEach((path, read) ->
                evidence.of(path).assumed(FieldPath.of()).forEach(field -> assumedTypes.add(Place.of(path, field))));
        List<CollectionDef> collections =
                checks.values().stream().map(this::withGrants).toList();
        return withSoundGrants(start.withCollections(collections).withCustomRules(text.text()));
    }

    /** The fields of the model whose types the rules do not state. */
    Set<Place> assumedTypes() {
        return assumedTypes;
    }

    private List<Statement> own(PathTemplate path) {
        return covering.getOrDefault(path, List.of()).stream()
                .filter(statement -> statement
                        .collection()
                        .filter(own -> own.shape().equals(path.shape()))
                        .isPresent())
                .toList();
    }

    private CollectionDef withGrants(WriteChecks checks) {
        CollectionDef collection = checks.collection();
        PathTemplate path = collection.path();
        Access access = Access.SERVERS_ONLY;
        for (Operation operation : Operation.values()) {
            if (!fallbacks.ungranted().getOrDefault(path, Set.of()).contains(operation)) {
                access = access.with(operation, grants(path, operation, checks));
            }
        }
        boolean keyedByUser = access.grants().values().stream()
                .flatMap(List::stream)
                .flatMap(Grant::flatten)
                .anyMatch(Grant.Owner.ofId(path)::equals);
        return (keyedByUser && collection.id() instanceof IdScheme.Auto
                        ? collection.withId(new IdScheme.Uid())
                        : collection)
                .withAccess(access);
    }

    private List<Grant> grants(PathTemplate path, Operation operation, WriteChecks checks) {
        Predicate<Statement> applies =
                statement -> statement.allow().operations().contains(operation);
        Set<Statement> own = own(path).stream().filter(applies).collect(Collectors.toCollection(LinkedHashSet::new));
        Term granted = KnownTerms.join(
                "||",
                own.stream()
                        .map(statement -> statement.meaning(path, operation))
                        .toList());
        // A wider statement stays as it is, or has a collection of its own, and lends here what it adds in plain
        // grants.
        Stream<Statement> wider = covering.getOrDefault(path, List.of()).stream()
                .filter(applies)
                .filter(statement -> !own.contains(statement)
                        && !Logic.implies(statement.meaning(path, operation), granted, Term.TRUE));
        List<Grant> grants = new ArrayList<>();
        Stream.concat(own.stream(), wider).forEach(statement -> {
            boolean kept = fallbacks.kept().getOrDefault(statement, Set.of()).contains(operation);
            for (Alternative alternative :
                    new AlternativeFinder(statement, new GrantIdioms(path, operation), checks).alternatives()) {
                if (alternative.rest().isEmpty()
                        || (own.contains(statement)
                                && !(kept && alternative.known().isEmpty())
                                && text.lift(statement, alternative.rest()))) {
                    grants.add(alternative.grant(
                            path, expression -> text.exported(expression, statement, path), checks::isClientKept));
                }
            }
        });
        return grants.stream().distinct().toList();
    }

    /** Leaves out a grant that the fields contradict, such as an owner that is elsewhere tested as a number. */
    private static Model withSoundGrants(Model model) {
        Policy policy = new Policy(new Schema(model));
        return model.withCollections(Lists.map(model.collections(), collection -> {
            Access access = collection.access();
            for (Operation operation : Operation.values()) {
                Set<Grant> sound = policy.guardAt(collection.path()).stream()
                        .flatMap(guard -> guard.permits(operation).stream())
                        .map(Permit::grant)
                        .collect(Collectors.toSet());
                access = access.with(
                        operation,
                        access.of(operation).stream().filter(sound::contains).toList());
            }
            return collection.withAccess(access);
        }));
    }
}
