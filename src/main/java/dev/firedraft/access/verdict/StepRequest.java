package dev.firedraft.access.verdict;

import com.google.common.primitives.Longs;
import dev.firedraft.access.ModelTypes;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Datums;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.rules.eval.Inputs;
import dev.firedraft.rules.eval.Queries;
import dev.firedraft.rules.eval.Requests;
import dev.firedraft.rules.eval.RuleValue;
import dev.firedraft.rules.eval.RuleValue.PartlyKnown;
import dev.firedraft.rules.eval.RuleValue.Unknown;
import dev.firedraft.rules.eval.Stored;
import dev.firedraft.schema.Address;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step as far as its pattern tells it, for hand-written rules to be evaluated on.
 *
 * @param stated the values that a write states
 * @param query null for a step that is none
 */
record StepRequest(
        Policy policy,
        Actor actor,
        Operation operation,
        Address address,
        Subject subject,
        List<Assignment> stated,
        Step.@Nullable Query query)
        implements Inputs {
    private static final String STORED = "resource";

    @Override
    public Stored stored() {
        return new Stored(policy.schema().model().database().id(), Instant.now());
    }

    @Override
    public PathTemplate documents() {
        return address.path();
    }

    @Override
    public boolean isOfGroup() {
        return query != null && query.scope() == QueryScope.COLLECTION_GROUP;
    }

    @Override
    public RuleValue id(int position) {
        Address.Id id = address.ids().get(position);
        return switch (id.kind()) {
            case LITERAL, CALLER -> new RuleValue.Text(id.text());
            case UNBOUND -> Unknown.named(id.text(), "string");
            case OTHER -> new Unknown(id.text(), "string", Unknown.ANY.outcomes(), CallerKey.TEXT);
            case ANY -> Queries.NO_ID;
        };
    }

    @Override
    public RuleValue request() {
        Map<String, RuleValue> request = new HashMap<>(Map.of(
                "method",
                new RuleValue.Text(Words.of(operation)),
                "time",
                new RuleValue.Time(stored().now()),
                "path",
                Unknown.ANY));
        request.put(
                "auth",
                actor == Actor.Plain.ANONYMOUS
                        ? RuleValue.Null.VALUE
                        : new RuleValue.MapOf(Map.of(
                                "uid",
                                new RuleValue.Text(CallerKey.TEXT),
                                "token",
                                new PartlyKnown("token", this::claim, null))));
        if (operation == Operation.LIST) {
            request.put(
                    "query",
                    Queries.settings(new RuleValue.MapOf(
                            Map.of("limit", limit(), "offset", Unknown.ANY, "orderBy", Unknown.ANY))));
        } else if (operation != Operation.GET) {
            request.put(
                    "resource",
                    operation == Operation.DELETE
                            ? RuleValue.Null.VALUE
                            : resourceOf(new PartlyKnown(
                                    operation == Operation.UPDATE && !changed().isEmpty() ? STORED : "incoming",
                                    this::incoming,
                                    changed().isEmpty() ? null : changed())));
        }
        return Requests.of(request);
    }

    /** A user has the claims that the pattern gives them, and those of any account. */
    private RuleValue claim(String name) {
        Value given = actor instanceof Actor.WithClaims token ? token.claims().get(name) : null;
        return given != null
                ? valueOf(given, null)
                : mayChoose(name)
                        ? Unknown.named("token." + name, "")
                        : new RuleValue.Failure("the actor has no claim " + name);
    }

    boolean mayChoose(String claim) {
        return actor instanceof Actor.InRole
                || (Requests.isOfAccount(claim)
                        && !(actor instanceof Actor.WithClaims token
                                && token.claims().containsKey(claim)));
    }

    RuleValue limit() {
        Amount limit = query == null ? null : query.limit() == null ? query.limitToLast() : query.limit();
        Long number = limit == null ? null : Longs.tryParse(limit.text());
        return number != null
                ? new RuleValue.Int(number)
                : query != null && limit == null ? RuleValue.Null.VALUE : Unknown.named("limit", "int");
    }

    /** The top-level fields that an update names. With none, it may change any. */
    Set<String> changed() {
        return Set.copyOf(Lists.map(subject.changes(), FieldPath::first));
    }

    private RuleValue incoming(String key) {
        Optional<Value> given = Lists.first(
                        stated, one -> one.field().equals(FieldPath.of(key)) && one.transform() == Transform.SET)
                .map(Assignment::value);
        if (given.isPresent()) {
            return valueOf(given.get(), FieldPath.of(key));
        }
        if (operation == Operation.UPDATE && !changed().isEmpty()) {
            return changed().contains(key) && member("incoming", key) instanceof Unknown fresh
                    ? new Unknown(fresh.name(), fresh.type(), fresh.outcomes(), STORED + "." + key)
                    : storedMember(key);
        }
        return member("incoming", key);
    }

    @Override
    public RuleValue resource() {
        if (subject instanceof Subject.Filtered branch) {
            return Queries.resource(Lists.map(
                    branch.filters(),
                    filter -> new Queries.Filter(
                            filter.field(), filter.operator(), valueOf(filter.value(), filter.field()))));
        }
        return subject instanceof Subject.Stored
                ? resourceOf(new PartlyKnown(STORED, this::storedMember, null))
                : RuleValue.Null.VALUE;
    }

    private RuleValue storedMember(String key) {
        return subject.valueOf(FieldPath.of(key))
                .map(value -> valueOf(value, FieldPath.of(key)))
                .orElseGet(() -> member(STORED, key));
    }

    private RuleValue resourceOf(RuleValue data) {
        return new PartlyKnown(
                "",
                name -> name.equals("data")
                        ? data
                        : name.equals("id") ? id(address.ids().size() - 1) : Unknown.ANY,
                null);
    }

    private RuleValue member(String name, String key) {
        return collection()
                .map(own -> new ModelTypes(policy.schema()).member(own, name, key))
                .orElse(Unknown.named(name + "." + key, ""));
    }

    Optional<CollectionDef> collection() {
        return policy.schema().stored().document(documents());
    }

    @Override
    public RuleValue document(List<RuleValue> ids, boolean after) {
        PathTemplate path = new PathTemplate(Lists.map(
                ids,
                id -> id instanceof RuleValue.Text text
                        ? text.value()
                        : "{" + (id instanceof Unknown unknown ? unknown.name() : "") + "}"));
        String name = path + (after ? " after" : "");
        boolean isOne = !path.segments().contains("{}");
        RuleValue data = policy.schema()
                .stored()
                .document(path)
                .<RuleValue>map(holder -> new PartlyKnown(
                        name,
                        key -> {
                            RuleValue member = new ModelTypes(policy.schema()).member(holder, name, key);
                            return !isOne && member instanceof Unknown unknown
                                    ? Unknown.named("", unknown.type())
                                    : member;
                        },
                        null))
                .orElse(Unknown.named(isOne ? name : "", "map"));
        return new PartlyKnown(name, key -> key.equals("data") ? data : Unknown.ANY, null);
    }

    private RuleValue valueOf(Value value, @Nullable FieldPath field) {
        return literal(value, field, CallerKey.TEXT)
                .map(stored()::value)
                .orElse(Unknown.named(
                        value.notation().map(name -> name.substring(1)).orElse(""), ""));
    }

    /** Empty for a parameter, and for a text that stands for a time, a reference or bytes. */
    Optional<Datum> literal(Value value, @Nullable FieldPath field, String uid) {
        boolean spelled = field != null
                && collection()
                        .flatMap(own -> own.field(field))
                        .filter(own -> Set.of(FieldType.TIMESTAMP, FieldType.REFERENCE, FieldType.BYTES)
                                .contains(own.type()))
                        .isPresent();
        return spelled && value instanceof Value.Text
                ? Optional.empty()
                : Datums.of(
                        value,
                        reference -> reference instanceof Value.Caller
                                ? Optional.of(new Datum.Text(uid))
                                : Optional.empty());
    }
}
