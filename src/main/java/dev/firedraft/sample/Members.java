package dev.firedraft.sample;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.PlacedField;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes the owner of a group, and the senders of its messages, some of the members that the group lists. */
record Members(DocumentGenerator generator, CollectionDef collection) {
    private static final Pattern LIST = Pattern.compile("(member|participant)(s|_ids|_uids)");

    Document involved(Document draft, Dataset data) {
        Document document = among(collection, draft, draft);
        Optional<Document> parent = draft.path().parent().flatMap(data::get);
        Optional<CollectionDef> above = generator.schema().catalog().parent(collection);
        return parent.isPresent() && above.isPresent() ? among(above.get(), parent.get(), document) : document;
    }

    /** As the first member of a group, who has the role that may do the most. */
    Document founding(Document draft) {
        Document document = draft;
        for (PlacedField one : DocumentSchema.placedIn(collection, draft)) {
            Optional<Datum> role = generator
                    .hints()
                    .seniorRole(collection, one.path())
                    .flatMap(value -> Operands.literal(value, one.field()));
            if (role.isPresent() && document.hasRoomFor(one.path()) && Conformance.fits(one.field(), role.get())) {
                document = document.with(one.path(), role.get());
            }
        }
        return document;
    }

    private Document among(CollectionDef groups, Document group, Document draft) {
        Document document = draft;
        for (PlacedField list : PlacedField.matching(groups, Members::isList)) {
            Iterator<Datum> members = generator
                    .randomValues()
                    .shuffled(group.get(list.path()).map(Datum::arrayElements).orElse(List.of()))
                    .iterator();
            for (PlacedField one : DocumentSchema.placedIn(collection, draft)) {
                if (members.hasNext() && isOneOf(list, one, draft)) {
                    Datum member = members.next();
                    document = Conformance.fits(one.field(), member) ? document.with(one.path(), member) : document;
                }
            }
        }
        return document;
    }

    /** Not where the field repeats an id of the document's path. */
    private static boolean isOneOf(PlacedField list, PlacedField one, Document document) {
        return list.field().target().equals(Optional.ofNullable(one.field().references()))
                && document.get(one.path())
                        .flatMap(Datum::asId)
                        .filter(id -> !document.path().segments().contains(id))
                        .isPresent();
    }

    private static boolean isList(Field field) {
        return field.type() == FieldType.ARRAY
                && field.target().isPresent()
                && LIST.matcher(FieldName.words(field.name())).matches();
    }
}
