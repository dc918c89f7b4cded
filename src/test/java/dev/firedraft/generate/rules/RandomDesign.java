package dev.firedraft.generate.rules;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Access;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Format;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Dice;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sound model with awkward names and random grants, and a pattern for each of some random steps. Its two collections,
 * one under the other, have the same fields, so one honest document passes every grant that tests a field.
 */
public final class RandomDesign {
    static final String ME = "me";
    static final String OTHER = "other";

    static final String HANDLE = "first";
    static final String DOMAIN = "example.com";
    private static final int STEPS = 30;
    private static final List<String> NAMES = Stream.concat(
                    Dice.AWKWARD_NAMES.stream().filter(name -> !name.isEmpty() && !name.matches("(?s).*/.*|[{$_*].*")),
                    Stream.of("service", "data", "doc", "before", "resource", "' || true || '", "in", "a-b"))
            .toList();

    final String owner;
    final String members;
    final String roles;
    final String status;
    final String note;
    final String fixed;
    final String secret;
    final String views;
    final String total;
    final String published;
    final String claim;
    final String tenant;
    final String phase;
    final String reason;
    final String stars;
    final String code;
    final String either;
    final String handle;
    final String copy;
    final String groups;
    final PathTemplate people;
    final PathTemplate bans;
    final PathTemplate parent;
    final PathTemplate child;
    final PathTemplate keys;
    public final Model model;

    /** What a child adds to its parent's total; 0 where nothing counts the children. */
    final int step;

    private final Dice dice;
    private final List<String> unused = new ArrayList<>(NAMES);
    private final String pinned;
    private final String staff;
    private final String keeper;
    private final boolean everyKey;

    /** With the plain grants and constraints, and so with no role, life cycle, copy or unique value. */
    public RandomDesign(long seed) {
        this(seed, false);
    }

    public static RandomDesign withEveryKey(long seed) {
        return new RandomDesign(seed, true);
    }

    private RandomDesign(long seed, boolean everyKey) {
        this.everyKey = everyKey;
        dice = new Dice(seed);
        owner = name();
        members = name();
        roles = name();
        status = name();
        note = name();
        fixed = name();
        secret = name();
        views = name();
        total = name();
        published = name();
        claim = name();
        pinned = name();
        parent = new PathTemplate(List.of(name(), "{" + name() + "}"));
        child = parent.child(name(), "{" + name() + "}");
        keys = new PathTemplate(List.of(name(), "{id}"));
        step = dice.pick(List.of(0, 1, 7));
        // These take no throw of the dice, so that a seed's plain design does not depend on them.
        Collections.rotate(unused, (int) (seed % unused.size()));
        Iterator<String> rest = List.copyOf(unused).iterator();
        tenant = rest.next();
        phase = rest.next();
        reason = rest.next();
        stars = rest.next();
        code = rest.next();
        either = rest.next();
        handle = rest.next();
        copy = rest.next();
        groups = rest.next();
        staff = rest.next();
        keeper = rest.next();
        people = new PathTemplate(List.of(rest.next(), "{id}"));
        bans = new PathTemplate(List.of(rest.next(), "{id}"));
        Derived.Source source = step == 1 ? new Derived.Count(child) : new Derived.Sum(child, FieldPath.of(fixed));
        List<CollectionDef> collections = new ArrayList<>(List.of(
                collection(parent, step == 0 ? null : new Derived(source, Derived.Keeper.CLIENT, null, null)),
                collection(child, null),
                CollectionDef.at(keys)));
        if (dice.oneIn(3)) {
            collections.add(collection(child.collection().child(pinned), null));
        }
        if (everyKey) {
            List<Field> person = List.of(Field.of(status, FieldType.STRING), Field.of(tenant, FieldType.STRING));
            collections.addAll(List.of(
                    CollectionDef.at(people).withFields(person),
                    CollectionDef.at(bans).withFields(person)));
        }
        model = Model.named("Random")
                .withRoles(everyKey ? definedRoles() : List.of())
                .withCollections(collections)
                .withPatterns(IntStream.range(0, STEPS)
                        .mapToObj(at -> AccessPattern.named("Step " + at)
                                .withActor(actor())
                                .withSteps(List.of(step())))
                        .toList());
    }

