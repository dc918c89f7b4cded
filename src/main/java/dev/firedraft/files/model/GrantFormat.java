package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A grant, or a list of them. One key says what kind it is, and the others narrow it. */
final class GrantFormat {
    private static final List<String> KINDS = List.of(
            "anyone",
            "signedIn",
            "emailDomain",
            "owner",
            "member",
            "claim",
            "field",
            "incoming",
            "unchanged",
            "exists",
            "role",
            "all",
            "any",
            "not",
            "custom");
    private static final List<String> MATCHES =
            List.of("equals", "notEquals", "in", "contains", "includes", "absent", "sameAs");
    private static final List<String> KEYS = Stream.of(
                    KINDS, MATCHES, List.of("anonymous", "document", "with", "sets", "fields"))
            .flatMap(List::stream)
            .toList();

    private GrantFormat() {}

    static List<Grant> readAll(Cursor at) throws FileProblem {
        return at.isPresent() && !at.node().isArray() ? List.of(read(at)) : at.list(GrantFormat::read);
    }

    static Json write(List<Grant> grants) {
        return grants.size() == 1 ? write(grants.get(0)) : Json.array(grants, GrantFormat::write);
    }

    private static Grant read(Cursor at) throws FileProblem {
        if (at.node().isTextual()) {
            return at.choice(List.<Grant>of(new Grant.Anyone(), new Grant.SignedIn()), GrantFormat::word);
        }
        if (!at.node().isObject()) {
            throw at.expected("a grant, such as \"signedIn\" or {\"owner\": \"authorId\"}");
        }
        String kind = at.only(KEYS).oneOf(KINDS);
        for (String key : MATCHES) {
            onlyWith(at, key, kind, "claim", "field", "incoming");
        }
        onlyWith(at, "anonymous", kind, "signedIn");
        onlyWith(at, "document", kind, "owner", "member", "field");
        Grant grant = test(at, at.get(kind));
        if (at.has("document")) {
            grant = new Grant.OnDocument(CommonFormat.path(at.get("document")), grant);
        }
        if (at.has("with")) {
            grant = with(grant, at.get("with"));
        }
        if (at.has("sets")) {
            grant = new Grant.Sets(grant, StepFormat.assignments(at.get("sets")));
        }
        return at.has("fields") ? new Grant.OnlyFields(grant, at.get("fields").list(CommonFormat::fieldPath)) : grant;
    }

    private static Grant with(Grant grant, Cursor at) throws FileProblem {
        Map<String, FieldOrWildcard> bindings = new LinkedHashMap<>();
        Map<String, Grant.Source> sources = new LinkedHashMap<>();
        for (Cursor filler : at.members(member -> member)) {
            if (!filler.node().isObject()) {
                bindings.put(filler.key(), CommonFormat.fieldOrWildcard(filler));
            } else if (filler.has("claim")) {
                sources.put(
                        filler.key(),
                        new Grant.Source(
                                null,
                                FieldPath.of(filler.only("claim").get("claim").text())));
            } else {
                filler.only("document", "field");
                sources.put(
                        filler.key(),
                        new Grant.Source(
                                CommonFormat.path(filler.get("document")),
                                CommonFormat.fieldPath(filler.get("field"))));
            }
        }
        return new Grant.With(grant, Collections.unmodifiableMap(bindings), Collections.unmodifiableMap(sources));
    }

    private static Json fillers(Grant.With with) {
        Map<String, Json> all = new TreeMap<>();
        with.bindings().forEach((name, holder) -> all.put(name, Json.of(holder.toString())));
        with.sources()
                .forEach((name, source) -> all.put(
                        name,
                        (source.document() == null
                                        ? Json.object()
                                                .put("claim", source.field().first())
                                        : Json.object()
                                                .put("document", CommonFormat.write(source.document()))
                                                .put("field", CommonFormat.write(source.field())))
                                .build()));
        return Json.object(all.entrySet(), Map.Entry::getKey, Map.Entry::getValue);
    }

    private static void onlyWith(Cursor at, String key, String kind, String... kinds) throws FileProblem {
        List<String> quoted = Lists.map(List.of(kinds), Json::quote);
        if (at.has(key) && !List.of(kinds).contains(kind)) {
            throw at.get(key)
                    .keyProblem(Json.quote(key) + " goes only with "
                            + String.join(", ", quoted).replaceFirst(", (?!.*,)", " or ") + ".");
        }
    }

