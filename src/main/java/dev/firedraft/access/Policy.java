package dev.firedraft.access;

import com.google.common.base.Suppliers;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the rules demand of clients, for a whole model. The rules are written from it, and steps are judged by it. */
public final class Policy {

    private final CustomRules customRules;
    private final List<WideGuard> matches;
    private final Map<PathTemplate, GuardDraft> drafts = new LinkedHashMap<>();
    private final Map<PathTemplate, Guard> guards = new LinkedHashMap<>();
    private final Map<String, GroupGuard> groups = new TreeMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> customNames = new HashSet<>();
    private final Schema schema;
    private final Uids uids;
    private final ImpliedChecks implied;
    private final Increments increments;
    private final Map<String, List<List<Condition>>> roles = new HashMap<>();
    private final Supplier<Boolean> anyWritten = Suppliers.memoize(this::findWritten);
    private final Catalog withShards;

    private final Catalog catalog;

    public Policy(Schema schema) {
        this.schema = schema;
        Model model = schema.model();
        catalog = schema.catalog();
        withShards = schema.stored();
        CustomRules written = new CustomRules(model);
        boolean generated = written.wholeFile().isEmpty();
        matches = generated ? WideGuard.allOf(schema, written, findings) : List.of();
        customRules = matches.isEmpty() ? written : new CustomRules(model, matches);
        if (generated) {
            draft();
        } else {
            withShards.collections().forEach(collection -> guards.put(collection.path(), writtenGuard(collection)));
        }
        uids = new Uids(
                catalog,
                collection -> Lists.concat(
                        generated
                                ? draftOf(collection).conditions()
                                : conditions(collection, EnumSet.allOf(Operation.class)),
                        generated ? customConditions(collection) : List.of()));
        implied = new ImpliedChecks(model, uids);
        increments = new Increments(schema);
        GrantResolver anywhere = new GrantResolver(CollectionDef.at(KnownCaller.ANYWHERE), schema, customRules);
        model.roles()
                .forEach(role -> roles.put(
                        role.name(),
                        Lists.map(
                                anywhere.permits(new Grant.HasRole(role.name()), Operation.GET),
                                way -> Standing.of(way, KnownCaller.ANYWHERE))));
        if (generated) {
            buildGuards(schema.shards());
            addGroups();
        }
    }

    private void draft() {
        for (CollectionDef collection : catalog.collections()) {
            drafts.put(collection.path(), new GuardDraft(collection, schema, customRules, findings));
        }
        customNames.addAll(customRules.names());
        drafts.values().forEach(draft -> noteConditions(draft.conditions(), draft::tested));
        for (WideGuard match : matches) {
            match.permits()
                    .values()
                    .forEach(ways -> noteConditions(Lists.flatMap(ways, Permit::conditions), own -> {}));
        }
        for (Link link : schema.links().all()) {
            if (link instanceof Link.Counter counter && counter.derived().by() == Derived.Keeper.CLIENT) {
                tie(counter);
            }
        }
    }

    /** A rules file locks and checks only what it says itself. */
    private Guard writtenGuard(CollectionDef collection) {
        Map<Operation, List<Permit>> permits = new EnumMap<>(Operation.class);
        for (Operation operation : Operation.values()) {
            permits.put(operation, writtenPermits(collection, operation));
        }
        return new Guard(
                collection,
                permits,
                List.of(),
                FieldGuards.NONE,
                Ties.NONE,
                null,
                List.of(),
                List.of(),
                Lists.first(schema.shards(), shards -> shards.path().equals(collection.path()))
                        .orElse(null),
                Lists.first(schema.claims(), claims -> claims.path().equals(collection.path()))
                        .orElse(null));
    }

    private List<Permit> writtenPermits(CollectionDef collection, Operation operation) {
        return Lists.flatMap(
                customRules.allowing(collection.path(), operation),
                new WrittenPermits(schema, collection, operation)::of);
    }

    private List<Condition> customConditions(CollectionDef collection) {
        return Lists.flatMap(
                Lists.flatMap(List.of(Operation.values()), operation -> writtenPermits(collection, operation)),
                Permit::conditions);
    }

