package dev.firedraft.diff;

import static java.util.stream.Collectors.joining;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.json.Json;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;

/** A grant as the people whom it lets through. */
public final class GrantWords {
    private GrantWords() {}

    /** {@code the user in authorId}, {@code anyone, even signed out}. */
    public static String of(Grant grant) {
        if (grant instanceof Grant.Owner owner) {
            return "the user in " + owner.holder();
        }
        if (grant instanceof Grant.Member member) {
            return "the users in " + member.field();
        }
        if (grant instanceof Grant.Claim claim) {
            return "users with the claim " + claim.name()
                    + (claim.value().equals(new Value.Bool(true)) ? "" : " = " + literal(claim.value()));
        }
        if (grant instanceof Grant.FieldEquals test) {
            return "anyone while " + test.field() + " is " + literal(test.value());
        }
        if (grant instanceof Grant.Exists exists) {
            return "anyone for whom " + exists.document() + " exists";
        }
        if (grant instanceof Grant.OnDocument other) {
            return of(other.test()) + " of " + other.document();
        }
        if (grant instanceof Grant.All all) {
            return all.grants().stream().map(GrantWords::of).collect(joining("; ", "those who are all of: ", ""));
        }
        if (grant instanceof Grant.OnlyFields limited) {
            return of(limited.grant())
                    + limited.fields().stream().map(FieldPath::toString).collect(joining(", ", " (only ", ")"));
        }
        if (grant instanceof Grant.Custom custom) {
            return "anyone for whom " + custom.expression();
        }
        return grant instanceof Grant.Anyone ? "anyone, even signed out" : "any signed-in user";
    }

    public static String literal(Value value) {
        if (value instanceof Value.Text text) {
            return Json.quote(text.value());
        }
        if (value instanceof Value.Decimal number) {
            return number.value().toString();
        }
        if (value instanceof Value.ListOf list) {
            return list.values().stream().map(GrantWords::literal).collect(joining(", ", "[", "]"));
        }
        if (value instanceof Value.MapOf map) {
            return map.entries().entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + literal(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        return value instanceof Value.Bool bool
                ? Boolean.toString(bool.value())
                : value.notation().orElse("null");
    }
}
