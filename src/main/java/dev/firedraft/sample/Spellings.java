package dev.firedraft.sample;

import com.google.common.base.Splitter;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Spells a document's name or title again in the fields that repeat it: an email address, a handle, a slug, a search key. */
record Spellings(DocumentGenerator generator, CollectionDef collection) {
    private static final List<String> NAMES = List.of("name", "displayName", "fullName", "title");
    private static final Pattern EMAIL = Pattern.compile("e_?mail(_address)?");
    private static final Pattern HANDLE = Pattern.compile("handle|user_?name|login");
    private static final Pattern LOWER_CASE =
            Pattern.compile("(search|lower|sort)_(name|title)|(name|title)_lower(_?case)?");

    Document matched(Document draft) {
        String name = Lists.firstFound(
                        NAMES,
                        key -> draft.get(FieldPath.of(key))
                                .filter(Datum.Text.class::isInstance)
                                .flatMap(Datum::asId))
                .orElse("")
                .toLowerCase(Locale.ROOT);
        if (name.isBlank()) {
            return draft;
        }
        Document document = draft;
        for (Field field : DocumentSchema.fieldsIn(collection, draft)) {
            FieldPath at = FieldPath.of(field.name());
            if (field.type() == FieldType.STRING
                    && draft.hasValue(at)
                    && generator.hints().isOpen(collection, new PlacedField(at, field))) {
                double most = generator.schema().values().worstOf(field.size()).orElse(Double.POSITIVE_INFINITY);
                Optional<String> spelled = Lists.first(
                        spellings(FieldName.words(field.name()), name),
                        text -> text.length() <= most
                                && DocumentPath.isId(text)
                                && Conformance.fits(field, new Datum.Text(text)));
                document = spelled.isPresent() ? document.with(at, new Datum.Text(spelled.get())) : document;
            }
        }
        return document;
    }

    /** The longest first. */
    private static List<String> spellings(String field, String name) {
        if (LOWER_CASE.matcher(field).matches()) {
            return List.of(name);
        }
        List<String> words = Splitter.on(' ').omitEmptyStrings().splitToList(name.replaceAll("[^a-z0-9 ]", ""));
        if (words.isEmpty()) {
            return List.of();
        }
        if (EMAIL.matcher(field).matches()) {
            return List.of(String.join(".", words) + "@example.com", words.get(0) + "@example.com");
        }
        if (HANDLE.matcher(field).matches()) {
            return List.of(String.join("", words), words.get(0));
        }
        return field.equals("slug") ? List.of(String.join("-", words)) : List.of();
    }
}
