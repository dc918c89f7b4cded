package dev.firedraft.ui.inspector.access;
import dev.firedraft.support.NotYet;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.ValueText;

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
                limited -> kind(limited.grant()), accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }

    static String of(Grant grant) {
        return grant.match(
                GrantText::kind,
                GrantText::kind,
                owner -> "Owner " + owner.holder(),
                member -> "In " + member.field(),
                claim -> "Claim " + claim.name()
                        + (claim.value().equals(new Value.Bool(true))
                                ? ""
                                : " = " + ValueText.LITERAL.format(claim.value())),
                test -> test.field() + " = " + ValueText.LITERAL.format(test.value()),
                exists -> "Exists in " + exists.document().collectionId(),
                other -> of(other.test()) + " of " + other.document().collectionId(),
                all -> Lists.join(all.grants(), GrantText::of, " and "),
                GrantText::kind,
                limited -> of(limited.grant()) + ", only " + Lists.join(limited.fields(), FieldPath::toString, ", "), accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }
}
