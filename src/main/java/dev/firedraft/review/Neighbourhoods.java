package dev.firedraft.review;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.PathUses;
import dev.firedraft.edit.Roles;
import dev.firedraft.edit.Use;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Grants;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A model from which small parts are cut, changed by themselves and put back. A part has all the model's settings, and
 * some of its pieces: the collections and patterns. Pieces are told apart by identity and found by the names that they
 * declare and mention.
 */
final class Neighbourhoods {
    /** Declared by the pieces that bear on others without being named by them, and so belong to every part. */
    private static final String EVERYWHERE = "";

    private record Naming(Set<String> declared, Set<String> mentioned) {}

    private final IdentityHashMap<Object, Naming> namings = new IdentityHashMap<>();
    private final Map<String, Set<Object>> declaring = new HashMap<>();
    private final Map<String, Set<Object>> mentioning = new HashMap<>();
    private final Collection<PathTemplate> uidWitnesses;
    private Model model;

    Neighbourhoods(Analysis analysis) {
        model = analysis.model();
        // One owner field that refers to a collection is what shows its ids to be uids, wherever else they are used.
        Map<PathTemplate, PathTemplate> witnesses = new HashMap<>();
        for (CollectionDef holder : analysis.catalog().collections()) {
            for (FieldPath field : analysis.policy().uids().fieldsOf(holder)) {
                holder.field(field)
                        .flatMap(Field::target)
                        .ifPresent(users -> witnesses.putIfAbsent(users, holder.path()));
            }
        }
        uidWitnesses = Set.copyOf(witnesses.values());
        pieces(model).forEach(this::add);
    }

    Model model() {
        return model;
    }

    static List<Object> pieces(Model model) {
        return Lists.concat(model.collections(), model.patterns());
    }

    /** The pattern's name before the collection's. */
    static List<String> namesAt(Place place) {
        return Stream.concat(
                        Stream.ofNullable(place.pattern()).map(Neighbourhoods::patternName),
                        Stream.ofNullable(place.collection()).map(Neighbourhoods::pathName))
                .toList();
    }

    /** What the pieces at a place mention, the least used first. */
    List<String> namesAround(Place place) {
        return namesAt(place).stream()
                .flatMap(name -> find(declaring, name).stream())
                .flatMap(piece -> naming(piece).mentioned().stream())
                .distinct()
                .sorted(Comparator.<String>comparingInt(
                                name -> find(mentioning, name).size())
                        .thenComparing(name -> name))
                .toList();
    }

    /** Whatever declares or mentions one of these names, and all that it rests on in turn. */
    Model part(Set<String> names) {
        Deque<Object> next = new ArrayDeque<>(find(declaring, EVERYWHERE));
        for (String name : names) {
            next.addAll(find(declaring, name));
            next.addAll(find(mentioning, name));
        }
        // With the last pieces, what a fix adds at the end of the part is at the end of the model.
        Stream.of(model.collections(), model.patterns())
                .filter(list -> !list.isEmpty())
                .forEach(list -> next.add(list.get(list.size() - 1)));
        Set<Object> taken = identitySet();
        Set<String> followed = new HashSet<>();
        while (!next.isEmpty()) {
            Object piece = next.remove();
            if (taken.add(piece)) {
                naming(piece).mentioned().stream()
                        .filter(followed::add)
                        .forEach(name -> next.addAll(find(declaring, name)));
            }
        }
        return model.withCollections(Lists.filter(model.collections(), taken::contains))
                .withPatterns(Lists.filter(model.patterns(), taken::contains));
    }

    /** The names of the pieces that were added, removed or changed, and of the roles that were. */
    static Set<String> changedNames(Model before, Model after) {
        Set<Object> old = new HashSet<>(pieces(before));
        Set<Object> now = new HashSet<>(pieces(after));
        Stream<String> roles = before.roles().stream()
                .filter(role -> !after.roles().contains(role))
                .map(role -> roleName(role.name()));
        Stream<Object> changed = Stream.concat(
                old.stream().filter(piece -> !now.contains(piece)), now.stream().filter(piece -> !old.contains(piece)));
        return Stream.concat(roles, changed.flatMap(piece -> declaredBy(piece).stream()))
                .collect(Collectors.toSet());
    }

    /** Puts a changed part back. Does nothing and returns false where the order of its pieces cannot be kept. */
    boolean replace(Model part, Model changed) {
        Optional<List<CollectionDef>> collections =
                spliced(model.collections(), part.collections(), changed.collections(), CollectionDef::path);
        Optional<List<AccessPattern>> patterns =
                spliced(model.patterns(), part.patterns(), changed.patterns(), AccessPattern::name);
        if (collections.isEmpty() || patterns.isEmpty()) {
            return false;
        }
        model = changed.withCollections(collections.get()).withPatterns(patterns.get());
        Set<Object> kept = identitySet();
        kept.addAll(pieces(changed));
        // A piece mentions what its roles do, so with other roles each is read again.
        boolean sameRoles = part.roles().equals(changed.roles());
        pieces(part).stream()
                .filter(piece -> !sameRoles || !kept.contains(piece))
                .forEach(this::remove);
        kept.stream().filter(piece -> !namings.containsKey(piece)).forEach(this::add);
        return true;
    }

