package dev.firedraft.access;

import static java.util.stream.Collectors.joining;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Place;
import dev.firedraft.model.Role;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.SyntaxFault;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the grants of one collection into permits. A grant with a fault gives none, so it lets nobody through. */
final class GrantResolver {
    /** Each way through a grant is written out in the rules, which have room for few. */
    private static final int MOST_WAYS = 32;

    private static final int DEEPEST_ROLE = 8;

    private final CollectionDef collection;
    private final Schema schema;
    private final CustomRules customRules;

    /** Why the grant in hand means nothing, as sentences. */
    private final List<String> faults = new ArrayList<>();

    private final GrantFields fields = new GrantFields(faults);

    /** The roles that are being resolved, each with the ids that it has used. */
    private final Map<String, Map<IdTerm, String>> openRoles = new LinkedHashMap<>();

    /**
     * Where a part of a grant stands.
     *
     * @param holder the collection whose fields it names, and with a null {@code document} that is the guarded one
     * @param bound what fills wildcards that the guarded path lacks
     */
    private record Site(
            Operation operation,
            CollectionDef holder,
            @Nullable DocumentRef document,
            Map<String, FieldOrWildcard> bound,
            Map<String, Fetched> fetched) {}

    /** A value from another document or a claim, and how many roles were open at the {@code with} that names it. */
    private record Fetched(IdTerm.Read value, int outerRoles) {}

    /** Conditions that must all hold. */
    private record Way(List<Condition> conditions, List<RoleUse> roles) {
        static List<Way> only(Condition... conditions) {
            return List.of(new Way(List.of(conditions), List.of()));
        }
    }

    GrantResolver(CollectionDef collection, Schema schema, CustomRules customRules) {
        this.collection = collection;
        this.schema = schema;
        this.customRules = customRules;
    }

    /** @param moves the update grants that transitions stand for */
    Map<Operation, List<Permit>> resolve(List<Grant> moves, List<Finding> findings) {
        Map<Operation, List<Permit>> permits = new EnumMap<>(Operation.class);
        Map<String, Set<Operation>> refused = new LinkedHashMap<>();
        for (Operation operation : Operation.values()) {
            List<Permit> sound = new ArrayList<>();
            for (Grant grant : Lists.concat(
                    collection.access().of(operation), operation == Operation.UPDATE ? moves : List.of())) {
                List<Permit> ways = permits(grant, operation);
                fields.require(
                        !ways.isEmpty()
                                || (operation == Operation.LIST
                                        && collection.access().of(Operation.GET).contains(grant)),
                        "No request can pass it.");
                if (faults.isEmpty()) {
                    sound.addAll(ways);
                } else {
                    refused.computeIfAbsent(faults.get(0), key -> EnumSet.noneOf(Operation.class))
                            .add(operation);
                }
            }
            permits.put(operation, Permit.cheapestFirst(sound));
        }
        refused.forEach((reason, operations) -> findings.add(FindingType.INVALID_GRANT.at(
                Place.of(collection.path()),
                "A grant to " + operations.stream().map(Words::of).collect(joining(", ")) + " " + collection.path()
                        + " lets nobody through",
                reason)));
        return permits;
    }

    List<Permit> permits(Grant grant, Operation operation) {
        faults.clear();
        return permits(grant, new Site(operation, collection, null, Map.of(), Map.of()));
    }

    /** Empty for a grant with a fault, or with several ways through it. */
    Optional<Permit> onlyPermit(Grant grant, Operation operation) {
        List<Permit> ways = permits(grant, operation);
        return faults.isEmpty() && ways.size() == 1 ? Optional.of(ways.get(0)) : Optional.empty();
    }

    private List<Permit> permits(Grant grant, Site site) {
        List<Permit> permits = Lists.map(ways(grant, site), way -> Permit.of(grant, way.conditions(), way.roles()));
        return site.operation() == Operation.LIST ? Lists.found(permits, GrantResolver::provable) : permits;
    }