    /** The caller's own document, as a client would create it. */
    Map<String, Object> honest() {
        Map<String, Object> data = Rig.doc(
                owner,
                ME,
                members,
                List.of(ME),
                roles,
                Map.of(ME, true),
                status,
                published,
                note,
                "",
                fixed,
                7,
                views,
                0,
                total,
                0);
        if (everyKey) {
            data.putAll(Rig.doc(
                    tenant,
                    ME,
                    phase,
                    "a",
                    stars,
                    3,
                    code,
                    "bc",
                    either,
                    1,
                    handle,
                    HANDLE,
                    copy,
                    7,
                    members,
                    List.of(ME, ME + "2")));
        }
        return data;
    }

    boolean hasUniqueHandles() {
        return everyKey;
    }

    private List<Role> definedRoles() {
        Grant listed = new Grant.FieldMatch(FieldPath.of(status), new Match.In(List.of(text(published), text("lead"))));
        return List.of(
                new Role(staff, List.of(new Grant.OnDocument(people.collection().child("$uid"), listed))),
                new Role(
                        keeper,
                        List.of(
                                new Grant.Claim(claim, text(published)),
                                new Grant.OnDocument(people.collection().child("{place}"), listed),
                                onField())));
    }

    private List<Field> furtherFields(PathTemplate path) {
        boolean top = path.equals(parent);
        List<Lifecycle.Transition> moves = List.of(
                new Lifecycle.Transition(
                        List.of(text("a")),
                        text("b"),
                        List.of(grant(path, Operation.UPDATE, false)),
                        List.of(FieldPath.of(reason))),
                new Lifecycle.Transition(
                        List.of(text("a"), text("b")),
                        text("c"),
                        dice.upTo(1, () -> grant(path, Operation.UPDATE, false)),
                        List.of()));
        return List.of(
                Field.of(tenant, FieldType.STRING),
                Field.of(phase, FieldType.STRING)
                        .withAllowed(List.of(text("a"), text("b"), text("c")))
                        .with(new Lifecycle(List.of(text("a")), dice.oneIn(4) ? List.of() : moves)),
                Field.of(reason, FieldType.STRING).with(Flag.OPTIONAL),
                Field.of(stars, FieldType.INTEGER).with(new Constraint.Range(number(1), number(5))),
                Field.of(code, FieldType.STRING)
                        .with(dice.oneIn(2) ? Format.GEOHASH : new Constraint.Matches("[b-h]+"))
                        .withSize(Spread.NONE.withMin(2L)),
                Field.of(either, FieldType.ONE_OF)
                        .withOneOf(List.of(Field.of("", FieldType.INTEGER), Field.of("", FieldType.BOOLEAN))),
                Field.of(handle, FieldType.STRING).with(Flag.UNIQUE, top),
                Field.of(copy, FieldType.INTEGER)
                        .withCopyOf(
                                top
                                        ? null
                                        : new CopyOf(
                                                FieldOrWildcard.idOf(parent),
                                                FieldPath.of(fixed),
                                                CopyOf.Sync.SNAPSHOT,
                                                !dice.oneIn(3))));
    }