    /** A new piece takes the place of one that is gone, or else follows the same piece as in the changed part. */
    private static <T> Optional<List<T>> spliced(
            List<T> whole, List<T> part, List<T> changed, Function<T, Object> key) {
        Set<Object> old = new HashSet<>(Lists.map(part, key));
        Set<Object> now = new HashSet<>(Lists.map(changed, key));
        Deque<T> rest = new ArrayDeque<>(changed);
        IdentityHashMap<T, List<T>> successors = new IdentityHashMap<>();
        for (int at = 0; at < part.size(); at++) {
            Object own = key.apply(part.get(at));
            boolean nextIsGone = at + 1 < part.size() && !now.contains(key.apply(part.get(at + 1)));
            List<T> taken = new ArrayList<>();
            if (now.contains(own)
                    && !rest.isEmpty()
                    && key.apply(rest.element()).equals(own)) {
                taken.add(rest.remove());
            }
            while (!rest.isEmpty() && !old.contains(key.apply(rest.element())) && (taken.isEmpty() || !nextIsGone)) {
                taken.add(rest.remove());
            }
            successors.put(part.get(at), taken);
        }
        return rest.isEmpty() && old.size() == part.size()
                ? Optional.of(Lists.flatMap(whole, piece -> successors.getOrDefault(piece, List.of(piece))))
                : Optional.empty();
    }

    private void add(Object piece) {
        Naming naming = new Naming(new HashSet<>(declaredBy(piece)), mentionedBy(piece));
        if (piece instanceof CollectionDef collection && bearsOnAll(collection)) {
            naming.declared().add(EVERYWHERE);
        }
        namings.put(piece, naming);
        naming.declared().forEach(name -> find(declaring, name).add(piece));
        naming.mentioned().forEach(name -> find(mentioning, name).add(piece));
    }

    private void remove(Object piece) {
        naming(piece).declared().forEach(name -> find(declaring, name).remove(piece));
        naming(piece).mentioned().forEach(name -> find(mentioning, name).remove(piece));
        namings.remove(piece);
    }

    /** A copy may come from any root collection that is keyed by uid, and a rule written by hand may name anything. */
    private boolean bearsOnAll(CollectionDef collection) {
        return uidWitnesses.contains(collection.path())
                || (collection.path().depth() == 1 && collection.id() instanceof IdScheme.Uid)
                || Lists.any(Grants.testsOf(model, collection), Grant.Custom.class::isInstance);
    }

    private static List<String> declaredBy(Object piece) {
        return piece instanceof CollectionDef collection
                ? Lists.concat(
                        List.of(
                                pathName(collection.path()),
                                groupName(collection.path().collectionId())),
                        Lists.map(Claims.allOf(collection), claims -> pathName(claims.path())))
                : List.of(patternName(((AccessPattern) piece).name()));
    }

    private Set<String> mentionedBy(Object piece) {
        Set<String> names = new HashSet<>();
        PathUses.Rewrite note = new PathUses.Rewrite() {
            @Override
            public PathTemplate path(Use use, PathTemplate path) {
                names.addAll(pathNames(path));
                return path;
            }

            @Override
            public String group(Use use, String collectionId, List<FieldPath> fields) {
                names.add(groupName(collectionId));
                return collectionId;
            }
        };
        Model alone;
        List<Grant> grants;
        if (piece instanceof CollectionDef collection) {
            names.addAll(pathNames(collection.path()));
            alone = Model.named("").withCollections(List.of(collection));
            grants = Roles.statedBy(collection);
        } else {
            AccessPattern pattern = (AccessPattern) piece;
            alone = Model.named("").withPatterns(List.of(pattern));
            grants = pattern.actor() instanceof Actor.InRole user ? List.of(new Grant.HasRole(user.role())) : List.of();
        }
        List<String> roles = List.copyOf(Roles.usedBy(model, grants));
        roles.forEach(role -> names.add(roleName(role)));
        PathUses.rewrite(alone.withRoles(Lists.found(roles, model::role)), note);
        return names;
    }

    /** {@code /users} and {@code /users/posts} for {@code users/{uid}/posts/{postId}}. */
    private static List<String> pathNames(PathTemplate path) {
        List<String> names = new ArrayList<>();
        StringBuilder name = new StringBuilder();
        for (int at = 0; at < path.segments().size(); at += 2) {
            names.add(name.append('/').append(path.segments().get(at)).toString());
        }
        return names;
    }

    private static String pathName(PathTemplate path) {
        return pathNames(path).stream().reduce(EVERYWHERE, (above, below) -> below);
    }

    private static String groupName(String collectionId) {
        return "group " + collectionId;
    }

    private static String roleName(String name) {
        return "role " + name;
    }

    private static String patternName(String name) {
        return "pattern " + name;
    }

    private Naming naming(Object piece) {
        return Objects.requireNonNull(namings.get(piece));
    }

    private static Set<Object> find(Map<String, Set<Object>> pieces, String name) {
        return pieces.computeIfAbsent(name, absent -> identitySet());
    }

    private static Set<Object> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>(4));
    }
}