    /** Whether hand-written text has a say in this. */
    public boolean isWritten(PathTemplate document, Operation operation) {
        return customRules.wholeFile().isPresent()
                || !customRules.allowing(document, operation).isEmpty()
                || guardAt(document)
                        .filter(guard -> Lists.any(guard.permits(operation), Permit::isCustom))
                        .isPresent();
    }

    /** Whether there are statements besides those that grants become, or in their place. */
    public boolean hasWrittenStatements() {
        return customRules.wholeFile().isPresent()
                || customRules.isOpaque()
                || !customRules.statements().statements().isEmpty();
    }

    /** Whether hand-written text has a say anywhere. */
    public boolean hasWrittenRules() {
        return anyWritten.get();
    }

    private boolean findWritten() {
        return hasWrittenStatements()
                || Lists.any(
                        guards(),
                        guard -> guard.permits().values().stream()
                                .flatMap(List::stream)
                                .anyMatch(Permit::isCustom));
    }

    /** What it guards. */
    public Schema schema() {
        return schema;
    }

    public KnownCaller caller(Actor actor) {
        return new KnownCaller(
                actor, actor instanceof Actor.InRole user ? roles.getOrDefault(user.role(), List.of()) : List.of());
    }

    public ImpliedChecks implied() {
        return implied;
    }

    /** By what a client may move the shards of a free counter. */
    public List<Value> stepsOf(Shards shards) {
        return Lists.filter(
                increments.ofCounter(Place.of(shards.holder().path(), shards.counter())),
                step -> Literals.isOfType(step, shards.type()));
    }

    public Uids uids() {
        return uids;
    }

    /** What lets a client do this to a collection of the model. */
    public List<Permit> permits(CollectionDef collection, Operation operation) {
        return guardAt(collection.path()).map(guard -> guard.permits(operation)).orElse(List.of());
    }

    /** All that the grants of a collection ask, for these operations. */
    public List<Condition> conditions(CollectionDef collection, Set<Operation> operations) {
        return Lists.flatMap(
                Lists.flatMap(List.copyOf(EnumSet.copyOf(operations)), operation -> permits(collection, operation)),
                Permit::conditions);
    }

    /** The model's collections in its order, then the shards of its counters. */
    public List<Guard> guards() {
        return List.copyOf(guards.values());
    }

    /** The guard of the document at a path, found as {@link Catalog#document} finds it. */
    public Optional<Guard> guardAt(PathTemplate document) {
        return Optional.ofNullable(guards.get(document))
                .or(() -> withShards.document(document).map(collection -> guards.get(collection.path())));
    }

    /** The guards of the documents that a look-up can land on. */
    public Stream<Guard> guardsAt(DocumentRef document) {
        return holdersOf(document, withShards).flatMap(holder -> Stream.ofNullable(guards.get(holder.path())));
    }

    /** One for each collection id that a client's pattern queries as a group. */
    public List<GroupGuard> groups() {
        return List.copyOf(groups.values());
    }

    public Optional<GroupGuard> group(String collectionId) {
        return Optional.ofNullable(groups.get(collectionId));
    }

    /** The fields of a collection that grants test as lists of members. */
    public List<FieldPath> memberLists(Guard guard) {
        GuardDraft draft = drafts.get(guard.path());
        return draft == null ? List.of() : List.copyOf(draft.memberLists);
    }

    public List<WideGuard> matches() {
        return matches;
    }

    public CustomRules customRules() {
        return customRules;
    }

    /** Whether the designer's own rules text has this name, which no generated name may then hide. */
    public boolean isCustomName(String name) {
        return customNames.contains(name);
    }

    /** Grants that mean nothing, and what the rules cannot guard. */
    public List<Finding> findings() {
        return Collections.unmodifiableList(findings);
    }

    private GuardDraft draftOf(CollectionDef collection) {
        return Objects.requireNonNull(drafts.get(collection.path()));
    }

