package dev.firedraft.analysis.workload;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Uids;
import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Links;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The share of the documents in a query's scope that point at one document, or hold one user's uid. */
final class ReferenceShares {
    private final Context context;
    private final Population population;
    private final CollectionDef holder;
    private final int scopeDepth;

    ReferenceShares(Context context, CollectionDef holder, QueryScope scope) {
        this.context = context;
        this.holder = holder;
        population = context.population();
        scopeDepth = scope == QueryScope.COLLECTION ? holder.path().depth() - 1 : 0;
    }

    /** What a field points at: a document above its own, what it references, or for a uid a user. */
    Optional<PathTemplate> target(FieldPath path, Field field) {
        return Links.ancestorNamedBy(holder, field)
                .or(() -> field.target().flatMap(context.catalog()::document).map(CollectionDef::path))
                .or(() -> isUid(path, field) ? users() : Optional.empty());
    }

    /**
     * Empty for a field that points at nothing.
     *
     * @param pointers 1, or the length of an array
     * @param distinct how many values the field states
     */
    Optional<Extent> of(FieldPath path, Field field, Extent pointers, OptionalDouble distinct, Value compared) {
        Optional<PathTemplate> ancestor = Links.ancestorNamedBy(holder, field);
        if (ancestor.isPresent() && distinct.isEmpty() && (scopeDepth > 0 || !statesPerTarget(field))) {
            return Optional.of(scopeDepth > 0 ? Extent.ONE : Extent.ONE.per(population.inAll(ancestor.get())));
        }
        boolean isKey = field.values() != null && compared instanceof Value.Caller;
        Optional<PathTemplate> target = isKey ? users() : target(path, field);
        boolean uid = isUid(path, field) || isKey;
        Guesses unknown =
                Guesses.of(Place.of(holder.path(), path), Guess.Input.DISTINCT, "an even spread over all parents");
        if (statesPerTarget(field) && target.isPresent()) {
            int home = homeDepth(target.get());
            Extent even = population.meanUnder(holder.path(), 0).times(pointers).per(population.inAll(target.get()));
            Extent pointing =
                    context.values().of(Population.perTarget(field), even).mean();
            Extent share = pointing.per(population.meanUnder(holder.path(), home));
            if (scopeDepth == 0 || home > 0) {
                return Optional.of(share);
            }
            // One target's documents lie under several parents, so its share of one parent's is a part of them.
            Extent most = pointing.per(population.meanUnder(holder.path(), scopeDepth));
            Optional<Extent> values = distinct.isPresent()
                    ? Optional.of(Extent.exactly(distinct.getAsDouble()))
                    : uid ? members() : Optional.empty();
            return Optional.of(values.map(count -> pointers.per(count).with(most, Math::min))
                    .orElse(share.restingOn(unknown)));
        }
        if (distinct.isPresent() || (target.isEmpty() && !uid)) {
            return Optional.empty();
        }
        int shared = target.map(this::sharedDepth).orElse(0);
        if (target.isPresent() && (scopeDepth == 0 || (shared > 0 && !isAncestor(target.get())))) {
            return Optional.of(pointers.per(population.meanUnder(target.get(), scopeDepth == 0 ? 0 : shared)));
        }
        Extent values = valuesInScope(target, uid, compared);
        String assumed =
                Figures.count(Math.max(1, values.typical()), "value") + (scopeDepth > 0 ? " under one parent" : "");
        return Optional.of(pointers.per(values)
                .restingOn(Guesses.of(Place.of(holder.path(), path), Guess.Input.DISTINCT, assumed)));
    }

    /** Whether each document of {@code inner} belongs to one of {@code outer}, so that naming it names that one too. */
    boolean liesWithin(PathTemplate inner, PathTemplate outer) {
        List<Field> fields =
                context.catalog().document(inner).map(CollectionDef::allFields).orElse(List.of());
        boolean refers = Lists.any(fields, one -> one.type() != FieldType.ARRAY && outer.equals(one.references()));
        return !inner.equals(outer) && (outer.isPrefixOf(inner) || refers);
    }

    static boolean statesPerTarget(Field field) {
        return !Population.perTarget(field).equals(Spread.NONE);
    }

