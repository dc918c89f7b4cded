package dev.firedraft.ui.inspector.access;

import static java.util.stream.Collectors.joining;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.ui.form.ValueText;
import java.util.Map;

/** Grants in a few words. */
final class GrantText {
    private static final Map<Class<? extends Grant>, String> KINDS = Map.of(
            Grant.Anyone.class, "Anyone",
            Grant.SignedIn.class, "Signed in",
            Grant.Owner.class, "Owner",
            Grant.Member.class, "Member of a list",
            Grant.Claim.class, "Has a claim",
            Grant.FieldEquals.class, "A field has a value",
            Grant.Exists.class, "A document exists",
            Grant.OnDocument.class, "Ask another document",
            Grant.All.class, "All of several");

    private GrantText() {}

    static String kind(Grant grant) {
        return KINDS.getOrDefault(grant.getClass(), "Custom rule");
    }

    static String of(Grant grant) {
        if (grant instanceof Grant.Owner owner) {
            return "Owner " + owner.holder();
        }
        if (grant instanceof Grant.Member member) {
            return "In " + member.field();
        }
        if (grant instanceof Grant.Claim claim) {
            return "Claim " + claim.name()
                    + (claim.value().equals(new Value.Bool(true))
                            ? ""
                            : " = " + ValueText.LITERAL.format(claim.value()));
        }
        if (grant instanceof Grant.FieldEquals test) {
            return test.field() + " = " + ValueText.LITERAL.format(test.value());
        }
        if (grant instanceof Grant.Exists exists) {
            return "Exists in " + exists.document().collectionId();
        }
        if (grant instanceof Grant.OnDocument other) {
            return of(other.test()) + " of " + other.document().collectionId();
        }
        if (grant instanceof Grant.All all) {
            return all.grants().stream().map(GrantText::of).collect(joining(" and "));
        }
        return grant instanceof Grant.OnlyFields limited
                ? of(limited.grant()) + ", only "
                        + limited.fields().stream().map(FieldPath::toString).collect(joining(", "))
                : kind(grant);
    }
}
