package dev.firedraft.diagram;

import dev.firedraft.diagram.text.TextMeasure;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One field on a card.
 *
 * @param type the short form of its type: {@code string[ ]}, {@code → users}
 */
public record CardRow(FieldPath path, Field field, String type, List<Badge> badges, Fold fold) {
    public static final double INDENT = 14;

    /** Whether the members of a map are shown under it. */
    public enum Fold {
        NONE,
        CLOSED,
        OPEN
    }

    static List<CardRow> allOf(CollectionDef collection, Set<FieldPath> open) {
        List<CardRow> rows = new ArrayList<>();
        for (Field field : collection.allFields()) {
            add(rows, FieldPath.of(field.name()), field, variantBadges(collection, field), open);
        }
        return List.copyOf(rows);
    }

    /** Its name, with a question mark if a document may lack it. */
    public String name() {
        return field.name() + (field.optional() ? "?" : "");
    }

    /** 0 at the top of the document. */
    public int depth() {
        return path.segments().size() - 1;
    }

    /** Whether other fields can be put into it. */
    public boolean holdsFields() {
        return field.type() == FieldType.MAP && field.values() == null;
    }

    /** The room that it takes with its first badge. */
    double width() {
        TextMeasure measure = TextMeasure.ESTIMATE;
        return depth() * INDENT
                + measure.width(name(), TextStyle.NAME)
                + (badges.isEmpty() ? 0 : measure.width(badges.get(0).text(), TextStyle.BADGE) + 20)
                + measure.width(type, TextStyle.BODY)
                + (fold == Fold.NONE ? 6 : 18);
    }

    private static void add(List<CardRow> rows, FieldPath path, Field field, List<Badge> more, Set<FieldPath> open) {
        boolean hasMembers = field.type() == FieldType.MAP && !field.fields().isEmpty();
        Fold fold = !hasMembers ? Fold.NONE : open.contains(path) ? Fold.OPEN : Fold.CLOSED;
        List<Badge> badges = Lists.concat(Badge.of(field), more);
        rows.add(new CardRow(path, field, typeOf(field), badges, fold));
        if (fold == Fold.OPEN) {
            field.fields().forEach(member -> add(rows, path.child(member.name()), member, List.of(), open));
        }
    }

    private static List<Badge> variantBadges(CollectionDef collection, Field field) {
        Predicate<List<Field>> hasIt =
                fields -> Field.find(fields, field.name()).isPresent();
        List<Variants.Case> cases = hasIt.test(collection.commonFields()) ? List.of() : collection.cases();
        return Lists.map(
                Lists.filter(cases, each -> hasIt.test(each.fields())),
                each -> new Badge(each.name(), Badge.Tone.PLAIN));
    }

    private static String typeOf(Field field) {
        if (field.type() == FieldType.ARRAY) {
            String element =
                    field.target().map(target -> "→ " + target.collectionId()).orElseGet(() -> typeOf(field.element()));
            return (field.element().oneOf().size() > 1 ? "(" + element + ")" : element) + "[ ]";
        }
        if (!field.oneOf().isEmpty()) {
            return String.join(" | ", Lists.distinct(Lists.map(field.oneOf(), CardRow::typeOf)));
        }
        if (field.references() != null) {
            return "→ " + field.references().collectionId();
        }
        if (field.type() == FieldType.MAP && field.values() != null) {
            return "map of " + typeOf(field.values());
        }
        return field.allowed().isEmpty() ? Words.of(field.type()) : "enum";
    }
}
