package dev.firedraft.verify.oracle;

import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Spread;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What a model implies of the values that clients write: a finite number, a plausible id, ten times a {@code max}. */
public final class Implied {
    private static final int TIMES_MAX = 10;
    private static final int URL_BYTES = 2_048;
    private static final int UID_CHARACTERS = 128;
    private static final int ID_CHARACTERS = 375;

    private final Ways ways;
    private final List<Values> scenarios;

    /** What the strings of a field, or its elements, stand for. */
    public enum Holds {
        TEXT,
        ID,
        UID;
        /** The most characters of such an id. */
        public int longest() {
            return this == UID ? UID_CHARACTERS : ID_CHARACTERS;
        }
    }

    Implied(Model model, Ways ways) {
        this.ways = ways;
        scenarios = Lists.map(
                Lists.append(Lists.map(model.scenarios(), Scenario::name), ""),
                scenario -> new Values(model, scenario));
    }

    /** The most bytes, elements or entries of a field that states no limit. */
    public OptionalLong mostOf(Field field) {
        Spread measure = Conformance.measureOf(field);
        double most = measure.worst() instanceof Spread.Estimate
                ? TIMES_MAX
                        * scenarios.stream()
                                .mapToDouble(values -> values.worstOf(measure).orElse(Double.POSITIVE_INFINITY))
                                .max()
                                .orElseThrow()
                : Double.POSITIVE_INFINITY;
        if (most < Limits.DOCUMENT_BYTES) {
            return OptionalLong.of((long) Math.ceil(most));
        }
        return measure.limit().isEmpty() && field.constraints().contains(Format.URL)
                ? OptionalLong.of(URL_BYTES)
                : OptionalLong.empty();
    }

    public Holds holds(CollectionDef collection, PlacedField placed) {
        return ways.uidsIn(collection).contains(placed.path()) ? Holds.UID : holds(placed.field());
    }

    public static Holds holds(Field field) {
        return field.target().isPresent() ? Holds.ID : Holds.TEXT;
    }

    Expectation of(CollectionDef collection, Document document) {
        List<PlacedField> all = collection.validate() ? DocumentSchema.placedIn(collection, document) : List.of();
        List<FieldPath> given = Lists.map(Lists.filter(all, placed -> isGiven(placed.field())), PlacedField::path);
        // The members of a map are in the list themselves.
        return Expectation.all(all.stream()
                .filter(placed -> Lists.none(given, placed.path()::startsWith)
                        && placed.field().fields().isEmpty())
                .flatMap(placed -> document
                        .get(placed.path())
                        .flatMap(value -> fault(placed.field(), holds(collection, placed), value))
                        .map(fault -> Expectation.refused(
                                Place.of(collection.path(), placed.path()),
                                placed.path() + fault,
                                Unenforced.Check.IMPLIED))
                        .stream()));
    }

    /** A client does not choose it. */
    private static boolean isGiven(Field field) {
        return field.serverOnly()
                || field.constraint(CopyOf.class).filter(CopyOf::checked).isPresent();
    }

    private Optional<String> fault(Field field, Holds holds, Datum value) {
        if (isGiven(field) || !field.allowed().isEmpty() || !Conformance.hasType(value, field)) {
            return Optional.empty();
        }
        if (field.type() == FieldType.ONE_OF) {
            List<Optional<String>> faults = Lists.map(
                    Lists.filter(field.oneOf(), one -> Conformance.fits(one, value)),
                    one -> fault(one, holds(one), value));
            return Lists.all(faults, Optional::isPresent) ? Lists.firstFound(faults, fault -> fault) : Optional.empty();
        }
        if (Conformance.sizeOf(value) > mostOf(field).orElse(Long.MAX_VALUE)) {
            return Optional.of(" is far larger than the model expects");
        }
        if (value instanceof Datum.Text text) {
            boolean plausible = !text.value().isEmpty()
                    && !text.value().contains("/")
                    && text.value().codePointCount(0, text.value().length()) <= holds.longest();
            return Optional.of(" must be a plausible id")
                    .filter(fault -> holds != Holds.TEXT && field.patterns().isEmpty() && !plausible);
        }
        if (value instanceof Datum.Pointer pointer) {
            return Optional.ofNullable(field.references())
                    .filter(target ->
                            target.depth() != pointer.path().template().depth()
                                    || !target.isPrefixOf(pointer.path().template()))
                    .map(target -> " must lead into " + target);
        }
        if (!Double.isFinite(value.number())) {
            return Optional.of(" must be finite");
        }
        return Lists.firstFound(value.arrayElements(), element -> fault(field.element(), holds, element))
                .or(() -> Lists.firstFound(
                        List.copyOf(value.mapEntries().entrySet()),
                        entry -> field.member(entry.getKey())
                                .flatMap(member -> fault(member, holds(member), entry.getValue()))
                                .or(() -> field.fields().isEmpty()
                                        ? fault(
                                                Conformance.keyOf(field),
                                                holds == Holds.UID ? holds : Holds.TEXT,
                                                new Datum.Text(entry.getKey()))
                                        : Optional.empty())));
    }
}
