package dev.firedraft.verify.probe;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Demand;
import java.util.List;
import java.util.Optional;

/**
 * One way to just fail a demand.
 *
 * @param instead what the client meets in its place
 * @param words what tells it from the other ways
 */
record Miss(Demand failed, List<Demand> instead, String words) {
    private static final int MOST_VALUES = 8;

    static Miss of(Demand failed) {
        return new Miss(failed, List.of(failed.flipped()), "");
    }

    /** With each other value of an enum, and with each near thing to a verified address. */
    static List<Miss> allOf(Demand failed, Optional<CollectionDef> subject) {
        if (failed.negated()) {
            return List.of(of(failed));
        }
        if (failed.test() instanceof Grant.Account account
                && !account.emailDomain().isEmpty()) {
            return List.of(
                    of(failed),
                    claiming(failed, "email_verified", new Value.Bool(false), " but unverified"),
                    claiming(
                            failed,
                            "email",
                            new Value.Text("ada@" + Client.domainOf(account) + ".test"),
                            " but at a longer domain"));
        }
        if (failed.test() instanceof Grant.FieldMatch test) {
            List<Value> named = test.test()
                    .match(
                            equals -> List.of(equals.value()),
                            Match.In::values,
                            contains -> List.of(),
                            absent -> List.of(),
                            same -> List.of(),
                            differs -> List.of(),
                            includes -> List.of());
            List<Value> others = Lists.filter(
                    subject.flatMap(holder -> holder.field(test.field()))
                            .map(Field::allowed)
                            .orElse(List.of()),
                    value -> !named.isEmpty() && !named.contains(value));
            if (others.size() > 1) {
                return Lists.map(
                        Lists.take(others, MOST_VALUES),
                        value -> new Miss(
                                failed,
                                List.of(failed.asking(new Grant.FieldMatch(test.field(), value))),
                                " but " + value.describe()));
            }
        }
        return List.of(of(failed));
    }

    private static Miss claiming(Demand failed, String claim, Value value, String words) {
        return new Miss(failed, List.of(failed, Demand.of(new Grant.Claim(claim, value))), words);
    }
}