    /** For a query, rules take a field that it does not filter by to be absent. So a negated test also demands that the field is known, and no query can show that it, a key or an element is absent. */
    private static Optional<Permit> provable(Permit permit) {
        List<Condition.OnField> negated = Lists.found(
                permit.conditions(),
                condition -> condition instanceof Condition.Not not ? not.test().onOwnField() : Optional.empty());
        List<Condition> known = Lists.map(
                Lists.filter(
                        negated,
                        test -> CallerKey.in(test.field())
                                .filter(key -> key.entry().equals(test.field())
                                        && permit.conditions()
                                                .contains(new Condition.OnField(
                                                        null, key.map(), new FieldTest.HasCaller(true))))
                                .isEmpty()),
                test -> new Condition.OnField(null, test.field(), new FieldTest.Present()));
        return Optional.of(permit.and(known))
                .filter(any -> Lists.none(
                        negated,
                        test -> test.test() instanceof FieldTest.Present
                                || test.test() instanceof FieldTest.HasCaller
                                || test.test() instanceof FieldTest.Contains));
    }

    private List<Way> ways(Grant grant, Site site) {
        return grant.match(
                anyone -> Way.only(),
                signedIn -> Way.only(new Condition.SignedIn()),
                owner -> Way.only(owner.holder()
                        .<Condition>match(
                                field -> comparisons(site).of(fields.owner(site.holder(), site.document(), field)),
                                wildcard -> ownsId(wildcard, site))),
                member -> List.of(new Way(
                        Lists.map(fields.member(site.holder(), site.document(), member.field()), comparisons(site)::of),
                        List.of())),
                claim -> Way.only(claim(claim, site)),
                field -> Way.only(onField(field, site)),
                exists -> {
                    modelled(exists.document());
                    return Way.only(comparisons(site).of(new Condition.Exists(document(exists.document(), site))));
                },
                other -> ways(other.test(), on(other, site)),
                all -> {
                    fields.require(
                            !all.grants().isEmpty(), "Its \"all\" is empty. List the grants that must all hold.");
                    return all.grants().stream().map(part -> ways(part, site)).reduce(Way.only(), this::both);
                },
                custom -> Way.only(custom(custom.expression(), site)),
                limited -> both(Way.only(changesOnly(limited, site)), ways(limited.grant(), site)),
                account -> Way.only(new Condition.Account(
                        account.emailDomain().toLowerCase(Locale.ROOT).replaceFirst("^@", ""))),
                role -> role(role.name(), site),
                any -> {
                    fields.require(
                            !any.grants().isEmpty(), "Its \"any\" is empty. List the grants of which one must hold.");
                    return few(Lists.flatMap(any.grants(), part -> ways(part, site)));
                },
                // What is left out of a query's grant must not come back through a negation.
                not -> not(ways(
                        not.grant(),
                        new Site(
                                site.operation() == Operation.LIST ? Operation.GET : site.operation(),
                                site.holder(),
                                site.document(),
                                site.bound(),
                                site.fetched()))),
                with -> ways(with.grant(), filled(with, site)),
                sets -> {
                    fields.require(
                            site.operation() == Operation.CREATE || site.operation() == Operation.UPDATE,
                            "Only a create or an update can have \"sets\". Give the other operations a grant of their own.");
                    return both(
                            ways(sets.grant(), site),
                            List.of(new Way(
                                    Lists.map(sets.values(), value -> fields.sets(collection, value)), List.of())));
                },
                incoming -> Way.only(incoming(incoming, site)),
                unchanged -> List.of(new Way(unchanged(unchanged.fields(), site), List.of())));
    }

    private Site filled(Grant.With with, Site site) {
        Map<String, FieldOrWildcard> bound = new HashMap<>(site.bound());
        Map<String, Fetched> fetched = new HashMap<>(site.fetched());
        with.bindings().forEach((key, holder) -> {
            String name = FieldOrWildcard.parse(key).name();
            Fetched outer =
                    holder.match(field -> null, wildcard -> site.fetched().get(wildcard.name()));
            fetched.compute(name, (same, old) -> outer);
            bound.put(
                    name,
                    holder.match(field -> holder, wildcard -> site.bound().getOrDefault(wildcard.name(), holder)));
        });
        Site beside =
                new Site(site.operation(), site.holder(), site.document(), Map.copyOf(bound), Map.copyOf(fetched));
        with.sources()
                .forEach((key, source) -> fetched.put(
                        FieldOrWildcard.parse(key).name(), new Fetched(read(source, beside), openRoles.size())));
        return new Site(site.operation(), site.holder(), site.document(), bound, fetched);
    }

