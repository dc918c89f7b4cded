package dev.firedraft.refactor.structure.extract;

import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What keeps a field from becoming documents. Each check throws {@link EditRefused} with the reason. */
final class RowChecks {
    private final NewDocuments rows;
    private final Usages usages;
    private final CollectionDef parent;
    private final FieldPath source;

    private RowChecks(NewDocuments rows) {
        this.rows = rows;
        usages = rows.usages;
        parent = rows.parent;
        source = rows.source;
    }

    static void check(NewDocuments rows) {
        RowChecks checks = new RowChecks(rows);
        checks.declaration();
        checks.links();
        RowGrants grants = new RowGrants(rows);
        grants.ofRows(true);
        rows.usages.fieldTests(rows.parent).stream()
                .filter(grants::isTested)
                .forEach(test -> grants.moved(rows.parent.path(), test));
        RowCollection.searches(rows).forEach(checks::search);
        for (StepRef ref : rows.usages.visits(rows.parent)) {
            if (ref.step() instanceof Step.Write write) {
                checks.write(ref, write);
            } else {
                checks.read(ref, grants);
            }
        }
    }

    private void declaration() {
        usages.requireNotInCustomRules(source.last());
        usages.requireNoOverlap(parent);
        CheckedRefactoring.require(
                parent.fanOut() == null,
                "A trigger fills " + parent.path().collectionId() + ", one document for each recipient.");
        CheckedRefactoring.require(
                new FieldRef(parent.path(), null, source)
                                .inEveryShape(Model.named("").withCollections(List.of(parent)))
                                .size()
                        == 1,
                source + " is not declared in exactly one place.");
        CheckedRefactoring.require(
                !(parent.id() instanceof IdScheme.FromFields id
                                && id.fields().stream().map(FieldPath::parse).anyMatch(rows::holds))
                        && !(parent.variants() != null
                                && source.equals(FieldPath.of(parent.variants().by()))),
                source + " tells the documents apart.");
        CheckedRefactoring.require(
                source.parent()
                        .flatMap(parent::field)
                        .filter(map -> map.fields().size() == 1)
                        .isEmpty(),
                source + " is all that its map holds.");
        CheckedRefactoring.require(
                !rows.is(field -> field.copyOf() != null), source + " is a copy, so the change belongs at its source.");
        Parts.fields(CollectionDef.at(rows.path).withFields(List.of(rows.field)), (path, field) -> {
            CheckedRefactoring.require(
                    field.copyOf() == null && field.derived() == null && !field.ttl(),
                    source + " holds a copy, a counter or an expiry time.");
            return field;
        });
        CheckedRefactoring.require(rows.path.fault().isEmpty(), rows.path + " is no path that Firestore takes.");
    }

    private void links() {
        for (PlacedField placed : PlacedField.allOf(parent)) {
            CopyOf copy = placed.field().copyOf();
            CheckedRefactoring.require(
                    copy == null || copy.via().field().filter(rows::holds).isEmpty(),
                    placed.path() + " is copied through " + source + ".");
        }
        for (Link.Copy copy : usages.links().to(parent, Link.Copy.class)) {
            CheckedRefactoring.require(
                    !rows.overlaps(copy.copyOf().field()),
                    copy.holder().path().collectionId() + "." + copy.field() + " is a copy of it.");
        }
        for (Link.Counter counter : usages.links().to(parent, Link.Counter.class)) {
            Optional<FieldPath> through = counter.derived().viaField().filter(rows::holds);
            CheckedRefactoring.require(
                    counter.derived().source() instanceof Derived.Sum sum
                            ? through.isEmpty() && !rows.holds(sum.field())
                            : through.isEmpty() || rows.spot(through.get()).inner() != null,
                    counter.holder().path().collectionId() + "." + counter.field() + " adds up through it.");
        }
        for (Link.Feed feed : usages.links().to(parent, Link.Feed.class)) {
            CheckedRefactoring.require(
                    feed.holder().field(source).isEmpty()
                            && Parts.valuesOf(feed.fanOut().audience()).stream()
                                    .noneMatch(value -> (value instanceof Value.Parameter named
                                                    && rows.holds(FieldPath.parse(named.name())))
                                            || (value instanceof Value.StepResult result
                                                    && rows.holds(result.field()))),
                    "The fan-out to " + feed.holder().path().collectionId() + " takes it from the document.");
        }
        for (CollectionDef feed : usages.feedsAddressedBy(parent)) {
            FanOut fanOut = requireNonNull(feed.fanOut());
            CheckedRefactoring.require(
                    fanOut.recipient()
                            .field()
                            .filter(field -> rows.isSearchedBy(fanOut.audience()) || rows.holds(field))
                            .isEmpty(),
                    "The fan-out to " + feed.path().collectionId() + " finds its recipients with it.");
        }
    }

