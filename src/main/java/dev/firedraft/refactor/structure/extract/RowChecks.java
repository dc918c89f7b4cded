package dev.firedraft.refactor.structure.extract;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.extract.NewDocuments.Form;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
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
        for (StepRef ref : rows.steps()) {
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
        usages.requireMovable(parent, rows::overlaps);
        usages.requireNoUnique(parent, rows::holds);
        require(
                parent.fanOut() == null,
                "A trigger fills " + parent.collectionId() + ", one document for each recipient.");
        List<FieldRef> declarations = new FieldRef(parent.path(), null, source)
                .inEveryShape(Model.named("").withCollections(List.of(parent)));
        require(declarations.size() == 1, source + " is not declared in exactly one place.");
        require(
                !(parent.id() instanceof IdScheme.FromFields id
                                && id.fields().stream().map(FieldPath::parse).anyMatch(rows::holds))
                        && !(parent.variants() != null
                                && source.equals(FieldPath.of(parent.variants().by()))),
                source + " tells the documents apart.");
        require(
                source.parent()
                        .flatMap(parent::field)
                        .filter(map -> map.fields().size() == 1)
                        .isEmpty(),
                source + " is all that its map holds.");
        require(!rows.is(field -> field.copyOf() != null), source + " is a copy, so the change belongs at its source.");
        Parts.field(rows.field, field -> {
            require(
                    field.copyOf() == null && field.derived() == null && !field.ttl(),
                    source + " holds a copy, a counter or an expiry time.");
            return field;
        });
        require(rows.path.fault().isEmpty(), rows.path + " is no path that Firestore takes.");
    }

    private void links() {
        for (PlacedField placed : PlacedField.allOf(parent)) {
            CopyOf copy = placed.field().copyOf();
            require(
                    copy == null || copy.via().field().filter(rows::holds).isEmpty(),
                    placed.path() + " is copied through " + source + ".");
        }
        for (Link.Copy copy : usages.linksTo(parent, Link.Copy.class)) {
            require(
                    !rows.overlaps(copy.copyOf().field()),
                    copy.holder().collectionId() + "." + copy.field() + " is a copy of it.");
        }
        for (Link.Counter counter : usages.linksTo(parent, Link.Counter.class)) {
            Optional<FieldPath> through = counter.derived().viaField().filter(rows::holds);
            Optional<FieldPath> summed = counter.derived().summed();
            require(
                    summed.isPresent()
                            ? through.isEmpty() && !rows.holds(summed.get())
                            : through.isEmpty() || rows.spot(through.get()).inner() != null,
                    counter.holder().collectionId() + "." + counter.field() + " adds up through it.");
        }
        for (Link.Feed feed : usages.linksTo(parent, Link.Feed.class)) {
            Step.Query audience = feed.fanOut().audience();
            List<Value.Parameter> parameters = Lists.ofType(Parts.valuesOf(audience), Value.Parameter.class);
            require(
                    !feed.holder().has(source)
                            && Lists.none(parameters, named -> rows.holds(FieldPath.parse(named.name())))
                            && Lists.none(Parts.resultsOf(audience), result -> rows.holds(result.field())),
                    "The fan-out to " + feed.holder().collectionId() + " takes it from the document.");
        }
        for (CollectionDef feed : usages.feedsAddressedBy(parent)) {
            FanOut fanOut = requireNonNull(feed.fanOut());
            require(
                    fanOut.recipient()
                            .field()
                            .filter(field -> rows.isSearchedBy(fanOut.audience()) || rows.holds(field))
                            .isEmpty(),
                    "The fan-out to " + feed.collectionId() + " finds its recipients with it.");
        }
    }

    private void search(Step.Query query) {
        String cannot = "A query picks " + parent.collectionId() + " by " + source;
        require(rows.form != Form.WHOLE, cannot + ".");
        require(
                usages.catalog().queriedBy(query).size() == 1 && !parent.path().isSingleDocument(),
                cannot + ", together with other collections.");
        require(query.nearest() == null, cannot + " in a vector search.");
        require(query.near() == null, cannot + " in a search by geohash.");
        List<Clause> ors = Lists.filter(query.where(), Clause.Or.class::isInstance);
        require(
                Clause.comparisons(ors).noneMatch(filter -> rows.holds(filter.field())),
                cannot + " in one branch of an or.");
        List<FieldPath> named = new ArrayList<>(Steps.queried(query));
        for (Clause.Compare filter :
                Lists.filter(Steps.filters(query), each -> each.field().equals(source))) {
            require(filter.operator().isMembership() && rows.form == Form.ELEMENTS, cannot + " as a whole.");
            if (filter.value() instanceof Value.MapOf map) {
                named.remove(source);
                map.entries().keySet().forEach(member -> named.add(source.child(member)));
            }
        }
        require(Lists.none(query.orderBy(), order -> order.field().equals(source)), cannot + " as a whole.");
        for (FieldPath used : named) {
            FieldPath inner = rows.spot(used).inner();
            require(
                    rows.holds(used)
                            ? inner != null && rows.has(inner)
                            : !rows.overlaps(used) && parent.has(used, field -> !field.isSharded()),
                    cannot + " and names " + used + ", which the new documents could not hold.");
        }
        List<Optional<Value>> keys = Lists.map(
                Lists.filter(named, rows::holds),
                used -> Optional.ofNullable(rows.spot(used).key()));
        require(Lists.distinct(keys).size() <= 1, cannot + " under several keys at once.");
    }

    private void read(StepRef ref, RowGrants grants) {
        boolean searches = rows.isSearchedBy(ref.step());
        require(
                !searches || !ref.isClient() || grants.letsSearch(ref.actor()),
                ref.who() + " searches by " + source
                        + ", and the rules of a search across parents cannot ask each parent who may read it.");
        List<FieldPath> needs = RowReads.needs(rows, ref);
        if (needs.isEmpty()) {
            return;
        }
        require(
                searches
                        || (ref.collections().size() == 1
                                && (!ref.isGroupQuery() || parent.path().depth() == 1)),
                ref.who() + " reads " + source
                        + " in a query across parents. State its uses if it does not need the field.");
        for (StepRef user : ref.dependents()) {
            for (FieldPath taken : Lists.filter(user.takes(ref), rows::overlaps)) {
                boolean reachable = rows.form == Form.ELEMENTS
                        ? !user.writes() && !user.loopsOver(ref)
                        : ref.step() instanceof Step.Get && (rows.form == Form.WHOLE || needs.equals(List.of(taken)));
                require(
                        rows.holds(taken) && rows.spot(taken).inner() != null && reachable,
                        ref.who() + " passes " + taken + " on as one value.");
            }
        }
    }

    private void write(StepRef ref, Step.Write write) {
        require(write.path().namesDocuments(), ref.who() + " has a write that names no document.");
        require(
                Lists.none(write.values(), set -> !rows.holds(set.field()) && rows.overlaps(set.field())),
                ref.who() + " writes the map round " + source + " as one value.");
        require(Lists.none(ref.passedOn(), rows::overlaps), ref.who() + " passes on the " + source + " that it wrote.");
    }
}
