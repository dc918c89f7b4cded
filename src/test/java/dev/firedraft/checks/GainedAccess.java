package dev.firedraft.checks;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.refactor.Grants;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Who can read or write a piece of data after a refactoring of a dyed model, and could not before. */
final class GainedAccess {
    record Gain(Datum datum, String how, Callers callers) {
        boolean isAnnouncedIn(String note) {
            return note.contains(datum.holder().path().collectionId())
                    || note.contains(datum.path().get(0));
        }

        @Override
        public String toString() {
            return callers.demands() + " can " + how + " " + datum.holder().path() + " › "
                    + String.join(".", datum.path());
        }
    }

    private static final List<Operation> WRITES = List.of(Operation.CREATE, Operation.UPDATE, Operation.DELETE);

    private final Analysis before;
    private final Analysis after;
    private final List<Datum> old;
    private final List<Gain> gains = new ArrayList<>();

    GainedAccess(Analysis before, Analysis after) {
        this.before = before;
        this.after = after;
        old = data(before);
    }

    List<Gain> find() {
        for (Datum datum : data(after)) {
            reads(datum);
            old.stream()
                    .filter(was -> was.mark().equals(datum.mark()))
                    .filter(was -> isSamePlace(was, datum) || datum.origins().isEmpty())
                    .findFirst()
                    .ifPresent(was -> writes(was, datum));
        }
        return gains;
    }

    private void reads(Datum datum) {
        for (String mark :
                Stream.concat(Stream.of(datum.mark()), datum.origins().stream()).toList()) {
            List<Datum> showing =
                    old.stream().filter(was -> was.shown().contains(mark)).toList();
            if (!showing.isEmpty()) {
                List<Callers> readers = showing.stream()
                        .flatMap(was -> Stream.of(Operation.GET, Operation.LIST)
                                .flatMap(read -> callers(before, was, read).stream()))
                        .toList();
                compare(datum, "get", now(datum, Operation.GET), readers);
                compare(datum, "list", now(datum, Operation.LIST), readers);
            }
        }
        List<Datum> same =
                old.stream().filter(was -> was.mark().equals(datum.mark())).toList();
        if (!same.isEmpty() && datum.origins().isEmpty()) {
            Datum was = same.get(0);
            if (isSamePlace(was, datum)) {
                compare(datum, "list", now(datum, Operation.LIST), callers(before, was, Operation.LIST));
            }
            if (isListedWhole(after, datum.holder())) {
                compare(
                        datum,
                        "list, under every parent at once,",
                        now(acrossParents(datum), Operation.LIST).stream()
                                .filter(Callers::isImpersonal)
                                .toList(),
                        isListedWhole(before, was.holder()) ? callers(before, was, Operation.LIST) : List.of());
            }
        }
    }

    /** To add, change or remove data is an update where it lies in a parent, and three operations where it does not. */
    private void writes(Datum was, Datum datum) {
        boolean movedIn = !isSamePlace(was, datum)
                && before.catalog().collections().stream()
                        .anyMatch(kept -> Dye.of(kept).equals(Dye.of(datum.holder())));
        for (Operation operation : WRITES) {
            List<Operation> counterparts = List.of(operation);
            if (movedIn && operation == Operation.UPDATE) {
                counterparts = was.holder().path().isSingleDocument() ? List.of(Operation.UPDATE) : WRITES;
            } else if (!movedIn && !isSamePlace(was, datum)) {
                counterparts = List.of(Operation.UPDATE);
            }
            for (Operation counterpart : counterparts) {
                compare(datum, Words.of(operation), now(datum, operation), callers(before, was, counterpart));
            }
        }
    }

    private void compare(Datum datum, String how, List<Callers> now, List<Callers> then) {
        now.stream()
                .filter(callers -> then.stream().noneMatch(callers::isWithin))
                .forEach(callers -> gains.add(new Gain(datum, how, callers)));
    }

    /** A collection that holds just one of the former variants implies that variant's name. */
    private List<Callers> now(Datum datum, Operation operation) {
        List<Callers> all = callers(after, datum, operation);
        Set<String> held = Set.copyOf(Lists.map(datum.holder().fields(), Dye::of));
        for (CollectionDef mixed : before.catalog().collections()) {
            Variants variants = mixed.variants();
            for (Variants.Case shape : variants == null ? List.<Variants.Case>of() : variants.cases()) {
                if (shape.fields().stream().map(Dye::of).anyMatch(held::contains)) {
                    String fact = Callers.equality(
                            Callers.mark(mixed, FieldPath.of(variants.by())), new Value.Text(shape.name()));
                    all.forEach(callers -> callers.facts().add(fact));
                }
            }
        }
        return all;
    }

    private static List<Callers> callers(Analysis analysis, Datum datum, Operation operation) {
        boolean byServer = datum.is(field -> field.serverOnly()
                || (field.derived() != null && field.derived().by() == Derived.Keeper.TRIGGER));
        boolean fixed = byServer || datum.is(field -> field.immutable() || field.copyOf() != null);
        if ((operation == Operation.UPDATE && fixed) || (operation == Operation.CREATE && byServer)) {
            return List.of();
        }
        return datum.holder().access().of(operation).stream()
                .filter(grant -> !(grant instanceof Grant.OnlyFields limited)
                        || limited.fields().stream().anyMatch(datum::isNamedBy))
                .map(grant -> Callers.of(analysis, datum, operation, grant))
                .toList();
    }

    /** The match for a group has no ids from the path, so it leaves out the grants that need one. */
    private static Datum acrossParents(Datum datum) {
        CollectionDef holder = Grants.rewrite(
                datum.holder(),
                (operation, grant) -> Stream.of(grant)
                        .filter(kept -> Grants.tests(kept).stream().noneMatch(Grants::needsPath)));
        return new Datum(holder, datum.path(), datum.nesting(), datum.origins());
    }

    /** Rules open a collection group only where a client's pattern queries it. */
    private static boolean isListedWhole(Analysis analysis, CollectionDef collection) {
        return collection.path().depth() == 1
                || analysis.model().patterns().stream()
                        .filter(pattern -> !pattern.actor().isServer())
                        .flatMap(pattern -> pattern.allSteps().stream())
                        .anyMatch(step -> step instanceof Step.Query query
                                && query.scope() == QueryScope.COLLECTION_GROUP
                                && query.path()
                                        .collectionId()
                                        .equals(collection.path().collectionId()));
    }

    private static boolean isSamePlace(Datum was, Datum now) {
        return Dye.of(was.holder()).equals(Dye.of(now.holder()));
    }

    private static List<Datum> data(Analysis analysis) {
        return analysis.catalog().collections().stream()
                .flatMap(collection -> Datum.allOf(analysis, collection).stream())
                .toList();
    }
}