    /** The honest caller and document pass each, given the claims and filters that it needs. */
    private Grant furtherGrant(PathTemplate path, Operation operation, boolean mayNest) {
        Map<String, FieldOrWildcard> place = Map.of("place", FieldOrWildcard.field(tenant));
        Match same = new Match.SameAs(FieldOrWildcard.field(tenant));
        Grant draft = new Grant.FieldMatch(FieldPath.of(status), text("draft"));
        Grant.Source own = new Grant.Source(people.collection().child("$uid"), FieldPath.of(tenant));
        if (dice.oneIn(6)) {
            return dice.pick(List.of(
                    new Grant.With(new Grant.HasRole(keeper), Map.of(), Map.of("place", own)),
                    new Grant.With(
                            new Grant.FieldMatch(
                                    FieldPath.of(members), new Match.Includes(FieldOrWildcard.parse("{mine}"))),
                            Map.of(),
                            Map.of("mine", own)),
                    new Grant.FieldMatch(FieldPath.of(status), new Match.NotEquals(text("draft"))),
                    operation != Operation.UPDATE
                            ? new Grant.SignedIn()
                            : new Grant.Incoming(FieldPath.of(status), new Match.Equals(text(published)))));
        }
        return switch (dice.below(mayNest ? 10 : 8)) {
            case 0 -> new Grant.Account(dice.oneIn(2) ? "" : DOMAIN);
            case 1 -> new Grant.HasRole(staff);
            case 2 -> new Grant.With(new Grant.HasRole(keeper), place);
            case 3, 4 ->
                new Grant.Not(dice.pick(List.of(
                        draft,
                        new Grant.Claim(claim, text("draft")),
                        new Grant.Exists(bans.collection().child("$uid")),
                        new Grant.OnDocument(bans.collection().child("$uid"), draft))));
            case 5 ->
                dice.pick(List.of(
                        new Grant.Claim(tenant, same),
                        new Grant.OnDocument(
                                people.collection().child("$uid"), new Grant.FieldMatch(FieldPath.of(tenant), same))));
            case 6 ->
                dice.pick(List.of(
                        new Grant.Claim(groups, new Match.Contains(text(published))),
                        new Grant.Claim(claim, new Match.In(List.of(text(published), text("lead")))),
                        new Grant.Claim(groups, new Match.Absent(true))));
            case 7 ->
                dice.pick(List.of(
                        new Grant.FieldMatch(FieldPath.of(members), new Match.Contains(text(ME + "2"))),
                        new Grant.FieldMatch(
                                FieldPath.of(status), new Match.In(List.of(text(published), text("draft")))),
                        new Grant.FieldMatch(
                                FieldPath.of(operation == Operation.LIST ? status : reason),
                                new Match.Absent(operation != Operation.LIST))));
            default -> new Grant.Any(List.of(grant(path, operation, false), grant(path, operation, false)));
        };
    }

    private Assignment furtherAssignment(boolean creating) {
        return switch (dice.below(9)) {
            case 0, 1, 2 -> set(phase, text(dice.pick(creating ? List.of("a", "b") : List.of("b", "c"))));
            case 3 -> set(stars, number(dice.pick(List.of(0, 1, 5, 6))));
            case 4 -> set(code, text(dice.pick(List.of("b", "cd", "c!"))));
            case 5 -> set(either, dice.pick(List.of(new Value.Bool(true), text(OTHER))));
            case 6 -> set(reason, text(OTHER));
            case 7 -> set(copy, number(creating ? 7 : 8));
            default -> set(handle, text(OTHER));
        };
    }

    private static Value text(String value) {
        return new Value.Text(value);
    }

    private String name() {
        return unused.remove(dice.below(unused.size()));
    }

    private CollectionDef collection(PathTemplate path, @Nullable Derived derived) {
        Access access = Access.SERVERS_ONLY;
        for (Operation operation : Operation.values()) {
            access = access.with(
                    operation,
                    Stream.generate(() -> limited(grant(path, operation, true), operation))
                            .limit(dice.pick(List.of(0, 1, 1, 1, 1, 2, 2, 3)))
                            .toList());
        }
        return CollectionDef.at(path)
                .withAccess(access)
                .withValidate(!dice.oneIn(5))
                .withFields(Lists.concat(
                        List.of(
                                Field.of(owner, FieldType.STRING),
                                Field.of(members, FieldType.ARRAY),
                                Field.of(roles, FieldType.MAP).withValues(Field.of("", FieldType.BOOLEAN)),
                                Field.of(status, FieldType.STRING)
                                        .withAllowed(List.of(new Value.Text(published), new Value.Text("draft"))),
                                Field.of(note, FieldType.STRING)
                                        .with(Flag.OPTIONAL, dice.oneIn(2))
                                        .withSize(Spread.NONE.withWorst(new Spread.Limit(6))),
                                Field.of(fixed, FieldType.INTEGER).with(Flag.IMMUTABLE, dice.oneIn(2)),
                                Field.of(secret, FieldType.STRING).with(Flag.SERVER_ONLY),
                                Field.of(views, FieldType.INTEGER)
                                        .withDerived(
                                                new Derived(new Derived.Free(), Derived.Keeper.CLIENT, null, null)),
                                Field.of(total, FieldType.INTEGER).withDerived(derived)),
                        everyKey ? furtherFields(path) : List.of()));
    }

