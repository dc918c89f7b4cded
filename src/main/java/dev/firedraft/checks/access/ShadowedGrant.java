package dev.firedraft.checks.access;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Standing;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.access.RemoveGrants;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A grant that looks like a limit and is none, since a wider one lets all the same requests through. To name a higher role beside a lower one that takes it in limits nobody and misleads nobody, so that is left alone.
 */
public final class ShadowedGrant implements Check {
    /** Each is the first way through its grant. */
    private record Pair(Permit narrow, Permit wide) {}

    @Override
    public List<Advice> find(Analysis analysis) {
        return analysis.model().keptRules() != null
                ? List.of()
                : Lists.flatMap(Lists.filter(analysis.policy().guards(), Guard::isListed), ShadowedGrant::in);
    }

    private static List<Advice> in(Guard guard) {
        Map<Pair, List<Operation>> found = new LinkedHashMap<>();
        for (Operation operation : Operation.values()) {
            List<List<Permit>> grants = byGrant(guard, operation);
            for (List<Permit> narrow : grants) {
                Lists.first(grants, wide -> shadows(wide, narrow))
                        .ifPresent(wide -> found.computeIfAbsent(
                                        new Pair(narrow.get(0), wide.get(0)), pair -> new ArrayList<>())
                                .add(operation));
            }
        }
        return found.entrySet().stream()
                .map(entry -> advice(guard, entry.getKey(), entry.getValue()))
                .toList();
    }
    /** The ways through each grant of an operation, without those that transitions stand for. */
    private static List<List<Permit>> byGrant(Guard guard, Operation operation) {
        if (guard.permits(operation).size() < 2) {
            return List.of();
        }
        Map<Object, List<Permit>> ways = new LinkedHashMap<>();
        guard.permits(operation)
                .forEach(permit -> ways.computeIfAbsent(permit.grant(), grant -> new ArrayList<>())
                        .add(permit));
        ways.keySet().retainAll(guard.collection().access().of(operation));
        return List.copyOf(ways.values());
    }

    private static boolean shadows(List<Permit> wide, List<Permit> narrow) {
        return Lists.all(narrow, way -> way.isWithin(wide))
                && !Lists.all(wide, way -> way.isWithin(narrow))
                && Lists.all(
                        narrow,
                        way -> Lists.any(
                                wide,
                                other -> way.isWithin(other)
                                        && (other.admitsStrangers() || asksMoreThanWho(way, other))));
    }

    private static boolean asksMoreThanWho(Permit narrow, Permit wide) {
        return Lists.any(
                narrow.conditions(), asked -> !asked.singlesOutCaller() && !Standing.implies(wide.conditions(), asked));
    }

    private static Advice advice(Guard guard, Pair pair, List<Operation> operations) {
        String doing = Lists.join(operations, Words::of, ", ");
        Finding finding = FindingType.SHADOWED_GRANT.at(
                Place.of(guard.path()),
                "A grant to " + doing + " " + guard.path() + " limits nothing",
                "Any one grant is enough, and the one for "
                        + GrantWords.of(pair.wide().grant()) + " lets through all that the one for "
                        + GrantWords.of(pair.narrow().grant())
                        + " does, and more. Remove the wider one if the limit is meant, or else the narrow one.");
        Refactoring wide = new RemoveGrants(
                "Remove the wider grant from " + doing, guard.path(), operations, List.of(pair.wide()));
        Refactoring narrow = new RemoveGrants(
                "Remove the narrow grant from " + doing, guard.path(), operations, List.of(pair.narrow()));
        return pair.narrow().isLimitedToFields() ? Advice.of(finding, wide, narrow) : Advice.of(finding, narrow, wide);
    }
}
