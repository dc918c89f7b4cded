package dev.firedraft.analysis.workload;

import dev.firedraft.access.Condition;
import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.analysis.size.Shares;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Clause.Compare;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** Estimates how many documents of one collection a query's filters let through, taking them to be independent. */
final class Selectivity {
    /**
     * What some filters let through.
     *
     * @param cap the most that can match, where the model says so through {@code perTarget}; else empty
     */
    private record Match(Extent share, OptionalDouble cap) {
        static final Match ALL = of(Extent.ONE);

        static Match of(Extent share) {
            return new Match(share.mean().atLeast(0).atMost(1), OptionalDouble.empty());
        }

        Match and(Match other) {
            return new Match(
                    share.times(other.share),
                    DoubleStream.concat(cap.stream(), other.cap.stream()).min());
        }

        Match or(Match other, boolean disjoint) {
            boolean capped = cap.isPresent() && other.cap.isPresent();
            return new Match(
                    share.with(other.share, (a, b) -> Math.min(1, a + b - (disjoint ? 0 : a * b))),
                    capped ? OptionalDouble.of(cap.getAsDouble() + other.cap.getAsDouble()) : OptionalDouble.empty());
        }

        Match forEachOf(Extent values) {
            return new Match(
                    share.times(values.mean()).atMost(1),
                    cap.stream().map(most -> Extent.product(most, values.max())).findAny());
        }

        Match rest() {
            return of(share.map(part -> 1 - part));
        }
    }

    private final Context context;
    private final CollectionDef collection;
    private final QueryScope reach;
    private final QuerySource querySource;
    private final ReferenceShares references;

    Selectivity(Context context, CollectionDef collection, QueryScope reach, QuerySource querySource) {
        this.context = context;
        this.collection = collection;
        this.reach = reach;
        this.querySource = querySource;
        references = new ReferenceShares(context, collection, reach);
    }

    /** The documents that the query would return with no filter. */
    Extent scope() {
        Population population = context.population();
        Extent each = population.perParent(collection);
        if (reach == QueryScope.COLLECTION) {
            return each;
        }
        Extent all = population.inAll(collection.path());
        return new Extent(all.typical(), Math.max(all.max(), each.max()), all.guesses());
    }

    Extent matches(List<Clause> where) {
        Match match = all(where);
        Extent scope = scope();
        Extent mean = scope.times(match.share());
        double worst = Math.min(scope.max(), match.cap().orElse(mean.max()));
        boolean byId = Lists.any(
                comparisons(where),
                one -> namesOne(one.field()) && !one.operator().isRange() && !(one.value() instanceof Value.Null));
        // So many ids, or unique values, name so many documents, however many there are.
        return new Extent(
                mean.typical(),
                Math.max(mean.typical(), worst),
                byId ? match.share().guesses() : mean.guesses());
    }

    /** The share of all the collection's documents, under any parent, that the query would return with no limit. */
    Extent shareOfAll(List<Clause> where) {
        Optional<PathTemplate> parent =
                reach == QueryScope.COLLECTION ? collection.path().parentDocument() : Optional.empty();
        Extent parents = parent.map(context.population()::inAll).orElse(Extent.ONE);
        return all(where).share().per(parents);
    }

    private Match all(List<Clause> clauses) {
        Match match = pointedAt(Lists.filter(clauses, clause -> target(clause).isPresent() || provesGrant(clause)));
        Set<FieldPath> ranged = new HashSet<>();
        for (Clause clause : clauses) {
            if (clause instanceof Clause.Or or) {
                match = match.and(any(or.branches()));
            } else if (clause instanceof Compare compare && target(clause).isEmpty() && !provesGrant(clause)) {
                if (!compare.operator().isBound()) {
                    match = match.and(one(compare));
                } else if (ranged.add(compare.field())) {
                    match = match.and(together(Lists.filter(
                            comparisons(clauses),
                            other -> other.field().equals(compare.field())
                                    && other.operator().isBound())));
                }
            }
        }
        return match;
    }

    /** The filters on references and on the caller, which are seldom independent. */
    private Match pointedAt(List<Clause> clauses) {
        List<PathTemplate> targets = Lists.found(clauses, this::target);
        // A task's project says which organisation it is in, so a filter on that as well takes nothing away.
        Predicate<PathTemplate> implied = outer -> Lists.any(
                targets, inner -> references.liesWithin(inner, outer) && !references.liesWithin(outer, inner));
        List<Match> narrowing = Clause.comparisons(clauses)
                .filter(compare -> target(compare).filter(implied).isEmpty())
                .map(this::one)
                .filter(one -> one.share().typical() < 1
                        || one.share().isGuessed()
                        || one.cap().isPresent())
                .toList();
        if (narrowing.size() < 2) {
            return narrowing.isEmpty() ? Match.ALL : narrowing.get(0);
        }
        Match independent = narrowing.stream().reduce(Match.ALL, Match::and);
        if (Lists.none(clauses, this::provesGrant)) {
            return independent.and(Match.of(guessed(1, "the documents that it filters by are unrelated")));
        }
        // The caller asks for a folder that is theirs, and names themselves only because the rules demand it.
        Extent narrowest = narrowing.stream().map(Match::share).reduce(Extent.ONE, (a, b) -> a.with(b, Math::min));
        return new Match(narrowest.times(guessed(1, "all that it asks for is the caller's")), independent.cap());
    }

