package dev.firedraft.access;

import dev.firedraft.model.Actor;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Bindings;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** The callers and filters of the patterns that query a collection group. Its match also covers collections that the model lacks, so it admits no others. */
final class GroupNeeds {
    private GroupNeeds() {}

    static List<Permit> of(Step.Query query, KnownCaller caller, Bindings bindings, List<CollectionDef> members) {
        List<List<Clause.Compare>> branches = Clause.branches(
                query.where(),
                compare -> compare.choices().stream()
                        .map(one -> new Clause.Compare(one.field(), one.operator(), bindings.known(one.value())))
                        .toList());
        return Lists.flatMap(
                callers(caller),
                who -> Lists.map(
                        branches.isEmpty() ? List.of(List.<Clause.Compare>of()) : branches,
                        branch -> Permit.of(
                                new Grant.Anyone(),
                                Lists.concat(who, Lists.found(branch, filter -> proved(filter, members))))));
    }

    private static List<List<Condition>> callers(KnownCaller caller) {
        List<Condition> signedIn = List.of(new Condition.SignedIn());
        return caller.actor()
                .match(
                        plain -> List.of(plain == Actor.Plain.ANONYMOUS ? List.of() : signedIn),
                        token -> List.of(Lists.concat(
                                signedIn,
                                new TreeMap<>(token.claims())
                                        .entrySet().stream()
                                                .filter(claim -> claim.getValue() instanceof Value.Bool
                                                        || claim.getValue() instanceof Value.Text)
                                                .map(claim -> new Condition.Claim(
                                                        claim.getKey(),
                                                        claim.getValue() instanceof Value.Bool
                                                                ? new FieldTest.Is(
                                                                        List.of(claim.getValue()), FieldType.STRING)
                                                                : new FieldTest.Present()))
                                                .toList())),
                        role -> caller.role().isEmpty()
                                ? List.of(signedIn)
                                : Lists.map(
                                        caller.role(),
                                        held -> Lists.concat(
                                                signedIn, Lists.filter(held, Condition::isAboutCallerAlone))));
    }

    private static Optional<Condition> proved(Clause.Compare filter, List<CollectionDef> members) {
        Value value = filter.value();
        Field field = Lists.firstFound(members, member -> member.field(filter.field()))
                .orElse(null);
        if (field == null) {
            return Optional.empty();
        }
        FieldTest test = switch (filter.operator()) {
            case EQUAL ->
                value instanceof Value.Caller && field.type() == FieldType.STRING
                        ? new FieldTest.IsCaller()
                        : Literals.isOfType(value, field.type())
                                ? new FieldTest.Is(List.of(value), field.type())
                                : filter.field().segments().size() == 1 ? new FieldTest.Present() : null;
            case ARRAY_CONTAINS ->
                value instanceof Value.Caller
                        ? new FieldTest.HasCaller(false)
                        : Literals.isOfType(value, field.element().type())
                                ? new FieldTest.Contains(value, field.element().type())
                                : null;
            default -> null;
        };
        return Optional.ofNullable(test).map(found -> new Condition.OnField(null, filter.field(), found));
    }
}
