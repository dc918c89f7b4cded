package dev.firedraft.importer.repo.shape;

import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.condition.MatchBlock;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** Finds counters and sums again in rules that Firedraft wrote. A wrong reading does no harm: it fails the import's proof. */
public record CounterRecovery(
        RuleStatements rules, Catalog catalog, FieldEvidence evidence, Map<Place, List<Value>> moves) {
    public CounterRecovery(RuleStatements rules, Catalog catalog, FieldEvidence evidence) {
        this(rules, catalog, evidence, new LinkedHashMap<>());
    }

    /** Rules do not say what a server counts. */
    static final Derived BY_SERVER = new Derived(new Derived.Free(), Derived.Keeper.TRIGGER, null, null);

    private static final Derived FREE = BY_SERVER.withBy(Derived.Keeper.CLIENT);
    /** Rules state the number of shards only where clients create them. */
    private static final long ASSUMED_SHARDS = 10;

    private static final String SHARDS = "Shards";
    private static final TermPattern APPEARS = new TermPattern("existsAfter(_)");
    private static final TermPattern STEP = new TermPattern("_ == _ + _");
    private static final TermPattern STEP_DOWN = new TermPattern("_ == _ - _");
    private static final TermPattern SHARD_NUMBER = new TermPattern("int(_) < _");
    private static final Term ONE = RulesReader.expression("1");

    /** Whether a collection has the path that a counter's shards get. */
    public static boolean holdsShards(PathTemplate path) {
        return path.depth() > 1
                && path.collectionId().matches(".+" + SHARDS)
                && path.lastSegment().matches("\\{shardId_*}");
    }

    /** Underscores stand for the dots of a nested counter, so the name is split as far as the holder has such maps. */
    private FieldPath counterOf(PathTemplate holder, PathTemplate shards) {
        String rest = shards.collectionId().replaceFirst(SHARDS + "$", "");
        FieldPath map = FieldPath.of();
        List<Field> fields = evidence.of(holder).fields(false);
        while (true) {
            String name = rest;
            Optional<Field> inner =
                    Lists.first(fields, field -> field.type() == FieldType.MAP && name.startsWith(field.name() + "_"));
            if (inner.isEmpty()) {
                return map.child(name);
            }
            map = map.child(inner.get().name());
            fields = inner.get().fields();
            rest = name.substring(inner.get().name().length() + 1);
        }
    }

    public void addSharded(PathTemplate holder, PathTemplate shards, List<Statement> own) {
        FieldPath counter = counterOf(holder, shards);
        Term all = Term.list(Lists.map(own, Statement::meaning));
        long count = all.flatten().stream()
                .flatMap(term -> SHARD_NUMBER.match(term).stream())
                .map(found -> found.get(1).text())
                .filter(number -> number.matches("\\d{1,9}"))
                .map(Long::valueOf)
                .findFirst()
                .orElse(ASSUMED_SHARDS);
        Derived derived =
                read(holder, counter, all, Lists.flatMap(own, Statement::calls)).orElse(BY_SERVER);
        FieldType type = evidence.of(shards).at(List.of(Shards.FIELD)).field().type();
        evidence.of(holder)
                .at(counter.segments())
                .type(type, FieldDraft.Certainty.TESTED)
                .edit(field -> field.withDerived(derived.withShards(count)));
    }

    /** Notes the steps among these terms by which clients move a number, and says whether there are any. */
    boolean movesBy(PathTemplate holder, FieldPath number, List<Term> terms) {
        List<Value> steps = Lists.distinct(Lists.found(terms, KnownTerms::step));
        if (!steps.isEmpty()) {
            moves.putIfAbsent(Place.of(holder, number), steps);
        }
        return !steps.isEmpty();
    }

    /** An export lets a free counter move only as patterns move it, so each step gets one. */
    public List<AccessPattern> patterns() {
        List<AccessPattern> patterns = new ArrayList<>();
        moves.forEach((place, steps) -> steps.forEach(step -> {
            PathTemplate holder = requireNonNull(place.collection());
            FieldPath number = requireNonNull(place.field());
            String name = Names.unique(
                    "Move " + holder.collectionId() + "." + number + " by " + step.describe(),
                    " ",
                    taken -> Lists.any(patterns, other -> other.name().equals(taken)));
            patterns.add(AccessPattern.named(name)
                    .withDescription("The rules allow this step. They keep allowing it while a pattern takes it.")
                    .withPerDay(Amount.of(0))
                    .withSteps(List.of(Step.Write.of(Step.WriteKind.UPDATE, holder)
                            .withValues(List.of(new Assignment(number, Transform.INCREMENT, step))))));
        }));
        return List.copyOf(patterns);
    }

    /** Whether this ties a counted document to its counter. */
    static boolean movesAnother(Term test) {
        return !tiesIn(test).isEmpty();
    }

    /** @param guard how the counter may move, with {@code called} the functions that say so */
    Optional<Derived> read(PathTemplate holder, FieldPath counter, Term guard, List<MatchBlock.Defined> called) {
        List<Term> terms = guard.flatten();
        List<List<Term>> steps = Lists.found(terms, term -> STEP.match(term).or(() -> STEP_DOWN.match(term)));
        boolean byOne = Lists.any(steps, step -> step.get(2).equals(ONE));
        boolean tiedToSource =
                Lists.any(called, function -> function.name().matches("(?!movesBy(One|Step)\\d*$)moves.*"));
        PathTemplate source = tiedToSource ? source(holder, counter, terms).orElse(null) : null;
        if (source == null) {
            return movesBy(holder, counter, terms) ? Optional.of(FREE) : Optional.empty();
        }
        Optional<List<Term>> tie = tie(source, holder, counter);
        List<Field> fields = evidence.of(source).fields(false);
        List<Term> choices = Lists.filter(tie.map(step -> step.get(2).flatten()).orElse(terms), term -> term.is("?"));
        Optional<Field> number = Lists.first(fields, field -> field.type().isNumber());
        Optional<FieldPath> summed = Lists.firstFound(choices, amount -> fieldIn(amount.part(1)))
                .or(() -> number.map(field -> FieldPath.of(field.name())));
        Optional<FieldOrWildcard> via = tie.flatMap(step -> FieldUse.lookupIn(step.get(0)))
                .map(path -> via(path, holder, source))
                .orElseGet(() -> likelyVia(holder, source, fields));
        Derived.Source counted =
                byOne || summed.isEmpty() ? new Derived.Count(source) : new Derived.Sum(source, summed.get());
        return Optional.of(FREE.withSource(counted).withVia(via.orElse(null)));
    }

    /** What the counter's own guard looks for, else what has to move it, else the likeliest that clients create or delete. */
    private Optional<PathTemplate> source(PathTemplate holder, FieldPath counter, List<Term> guard) {
        Predicate<Statement> createsOrDeletes = one -> one.allows(Operation.CREATE) || one.allows(Operation.DELETE);
        List<PathTemplate> written =
                Lists.filter(paths(), path -> !holdsShards(path) && Lists.any(rules.covering(path), createsOrDeletes));
        return Lists.firstFound(guard, term -> APPEARS.first(term).flatMap(evidence::collectionAt))
                .or(() ->
                        Lists.first(written, path -> tie(path, holder, counter).isPresent()))
                .or(() -> written.stream()
                        .min(Comparator.comparing((PathTemplate path) ->
                                        !counter.last().startsWith(Words.singular(path.collectionId())))
                                .thenComparing(path -> !isUnder(holder, path))
                                .thenComparing(holder::equals)));
    }

    private Optional<List<Term>> tie(PathTemplate source, PathTemplate holder, FieldPath counter) {
        Predicate<FieldUse> isCounter = use -> use.path().equals(counter)
                && use.lookup().flatMap(evidence::collectionAt).equals(Optional.of(holder));
        List<List<Term>> ties = Lists.flatMap(rules.covering(source), statement -> tiesIn(statement.meaning()));
        return Lists.first(
                ties, step -> FieldUse.of(step.get(0)).filter(isCounter).isPresent());
    }

    /** The steps {@code getAfter(holder).data.get(counter, 0) == before + amount} in a condition. */
    private static List<List<Term>> tiesIn(Term condition) {
        Predicate<Term> looksUp = side -> FieldUse.lookupIn(side).isPresent();
        return Lists.filter(
                Lists.found(condition.flatten(), STEP::match), step -> Lists.all(step.subList(0, 2), looksUp));
    }

    /** The field or the wildcard of a counted document that leads to the last open id of its counter's path. */
    private static Optional<FieldOrWildcard> via(Term counterPath, PathTemplate holder, PathTemplate source) {
        List<Term> ids = KnownTerms.belowRoot(counterPath).orElseThrow();
        int anchor = Collections.max(Lists.append(Lists.filter(holder.wildcardPositions(), at -> at < ids.size()), 0));
        OptionalInt position = KnownTerms.position(ids.get(anchor));
        if (position.isPresent()) {
            return isUnder(holder, source)
                            || position.getAsInt() >= source.segments().size()
                    ? Optional.empty()
                    : Optional.of(FieldOrWildcard.at(source, position.getAsInt()));
        }
        return Lists.firstFound(ids.get(anchor).flatten(), CounterRecovery::fieldIn)
                .map(FieldOrWildcard::of);
    }

    private static Optional<FieldPath> fieldIn(Term term) {
        return FieldUse.of(term).filter(FieldUse::isField).map(FieldUse::path);
    }

    private static Optional<FieldOrWildcard> likelyVia(PathTemplate holder, PathTemplate source, List<Field> fields) {
        if (isUnder(holder, source) || fields.isEmpty()) {
            return Optional.empty();
        }
        String singular = Words.singular(holder.collectionId());
        Field via =
                Lists.first(fields, field -> field.name().startsWith(singular)).orElse(fields.get(0));
        return Optional.of(FieldOrWildcard.field(via.name()));
    }

    private static boolean isUnder(PathTemplate holder, PathTemplate source) {
        return (holder.isSingleDocument() ? holder.parentDocument() : Optional.of(holder))
                .map(scope -> scope.depth() < source.depth() && scope.isPrefixOf(source))
                .orElse(true);
    }

    /** The collection that a reference most likely points at, given its name and the index of its last id. */
    Optional<PathTemplate> referenced(String field, Term index) {
        return paths().stream()
                // A reference starts with databases, the database's id and documents.
                .filter(path ->
                        index.text().equals(Integer.toString(path.segments().size() + 2)))
                .min(Comparator.comparing(path -> !field.startsWith(Words.singular(path.collectionId()))));
    }

    private List<PathTemplate> paths() {
        return Lists.map(catalog.collections(), CollectionDef::path);
    }
}
