package dev.firedraft.verify.project;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.rules.eval.Attempt;
import dev.firedraft.rules.eval.Stored;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;

/** Converts between a call to Firestore and the attempts that rules judge it as. */
public final class Attempts {
    private Attempts() {}

    public static Caller caller(Attempt attempt) {
        String uid = attempt.uid();
        return uid == null
                ? Caller.SIGNED_OUT
                : new Caller.User(
                        uid, Map.copyOf(Maps.transformValues(attempt.claims().entries(), DatumJson::of)));
    }

    public static Request request(Attempt attempt) {
        if (attempt.operation() != Operation.LIST) {
            return attempt.operation() == Operation.GET
                    ? new Request.Get(attempt.path())
                    : Request.Commit.of(attempt.writes());
        }
        Search search = Search.of(attempt.path().collection(), List.copyOf(attempt.filters()))
                .withLimit(
                        attempt.query().entries().get("limit") instanceof Datum.Whole limit
                                ? (Integer) Math.toIntExact(limit.value())
                                : null);
        return new Request.Find(attempt.isOfGroup() ? search.acrossGroup() : search);
    }

    /** One for each document of a commit, and for each branch of a query. A call passes only if all do. */
    public static List<Attempt> of(Caller caller, Request request, Dataset data, Stored stored) {
        BiFunction<Operation, DocumentPath, Attempt> by = (operation, path) -> {
            Attempt attempt = Attempt.of(operation, path, stored).withData(data);
            return caller instanceof Caller.User user
                    ? attempt.withUid(user.uid())
                            .withClaims(new Datum.MapOf(Maps.transformValues(user.claims(), DatumJson::read)))
                    : attempt;
        };
        if (request instanceof Request.Commit commit) {
            return Lists.concat(
                    Lists.flatMap(commit.reads(), read -> of(caller, read, data, stored)),
                    Lists.map(
                            Change.allOf(commit.writes(), data),
                            change -> by.apply(change.operation(), change.path())
                                    .withEdits(edits(change))
                                    .withAlongside(Lists.filter(
                                            commit.writes(),
                                            write -> !write.path().equals(change.path())))));
        }
        if (request instanceof Request.Get get) {
            return List.of(by.apply(Operation.GET, get.path()));
        }
        Search search = ((Request.Find) request).search();
        return Lists.map(branches(search.where()), filters -> {
            Optional<DocumentPath> named = Lists.firstFound(
                    filters,
                    filter -> filter.field().isDocumentName()
                                    && filter.operator() == Operator.EQUAL
                                    && filter.value() instanceof Datum.Pointer name
                            ? Optional.of(name.path())
                            : Optional.empty());
            return by.apply(Operation.LIST, named.orElse(DocumentPath.in(search.collection(), "any")))
                    .withFilters(filters)
                    .withQuery(settings(search))
                    .withIsOfGroup(search.scope() == QueryScope.COLLECTION_GROUP);
        });
    }

    private static List<Edit> edits(Change change) {
        Map<String, Datum> before =
                change.before() == null ? Map.of() : change.before().data().entries();
        Map<String, Datum> after =
                change.after() == null ? before : change.after().data().entries();
        return Sets.union(after.keySet(), before.keySet()).stream()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .map(key -> Edit.set(FieldPath.of(key), after.get(key)))
                .toList();
    }

    private static Datum.MapOf settings(Search search) {
        Map<String, Datum> order = new HashMap<>();
        search.orderBy()
                .forEach(one -> order.put(
                        one.field().toString(), new Datum.Text(one.direction().name())));
        return new Datum.MapOf(Map.of(
                "limit",
                search.limit() == null ? Datum.Special.NULL : new Datum.Whole(search.limit()),
                "offset",
                new Datum.Whole(search.offset()),
                "orderBy",
                new Datum.MapOf(order)));
    }

    private static List<List<Criterion.Compare>> branches(List<Criterion> where) {
        return Lists.map(
                com.google.common.collect.Lists.cartesianProduct(Lists.map(where, Attempts::alternatives)),
                parts -> Lists.flatMap(parts, part -> part));
    }

    private static List<List<Criterion.Compare>> alternatives(Criterion criterion) {
        if (criterion instanceof Criterion.Or or) {
            return Lists.flatMap(or.branches(), Attempts::branches);
        }
        Criterion.Compare filter = (Criterion.Compare) criterion;
        return switch (filter.operator()) {
            case IN, ARRAY_CONTAINS_ANY ->
                Lists.map(
                        filter.value().elements(),
                        one -> List.of(new Criterion.Compare(
                                filter.field(),
                                filter.operator() == Operator.IN ? Operator.EQUAL : Operator.ARRAY_CONTAINS,
                                one)));
            case STARTS_WITH -> List.of(filter.prefixBounds());
            default -> List.of(List.of(filter));
        };
    }
}