    private IdTerm.Read read(Grant.Source source, Site site) {
        PathTemplate path = source.document();
        if (path == null) {
            fields.require(!source.field().first().isEmpty(), "Its claim has no name.");
            return new IdTerm.Read(null, source.field());
        }
        fields.stored(modelled(path), source.field());
        return new IdTerm.Read(document(path, site), source.field());
    }

    private List<Condition> unchanged(List<FieldPath> kept, Site site) {
        fields.require(
                site.operation() == Operation.UPDATE,
                "Only an update can leave fields \"unchanged\". Give the other operations a grant of their own.");
        fields.require(!kept.isEmpty(), "Its \"unchanged\" is empty. Name the fields that must stay as they are.");
        kept.forEach(field -> fields.stored(collection, field));
        return Lists.map(kept, Condition.Keeps::new);
    }

    private List<Way> both(List<Way> some, List<Way> more) {
        return few(Lists.flatMap(
                some,
                one -> Lists.map(
                        more,
                        other -> new Way(
                                Lists.concat(one.conditions(), other.conditions()),
                                Lists.concat(one.roles(), other.roles())))));
    }

    private List<Way> few(List<Way> ways) {
        fields.require(
                ways.size() <= MOST_WAYS,
                "There are more than " + MOST_WAYS + " ways through it. Use fewer alternatives.");
        return ways.size() <= MOST_WAYS ? ways : List.of();
    }

    /** Signing out must be no way round a ban, so what denies something of the caller also asks for a sign-in. */
    private List<Way> not(List<Way> ways) {
        List<Condition> tests = Lists.flatMap(ways, Way::conditions);
        fields.require(
                Lists.none(tests, Condition::isAboutChanges),
                "\"fields\", \"sets\" and \"unchanged\" cannot stand inside a \"not\".");
        fields.require(
                Lists.none(Lists.ofType(tests, Condition.Custom.class), custom -> custom.template() != null),
                "A \"not\" cannot hold \"incoming\", \"notEquals\", \"includes\", a firebase claim, or a value that \"with\" takes from elsewhere. State what must hold instead.");
        boolean aboutCaller = Lists.any(tests, Condition::needsCaller);
        List<Way> negated = aboutCaller ? Way.only(new Condition.SignedIn()) : Way.only();
        for (Way way : ways) {
            negated = both(
                    negated,
                    Lists.flatMap(
                            Lists.filter(
                                    way.conditions(), test -> !(aboutCaller && test instanceof Condition.SignedIn)),
                            test -> Way.only(
                                    test instanceof Condition.Not not ? not.test() : new Condition.Not(test))));
        }
        return negated;
    }

    private List<Way> role(String name, Site site) {
        Optional<Role> role = schema.model().role(name);
        fields.require(role.isPresent(), "The model has no role " + name + ". Add it, or name another.");
        fields.require(!openRoles.containsKey(name), "The role " + name + " is defined through itself.");
        fields.require(
                openRoles.size() < DEEPEST_ROLE,
                "Its roles are defined through each other more than " + DEEPEST_ROLE + " deep.");
        if (role.isEmpty() || openRoles.containsKey(name) || openRoles.size() >= DEEPEST_ROLE) {
            return Way.only(new Condition.Custom(Terms.string(name + site.bound()), true, true));
        }
        Map<IdTerm, String> parameters = new LinkedHashMap<>();
        openRoles.put(name, parameters);
        List<Permit> ways = Permit.cheapestFirst(Lists.flatMap(role.get().grants(), grant -> permits(grant, site)));
        openRoles.remove(name);
        fields.require(
                Lists.all(ways, way -> Lists.none(way.conditions(), Condition::isAboutChanges)),
                "The role " + name
                        + " has \"fields\", \"sets\" or \"unchanged\". A role says only who; put those beside it, where it is used.");
        return few(Lists.map(
                ways, way -> new Way(way.conditions(), List.of(new RoleUse(name, parameters, ways, way)))));
    }

