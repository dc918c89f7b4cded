package dev.firedraft.importer.repo;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Lock;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.idiom.GrantIdioms;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.repo.shape.CounterRecovery;
import dev.firedraft.importer.repo.shape.FieldEvidence;
import dev.firedraft.importer.repo.shape.WriteChecks;
import dev.firedraft.model.Access;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.WideMatch;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.condition.Logic;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One attempt at a model of the rules. It is not known to be right until {@link Translation} has compared it. */
final class RulesReading {
    private final RuleStatements rules;
    private final Fallbacks fallbacks;
    private final KeptText text;
    private final HelperRoles roles;
    private final Catalog catalog;
    private final Set<Place> assumedTypes = new HashSet<>();
    private final Map<PathTemplate, List<Statement>> covering;

    /** @param covering the statements that guard each collection */
    RulesReading(RuleStatements rules, Map<PathTemplate, List<Statement>> covering, Fallbacks fallbacks) {
        this.rules = rules;
        this.covering = covering;
        this.fallbacks = fallbacks;
        text = new KeptText(rules, fallbacks.kept());
        roles = new HelperRoles(rules.file());
        catalog = new Catalog(covering.keySet().stream().map(CollectionDef::at).toList());
    }

    /** Adds the collections and the custom rules to a model that has its indexes. */
    Model into(Model start) {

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
                WriteChecks read = WriteChecks.shapeOnly(path, own, evidence, counters);
                checks.put(path, fallbacks.plain().contains(path) ? read : read.withAllOf(own));
            }
        }
        // An export writes the match of a unique field's claims by itself.
        Set<String> claims = checks.values().stream()
                .flatMap(read -> Claims.allOf(read.collection()).stream())
                .map(kept -> kept.path().shape())
                .collect(Collectors.toSet());
        checks.keySet().removeIf(path -> claims.contains(path.shape()));
        checks.forEach((path, read) ->
                evidence.of(path).assumed(FieldPath.of()).forEach(field -> assumedTypes.add(Place.of(path, field))));
        List<CollectionDef> collections =
                checks.values().stream().map(this::withGrants).toList();
        List<WideMatch> matches = matches();
        return withSoundGrants(start.withMatches(matches)
                .withRoles(roles.all())
                .withCollections(collections)
                .withPatterns(counters.patterns())
                .withCustomRules(text.text()));
    }

    /** The fields of the model whose types the rules do not state. */
    Set<Place> assumedTypes() {
        return assumedTypes;
    }

    /** The statements that guard many collections, as far as grants say all of them. */
    private List<WideMatch> matches() {
        Map<String, WideMatch> byShape = new LinkedHashMap<>();
        for (Statement statement :
                Lists.filter(rules.statements(), one -> one.collection().isEmpty())) {
            PathTemplate own = MatchPaths.plain(statement.path());
            for (Operation operation : statement.allow().operations()) {
                WideMatch match = byShape.getOrDefault(own.shape(), new WideMatch(own, Access.SERVERS_ONLY));
                GrantIdioms idioms = new GrantIdioms(match.path(), operation, catalog, false);
                List<Alternative> ways = new AlternativeFinder(statement, idioms, null, roles, false).alternatives();
                if (!fallbacks.kept().getOrDefault(statement, Set.of()).contains(operation)
                        && Lists.all(ways, way -> way.rest().isEmpty())) {
                    List<Grant> grants =
                            Lists.map(ways, way -> way.grant(match.path(), expression -> expression, field -> false));
                    byShape.put(
                            own.shape(),
                            new WideMatch(
                                    match.path(),
                                    match.access()
                                            .with(
                                                    operation,
                                                    Lists.union(match.access().of(operation), grants))));
                }
            }
        }
        return List.copyOf(byShape.values());
    }

    private List<Statement> own(PathTemplate path) {
        Optional<String> shape = Optional.of(path.shape());
        return Lists.filter(
                covering.getOrDefault(path, List.of()),
                statement -> statement.collection().map(PathTemplate::shape).equals(shape));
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
        boolean uid = keyedByUser && collection.id() instanceof IdScheme.Auto;
        CollectionDef granted =
                collection.withId(uid ? new IdScheme.Uid() : collection.id()).withAccess(access);
        return fallbacks.plain().contains(path)
                ? granted
                : new LifecycleRecovery(Statement.anyOf(own(path), path, Operation.UPDATE)).of(granted);
    }

    private List<Grant> grants(PathTemplate path, Operation operation, WriteChecks checks) {
        List<Statement> own = Lists.filter(own(path), statement -> statement.allows(operation));
        Set<Statement> isOwn = Set.copyOf(own);
        Term granted = Statement.anyOf(own, path, operation);
        // A wider statement that has a collection of its own lends here what it adds in plain grants.
        List<Statement> wider = Lists.filter(
                covering.getOrDefault(path, List.of()),
                statement -> statement.allows(operation)
                        && statement.collection().isPresent()
                        && !isOwn.contains(statement)
                        && !Logic.implies(statement.meaning(path, operation), granted, Term.TRUE));
        GrantIdioms idioms = new GrantIdioms(
                path,
                operation,
                catalog,
                fallbacks.cautious().getOrDefault(path, Set.of()).contains(operation));
        List<Grant> grants = new ArrayList<>();
        for (Statement statement : Lists.concat(own, wider)) {
            // What stays as text is no grant too, or deleting the grant would seem to take the access away.
            if (fallbacks.kept().getOrDefault(statement, Set.of()).contains(operation)) {
                continue;
            }
            UnaryOperator<String> exported = expression -> text.exported(expression, statement, path);
            for (Alternative alternative : new AlternativeFinder(
                            statement,
                            idioms,
                            checks,
                            roles,
                            !fallbacks.changeable().contains(path))
                    .alternatives()) {
                if (alternative.rest().isEmpty()
                        || (isOwn.contains(statement) && text.lift(statement, alternative.rest()))) {
                    grants.add(alternative.grant(path, exported, checks::isClientKept));
                }
            }
        }
        return Lists.distinct(grants);
    }

    /** Leaves out a grant that the fields contradict, such as an owner that is elsewhere tested as a number. */
    private Model withSoundGrants(Model model) {
        Policy policy = new Policy(new Schema(model));
        return ImpliedFormats.without(
                model.withCollections(Lists.map(model.collections(), collection -> {
                    Access access = collection.access();
                    for (Operation operation : Operation.values()) {
                        List<Grant> sound = Lists.map(policy.permits(collection, operation), Permit::grant);
                        access = access.with(operation, Lists.filter(access.of(operation), sound::contains));
                    }
                    return withChangeable(collection.withAccess(access), policy);
                })),
                policy);
    }

    /** Marks the fields that grants would hold still, and that the rules let some update change. */
    private CollectionDef withChangeable(CollectionDef collection, Policy policy) {
        PathTemplate path = collection.path();
        if (!fallbacks.changeable().contains(path)) {
            return collection;
        }
        Guard guard = policy.guardAt(path).orElseThrow();
        Stream<FieldPath> locked = guard.fields().locked().entrySet().stream()
                .filter(lock -> Set.of(Lock.OWNER, Lock.LOOKUP, Lock.COMPARED).contains(lock.getValue()))
                .map(Map.Entry::getKey);
        Stream<FieldPath> kept = guard.permits(Operation.UPDATE).stream()
                .flatMap(permit -> Lists.ofType(permit.conditions(), Condition.Keeps.class).stream()
                        .map(Condition.Keeps::field)
                        .filter(field -> permit.grant()
                                .flatten()
                                .noneMatch(part -> part instanceof Grant.Unchanged stated
                                        && stated.fields().contains(field))));
        Set<FieldPath> held = Stream.concat(locked, kept).collect(Collectors.toSet());
        Term updates = Statement.anyOf(own(path), path, Operation.UPDATE);
        held.removeIf(field -> field.segments().size() == 1
                && Logic.implies(updates, KnownTerms.KEEPS.filled(Terms.string(field.first())), Term.TRUE));
        return Parts.fields(collection, (at, field) -> held.contains(at) ? field.with(Flag.CHANGEABLE) : field);
    }
}