    /** The model does not say how many targets the documents under one parent point at, so this is the likeliest. */
    private Extent valuesInScope(Optional<PathTemplate> target, boolean uid, Value compared) {
        if (uid && scopeDepth > 0) {
            if (compared instanceof Value.Caller
                    && ancestors().anyMatch(context.policy().uids()::isKeyedByUser)) {
                return Extent.ONE;
            }
            Optional<Extent> members = members();
            if (members.isPresent()) {
                return members.get();
            }
        }
        if (target.isEmpty()) {
            return Extent.exactly(scopeDepth == 0 ? Defaults.ROOT_DOCUMENTS : Defaults.DISTINCT_VALUES);
        }
        int home = homeDepth(target.get());
        return population
                .meanUnder(target.get(), 0)
                .per(home == 0 ? Extent.ONE : population.inAll(holder.path().atDepth(home)));
    }

    /**
     * The depth of the document under which all pointers to one target lie; 0 for the whole database. Targets that
     * outnumber the parents are taken to belong to one each, as users do to organisations. Fewer must be shared, as
     * categories are by shops.
     */
    private int homeDepth(PathTemplate target) {
        int shared = Math.min(scopeDepth, sharedDepth(target));
        if (shared > 0 || isAncestor(target)) {
            return shared;
        }
        double targets = population.inAll(target).typical();
        int depth = scopeDepth;
        while (depth > 0 && population.inAll(holder.path().atDepth(depth)).typical() > targets) {
            depth--;
        }
        return depth;
    }

    /** Fixed documents at the top, such as {@code apps/main}, set nothing apart. */
    private int sharedDepth(PathTemplate target) {
        int shared = holder.path().sharedDepth(target);
        return holder.path().atDepth(shared).wildcards().isEmpty() ? 0 : shared;
    }

    /** How many users may read under the nearest parent whose members the grants list. */
    private Optional<Extent> members() {
        List<CollectionDef> above = Lists.found(ancestors().toList(), context.catalog()::document);
        NavigableMap<Integer, Extent> byDepth = new TreeMap<>();
        BiConsumer<Integer, Extent> add = (depth, count) -> byDepth.merge(depth, count, (a, b) -> a.with(b, Math::max));
        for (CollectionDef guarded : Lists.append(above, holder)) {
            for (Condition condition : context.policy().conditions(guarded, Operation.READ)) {
                context.catalog()
                        .document(condition.subject(guarded.path()))
                        .ifPresent(asked -> listedBy(condition, asked, add));
            }
        }
        return Optional.ofNullable(byDepth.lastEntry()).map(Map.Entry::getValue);
    }

    /** Passes on the depth of the parent whose members a grant lets in, and their number. */
    private void listedBy(Condition condition, CollectionDef asked, BiConsumer<Integer, Extent> members) {
        PathTemplate path = asked.path();
        if (condition.lookup().isPresent()
                && !(condition instanceof Condition.Not)
                && context.policy().uids().isKeyedByUser(path)
                && path.parentDocument().filter(this::isAncestor).isPresent()) {
            members.accept(path.depth() - 1, population.perParent(asked));
        } else if (condition instanceof Condition.OnField test && isAncestor(path)) {
            Sizes sizes = context.storage().sizes();
            test.uidField()
                    .ifPresent(field -> asked.field(field)
                            .filter(list -> list.type() == FieldType.ARRAY || list.type() == FieldType.MAP)
                            .ifPresent(list -> members.accept(path.depth(), sizes.length(asked, field, list))));
        }
    }

    private boolean isUid(FieldPath path, Field field) {
        Uids uids = context.policy().uids();
        return uids.fieldsOf(holder).contains(path)
                || field.target().filter(uids::isKeyedByUser).isPresent();
    }

    /** The largest root collection with a document for each user. A short list of uids, such as the admins, is none. */
    private Optional<PathTemplate> users() {
        return context.catalog().collections().stream()
                .filter(collection -> collection.path().depth() == 1 && holdsUsers(collection))
                .map(CollectionDef::path)
                .max(Comparator.<PathTemplate, Boolean>comparing(
                                path -> !population.inAll(path).isGuessed())
                        .thenComparingDouble(path -> population.inAll(path).typical()));
    }

    private boolean holdsUsers(CollectionDef root) {
        List<Condition> asked = context.policy().conditions(root, EnumSet.allOf(Operation.class));
        return root.path().collectionId().equals("users")
                || asked.contains(new Condition.OwnsId(1))
                || (context.policy().uids().isKeyedByUser(root.path())
                        && population.documents(root) >= Defaults.ROOT_DOCUMENTS);
    }

    private Stream<PathTemplate> ancestors() {
        return IntStream.range(1, holder.path().depth()).mapToObj(holder.path()::atDepth);
    }

    private boolean isAncestor(PathTemplate path) {
        return path.depth() < holder.path().depth() && path.isPrefixOf(holder.path());
    }
}