    private Site on(Grant.OnDocument other, Site site) {
        CollectionDef holder = modelled(other.document());
        DocumentRef document = document(other.document(), site);
        // The stored document itself is at hand, and costs no read.
        boolean itself = document.equals(DocumentRef.along(collection.path()));
        fields.require(
                !itself || site.operation() != Operation.CREATE,
                "It asks the very document that is being created, which does not exist yet. Leave \"document\" out to test the new one.");
        fields.require(
                other.test()
                        .flatten()
                        .allMatch(test ->
                                test instanceof Grant.All || test.testedField().isPresent()),
                "Another document can be asked only for an owner, a member or a field's value.");
        return new Site(site.operation(), holder, itself ? null : document, site.bound(), site.fetched());
    }

    private Condition ownsId(FieldOrWildcard.Wildcard wildcard, Site site) {
        if (site.fetched().containsKey(wildcard.name())) {
            IdTerm uid = id(wildcard, site);
            return comparisons(site).evaluated(writer -> Terms.CALLER.op("==", writer.id(uid)));
        }
        if (site.bound().get(wildcard.name()) instanceof FieldOrWildcard.InField field) {
            return fields.owner(collection, null, field.path());
        }
        return id(wildcard, site) instanceof IdTerm.Segment segment
                ? new Condition.OwnsId(segment.index())
                : new Condition.Custom(Terms.string(wildcard.toString()), true, false);
    }

    /** What a grant sets, it may change. */
    private Condition changesOnly(Grant.OnlyFields limited, Site site) {
        fields.require(
                site.operation() == Operation.UPDATE,
                "Only an update can be limited to \"fields\". Give the other operations a grant of their own.");
        fields.require(!limited.fields().isEmpty(), "Its \"fields\" is empty. Name the fields that it may change.");
        limited.fields().forEach(field -> fields.named(collection, field));
        Stream<FieldPath> set = limited.flatten()
                .flatMap(part -> part instanceof Grant.Sets sets
                        ? sets.values().stream().map(Assignment::field)
                        : Stream.empty());
        return new Condition.ChangesOnly(
                Lists.distinct(Stream.concat(limited.fields().stream(), set).toList()));
    }

    private Condition onField(Grant.FieldMatch grant, Site site) {
        FieldPath path = grant.field();
        DocumentRef other = site.document();
        Map<String, IdTerm> keys = new HashMap<>();
        for (String key :
                Lists.filter(path.segments().subList(1, path.segments().size()), PathTemplate::isWildcard)) {
            if (site.fetched().containsKey(PathTemplate.wildcardName(key))) {
                keys.put(key, id(new FieldOrWildcard.Wildcard(PathTemplate.wildcardName(key)), site));
            }
        }
        boolean plain = keys.isEmpty() && (other == null || !other.uses(IdTerm.Read.class));
        return comparisons(site)
                .of(
                        new Comparisons.Subject(
                                writer -> writer.dataOf(other),
                                path,
                                keys,
                                plain ? test -> new Condition.OnField(other, path, test) : null),
                        fields.stored(site.holder(), path),
                        grant.test(),
                        holder -> operand(holder, site));
    }

    private Condition claim(Grant.Claim claim, Site site) {
        fields.require(!claim.name().isEmpty(), "Its claim has no name.");
        boolean plain = claim.path().segments().size() == 1;
        return comparisons(site)
                .of(
                        new Comparisons.Subject(
                                writer -> Terms.TOKEN,
                                claim.path(),
                                Map.of(),
                                plain ? test -> new Condition.Claim(claim.name(), test) : null),
                        null,
                        claim.test(),
                        holder -> operand(holder, site));
    }

    private Condition incoming(Grant.Incoming grant, Site site) {
        fields.require(
                site.operation() == Operation.CREATE || site.operation() == Operation.UPDATE,
                "Only a create or an update has an \"incoming\" document. Give the other operations a grant of their own.");
        Field field = fields.stored(collection, grant.field());
        // That a field equals its stored self says nothing of who decides, and so locks nothing.
        if (grant.test().equals(new Match.SameAs(FieldOrWildcard.of(grant.field())))) {
            return comparisons(site)
                    .evaluated(writer -> FieldTerms.field(Terms.INCOMING, grant.field())
                            .op("==", FieldTerms.field(writer.data(), grant.field())));
        }
        return comparisons(site)
                .of(
                        new Comparisons.Subject(writer -> Terms.INCOMING, grant.field(), Map.of(), null),
                        field,
                        grant.test(),
                        holder -> operand(holder, site));
    }

