package dev.firedraft.ui.inspector.access;

import dev.firedraft.edit.Blank;
import dev.firedraft.edit.IdHolders;
import dev.firedraft.edit.Roles;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a grant can name where it stands. It holds no controls.
 *
 * @param guarded the one collection; for a role, those that use it
 * @param known the wildcards that need no {@code with}
 * @param role the one that the grant defines
 */
record GrantChoices(
        Model model,
        Catalog catalog,
        List<CollectionDef> guarded,
        List<String> known,
        @Nullable String role) {
    static GrantChoices of(Model model, Catalog catalog, CollectionDef guarded) {
        return new GrantChoices(model, catalog, List.of(guarded), guarded.path().wildcards(), null);
    }

    /** A role may use any wildcard, and one that is not used yet any field. */
    static GrantChoices ofRole(Model model, Catalog catalog, String role) {
        List<CollectionDef> all = catalog.collections();
        List<CollectionDef> users = Lists.filter(
                all,
                collection -> Roles.usedBy(model, Roles.statedBy(collection)).contains(role));
        return new GrantChoices(
                model,
                catalog,
                users.isEmpty() ? all : users,
                Lists.flatMap(all, collection -> collection.path().wildcards()),
                role);
    }

    /** For the grants inside one whose {@code with} fills these. */
    GrantChoices knowing(List<String> wildcards) {
        return new GrantChoices(model, catalog, guarded, Lists.concat(known, wildcards), role);
    }

    /** One grant of each kind, filled in with the likeliest role, field and document. */
    List<Grant> starts() {
        List<Grant> tests = tests().starts();
        Grant admin = new Grant.Claim("admin", new Value.Bool(true));
        List<Grant> all = new ArrayList<>(List.of(
                new Grant.Anyone(), new Grant.SignedIn(), new Grant.Account(""), new Grant.Account("example.com")));
        roles().stream()
                .map(Grant.HasRole::new)
                .min(Comparator.comparing(named -> !canFill(Blank.allOf(named, model))))
                .ifPresent(all::add);
        all.addAll(tests);
        all.add(admin);
        all.add(new Grant.Exists(Lists.first(neighbours(), this::isCallersElsewhere)
                .orElse(neighbours().get(0))));
        all.add(Lists.firstFound(neighbours(), this::askedOf)
                .orElseGet(() -> new Grant.OnDocument(
                        neighbours().get(0),
                        testsOn(neighbours().get(0)).starts().get(0))));
        Grant sound = Lists.first(tests, test -> lack(test).isEmpty()).orElse(new Grant.Account(""));
        all.add(new Grant.All(List.of(new Grant.SignedIn(), sound)));
        all.add(new Grant.Any(List.of(sound, admin)));
        all.add(new Grant.Not(new Grant.Claim("banned", new Value.Bool(true))));
        tests().comparable().stream()
                .filter(any -> role == null)
                .findFirst()
                .ifPresent(field -> all.addAll(List.of(
                        new Grant.Incoming(field, tests().testOf(field).test()), new Grant.Unchanged(List.of(field)))));
        all.add(new Grant.Custom("false"));
        return Lists.map(all, grant -> filled(Narrowed.of(grant)).grant());
    }

    /** Grants that need no editing: each role that suits the place or, to define a role, each document that users have as members. */
    List<Grant> ready() {
        List<Grant> all = role == null
                ? Lists.map(roles(), Grant.HasRole::new)
                : Lists.flatMap(Lists.filter(lookups(), this::isKeyedByCaller), this::memberships);
        return Lists.filter(
                Lists.map(all, grant -> filled(Narrowed.of(grant)).grant()),
                grant -> lack(grant).isEmpty());
    }

    private boolean isKeyedByCaller(PathTemplate path) {
        return path.lastSegment().equals(CallerKey.TEXT)
                && catalog.document(path)
                        .filter(one -> IdHolders.isKeyedByUid(one, catalog))
                        .isPresent();
    }

    private List<Grant> memberships(PathTemplate document) {
        FieldTests tests = testsOn(document);
        List<Grant> ranks = Lists.flatMap(
                tests.fields(),
                field -> Lists.map(
                        tests.find(field).map(Field::allowed).orElse(List.of()),
                        value -> new Grant.OnDocument(document, new Grant.FieldMatch(field, value))));
        return Lists.insert(ranks, 0, new Grant.Exists(document));
    }

    /** What the model has to get before a new grant can mean anything. */
    Optional<String> lack(Grant start) {
        Narrowed grant = Narrowed.of(start);
        Grant who = grant.who();
        if (who.lookup()
                .filter(document -> catalog.document(document).isEmpty())
                .isPresent()) {
            return Optional.of("a collection to look in");
        }
        return (who instanceof Grant.OnDocument other
                        ? testsOn(other.document()).lack(other.test())
                        : tests().lack(who))
                .or(() -> unfilled(grant).stream().findFirst().map(blank -> "a field for {" + blank.name() + "}"));
    }

    /** With just the bindings that it needs, as far as the model makes them clear. A grant of several leaves new ones to its parts. */
    Narrowed filled(Narrowed grant) {
        List<String> needed = Lists.concat(
                Lists.map(Blank.allOf(grant.who(), model), Blank::name),
                Lists.map(new Grant.With(grant.who(), Map.of(), grant.sources()).sourceIds(), FieldOrWildcard::name));
        Map<String, FieldOrWildcard> bindings = new LinkedHashMap<>(grant.with());
        bindings.keySet()
                .removeIf(key -> !needed.contains(FieldOrWildcard.parse(key).name()));
        unfilled(grant).forEach(blank -> holderOf(blank).ifPresent(holder -> bindings.put(blank.name(), holder)));
        return grant.withBindings(Collections.unmodifiableMap(bindings));
    }

    /** The wildcards that its role or look-up needs, and that neither the path nor its {@code with} has. A role leaves them to its users. */
    List<Blank> unfilled(Narrowed grant) {
        Set<String> seen = new HashSet<>(Lists.concat(known, grant.bound()));
        return role == null && grant.who().parts().isEmpty()
                ? Lists.filter(Blank.allOf(grant.who(), model), blank -> seen.add(blank.name()))
                : List.of();
    }

    Optional<FieldOrWildcard> holderOf(Blank blank) {
        return Lists.firstFound(guarded, collection -> blank.holderIn(collection, catalog));
    }

    /** A role is not offered itself, nor one that is defined through it. */
    List<String> roles() {
        return Lists.filter(
                Lists.map(model.roles(), Role::name),
                name -> role == null
                        || !Roles.usedBy(model, List.of(new Grant.HasRole(name)))
                                .contains(role));
    }

    FieldTests tests() {
        return new FieldTests(catalog, guarded, true);
    }

    FieldTests testsOn(PathTemplate document) {
        return new FieldTests(catalog, catalog.document(document).stream().toList(), false);
    }

    Optional<Grant> askedOf(PathTemplate document) {
        return testsOn(document)
                .likeliest(document.lastSegment().equals(CallerKey.TEXT))
                .map(test -> new Grant.OnDocument(document, test));
    }

    /** What {@code sameAs} can name. */
    List<FieldOrWildcard> comparands() {
        List<FieldOrWildcard> own =
                Lists.union(IdHolders.in(guarded), Lists.map(tests().fields(), FieldOrWildcard::of));
        return role == null ? Lists.union(own, Lists.map(known, FieldOrWildcard.Wildcard::new)) : own;
    }

    /** The documents that a rule can find, first by the guarded path and the caller's uid, and then by the guarded document's fields. */
    List<PathTemplate> lookups() {
        return catalog.collections().stream()
                .map(CollectionDef::path)
                .flatMap(path -> path.isSingleDocument()
                        ? Stream.of(path)
                        : Stream.of(path, path.collection().child(CallerKey.TEXT)))
                .filter(path -> canFill(Blank.allOf(path)) && !own().equals(Optional.of(path)))
                .sorted(Comparator.comparing(
                        path -> role == null ? !known.containsAll(path.wildcards()) : !CallerKey.isIn(path)))
                .toList();
    }

    /** The document that the guarded one takes its id from. */
    private Optional<PathTemplate> namesake() {
        return Lists.firstFound(
                        Lists.ofType(Lists.map(guarded, CollectionDef::id), IdScheme.References.class),
                        id -> Lists.first(lookups(), id.target()::equals))
                .filter(any -> role == null);
    }

    /** The documents that a new look-up may start with, the likeliest first; never none. */
    private List<PathTemplate> neighbours() {
        List<PathTemplate> all = Lists.concat(
                Stream.concat(namesake().stream(), own().flatMap(PathTemplate::parentDocument).stream())
                        .toList(),
                lookups());
        return all.isEmpty() ? List.of(own().orElse(PathTemplate.parse("users/" + CallerKey.TEXT))) : all;
    }

    private boolean isCallersElsewhere(PathTemplate path) {
        return path.lastSegment().equals(CallerKey.TEXT)
                && !own().map(PathTemplate::collection).equals(Optional.of(path.collection()));
    }

    private boolean canFill(List<Blank> blanks) {
        return Lists.all(
                blanks, blank -> known.contains(blank.name()) || holderOf(blank).isPresent());
    }

    private Optional<PathTemplate> own() {
        return role == null ? Optional.of(guarded.get(0).path()) : Optional.empty();
    }
}
