package dev.firedraft.analysis.workload;

import dev.firedraft.analysis.amount.Defaults;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.amount.Values;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.model.edit.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Estimates how many documents of one collection a query's filters let through, taking them to be independent. */
final class Selectivity {
    /**
     * What some filters let through.
     *
     * @param cap the most that can match, where the model says so through {@code perTarget}; else empty
     */
    private record Match(double share, OptionalDouble cap) {
        static final Match ALL = of(1);

        static Match of(double share) {
            return new Match(Math.max(0, Math.min(1, share)), OptionalDouble.empty());
        }

        Match and(Match other) {
            return new Match(
                    share * other.share,
                    cap.isEmpty() || (other.cap.isPresent() && other.cap.getAsDouble() < cap.getAsDouble())
                            ? other.cap
                            : cap);
        }

        Match or(Match other, boolean disjoint) {
            boolean capped = cap.isPresent() && other.cap.isPresent();
            return new Match(
                    Math.min(1, share + other.share - (disjoint ? 0 : share * other.share)),
                    capped ? OptionalDouble.of(cap.getAsDouble() + other.cap.getAsDouble()) : OptionalDouble.empty());
        }

        Match forEachOf(Extent values) {
            return new Match(
                    Math.min(1, share * values.typical()),
                    cap.stream().map(most -> Extent.product(most, values.max())).findAny());
        }
    }

    private final Context context;
    private final CollectionDef collection;
    private final boolean underOneParent;
    private final Extent scope;
    private final Function<Value, Extent> lengthOf;

    /** {@code scope} is the number of documents that the query would return with no filter. */
    Selectivity(
            Context context,
            CollectionDef collection,
            QueryScope reach,
            Extent scope,
            Function<Value, Extent> lengthOf) {
        underOneParent = reach == QueryScope.COLLECTION;
        this.context = context;
        this.collection = collection;
        this.scope = scope;
        this.lengthOf = lengthOf;
    }

    Extent matches(List<Clause> where) {
        Match match = all(where);
        double typical = scope.typical() * match.share();
        double worst = Math.min(scope.max(), match.cap().orElse(Extent.product(scope.max(), match.share())));
        return new Extent(typical, Math.max(typical, worst));
    }

    private Match all(List<Clause> clauses) {
        Match match = Match.ALL;
        Set<FieldPath> ranged = new HashSet<>();
        for (Clause clause : clauses) {
            if (clause instanceof Clause.Or or) {
                match = match.and(any(or.branches()));
            } else if (clause instanceof Clause.Compare compare
                    && (!isBound(compare.operator()) || ranged.add(compare.field()))) {
                match = match.and(one(compare));
            }
        }
        return match;
    }

    /** Branches that hold one field to different values share no document, as with {@code in}. */
    private Match any(List<List<Clause>> branches) {
        boolean disjoint = !branches.isEmpty()
                && equalities(branches.get(0))
                        .anyMatch(first -> branches.stream()
                                        .flatMap(branch -> equalities(branch)
                                                .filter(other -> other.field().equals(first.field()))
                                                .limit(1))
                                        .map(Clause.Compare::value)
                                        .distinct()
                                        .count()
                                == branches.size());
        return branches.stream()
                .map(this::all)
                .reduce((a, b) -> a.or(b, disjoint))
                .orElse(Match.ALL);
    }

    private static Stream<Clause.Compare> equalities(List<Clause> branch) {
        return branch.stream()
                .flatMap(clause -> clause instanceof Clause.Compare compare && compare.operator() == Operator.EQUAL
                        ? Stream.of(compare)
                        : Stream.empty());
    }

    private static boolean isBound(Operator operator) {
        return operator.isRange() && operator != Operator.NOT_EQUAL && operator != Operator.NOT_IN;
    }

    private Match one(Clause.Compare compare) {
        if (!compare.field().isDocumentName()
                && collection.validate()
                && collection.field(compare.field()).isEmpty()
                && Lists.any(
                        context.catalog().group(collection.path().collectionId()),
                        sibling -> sibling.field(compare.field()).isPresent())) {
            // Another collection of the group has the field; a filter drops the documents that lack it.
            return Match.of(0);
        }
        return switch (compare.operator()) {
            case EQUAL, ARRAY_CONTAINS -> oneValue(compare);
            case IN, ARRAY_CONTAINS_ANY -> oneValue(compare).forEachOf(lengthOf.apply(compare.value()));
            case NOT_EQUAL ->
                Match.of(
                        compare.value() instanceof Value.Null
                                ? 1
                                : 1 - oneValue(compare).share());
            case NOT_IN ->
                Match.of(1
                        - oneValue(compare)
                                .forEachOf(lengthOf.apply(compare.value()))
                                .share());
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> Match.of(Defaults.RANGE_SHARE);
        };
    }

    private Match oneValue(Clause.Compare compare) {
        if (compare.field().isDocumentName()) {
            return new Match(1 / Math.max(1, scope.typical()), OptionalDouble.of(1));
        }
        Optional<Field> found = collection.field(compare.field());
        if (found.isEmpty()) {
            return Match.of(1.0 / Defaults.DISTINCT_VALUES);
        }
        Field field = found.get();
        boolean inArray = compare.operator().isMembership() && field.type() == FieldType.ARRAY;
        Field compared = inArray ? field.element() : field;
        double tries = inArray ? context.storage().sizes().length(field).typical() : 1;
        OptionalDouble distinct =
                context.values().of(compared.distinct() == null ? field.distinct() : compared.distinct());
        Optional<CollectionDef> target = field.target().flatMap(context.catalog()::document);
        if (underOneParent && !inArray && distinct.isEmpty() && namesParent(field, target)) {
            return Match.ALL;
        }
        boolean statesPerTarget = !Population.perTarget(field).equals(Spread.NONE);
        if (target.isPresent() && (statesPerTarget || distinct.isEmpty())) {
            Population population = context.storage().population();
            Extent pointing = population.pointingAtOne(collection, field, target.get());
            return new Match(
                    Math.min(1, pointing.typical() / Math.max(1, population.documents(collection))),
                    statesPerTarget ? OptionalDouble.of(pointing.max()) : OptionalDouble.empty());
        }
        return Match.of(tries
                / Math.max(
                        1,
                        distinct.orElseGet(
                                () -> statedDistinct(compared, context.values()).orElse(Defaults.DISTINCT_VALUES))));
    }

    /** As {@code customerId} does under {@code customers}, where the path has picked the customer already. */
    private boolean namesParent(Field field, Optional<CollectionDef> target) {
        List<String> segments = collection.path().segments();
        int wildcard = segments.indexOf("{" + field.name() + "}");
        return (wildcard >= 0 && wildcard < segments.size() - 1)
                || target.map(CollectionDef::path)
                        .filter(above -> above.depth() < collection.path().depth()
                                && above.isPrefixOf(collection.path())
                                && field.name().equals(Names.idOf(above.collectionId())))
                        .isPresent();
    }

    /** How many values a field takes, where the model says. */
    static OptionalDouble statedDistinct(Field field, Values values) {
        OptionalDouble distinct = values.of(field.distinct());
        if (distinct.isPresent()) {
            return distinct;
        }
        if (!field.allowed().isEmpty()) {
            return OptionalDouble.of(field.allowed().size());
        }
        return field.type() == FieldType.BOOLEAN ? OptionalDouble.of(2) : OptionalDouble.empty();
    }
}