    private static Grant test(Cursor at, Cursor kind) throws FileProblem {
        return switch (kind.key()) {
            case "emailDomain" -> {
                if (kind.text().isEmpty()) {
                    throw kind.expected("a domain, such as \"example.com\"");
                }
                yield new Grant.Account(kind.text());
            }
            case "owner" -> new Grant.Owner(CommonFormat.fieldOrWildcard(kind));
            case "member" -> new Grant.Member(CommonFormat.fieldPath(kind));
            case "claim" ->
                Lists.any(MATCHES, at::has)
                        ? new Grant.Claim(kind.text(), match(at))
                        : new Grant.Claim(kind.text(), new Value.Bool(true));
            case "field" -> new Grant.FieldMatch(CommonFormat.fieldPath(kind), match(at));
            case "incoming" -> new Grant.Incoming(CommonFormat.fieldPath(kind), match(at));
            case "unchanged" -> new Grant.Unchanged(kind.list(CommonFormat::fieldPath));
            case "exists" -> new Grant.Exists(CommonFormat.path(kind));
            case "role" -> new Grant.HasRole(kind.text());
            case "all" -> new Grant.All(kind.list(GrantFormat::read));
            case "any" -> new Grant.Any(kind.list(GrantFormat::read));
            case "not" -> new Grant.Not(read(kind));
            case "custom" -> new Grant.Custom(kind.text());
            default -> {
                if (!kind.node().booleanValue()) {
                    throw kind.expected("true");
                }
                yield kind.key().equals("anyone")
                        ? new Grant.Anyone()
                        : at.get("anonymous").or(true, Cursor::bool) ? new Grant.SignedIn() : new Grant.Account("");
            }
        };
    }

    private static Match match(Cursor grant) throws FileProblem {
        Cursor at = grant.get(grant.oneOf(MATCHES));
        return switch (at.key()) {
            case "equals" -> new Match.Equals(ValueFormat.LITERAL.read(at));
            case "notEquals" -> new Match.NotEquals(ValueFormat.LITERAL.read(at));
            case "includes" -> new Match.Includes(CommonFormat.fieldOrWildcard(at));
            case "in" -> new Match.In(at.list(ValueFormat.LITERAL::read));
            case "contains" -> new Match.Contains(ValueFormat.LITERAL.read(at));
            case "absent" -> new Match.Absent(at.bool());
            default -> new Match.SameAs(CommonFormat.fieldOrWildcard(at));
        };
    }

    private static Json write(Grant grant) {
        return grant instanceof Grant.Anyone || grant instanceof Grant.SignedIn
                ? Json.of(word(grant))
                : put(Json.object(), grant).build();
    }

    private static Json.Members put(Json.Members members, Grant grant) {
        return grant.match(
                anyone -> members.putFlag(word(anyone), true),
                signedIn -> members.putFlag(word(signedIn), true),
                owner -> members.put("owner", owner.holder().toString()),
                member -> members.put("member", CommonFormat.write(member.field())),
                claim -> claim.isPlain()
                        ? members.put("claim", claim.name())
                        : put(members.put("claim", claim.name()), claim.test()),
                field -> put(members.put("field", CommonFormat.write(field.field())), field.test()),
                exists -> members.put("exists", CommonFormat.write(exists.document())),
                other -> put(members.put("document", CommonFormat.write(other.document())), other.test()),
                all -> members.put("all", Json.array(all.grants(), GrantFormat::write)),
                custom -> members.put("custom", custom.expression()),
                limited -> putInner(members, limited).put("fields", Json.array(limited.fields(), CommonFormat::write)),
                account -> account.emailDomain().isEmpty()
                        ? members.putFlag("signedIn", true).put("anonymous", Json.of(false))
                        : members.put("emailDomain", account.emailDomain()),
                role -> members.put("role", role.name()),
                any -> members.put("any", Json.array(any.grants(), GrantFormat::write)),
                not -> members.put("not", write(not.grant())),
                with -> putInner(members, with).put("with", fillers(with)),
                sets -> putInner(members, sets).put("sets", StepFormat.write(sets.values())),
                incoming -> put(members.put("incoming", CommonFormat.write(incoming.field())), incoming.test()),
                unchanged -> members.put("unchanged", Json.array(unchanged.fields(), CommonFormat::write)));
    }

    /** One object holds {@code with}, {@code sets} and {@code fields} once each, and they apply in that order. */
    private static Json.Members putInner(Json.Members members, Grant outer) {
        List<Class<?>> order = List.of(Grant.With.class, Grant.Sets.class, Grant.OnlyFields.class);
        Grant inner = outer.parts().get(0);
        return put(
                members,
                order.indexOf(inner.getClass()) < order.indexOf(outer.getClass())
                        ? inner
                        : new Grant.All(List.of(inner)));
    }

    private static Json.Members put(Json.Members members, Match test) {
        return test.match(
                equals -> members.put("equals", ValueFormat.LITERAL.write(equals.value())),
                in -> members.put("in", Json.array(in.values(), ValueFormat.LITERAL::write)),
                contains -> members.put("contains", ValueFormat.LITERAL.write(contains.value())),
                absent -> members.put("absent", Json.of(absent.absent())),
                same -> members.put("sameAs", same.other().toString()),
                differs -> members.put("notEquals", ValueFormat.LITERAL.write(differs.value())),
                includes -> members.put("includes", includes.other().toString()));
    }

    private static String word(Grant plain) {
        return plain instanceof Grant.Anyone ? "anyone" : "signedIn";
    }
}