    /** The fields that grants test are to be protected, and the names that they use are taken. */
    private void noteConditions(List<Condition> conditions, Consumer<Condition.OnField> ownField) {
        for (Condition condition : Lists.map(conditions, Condition::positive)) {
            if (condition instanceof Condition.Custom custom && custom.template() == null) {
                customNames.addAll(custom.expression().names());
            } else if (condition instanceof Condition.OnField test) {
                DocumentRef other = test.document();
                if (other == null) {
                    ownField.accept(test);
                } else {
                    holdersOf(other, catalog).forEach(holder -> draftOf(holder).tested(test));
                }
            }
        }
    }

    /** A look-up with an open id can land on a fixed document as well as on the collection round it. */
    private static Stream<CollectionDef> holdersOf(DocumentRef document, Catalog catalog) {
        List<IdTerm> terms = document.segments();
        return catalog.group(((IdTerm.Fixed) terms.get(terms.size() - 2)).id()).stream()
                .filter(candidate -> candidate.path().segments().size() == terms.size()
                        && IntStream.range(0, terms.size()).allMatch(at -> {
                            String segment = candidate.path().segments().get(at);
                            return !(terms.get(at) instanceof IdTerm.Fixed fixed)
                                    || fixed.id().equals(segment)
                                    || PathTemplate.isWildcard(segment);
                        }));
    }

    private void tie(Link.Counter link) {
        KeptCounterResolver resolver = new KeptCounterResolver(link);
        Place place = Place.of(link.holder().path(), link.field());
        Optional<String> obstacle = resolver.obstacle();
        if (obstacle.isPresent()) {
            findings.add(FindingType.CLIENT_COUNTER.at(
                    place,
                    "No client can keep " + link.field(),
                    "The rules leave it to servers, because " + obstacle.get() + ". Keep it by trigger."));
            return;
        }
        GuardDraft source = draftOf(link.source());
        KeptCounter keptCounter = resolver.resolve(source.permits, source.id);
        draftOf(link.holder()).kept.add(keptCounter);
        source.countedIn.add(keptCounter);
        Stream.concat(Stream.ofNullable(keptCounter.via()).map(PlacedField::path), keptCounter.summed().stream())
                .forEach(field -> source.locks.putIfAbsent(field, Lock.COUNTED));
        String writers =
                "Whoever may create or delete a document of " + link.source().path();
        if (keptCounter.isLoose()) {
            findings.add(
                    FindingType.CLIENT_COUNTER.at(
                            place,
                            link.field() + " can be moved without the document that it counts",
                            "Rules cannot derive that document's id from the caller and "
                                    + link.holder().path() + ". " + writers
                                    + " can move it " + (keptCounter.summed().isPresent() ? "by any amount" : "by one")
                                    + ", again and again. Keep it by trigger, or make that id the caller's uid and grant it to its owner."));
        } else if (keptCounter.isSharded() && !keptCounter.movers().isEmpty()) {
            findings.add(FindingType.CLIENT_COUNTER.at(
                    place,
                    "The shards of " + link.field() + " can drift from the documents that they count",
                    "Rules cannot tell which shard a commit moves. " + writers
                            + " can move several shards with it, or none. Keep it by trigger."));
        }
    }

