package dev.firedraft.checks;

import dev.firedraft.edit.Parts;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Marks every collection and field in its description. A refactoring keeps descriptions with what they describe, so the
 * marks show where each piece of data went without asking the refactoring.
 */
final class Dye {
    private static final Pattern MARK = Pattern.compile("⟦[^⟧]*⟧");

    private Dye() {}

    static Model apply(Model model) {
        AtomicInteger serial = new AtomicInteger();
        return Parts.collections(model, collection -> {
            CollectionDef spelled = Parts.fields(
                    collection,
                    (path, field) -> field.type() == FieldType.ARRAY ? field.withItems(field.element()) : field);
            return Parts.fields(
                            spelled,
                            (path, field) -> field.withDescription(
                                    "⟦" + collection.path() + " › " + path + " #" + serial.incrementAndGet() + "⟧"))
                    .withDescription("⟦" + collection.path() + "⟧");
        });
    }

    /** Empty for what a refactoring added. */
    static String of(Field field) {
        return in(field.description());
    }

    static String of(CollectionDef collection) {
        return in(collection.description());
    }

    private static String in(String description) {
        return MARK.matcher(description)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("");
    }
}
