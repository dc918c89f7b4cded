package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HonestWriter;
import dev.firedraft.verify.oracle.Implied;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The ways to get one thing in a document wrong. */
record InvalidDocuments(HonestWriter author, Document document) {

    static final String EXTRA = "notInTheModel";

    /**
     * One wrong value.
     *
     * @param field what it is about; null for the document
     * @param basic whether it is tried on update as well as on create
     */
    record Invalid(@Nullable FieldPath field, String words, Edit edit, boolean basic) {}

    List<Invalid> all() {
        List<Invalid> ways = new ArrayList<>();
        ways.add(new Invalid(null, "an extra key", Edit.set(FieldPath.of(EXTRA), Datum.Whole.ONE), true));
        for (PlacedField placed : DocumentSchema.placedIn(author.collection(), document)) {
            if (document.hasRoomFor(placed.path())) {
                ways.addAll(of(placed.path(), placed.field()));
            }
        }
        return ways;
    }

    private List<Invalid> of(FieldPath at, Field field) {
        List<Invalid> ways = new ArrayList<>();
        BiConsumer<String, Optional<Datum>> add = (words, wrong) ->
                wrong.ifPresent(value -> ways.add(new Invalid(at, words, Edit.set(at, value), false)));
        if (field.serverOnly()) {
            add.accept(at + ", which only servers write", Optional.of(anyValue(at, field)));
            return ways;
        }
        ways.add(new Invalid(at, "a wrong type in " + at, Edit.set(at, WrongValues.wrongType(field)), true));
        ways.add(new Invalid(at, "no " + at, Edit.set(at, null), false));
        add.accept("a wrong element in " + at, wrongElement(at, field));
        Implied implied = author.oracle().implied();
        Datum sound =
                document.get(at).filter(value -> value != Datum.Special.NULL).orElseGet(() -> anyValue(at, field));
        // An update has a check of its own for a time, and for copies in an array.
        boolean basic = field.type() == FieldType.TIMESTAMP
                || Lists.any(field.element().fields(), member -> member.copyOf() != null);
        for (WrongValues.Wrong wrong : new WrongValues(implied, author.values(document), at)
                .of(at.toString(), field, implied.holds(author.collection(), new PlacedField(at, field)), sound)) {
            ways.add(new Invalid(at, wrong.words(), Edit.set(at, wrong.value()), basic));
        }
        if (field.type() == FieldType.MAP && !Conformance.hasOpenKeys(field)) {
            ways.add(new Invalid(at, "an extra key in " + at, Edit.set(at.child(EXTRA), Datum.Whole.ONE), false));
        }
        if (field.serverTime()) {
            ways.add(new Invalid(at, "a time of its own in " + at, Edit.set(at, new Datum.Time(Instant.EPOCH)), true));
        }
        if (field.derived() != null) {
            add.accept("a head start for " + at, Optional.of(new Datum.Whole(7)));
        }
        if (field.copyOf() != null) {
            add.accept("a false copy in " + at, author.other(document, at, field));
        }
        return ways;
    }

    /** It takes the place of the first element, and so keeps the length and a member who came last. */
    private Optional<Datum> wrongElement(FieldPath at, Field field) {
        Field items = field.items();
        Field values = field.values();
        Datum old = document.get(at).orElse(Datum.Special.NULL);
        if (field.type() == FieldType.ARRAY && items != null) {
            return Optional.of(GrantShaper.inPlaceOfFirst(old, List.of(WrongValues.wrongType(items))));
        }
        return field.type() == FieldType.MAP && values != null && field.fields().isEmpty()
                ? Optional.of(new Datum.MapOf(Map.of(EXTRA, WrongValues.wrongType(values))))
                : Optional.empty();
    }

    private Datum anyValue(FieldPath at, Field field) {
        return author.values(document).of(at, field);
    }
}