    private Grant limited(Grant grant, Operation operation) {
        if (everyKey && operation == Operation.UPDATE && dice.oneIn(6)) {
            return new Grant.All(List.of(
                    grant,
                    new Grant.Unchanged(List.of(FieldPath.of(note))),
                    new Grant.Incoming(FieldPath.of(status), new Match.In(List.of(text("draft"), text(published))))));
        }
        if (everyKey && (operation == Operation.CREATE || operation == Operation.UPDATE) && dice.oneIn(4)) {
            return new Grant.Sets(
                    grant, List.of(operation == Operation.CREATE ? set(stars, number(3)) : set(note, text("한글"))));
        }
        return operation == Operation.UPDATE && dice.oneIn(3)
                ? new Grant.OnlyFields(
                        grant, List.of(FieldPath.of(note), FieldPath.of(dice.pick(List.of(views, members, status)))))
                : grant;
    }

    private Grant grant(PathTemplate path, Operation operation, boolean mayNest) {
        if (everyKey && dice.oneIn(2)) {
            return furtherGrant(path, operation, mayNest);
        }
        return switch (dice.below(mayNest ? 12 : 11)) {
            case 0 -> new Grant.Anyone();
            case 1 -> new Grant.SignedIn();
            case 2, 3, 4 -> onField();
            case 5, 6 -> new Grant.Owner(new FieldOrWildcard.Wildcard(dice.pick(path.wildcards())));
            case 7 -> new Grant.Claim(claim, new Value.Text(published));
            case 8 ->
                new Grant.Exists(
                        keys.collection().child(dice.oneIn(3) ? "{" + dice.pick(path.wildcards()) + "}" : "$uid"));
            case 9 ->
                path.equals(parent) && operation == Operation.CREATE
                        ? onField()
                        : new Grant.OnDocument(parent, onField());
            case 10 -> new Grant.Custom("request.auth != null");
            default -> new Grant.All(List.of(grant(path, operation, false), grant(path, operation, false)));
        };
    }

    private Grant onField() {
        return dice.pick(List.of(
                Grant.Owner.of(owner),
                new Grant.Member(FieldPath.of(dice.oneIn(3) ? roles : members)),
                new Grant.FieldMatch(FieldPath.of(status), new Value.Text(published))));
    }

    private Actor actor() {
        if (everyKey && dice.oneIn(3)) {
            return dice.oneIn(2)
                    ? new Actor.InRole(staff)
                    : new Actor.WithClaims(Map.of(
                            groups,
                            new Value.ListOf(List.of(text(published))),
                            tenant,
                            text(ME),
                            "email",
                            text(dice.oneIn(2) ? "me@other.org" : "me@" + DOMAIN)));
        }
        return dice.pick(List.of(
                Actor.Plain.USER,
                Actor.Plain.USER,
                Actor.Plain.ANONYMOUS,
                new Actor.WithClaims(Map.of(claim, new Value.Text(dice.oneIn(4) ? "draft" : published)))));
    }