    private boolean provesGrant(Clause clause) {
        if (!(clause instanceof Compare compare) || compare.operator().isBound()) {
            return false;
        }
        boolean isCaller = compare.value() instanceof Value.Caller
                && (compare.operator() == Operator.EQUAL || compare.operator() == Operator.ARRAY_CONTAINS);
        Optional<FieldPath> holder = isCaller
                ? Optional.of(compare.field())
                : CallerKey.in(compare.field()).map(CallerKey::map);
        return holder.isPresent()
                && Lists.any(
                        context.policy().conditions(collection, Set.of(Operation.LIST)),
                        asked -> asked.onOwnField()
                                .flatMap(Condition.OnField::uidField)
                                .equals(holder));
    }

    private Optional<PathTemplate> target(Clause clause) {
        return clause instanceof Compare compare
                        && compare.operator() == Operator.EQUAL
                        && !(compare.value() instanceof Value.Null)
                ? collection.field(compare.field()).flatMap(field -> references.target(compare.field(), field))
                : Optional.empty();
    }

    /** Branches that hold one field to different values share no document, as with {@code in}. */
    private Match any(List<List<Clause>> branches) {
        List<Compare> first = branches.isEmpty() ? List.of() : equalities(branches.get(0));
        boolean disjoint =
                Lists.any(first, one -> valuesOf(one.field(), branches).size() == branches.size());
        return branches.stream()
                .map(this::all)
                .reduce((a, b) -> a.or(b, disjoint))
                .orElse(Match.ALL);
    }

    private static List<Value> valuesOf(FieldPath field, List<List<Clause>> branches) {
        List<Compare> held = Lists.found(
                branches,
                branch -> Lists.first(equalities(branch), one -> one.field().equals(field)));
        return Lists.distinct(Lists.map(held, Compare::value));
    }

    private static List<Compare> equalities(List<Clause> branch) {
        return Lists.filter(comparisons(branch), compare -> compare.operator() == Operator.EQUAL);
    }

    /** Those outside any OR. */
    private static List<Compare> comparisons(List<Clause> clauses) {
        return Lists.ofType(clauses, Compare.class);
    }

    private Match one(Compare compare) {
        return together(List.of(compare));
    }

    /** One filter, or all the range filters on one field. */
    private Match together(List<Compare> filters) {
        Compare compare = filters.get(0);
        FieldPath path = compare.field();
        List<CollectionDef> group = context.catalog().group(collection.path().collectionId());
        if (!path.isDocumentName()
                && collection.validate()
                && collection.field(path).isEmpty()
                && Lists.any(group, sibling -> sibling.field(path).isPresent())) {
            // Another collection of the group has the field; a filter drops the documents that lack it.
            return Match.of(Extent.ZERO);
        }
        FieldPath map = CallerKey.in(path).map(CallerKey::map).orElse(path);
        Optional<Field> keyed = collection.field(map).filter(field -> !map.equals(path) && field.values() != null);
        if (keyed.isEmpty()) {
            return byValue(filters);
        }
        Extent keys =
                context.storage().sizes().length(collection, map, keyed.get()).mean();
        Match member = pointing(
                        map, keyed.get(), keys, context.values().of(keyed.get().distinct()), new Value.Caller())
                .orElseGet(() -> Match.of(keys.per(Extent.exactly(
                        context.values().of(keyed.get().distinct()).orElse(1)))));
        // These are the ways to ask only that the key is there.
        boolean anyValue = path.equals(new CallerKey(map).entry())
                && (compare.operator().isRange() || compare.value().equals(new Value.Bool(true)));
        return anyValue ? member : member.and(byValue(filters));
    }

    private Match byValue(List<Compare> filters) {
        Compare compare = filters.get(0);
        Optional<Extent> known = collection
                .field(compare.field())
                .flatMap(field -> byShares(field, filters).or(() -> byInterval(field, filters)));
        if (known.isPresent()) {
            return Match.of(known.get());
        }
        if (Lists.any(filters, one -> one.operator() == Operator.STARTS_WITH)) {
            return Match.of(guessed(Defaults.SEARCH_SHARE, "a hundredth have its prefix in " + compare.field()));
        }
        return switch (compare.operator()) {
            case EQUAL, ARRAY_CONTAINS -> oneValue(compare);
            case IN, ARRAY_CONTAINS_ANY ->
                oneValue(compare).forEachOf(querySource.lengthOf().apply(compare.value()));
            case NOT_EQUAL ->
                compare.value() instanceof Value.Null
                        ? Match.of(guessed(1, compare.field() + " is never null"))
                        : oneValue(compare).rest();
            case NOT_IN ->
                oneValue(compare)
                        .forEachOf(querySource.lengthOf().apply(compare.value()))
                        .rest();
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, STARTS_WITH ->
                Match.of(guessed(Defaults.RANGE_SHARE, "half pass its range on " + compare.field()));
        };
    }

