package dev.firedraft.generate.rules;

import dev.firedraft.access.Condition;
import dev.firedraft.access.ConditionWriter;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.RoleUse;
import dev.firedraft.edit.Names;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.RulesCost;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The roles of one rules file, each as a function that every match can call. */
final class RoleFunctions {
    private static final Term DATA = Terms.name("data");

    private final Policy policy;
    private final Map<List<Term>, Declaration.Helper> functions = new LinkedHashMap<>();
    private final Map<String, Integer> costs = new HashMap<>();

    RoleFunctions(Policy policy) {
        this.policy = policy;
    }

    List<Declaration.Helper> all() {
        return List.copyOf(functions.values());
    }

    /** The expressions in the body of the role's or the designer's function with this name. */
    int expressionsOf(String function) {
        return costs.getOrDefault(function, policy.customRules().expressionsOf(function));
    }

    /**
     * Any one of these permits, by their conditions on the caller and on documents.
     *
     * @param changes writes a condition on what a write does
     */
    Term anyOf(List<Permit> permits, ConditionWriter writer, Function<Condition, Term> changes) {
        if (Lists.any(permits, permit -> permit.conditions().isEmpty())) {
            return Term.TRUE;
        }
        List<List<Term>> ways = Lists.distinct(Lists.map(permits, permit -> terms(permit, permits, writer, changes)));
        boolean allSignedIn = !ways.isEmpty() && Lists.all(ways, way -> way.contains(Terms.SIGNED_IN));
        Term alternatives = Terms.any(Lists.map(
                ways, way -> Terms.all(Lists.filter(way, term -> !(allSignedIn && term.equals(Terms.SIGNED_IN))))));
        return allSignedIn ? Terms.all(Terms.SIGNED_IN, alternatives) : alternatives;
    }

    /** A role stands where its last condition would, so that look-ups still come last. */
    private List<Term> terms(
            Permit permit, List<Permit> all, ConditionWriter writer, Function<Condition, Term> changes) {
        List<RoleUse> roles = Lists.filter(permit.roles(), use -> isWhole(use, permit, all));
        List<Condition> own = Lists.filter(
                permit.conditions(),
                condition -> Lists.none(roles, use -> use.taken().conditions().contains(condition)));
        boolean asksSignIn = Lists.any(own, Condition::needsCaller);
        List<Term> terms = new ArrayList<>();
        for (Condition condition : permit.conditions()) {
            if (own.contains(condition) || (asksSignIn && condition instanceof Condition.SignedIn)) {
                terms.add(condition.isAboutChanges() ? changes.apply(condition) : writer.write(condition));
            }
        }
        int free = terms.contains(Terms.SIGNED_IN) ? 1 : 0;
        for (RoleUse use : roles) {
            terms.add(Lists.any(use.alternatives(), Permit::readsOthers) ? terms.size() : free++, call(use, writer));
        }
        return terms;
    }

    /** Whether calling the role lets nobody through whom these permits do not. Some ways to have it may have been left out, as for a group query. */
    private static boolean isWhole(RoleUse use, Permit permit, List<Permit> all) {
        List<Condition> rest = Lists.filter(
                permit.conditions(), condition -> !use.taken().conditions().contains(condition));
        return permit.conditions().containsAll(use.taken().conditions())
                && Lists.all(
                        use.alternatives(),
                        way -> Permit.of(way.grant(), Lists.concat(rest, way.conditions()))
                                .isWithin(all));
    }

    private Term call(RoleUse use, ConditionWriter caller) {
        Map<IdTerm, Term> parameters = new LinkedHashMap<>();
        use.parameters()
                .forEach((id, wildcard) -> parameters.put(
                        id,
                        Terms.name(Names.unique(
                                Terms.isIdentifier(wildcard) && !Scope.TAKEN.contains(wildcard) ? wildcard : "id",
                                name -> name.equals(DATA.text()) || parameters.containsValue(Terms.name(name))))));
        Term body = anyOf(use.alternatives(), ConditionWriter.taking(DATA, parameters), change -> Term.FALSE);
        if (body.equals(Term.TRUE)) {
            return body;
        }
        boolean readsData = body.flatten().contains(DATA);
        parameters.values().retainAll(body.flatten());
        List<Term> head = Lists.concat(List.copyOf(parameters.values()), readsData ? List.of(DATA) : List.of());
        Declaration.Helper function =
                functions.computeIfAbsent(Lists.concat(head, List.of(Terms.string(use.name()), body)), key -> {
                    String name = Names.unique(
                            Scope.named("is", use.name()).equals("is") ? "hasRole" : Scope.named("is", use.name()),
                            taken -> costs.containsKey(taken) || policy.isCustomName(taken));
                    costs.put(name, RulesCost.of(body, this::expressionsOf));
                    return new Declaration.Helper(
                            0,
                            Terms.isIdentifier(use.name()) ? "" : "The role " + use.name(),
                            "",
                            Terms.call(name).withParts(head),
                            List.of(),
                            body);
                });
        return function.head()
                .withParts(Lists.concat(
                        parameters.keySet().stream().map(caller.given()).toList(),
                        readsData ? List.of(caller.data()) : List.of()));
    }
}
