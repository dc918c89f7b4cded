package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Access;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A collection's {@code access}, and its grants. */
final class AccessFormat {
    /** A key that stands for several operations. */
    private record Shorthand(String key, Set<Operation> operations) {}

    private static final List<Shorthand> SHORTHANDS = List.of(
            new Shorthand("read", EnumSet.copyOf(Operation.READ)),
            new Shorthand("write", EnumSet.copyOf(Operation.WRITE)));

    private static final List<String> KINDS =
            List.of("anyone", "signedIn", "owner", "member", "claim", "field", "exists", "all", "custom");
    private static final List<String> KEYS = Stream.concat(KINDS.stream(), Stream.of("equals", "document", "fields"))
            .toList();
    private static final Set<String> FIELD_GRANTS = Set.of("owner", "member", "field");
    private static final Value TRUE = new Value.Bool(true);

    private AccessFormat() {}

    /** An operation has the grants of its own key and those of its shorthand. */
    static Access read(Cursor at) throws FileProblem {
        at.only("read", "get", "list", "write", "create", "update", "delete");
        Access access = Access.SERVERS_ONLY;
        for (Shorthand shorthand : SHORTHANDS) {
            List<Grant> shared = grants(at.get(shorthand.key()));
            for (Operation operation : shorthand.operations()) {
                Stream<Grant> own =
                        grants(at.get(Words.of(operation))).stream().filter(grant -> !shared.contains(grant));
                access = access.with(
                        operation, Stream.concat(shared.stream(), own).toList());
            }
        }
        return access;
    }

    static Json.Group write(Access access) {
        Json.Members members = Json.object();
        for (Shorthand shorthand : SHORTHANDS) {
            List<List<Grant>> different =
                    shorthand.operations().stream().map(access::of).distinct().toList();
            if (different.size() == 1) {
                members.putUnless(shorthand.key(), different.get(0), List.of(), AccessFormat::writeGrants);
            } else {
                shorthand
                        .operations()
                        .forEach(operation -> members.putUnless(
                                Words.of(operation), access.of(operation), List.of(), AccessFormat::writeGrants));
            }
        }
        return members.build();
    }

    private static List<Grant> grants(Cursor at) throws FileProblem {
        return at.isPresent() && !at.node().isArray() ? List.of(grant(at)) : at.list(AccessFormat::grant);
    }

    private static Json writeGrants(List<Grant> grants) {
        return grants.size() == 1 ? writeGrant(grants.get(0)) : Json.array(grants, AccessFormat::writeGrant);
    }

    private static Grant grant(Cursor at) throws FileProblem {
        if (at.node().isTextual()) {
            return at.choice(List.<Grant>of(new Grant.Anyone(), new Grant.SignedIn()), AccessFormat::word);
        }
        if (!at.node().isObject()) {
            throw at.expected("a grant, such as \"signedIn\" or {\"owner\": \"authorId\"}");
        }
        String kind = at.only(KEYS).oneOf(KINDS);
        if (at.has("equals") && !kind.equals("claim") && !kind.equals("field")) {
            throw at.get("equals").keyProblem("\"equals\" goes only with \"claim\" or \"field\".");
        }
        Grant grant = test(at, at.get(kind));
        if (at.has("document")) {
            if (!FIELD_GRANTS.contains(kind)) {
                throw at.get("document").keyProblem("\"document\" goes only with \"owner\", \"member\" or \"field\".");
            }
            grant = new Grant.OnDocument(CommonFormat.path(at.get("document")), grant);
        }
        return at.has("fields") ? new Grant.OnlyFields(grant, at.get("fields").list(CommonFormat::fieldPath)) : grant;
    }

    private static Grant test(Cursor at, Cursor kind) throws FileProblem {
        return switch (kind.key()) {
            case "owner" -> new Grant.Owner(CommonFormat.fieldOrWildcard(kind));
            case "member" -> new Grant.Member(CommonFormat.fieldPath(kind));
            case "claim" -> new Grant.Claim(kind.text(), at.get("equals").or(TRUE, ValueFormat.LITERAL::read));
            case "field" ->
                new Grant.FieldEquals(CommonFormat.fieldPath(kind), ValueFormat.LITERAL.read(at.get("equals")));
            case "exists" -> new Grant.Exists(CommonFormat.path(kind));
            case "all" -> new Grant.All(kind.list(AccessFormat::grant));
            case "custom" -> new Grant.Custom(kind.text());
            default -> {
                if (!kind.node().booleanValue()) {
                    throw kind.expected("true");
                }
                yield kind.key().equals("anyone") ? new Grant.Anyone() : new Grant.SignedIn();
            }
        };
    }

    private static Json writeGrant(Grant grant) {
        return grant instanceof Grant.Anyone || grant instanceof Grant.SignedIn
                ? Json.of(word(grant))
                : withGrant(Json.object(), grant).build();
    }

    private static Json.Members withGrant(Json.Members members, Grant grant) {
        return grant.match(
                anyone -> members.putFlag(word(anyone), true),
                signedIn -> members.putFlag(word(signedIn), true),
                owner -> members.put("owner", owner.holder().toString()),
                member -> members.put("member", CommonFormat.write(member.field())),
                claim -> members.put("claim", claim.name())
                        .putUnless("equals", claim.value(), TRUE, ValueFormat.LITERAL::write),
                equals -> members.put("field", CommonFormat.write(equals.field()))
                        .put("equals", ValueFormat.LITERAL.write(equals.value())),
                exists -> members.put("exists", CommonFormat.write(exists.document())),
                other -> withGrant(members.put("document", CommonFormat.write(other.document())), other.test()),
                all -> members.put("all", Json.array(all.grants(), AccessFormat::writeGrant)),
                custom -> members.put("custom", custom.expression()),
                // One object cannot hold two lists of fields.
                limited -> withGrant(
                                members,
                                limited.grant() instanceof Grant.OnlyFields
                                        ? new Grant.All(List.of(limited.grant()))
                                        : limited.grant())
                        .put("fields", Json.array(limited.fields(), CommonFormat::write)));
    }

    private static String word(Grant plain) {
        return plain instanceof Grant.Anyone ? "anyone" : "signedIn";
    }
}
