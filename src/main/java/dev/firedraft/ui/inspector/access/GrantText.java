package dev.firedraft.ui.inspector.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.ValueText;
import java.util.List;

/** Grants in a few words. */
final class GrantText {
    private GrantText() {}

    static String kind(Grant grant) {
        return grant.match(
                anyone -> "Anyone",
                signedIn -> "Signed in",
                owner -> "Owner",
                member -> "Member of a list",
                claim -> "Has a claim",
                test -> "A field has a value",
                exists -> "A document exists",
                other -> "Ask another document",
                all -> "All of several",
                custom -> "Custom rule",
                limited -> kind(limited.grant()),
                account -> account.emailDomain().isEmpty() ? "A real account" : "An e-mail domain",
                role -> "Has a role",
                any -> "Any of several",
                not -> "Not",
                with -> kind(with.grant()),
                sets -> kind(sets.grant()),
                incoming -> "A written value",
                unchanged -> "Leaves fields unchanged");
    }

    static String of(Grant grant) {
        return grant.match(
                GrantText::kind,
                GrantText::kind,
                owner -> "Owner " + owner.holder(),
                member -> "In " + member.field(),
                claim -> "Claim " + claim.name() + (claim.isPlain() ? "" : " " + of(claim.test())),
                test -> test.field() + " " + of(test.test()),
                exists -> "Exists in " + exists.document().collectionId(),
                other -> of(other.test()) + " of " + other.document().collectionId(),
                GrantText::together,
                GrantText::kind,
                limited -> of(limited.grant()) + ", only " + Lists.join(limited.fields(), FieldPath::toString, ", "),
                account -> account.emailDomain().isEmpty() ? kind(account) : "E-mail at " + account.emailDomain(),
                role -> "Role " + role.name(),
                any -> Lists.join(any.grants(), GrantText::part, " or "),
                not -> "Not " + part(not.grant()),
                with -> part(with.grant()) + " for " + String.join(", ", with.fillers()),
                sets -> of(sets.grant()) + ", sets "
                        + Lists.join(sets.values(), value -> value.field().toString(), ", "),
                incoming -> "New " + incoming.field() + " " + of(incoming.test()),
                unchanged -> "Keeps " + Lists.join(unchanged.fields(), FieldPath::toString, ", "));
    }

    static String operator(Match test) {
        return test.match(
                equals -> "=",
                in -> "in",
                contains -> "contains",
                absent -> absent.absent() ? "is absent" : "is present",
                same -> "same as",
                differs -> "≠",
                includes -> "includes");
    }

    private static String of(Match test) {
        return operator(test)
                + test.match(
                        equals -> " " + ValueText.LITERAL.format(equals.value()),
                        in -> " " + ValueText.LITERAL.format(new Value.ListOf(in.values())),
                        contains -> " " + ValueText.LITERAL.format(contains.value()),
                        absent -> "",
                        same -> " " + same.other(),
                        differs -> " " + ValueText.LITERAL.format(differs.value()),
                        includes -> " " + includes.other());
    }

    /** A document that every part asks is named once. */
    private static String together(Grant.All all) {
        List<Grant.OnDocument> asking = Lists.ofType(all.grants(), Grant.OnDocument.class);
        return asking.size() == all.grants().size()
                        && Lists.distinct(Lists.map(asking, Grant.OnDocument::document))
                                        .size()
                                == 1
                ? "In " + asking.get(0).document().collectionId() + ": "
                        + Lists.join(asking, one -> part(one.test()), " and ")
                : Lists.join(all.grants(), GrantText::part, " and ");
    }

    /** Without brackets, a mix of and, or and not could be read as a narrower grant than it is. */
    private static String part(Grant grant) {
        return Narrowed.of(grant).who().parts().size() > 1 ? "(" + of(grant) + ")" : of(grant);
    }
}