    private void search(Step.Query query) {
        String cannot = "A query picks " + parent.path().collectionId() + " by " + source;
        CheckedRefactoring.require(rows.form != NewDocuments.Form.WHOLE, cannot + ".");
        CheckedRefactoring.require(
                usages.catalog().queriedBy(query).size() == 1 && !parent.path().isSingleDocument(),
                cannot + ", together with other collections.");
        CheckedRefactoring.require(query.nearest() == null, cannot + " in a vector search.");
        CheckedRefactoring.require(
                query.where().stream()
                        .noneMatch(clause -> clause instanceof Clause.Or
                                && Clause.comparisons(List.of(clause)).anyMatch(filter -> rows.holds(filter.field()))),
                cannot + " in one branch of an or.");
        List<FieldPath> named = new ArrayList<>(Steps.queried(query));
        for (Clause.Compare filter : Clause.comparisons(query.where())
                .filter(each -> each.field().equals(source))
                .toList()) {
            CheckedRefactoring.require(
                    filter.operator().isMembership() && rows.form == NewDocuments.Form.ELEMENTS,
                    cannot + " as a whole.");
            if (filter.value() instanceof Value.MapOf map) {
                named.remove(source);
                map.entries().keySet().forEach(member -> named.add(source.child(member)));
            }
        }
        CheckedRefactoring.require(
                query.orderBy().stream().noneMatch(order -> order.field().equals(source)), cannot + " as a whole.");
        for (FieldPath used : named) {
            FieldPath inner = rows.spot(used).inner();
            CheckedRefactoring.require(
                    rows.holds(used)
                            ? inner != null && rows.has(inner)
                            : !rows.overlaps(used)
                                    && parent.field(used)
                                            .filter(field -> !field.isSharded())
                                            .isPresent(),
                    cannot + " and names " + used + ", which the new documents could not hold.");
        }
        CheckedRefactoring.require(
                named.stream()
                                .filter(rows::holds)
                                .map(used -> Optional.ofNullable(rows.spot(used).key()))
                                .distinct()
                                .count()
                        <= 1,
                cannot + " under several keys at once.");
    }

    private void read(StepRef ref, RowGrants grants) {
        boolean searches = rows.isSearchedBy(ref.step());
        CheckedRefactoring.require(
                !searches || !ref.isClient() || grants.letsSearch(ref.pattern().actor()),
                ref.who() + " searches by " + source
                        + ", and the rules of a search across parents cannot ask each parent who may read it.");
        if (RowReads.needs(rows, ref).isEmpty()) {
            return;
        }
        CheckedRefactoring.require(
                searches
                        || (ref.estimate().collections().size() == 1
                                && (!ref.isGroupQuery() || parent.path().depth() == 1)),
                ref.who() + " reads " + source
                        + " in a query across parents. State its uses if it does not need the field.");
        for (StepRef user : ref.dependents().toList()) {
            for (FieldPath taken :
                    user.takes(ref).stream().filter(rows::overlaps).toList()) {
                NewDocuments.Spot spot = rows.spot(taken);
                boolean asList = rows.form == NewDocuments.Form.ELEMENTS
                        && !(user.step() instanceof Step.Write)
                        && !user.loopsOver(ref);
                CheckedRefactoring.require(
                        rows.holds(taken)
                                && spot.inner() != null
                                && (asList
                                        || (ref.step() instanceof Step.Get
                                                && (rows.form == NewDocuments.Form.WHOLE
                                                        || RowReads.needs(rows, ref)
                                                                .equals(List.of(taken)))
                                                && rows.form != NewDocuments.Form.ELEMENTS)),
                        ref.who() + " passes " + taken + " on as one value.");
            }
        }
    }

    private void write(StepRef ref, Step.Write write) {
        CheckedRefactoring.require(write.path().namesDocuments(), ref.who() + " has a write that names no document.");
        CheckedRefactoring.require(
                write.values().stream().noneMatch(set -> !rows.holds(set.field()) && rows.overlaps(set.field())),
                ref.who() + " writes the map round " + source + " as one value.");
        CheckedRefactoring.require(
                ref.dependents().flatMap(user -> user.takes(ref).stream()).noneMatch(rows::overlaps),
                ref.who() + " passes on the " + source + " that it wrote.");
    }
}
