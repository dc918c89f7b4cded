package dev.firedraft.refactor.workload;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.FieldRef;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Model;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.AskedQuery;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.CompanionFields;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Puts {@code near} in the place of a range on a geopoint. */
public record UseGeohash(AskedQuery asked, FieldPath point) implements CheckedRefactoring {

    private static final String GEOHASH = "geohash";

    @Override
    public String title() {
        return "Search by geohash";
    }

    @Override
    public void check(Usages usages) {
        Step.Query query = asked.query();
        require(asked.ref() != null, "An audience is one query.");
        require(
                Lists.all(
                        asked.read(),
                        holder -> !new FieldRef(holder.path(), null, point)
                                .inEveryShape(usages.model())
                                .isEmpty()),
                point + " is not a field of every collection that the query reads.");
        require(
                Clause.comparisons(otherClauses())
                        .noneMatch(filter -> filter.field().equals(point)),
                "The query tests " + point + " in another way too.");
        require(query.near() == null && query.nearest() == null, "The query searches by distance already.");
        require(query.aggregate().isEmpty(), "An aggregation cannot drop what is too far away.");
        require(
                !query.cursor()
                        && query.offset() == null
                        && Lists.all(query.orderBy(), order -> order.field().equals(point)),
                "Several queries have no one order to sort or page by.");
    }

    @Override
    public Outcome rewrite(Usages usages) {
        String name = existing()
                .orElseGet(() -> CompanionFields.freeName(
                        asked.read(), point, isOnlyPoint() ? GEOHASH : point.last() + "Geohash"));
        FieldPath hash = CompanionFields.beside(point, name);
        Step.Query query = asked.query();
        Step byHash = query.withWhere(otherClauses())
                .withNear(new Near(hash, Near.USUAL_KM, null))
                .withOrderBy(Lists.map(query.orderBy(), order -> new Order(hash, order.direction())))
                .withUses(query.uses().isEmpty() ? query.uses() : Lists.distinct(Lists.append(query.uses(), point)));
        Model model = Objects.requireNonNull(asked.ref()).replace(usages.model(), byHash);
        Notes notes = new Notes();
        for (CollectionDef holder : asked.read()) {
            model = CompanionFields.add(
                    usages,
                    model,
                    holder,
                    point,
                    Field.of(name, FieldType.STRING).with(Format.GEOHASH),
                    notes);
        }
        notes.note("Write " + hash + " whenever " + point + " is written, in the stored documents too. A GeoFire"
                + " library works out the hash, and the ranges for a centre and a radius.");
        notes.note("Run the query for each range, merge the results, and drop those that are too far away, which are"
                + " billed too. The radius is " + Near.USUAL_KM.text() + " km: set near.km to yours.");
        return notes.on(model);
    }

    private List<Clause> otherClauses() {
        return Lists.filter(
                asked.query().where(),
                clause -> !(clause instanceof Clause.Compare filter
                        && filter.field().equals(point)
                        && filter.operator().isBound()));
    }

    /** A string beside the point whose name says that it is its geohash. */
    private Optional<String> existing() {
        return PlacedField.matching(asked.read().get(0), field -> field.type() == FieldType.STRING).stream()
                .map(PlacedField::path)
                .filter(path -> path.parent().equals(point.parent()))
                .map(FieldPath::last)
                .filter(name -> (isOnlyPoint() && name.equalsIgnoreCase(GEOHASH))
                        || name.replace("_", "").equalsIgnoreCase(point.last().replace("_", "") + GEOHASH))
                .findFirst();
    }

    private boolean isOnlyPoint() {
        return Lists.all(
                PlacedField.matching(asked.read().get(0), field -> field.type() == FieldType.GEOPOINT),
                other -> other.path().equals(point) || !other.path().parent().equals(point.parent()));
    }
}
