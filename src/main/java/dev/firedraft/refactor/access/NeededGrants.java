package dev.firedraft.refactor.access;

import dev.firedraft.edit.Blank;
import dev.firedraft.edit.IdHolders;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.Grants;
import dev.firedraft.schema.Address;
import dev.firedraft.schema.Bindings;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The grants that would let one step through: its actor, tied to all that the step says of the documents. */
record NeededGrants(Schema schema, AccessPattern pattern, Step.Request step, CollectionDef collection) {
    /** The narrowest first. Where the step does not say whose document it is, there is one for each possible owner. */
    List<Grant> of(Operation operation) {
        List<List<Grant>> ways = Lists.distinct(Lists.map(branches(), branch -> tests(branch, operation)));
        if (ways.isEmpty()) {
            return List.of();
        }
        List<List<Grant>> owners = new ArrayList<>();
        if (pattern.actor() == Actor.Plain.USER && Lists.none(ways, way -> Lists.any(way, Grants::namesCaller))) {
            possibleOwners().forEach(owner -> owners.add(List.of(owner)));
        }
        owners.add(List.of());
        return Lists.map(
                owners, owner -> limited(anyOf(Lists.map(ways, way -> allOf(Lists.concat(owner, way)))), operation));
    }

    /** The caller, for a document that is not there. */
    Grant ofMissing() {
        return new Grant.All(Lists.append(
                callers().isEmpty() ? List.of(everybody()) : callers(), new Grant.Custom("resource == null")));
    }

    private Grant everybody() {
        return pattern.actor() == Actor.Plain.ANONYMOUS ? new Grant.Anyone() : new Grant.SignedIn();
    }

    private Grant allOf(List<Grant> tests) {
        List<Grant> all = Lists.concat(callers(), tests);
        boolean asksNothingOfCaller = callers().isEmpty() && Lists.none(tests, Grants::namesCaller);
        if (asksNothingOfCaller && (all.isEmpty() || pattern.actor() != Actor.Plain.ANONYMOUS)) {
            all = Lists.insert(all, 0, everybody());
        }
        return all.size() == 1 ? all.get(0) : new Grant.All(all);
    }

    private static Grant anyOf(List<Grant> ways) {
        return ways.size() == 1 ? ways.get(0) : new Grant.Any(ways);
    }

    private List<Grant> callers() {
        return pattern.actor()
                .match(
                        plain -> List.of(),
                        token -> Lists.map(
                                List.copyOf(new TreeMap<>(token.claims()).entrySet()),
                                claim -> new Grant.Claim(claim.getKey(), claim.getValue())),
                        role -> List.of(filled(new Grant.HasRole(role.role()))));
    }

    private Grant filled(Grant role) {
        Map<String, FieldOrWildcard> bindings = new TreeMap<>();
        for (Blank blank : Blank.allOf(role, schema.model())) {
            if (!collection.path().wildcards().contains(blank.name())) {
                blank.holderIn(collection, schema.catalog()).ifPresent(holder -> bindings.put(blank.name(), holder));
            }
        }
        return bindings.isEmpty() ? role : new Grant.With(role, Map.copyOf(bindings));
    }

    /** What the step says of the stored document or, for a create, of the new one. */
    private List<List<Clause.Compare>> branches() {
        return step instanceof Step.Query query
                ? Clause.branches(query.where(), List::of)
                : List.of(bindings().filtersOn(step));
    }

    private List<Grant> tests(List<Clause.Compare> filters, Operation operation) {
        List<Clause.Compare> known = operation == Operation.CREATE
                ? Lists.map(
                        Lists.filter(stated(), value -> value.transform() == Transform.SET),
                        value -> new Clause.Compare(value.field(), Operator.EQUAL, value.value()))
                : filters;
        return Lists.union(ownIds(), Lists.found(known, this::proved));
    }

    private List<Grant> ownIds() {
        if (step instanceof Step.Query query && query.scope() == QueryScope.COLLECTION_GROUP) {
            return List.of();
        }
        List<Address.Id> ids = bindings().of(step.path(), step).ids();
        return Lists.map(
                Lists.filter(
                        collection.path().wildcardPositions(),
                        at -> at < ids.size() && ids.get(at).equals(Address.CALLER)),
                at -> new Grant.Owner(FieldOrWildcard.at(collection.path(), at)));
    }

    private Optional<Grant> proved(Clause.Compare filter) {
        Value value = bindings().known(filter.value());
        FieldPath field = filter.field();
        boolean caller = value instanceof Value.Caller;
        if (!collection.has(field) || !(caller || isPlain(value))) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (filter.operator()) {
                    case EQUAL -> caller ? Grant.Owner.of(field) : new Grant.FieldMatch(field, value);
                    case ARRAY_CONTAINS ->
                        caller ? new Grant.Member(field) : new Grant.FieldMatch(field, new Match.Contains(value));
                    case IN ->
                        value instanceof Value.ListOf list
                                ? new Grant.FieldMatch(field, new Match.In(list.values()))
                                : null;
                    default -> null;
                });
    }

    private static boolean isPlain(Value value) {
        return value.isLiteral() && value.flatten().noneMatch(Value.MapOf.class::isInstance);
    }

    private List<Grant> possibleOwners() {
        return Lists.map(
                Lists.filter(
                        IdHolders.in(List.of(collection)),
                        holder -> IdHolders.holdsUid(holder, collection, schema.catalog())),
                Grant.Owner::new);
    }

    /** An update may change only the fields that the step names, and only to the values that it states. */
    private Grant limited(Grant who, Operation operation) {
        if (operation != Operation.UPDATE || !(step instanceof Step.Write write)) {
            return who;
        }
        List<Assignment> fixed = Lists.filter(
                stated(),
                value -> value.field().segments().size() == 1
                        && (value.value() instanceof Value.Caller || isPlain(value.value())));
        Grant setting = fixed.isEmpty() ? who : new Grant.Sets(who, fixed);
        List<FieldPath> fields = Lists.distinct(Lists.map(write.namedFields(), this::declared));
        return fields.isEmpty() ? setting : new Grant.OnlyFields(setting, fields);
    }

    /** A grant cannot name a key that is data, so it names the map. */
    private FieldPath declared(FieldPath field) {
        return field.parent()
                .filter(parent -> !collection.has(
                        parent, map -> Field.find(map.fields(), field.last()).isPresent()))
                .map(this::declared)
                .orElse(field);
    }

    private List<Assignment> stated() {
        return step instanceof Step.Write write
                ? Lists.map(write.values(), value -> value.withValue(bindings().known(value.value())))
                : List.of();
    }

    private Bindings bindings() {
        return schema.bindings(pattern);
    }
}
