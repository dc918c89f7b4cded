package dev.firedraft.verify.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Datums;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.sample.Operands;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Somebody who uses the app.
 *
 * @param uid what {@code $uid} stands for, though only a client that is signed in can prove it
 */
public record Client(String uid, boolean signedIn, Map<String, Value> claims) {
    private static final Value ANONYMOUS = new Value.MapOf(Map.of("sign_in_provider", new Value.Text("anonymous")));

    public static Client user(String uid) {
        return new Client(uid, true, Map.of());
    }

    /** With what Firebase Auth puts in the token of a verified account, where its own claims say nothing else. */
    public Client withPasswordAccount() {
        Map<String, Value> token = new HashMap<>(Map.of(
                "email",
                new Value.Text("ada@example.com"),
                "email_verified",
                new Value.Bool(true),
                "firebase",
                new Value.MapOf(Map.of("sign_in_provider", new Value.Text("password")))));
        token.putAll(claims);
        return new Client(uid, signedIn, token);
    }

    public Caller caller() {
        return signedIn ? new Caller.User(uid, json(claims)) : Caller.SIGNED_OUT;
    }

    /** With {@code $uid} as a key replaced. */
    public FieldPath resolve(FieldPath field) {
        return new FieldPath(Lists.map(field.segments(), this::resolve));
    }

    /** A value of a grant, for a field if the model has it. */
    Optional<Datum> valueOf(Value value, Optional<Field> field) {
        return Datums.of(value, reference -> Optional.of(new Datum.Text(uid)))
                .map(found -> field.isPresent() ? Operands.suited(found, field.get()) : found);
    }

    Optional<Datum> claim(String name) {
        return Optional.ofNullable(claims.get(name)).flatMap(value -> valueOf(value, Optional.empty()));
    }

    boolean hasAccount(Grant.Account account) {
        if (account.emailDomain().isEmpty()) {
            return !ANONYMOUS.equals(claims.get("firebase"));
        }
        return new Value.Bool(true).equals(claims.get("email_verified"))
                && claims.get("email") instanceof Value.Text email
                && email.value().substring(email.value().indexOf('@') + 1).equalsIgnoreCase(domainOf(account));
    }

    public static String domainOf(Grant.Account account) {
        return account.emailDomain().replaceFirst("^@", "");
    }

    /**
     * With the token that meets these demands; a later one overrides an earlier.
     *
     * @param operand the value that a claim is compared with
     */
    public Client meeting(List<Demand> demands, Function<Demand, Optional<Datum>> operand) {
        Map<String, Value> token = new HashMap<>(claims);
        for (Demand demand : demands) {
            if (demand.test() instanceof Grant.Claim claim) {
                token.compute(
                        claim.name(),
                        (name, old) -> claimFor(claim.test(), demand.negated(), old, operand.apply(demand)));
            } else if (demand.test() instanceof Grant.Account account
                    && !account.emailDomain().isEmpty()) {
                token.put("email", new Value.Text("ada@" + (demand.negated() ? "not" : "") + domainOf(account)));
                token.put("email_verified", new Value.Bool(true));
            } else if (demand.test() instanceof Grant.Account && demand.negated()) {
                token.put("firebase", ANONYMOUS);
            }
        }
        return new Client(uid, signedIn && !demands.contains(Demand.SIGNED_IN.flipped()), token);
    }

    private static @Nullable Value claimFor(Match test, boolean negated, @Nullable Value old, Optional<Datum> operand) {
        Value other = new Value.Text("something else");
        if (negated) {
            return test.<@Nullable Value>match(
                    equals -> equals.value() instanceof Value.Bool bool ? new Value.Bool(!bool.value()) : other,
                    in -> other,
                    contains -> new Value.ListOf(List.of(other)),
                    present -> null,
                    same -> other,
                    Match.NotEquals::value,
                    includes -> new Value.ListOf(List.of()));
        }
        return test.match(
                Match.Equals::value,
                in -> Lists.last(in.values()).orElse(other),
                contains -> new Value.ListOf(
                        Lists.append(old instanceof Value.ListOf list ? list.values() : List.of(), contains.value())),
                present -> Objects.requireNonNullElse(old, other),
                same -> operand.map(Client::asClaim).orElse(other),
                differs -> other,
                includes ->
                        new Value.ListOf(operand.map(Client::asClaim).stream().toList()));
    }

    private static Value asClaim(Datum value) {
        if (value instanceof Datum.Bool bool) {
            return new Value.Bool(bool.value());
        }
        return value.isNumber()
                ? new Value.Decimal(
                        value.asId().map(BigDecimal::new).orElseGet(() -> BigDecimal.valueOf(value.number())))
                : new Value.Text(value.asId().orElse(""));
    }

    /** The document that a grant names, given what fills each wildcard. */
    Optional<DocumentPath> resolve(PathTemplate other, Function<String, Optional<Datum>> ids) {
        PathTemplate named = new PathTemplate(Lists.map(other.segments(), this::resolve))
                .filled(name -> ids.apply(name).flatMap(Datum::asId).orElse(""));
        return named.namesDocuments() && named.wildcards().isEmpty() && Lists.all(named.segments(), DocumentPath::isId)
                ? Optional.of(new DocumentPath(named.segments()))
                : Optional.empty();
    }

    /** An id or a key, with {@code $uid} replaced. */
    public String resolve(String segment) {
        return segment.equals(CallerKey.TEXT) ? uid : segment;
    }

    private static Map<String, JsonNode> json(Map<String, Value> entries) {
        return entries.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> json(entry.getValue())));
    }

    private static JsonNode json(Value value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return value.match(
                none -> nodes.nullNode(),
                bool -> nodes.booleanNode(bool.value()),
                number -> nodes.numberNode(number.value()),
                text -> nodes.textNode(text.value()),
                list -> nodes.arrayNode().addAll(Lists.map(list.values(), Client::json)),
                map -> nodes.objectNode().setAll(json(map.entries())),
                caller -> nodes.nullNode(),
                parameter -> nodes.nullNode(),
                result -> nodes.nullNode());
    }
}
