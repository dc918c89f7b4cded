package dev.firedraft.ui.access;

import dev.firedraft.access.Permit;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Match;
import dev.firedraft.support.Lists;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A grant as who it is for, and what else it asks of them. */
final class CellWords {
    private CellWords() {}

    /** Its alternatives, where the whole of it is a choice. */
    static List<Grant> ways(Grant grant) {
        return grant instanceof Grant.Any any ? Lists.flatMap(any.grants(), CellWords::ways) : List.of(grant);
    }

    /** The role, the claim or the kind of account that it demands, or else anyone or any signed-in user. */
    static Grant callerOf(Grant grant, PathTemplate guarded) {
        List<Grant> tests = demanded(grant);
        return Lists.first(tests, Grant.HasRole.class::isInstance)
                .or(() -> Lists.first(
                        tests,
                        test -> test instanceof Grant.Claim claim
                                && claim.test().operand().isEmpty()
                                && !claim.test().equals(new Match.Absent(true))))
                .or(() -> Lists.first(tests, Grant.Account.class::isInstance))
                .orElseGet(() ->
                        Lists.any(tests, test -> Permit.of(test, guarded).needsSignIn())
                                ? new Grant.SignedIn()
                                : new Grant.Anyone());
    }

    private static List<Grant> demanded(Grant grant) {
        return grant.parts().isEmpty() || grant instanceof Grant.Any || grant instanceof Grant.Not
                ? List.of(grant)
                : Lists.flatMap(grant.parts(), CellWords::demanded);
    }

    static String nameOf(Grant caller) {
        return caller instanceof Grant.HasRole role
                ? role.name()
                : caller instanceof Grant.Claim claim
                        ? "Claim " + GrantWords.claim(claim)
                        : caller instanceof Grant.Anyone
                                ? "Anyone"
                                : caller instanceof Grant.SignedIn
                                        ? "Signed in"
                                        : StringUtils.capitalize(GrantWords.of(caller));
    }

    /** {@code yes}, or {@code their own, by authorId; only title}. */
    static String of(Grant grant, Grant caller) {
        List<String> parts = parts(grant, caller);
        return parts.isEmpty() ? "yes" : String.join("; ", parts);
    }

    private static List<String> parts(Grant grant, Grant caller) {
        return grant.equals(caller)
                ? List.of()
                : grant.match(
                        anyone -> List.of(),
                        signedIn -> List.of(),
                        owner -> List.of("their own, by " + owner.holder()),
                        member -> List.of("if they are in " + member.field()),
                        claim -> List.of("with the claim " + GrantWords.claim(claim)),
                        field -> List.of(
                                "while " + field.field() + " " + field.test().describe()),
                        exists -> List.of("if " + exists.document() + " exists"),
                        other -> List.of(
                                other.test() instanceof Grant.FieldMatch field
                                        ? "while " + field.field() + " of " + other.document() + " "
                                                + field.test().describe()
                                        : "if they are "
                                                + GrantWords.of(other.test()).replace("the users in", "in") + " of "
                                                + other.document()),
                        all -> Lists.flatMap(all.grants(), part -> parts(part, caller)),
                        custom -> List.of("if " + custom.expression()),
                        limited -> Lists.append(
                                parts(limited.grant(), caller),
                                "only " + Lists.join(limited.fields(), FieldPath::toString, ", ")),
                        account -> List.of("as " + GrantWords.of(account)),
                        role -> List.of("as " + role.name()),
                        any -> List.of(Lists.join(
                                any.grants(),
                                way -> parts(way, caller).size() > 1 ? "(" + of(way, caller) + ")" : of(way, caller),
                                " or ")),
                        not -> List.of("not " + of(not.grant(), new Grant.Anyone())),
                        with -> Lists.append(
                                parts(with.grant(), caller),
                                (with.sources().isEmpty() ? "for its " : "for ")
                                        + String.join(" and ", with.fillers())),
                        sets -> Lists.append(
                                parts(sets.grant(), caller),
                                "must write " + Lists.join(sets.values(), Assignment::describe, " and ")),
                        incoming -> List.of("if the new " + incoming.field() + " "
                                + incoming.test().describe()),
                        unchanged -> List.of("keeping " + Lists.join(unchanged.fields(), FieldPath::toString, ", ")));
    }
}