    private Comparisons comparisons(Site site) {
        return new Comparisons(fields, collection.path(), site.operation());
    }

    private IdTerm operand(FieldOrWildcard other, Site site) {
        FieldOrWildcard holder = other instanceof FieldOrWildcard.Wildcard wildcard
                        && !site.fetched().containsKey(wildcard.name())
                ? site.bound().getOrDefault(wildcard.name(), other)
                : other;
        return holder.match(
                field -> used(
                        new IdTerm.FieldValue(
                                field, fields.stored(collection, field).type()),
                        other.match(FieldPath::last, FieldOrWildcard.Wildcard::name)),
                wildcard -> id((FieldOrWildcard.Wildcard) other, site));
    }

    private Condition custom(String text, Site site) {
        try {
            Term expression = RulesReader.verbatim(text);
            Set<String> names = expression.names();
            fields.require(
                    Collections.disjoint(names, site.bound().keySet())
                            && Collections.disjoint(names, site.fetched().keySet()),
                    "A custom expression cannot take a wildcard from \"with\". Name the field in it instead.");
            List<String> wildcards = Lists.filter(collection.path().wildcards(), names::contains);
            wildcards.forEach(name -> id(new FieldOrWildcard.Wildcard(name), site));
            return new Condition.Custom(
                    expression,
                    !wildcards.isEmpty(),
                    names.contains("resource") || names.stream().anyMatch(customRules::defines));
        } catch (SyntaxFault fault) {
            faults.add("Its custom expression would not compile. " + fault.getMessage());
            return new Condition.Custom(Terms.string(text), true, true);
        }
    }

    private CollectionDef modelled(PathTemplate document) {
        fields.require(
                document.namesDocuments(),
                document + " is a collection. Name one document, such as " + document + "/$uid.");
        Optional<CollectionDef> found = schema.catalog().document(document);
        fields.require(
                found.isPresent(), "The model has no collection at " + document + ". Add it, or correct the path.");
        return found.orElse(CollectionDef.at(document));
    }

    private DocumentRef document(PathTemplate path, Site site) {
        List<IdTerm> terms = new ArrayList<>();
        for (String segment : path.segments()) {
            fields.require(!segment.isEmpty(), path + " has an empty id.");
            int at = terms.size();
            terms.add(
                    path.isWildcardAt(at)
                            ? id(new FieldOrWildcard.Wildcard(PathTemplate.wildcardName(segment)), site)
                            : at % 2 == 1 && segment.equals(CallerKey.TEXT)
                                    ? new IdTerm.Caller()
                                    : new IdTerm.Fixed(segment));
        }
        return new DocumentRef(terms);
    }

    /** What fills a wildcard: what {@code with} names, or else an id in the guarded path. */
    private IdTerm id(FieldOrWildcard.Wildcard wildcard, Site site) {
        Fetched fetched = site.fetched().get(wildcard.name());
        if (fetched != null) {
            // A role that fetches the value itself is not handed it.
            openRoles.values().stream()
                    .skip(fetched.outerRoles())
                    .forEach(parameters -> parameters.putIfAbsent(fetched.value(), wildcard.name()));
            return fetched.value();
        }
        return used(
                site.bound()
                        .getOrDefault(wildcard.name(), wildcard)
                        .<IdTerm>match(
                                path -> {
                                    Optional<IdTerm> id =
                                            IdTerm.of(path, fields.stored(collection, path), schema.catalog());
                                    fields.require(
                                            id.isPresent(),
                                            path + " cannot fill " + wildcard
                                                    + ". Name a string, an integer, or a reference to a collection of the model.");
                                    return id.orElse(new IdTerm.Fixed(wildcard.toString()));
                                },
                                own -> {
                                    int at = own.positionIn(collection.path());
                                    fields.require(
                                            at >= 0,
                                            collection.path() + " has no wildcard " + own
                                                    + ". Name one of its own, or fill it from a field by \"with\".");
                                    return at < 0 ? new IdTerm.Fixed(own.toString()) : new IdTerm.Segment(at);
                                }),
                wildcard.name());
    }

    private IdTerm used(IdTerm id, String name) {
        openRoles.values().forEach(parameters -> parameters.putIfAbsent(id, name));
        return id;
    }
}