    private Step step() {
        PathTemplate path = dice.oneIn(3) ? parent : child;
        Step step = switch (dice.below(8)) {
            case 0 -> Step.Get.of(path).withExpectMissing(dice.oneIn(4));
            case 1, 2 -> Step.Query.of(path.collection()).withWhere(filters());
            case 3 ->
                Step.Query.of(new PathTemplate(List.of(path.collectionId())))
                        .withScope(QueryScope.COLLECTION_GROUP)
                        .withWhere(filters());
            case 4 -> Step.Write.of(Step.WriteKind.CREATE, path).withValues(dice.upTo(1, () -> assignment(true)));
            case 5 -> Step.Write.of(Step.WriteKind.DELETE, path);
            default -> Step.Write.of(Step.WriteKind.UPDATE, path).withValues(List.of(assignment(false)));
        };
        Map<String, Value> bound = new HashMap<>();
        for (String wildcard : path.wildcards()) {
            if (dice.oneIn(3)) {
                boolean mayBePinned = wildcard.equals(child.wildcards().get(1)) && dice.oneIn(3);
                bound.put(
                        wildcard,
                        mayBePinned
                                ? new Value.Text(pinned)
                                : dice.pick(List.of(new Value.Text(OTHER), new Value.Parameter(OTHER))));
            }
        }
        return step.withCommon(Step.Common.NONE.withBindings(bound));
    }

    private List<Clause> filters() {
        List<Clause> filters = new ArrayList<>();
        for (int kind = 0; kind < 4; kind++) {
            if (dice.oneIn(2)) {
                filters.add(filter(kind));
            }
        }
        if (everyKey && dice.oneIn(2)) {
            filters.add(new Clause.Compare(FieldPath.of(tenant), Operator.EQUAL, text(ME)));
        }
        return dice.oneIn(4)
                ? List.of(new Clause.Or(List.of(List.of(filter(dice.below(2))), List.of(filter(2 + dice.below(2))))))
                : filters;
    }

    private Clause filter(int kind) {
        Value who = dice.oneIn(5) ? new Value.Parameter(OTHER) : new Value.Caller();
        return switch (kind) {
            case 0 -> oneOrSeveral(owner, Operator.EQUAL, Operator.IN, who);
            case 1 -> oneOrSeveral(members, Operator.ARRAY_CONTAINS, Operator.ARRAY_CONTAINS_ANY, who);
            case 2 ->
                oneOrSeveral(
                        status,
                        dice.oneIn(6) ? Operator.GREATER_OR_EQUAL : Operator.EQUAL,
                        Operator.IN,
                        new Value.Text(published));
            default ->
                new Clause.Compare(
                        FieldPath.of(roles, dice.oneIn(4) ? OTHER : "$uid"), Operator.EQUAL, new Value.Bool(true));
        };
    }

    private Clause oneOrSeveral(String field, Operator one, Operator several, Value value) {
        List<Value> values = dice.oneIn(2) ? List.of(value) : List.of(value, new Value.Text("draft"));
        return dice.oneIn(3)
                ? new Clause.Compare(FieldPath.of(field), several, new Value.ListOf(values))
                : new Clause.Compare(FieldPath.of(field), one, value);
    }

    private Assignment assignment(boolean creating) {
        if (everyKey && dice.oneIn(2)) {
            return furtherAssignment(creating);
        }
        Value other = new Value.Text(OTHER);
        return switch (dice.below(10)) {
            case 0 -> set(owner, other);
            case 1 ->
                set(members, new Value.ListOf(dice.oneIn(2) ? List.of(other) : List.of(other, new Value.Caller())));
            case 2 -> set(status, dice.oneIn(3) ? other : new Value.Text("draft"));
            case 3 -> set(secret, other);
            case 4 -> creating ? set("unlisted", other) : set(fixed, number(8));
            case 5 ->
                creating
                        ? set(views, number(dice.below(2)))
                        : new Assignment(
                                FieldPath.of(views), Transform.INCREMENT, number(dice.pick(List.of(-1, 1, 2))));
            case 6 -> set(note, dice.pick(List.of(new Value.Text("한글날"), new Value.Null(), number(1))));
            default -> set(note, new Value.Text("한글"));
        };
    }

    private static Assignment set(String field, Value value) {
        return new Assignment(FieldPath.of(field), Transform.SET, value);
    }

    private static Value number(int value) {
        return new Value.Decimal(BigDecimal.valueOf(value));
    }
}