    private void buildGuards(List<Shards> all) {
        Map<PathTemplate, Map<Operation, List<Permit>>> permits = new LinkedHashMap<>();
        Set<String> shapes = new HashSet<>();
        drafts.forEach((path, draft) -> {
            permits.put(path, draft.permits);
            shapes.add(path.shape());
        });
        List<Shards> placed = new ArrayList<>();
        for (Shards shards : all) {
            if (shards.path().fault().isEmpty() && shapes.add(shards.path().shape())) {
                placed.add(shards);
                permits.put(
                        shards.path(),
                        ShardPermits.of(
                                shards,
                                draftOf(shards.holder()).permits,
                                !stepsOf(shards).isEmpty(),
                                findings));
            } else {
                findings.add(FindingType.CLIENT_COUNTER.at(
                        Place.of(shards.holder().path(), shards.counter()),
                        "The shards of " + shards.counter() + " get no rules",
                        "Their path, " + shards.path() + ", is taken or is not valid. Rename the counter."));
            }
        }
        Map<PathTemplate, List<Overlap>> overlaps = Overlap.among(
                List.copyOf(permits.keySet()),
                path -> permits.getOrDefault(path, Map.of()).getOrDefault(Operation.LIST, List.of()));
        drafts.forEach((path, draft) ->
                guards.put(path, draft.guard(overlaps.getOrDefault(path, List.of()), uids, increments, findings)));
        for (Shards shards : placed) {
            // Under a document that its holder does not own, the holder's grants say nothing.
            Stream<Overlap> inherited = overlaps.getOrDefault(shards.holder().path(), List.of()).stream()
                    .map(overlap -> new Overlap(overlap.path(), overlap.positions(), List.of()));
            guards.put(
                    shards.path(),
                    new Guard(
                            shards.asCollection(),
                            permits.getOrDefault(shards.path(), Map.of()),
                            Stream.concat(inherited, overlaps.getOrDefault(shards.path(), List.of()).stream())
                                    .toList(),
                            FieldGuards.NONE,
                            Ties.NONE,
                            null,
                            Lists.filter(
                                    draftOf(shards.holder()).kept,
                                    keptCounter -> keptCounter.link().field().equals(shards.counter())),
                            List.of(),
                            shards,
                            null));
        }
        for (Claims claims : schema.claims()) {
            if (claims.path().fault().isEmpty() && shapes.add(claims.path().shape())) {
                guards.put(claims.path(), guardOf(claims));
            } else {
                findings.add(FindingType.RULES_BUDGET.at(
                        Place.of(claims.holder().path(), claims.unique().path()),
                        "Nothing keeps " + claims.unique().path() + " unique",
                        "The path of its claims, " + claims.path() + ", is taken or is not valid. Rename the field."));
            }
        }
    }

    /** A claim is tied to its holder, whose grants decide. Only those who could query the holders for a value may ask whether it is taken. */
    private Guard guardOf(Claims claims) {
        GuardDraft holder = draftOf(claims.holder());
        List<Permit> writers = Operation.WRITE.stream()
                .flatMap(operation -> holder.permits(operation).stream())
                .toList();
        List<Permit> writing = writers.isEmpty()
                ? List.of()
                : List.of(
                        Lists.all(writers, Permit::needsSignIn)
                                ? Permit.of(new Grant.SignedIn(), List.of(new Condition.SignedIn()))
                                : Permit.of(new Grant.Anyone(), List.of()));
        return new Guard(
                claims.asCollection(),
                Map.of(
                        Operation.GET,
                        Lists.filter(holder.permits(Operation.LIST), Permit::isAboutCallerAlone),
                        Operation.CREATE,
                        writing,
                        Operation.DELETE,
                        writing),
                List.of(),
                FieldGuards.NONE,
                Ties.NONE,
                null,
                List.of(),
                List.of(),
                null,
                claims);
    }

    private void addGroups() {
        Map<String, List<Permit>> needs = new HashMap<>();
        Map<String, List<AccessPattern>> patterns = new LinkedHashMap<>();
        for (AccessPattern pattern :
                Lists.filter(schema.model().patterns(), one -> !one.actor().isServer())) {
            for (Step step : pattern.allSteps()) {
                if (step instanceof Step.Query query
                        && query.scope() == QueryScope.COLLECTION_GROUP
                        && !withShards.queriedBy(query).isEmpty()) {
                    needs.computeIfAbsent(query.path().collectionId(), id -> new ArrayList<>())
                            .addAll(GroupNeeds.of(
                                    query,
                                    caller(pattern.actor()),
                                    schema.bindings(pattern),
                                    withShards.queriedBy(query)));
                    patterns.computeIfAbsent(query.path().collectionId(), id -> new ArrayList<>())
                            .add(pattern);
                }
            }
        }
        patterns.forEach((id, asking) -> {
            GroupGuard group = GroupGuard.of(
                    id,
                    Lists.found(withShards.group(id), member -> guardAt(member.path())),
                    needs.getOrDefault(id, List.of()));
            groups.put(id, group);
            if (!group.isWritten()) {
                asking.forEach(pattern -> findings.add(FindingType.GROUP_MATCH.at(
                        Place.of(pattern), "The collection group " + id + " gets no rules", group.obstacle())));
            }
        });
    }
}
