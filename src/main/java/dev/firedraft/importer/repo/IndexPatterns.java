package dev.firedraft.importer.repo;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns an index that is kept by hand into an access pattern with the query that such an index serves. */
public final class IndexPatterns {
    private static final Amount PAGE = Amount.of(20);

    private IndexPatterns() {}

    /** Whether a model's query can use it: its collection is in the model, and it is not for search. */
    public static boolean isPossible(Catalog catalog, CompositeIndex index) {
        return !catalog.group(index.collectionGroup()).isEmpty()
                && Lists.none(index.fields(), field -> field.mode() instanceof IndexMode.Search);
    }

    /** The index file stays the same: the index is no longer kept by hand only if the pattern derives that very index. */
    public static PatternEdits.Added add(Model model, CompositeIndex index) {
        CollectionDef collection =
                new Catalog(model).group(index.collectionGroup()).get(0);
        Step.Query query = query(collection, index);
        String name =
                Names.unique(name(index), " ", taken -> model.pattern(taken).isPresent());
        AccessPattern pattern =
                AccessPattern.named(name).withActor(actor(collection)).withSteps(List.of(query));
        if (index.scope() == QueryScope.COLLECTION_GROUP) {
            pattern = pattern.withActor(Actor.Plain.SERVER)
                    .withDescription("Run by a server, since a user's group query adds a match to the rules.");
        }
        Model both = model.withPatterns(Lists.append(model.patterns(), pattern));
        IndexSet kept = model.keptIndexes();
        List<CompositeIndex> others = Lists.filter(kept.indexes(), other -> !other.equals(index));
        Model derived = both.withKeptIndexes(new IndexSet(others, kept.overrides()));
        return new PatternEdits.Added(exported(derived).equals(exported(model)) ? derived : both, name);
    }

    private static Set<CompositeIndex> exported(Model model) {
        return Analysis.of(model, "").indexes().file().indexes().stream()
                .map(CompositeIndex::withoutImpliedName)
                .collect(Collectors.toSet());
    }

    /** Filters on the leading ascending fields, and sorts by the rest. */
    private static Step.Query query(CollectionDef collection, CompositeIndex index) {
        List<IndexField> fields = index.withoutImpliedName().fields();
        List<Clause> where = new ArrayList<>();
        List<Order> order = new ArrayList<>();
        Set<String> parameters = new HashSet<>(Lists.append(collection.path().wildcards(), "uid"));
        Step.Query query = Step.Query.of(
                index.scope() == QueryScope.COLLECTION
                        ? collection.path().collection()
                        : new PathTemplate(List.of(index.collectionGroup())));
        for (int at = 0; at < fields.size(); at++) {
            FieldPath path = fields.get(at).path();
            IndexMode mode = fields.get(at).mode();
            boolean leading = order.isEmpty()
                    && at < fields.size() - 1
                    && mode == IndexMode.Plain.ASCENDING
                    && !path.isDocumentName();
            if (mode instanceof IndexMode.Vector) {
                query = query.withNearest(path);
            } else if (leading || mode == IndexMode.Plain.CONTAINS) {
                boolean isCaller = index.scope() == QueryScope.COLLECTION && holdsCaller(collection, path);
                Value value = isCaller ? new Value.Caller() : parameter(path, parameters);
                where.add(new Clause.Compare(path, leading ? Operator.EQUAL : Operator.ARRAY_CONTAINS, value));
            } else {
                order.add(new Order(path, mode == IndexMode.Plain.ASCENDING ? Direction.ASC : Direction.DESC));
            }
        }
        return query.withScope(index.scope())
                .withWhere(List.copyOf(where))
                .withOrderBy(List.copyOf(order))
                .withLimit(PAGE);
    }

    private static boolean holdsCaller(CollectionDef collection, FieldPath field) {
        return collection.access().of(Operation.LIST).stream()
                .flatMap(Grant::flatten)
                .anyMatch(grant -> grant.equals(Grant.Owner.of(field)) || grant.equals(new Grant.Member(field)));
    }

    private static Value parameter(FieldPath field, Set<String> taken) {
        String name =
                Names.unique(Variable.NAME.matcher(field.last()).matches() ? field.last() : "value", taken::contains);
        taken.add(name);
        return new Value.Parameter(name);
    }

    /** Whoever may list the collection: a user, one with the claim or the role that the first grant asks for, or else a server. */
    private static Actor actor(CollectionDef collection) {
        List<Grant> grants = collection.access().of(Operation.LIST);
        if (grants.isEmpty()) {
            return Actor.Plain.SERVER;
        }
        return Lists.all(grants, Grant.Claim.class::isInstance) && grants.get(0) instanceof Grant.Claim claim
                ? passing(claim)
                : Lists.all(grants, Grant.HasRole.class::isInstance) && grants.get(0) instanceof Grant.HasRole role
                        ? new Actor.InRole(role.name())
                        : Actor.Plain.USER;
    }

    private static Actor passing(Grant.Claim claim) {
        List<Value> values = claim.test()
                .match(
                        equals -> List.of(equals.value()),
                        Match.In::values,
                        contains -> List.of(new Value.ListOf(List.of(contains.value()))),
                        absent -> absent.absent() ? List.of() : List.of(new Value.Bool(true)),
                        same -> List.of(),
                        differs -> List.of(),
                        includes -> List.of());
        return values.isEmpty() ? Actor.Plain.USER : new Actor.WithClaims(Map.of(claim.name(), values.get(0)));
    }

    /** {@code posts by author, createdAt}. */
    private static String name(CompositeIndex index) {
        List<FieldPath> fields = Lists.map(index.withoutImpliedName().fields(), IndexField::path);
        return index.collectionGroup() + " by " + Lists.join(fields, FieldPath::last, ", ");
    }
}