    /** Where the filters name values of an enum or a boolean that has {@code shares}, or bound an enum of numbers. */
    private Optional<Extent> byShares(Field field, List<Compare> filters) {
        Shares shares = new Shares(field, context.values());
        FieldPath path = filters.get(0).field();
        Function<Value, Optional<Boolean>> passes = value -> Literal.passes(filters, path, value);
        if (shares.values().isEmpty()
                || !(shares.areStated() || filters.get(0).operator().isBound())
                || filters.get(0).value().flatten().anyMatch(Value.Null.class::isInstance)
                || Lists.any(shares.values(), value -> passes.apply(value).isEmpty())) {
            return Optional.empty();
        }
        List<Value> passing =
                Lists.filter(shares.values(), value -> passes.apply(value).orElseThrow());
        double share = passing.stream().mapToDouble(shares::of).sum();
        return Optional.of(
                shares.settle(passing)
                        ? Extent.exactly(share)
                        : Extent.guessed(
                                share,
                                Place.of(collection.path(), path),
                                Guess.Input.SHARES,
                                "values without a share are equally common"));
    }

    private Optional<Extent> byInterval(Field field, List<Compare> bounds) {
        return Interval.of(field)
                .filter(all -> bounds.get(0).operator().isBound())
                .flatMap(all -> all.within(bounds).map(part -> part.size() / all.size()))
                .map(share -> share == 0 || share == 1
                        ? Extent.exactly(share)
                        : guessed(share, bounds.get(0).field() + " is evenly spread over its range"));
    }

    /** Whether a value of this field is in one document of the query's scope at most. */
    private boolean namesOne(FieldPath path) {
        return path.isDocumentName()
                || ((reach == QueryScope.COLLECTION || collection.path().depth() == 1) && isUnique(path));
    }

    private boolean isUnique(FieldPath path) {
        return collection.has(path, field -> field.is(Flag.UNIQUE) && Claims.canBeUnique(field));
    }

    private Optional<Match> pointing(
            FieldPath path, Field field, Extent tries, OptionalDouble distinct, Value compared) {
        Spread perTarget = Population.perTarget(field);
        Values values = context.values();
        OptionalDouble cap = values.states(perTarget)
                ? OptionalDouble.of(values.of(perTarget, Extent.ZERO).max())
                : values.worstOf(perTarget);
        return references
                .of(path, field, tries, distinct, compared)
                .map(share -> new Match(Match.of(share).share(), cap));
    }

    private Match oneValue(Compare compare) {
        FieldPath path = compare.field();
        if (path.isDocumentName() || (namesOne(path) && !(compare.value() instanceof Value.Null))) {
            return new Match(Extent.ONE.per(Extent.exactly(scope().typical())), OptionalDouble.of(1));
        }
        Optional<Field> found = collection.field(path);
        if (found.isEmpty() || compare.value() instanceof Value.Null) {
            return Match.of(guessed(1.0 / Defaults.DISTINCT_VALUES, "a tenth pass its filter on " + path));
        }
        Field field =
                compare.operator().isMembership() ? Sizes.asArray(found.get()).orElse(found.get()) : found.get();
        boolean inArray = compare.operator().isMembership() && field.type() == FieldType.ARRAY;
        Field compared = inArray ? field.element() : field;
        Extent tries = inArray
                ? context.storage().sizes().length(collection, path, field).mean()
                : Extent.ONE;
        OptionalDouble distinct =
                context.values().of(compared.distinct() == null ? field.distinct() : compared.distinct());
        Optional<Match> pointing = pointing(path, field, tries, distinct, compare.value());
        if (pointing.isPresent()) {
            return pointing.get();
        }
        if (distinct.isEmpty() && isUnique(path)) {
            return Match.of(guessed(1, "one parent has that " + path).per(scope()));
        }
        if (distinct.isPresent()) {
            return Match.of(tries.per(Extent.exactly(distinct.getAsDouble())));
        }
        OptionalDouble choices = statedDistinct(compared, context.values());
        if (choices.isEmpty()) {
            Place place = Place.of(collection.path(), path);
            int assumed = Defaults.DISTINCT_VALUES;
            return Match.of(tries.per(Extent.guessed(assumed, place, Guess.Input.DISTINCT, assumed + " values")));
        }
        // Over all the values that a parameter can take the mean is an even share. That of one given value is not
        // known.
        Extent even = tries.per(Extent.exactly(choices.getAsDouble()));
        if (!compared.shares().isEmpty() && !compare.value().isLiteral()) {
            return Match.of(even.times(guessed(1, "each value of " + path + " is asked for equally often")));
        }
        return Match.of(
                compare.value().isLiteral()
                        ? even.times(guessed(1, "each value of " + path + " is equally common"))
                        : even);
    }

    private Extent guessed(double share, String assumed) {
        return Extent.guessed(share, querySource.place(), Guess.Input.RETURNS, assumed);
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
        return field.type() == FieldType.BOOLEAN
                ? OptionalDouble.of(2)
                : Interval.of(field).filter(Interval::whole).stream()
                        .mapToDouble(Interval::size)
                        .findAny();
    }
}
