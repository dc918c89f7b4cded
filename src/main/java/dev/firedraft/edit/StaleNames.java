package dev.firedraft.edit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Hand-written rules do not follow an edit, and one that tests a field by its old name can come to allow more. */
public final class StaleNames {
    private StaleNames() {}

    /** The collection ids and field names that an edit takes away, and that hand-written rules still hold. */
    public static List<String> after(Model before, Model after) {
        if (before.collections().equals(after.collections())) {
            return List.of();
        }
        Map<String, List<CollectionDef>> left =
                after.collections().stream().collect(groupingBy(collection -> collection.collectionId()));
        Set<String> stale = new LinkedHashSet<>();
        for (CollectionDef old : before.collections()) {
            List<CollectionDef> namesakes = left.getOrDefault(old.collectionId(), List.of());
            String text = (after.keptRules() == null
                            ? after.customRules()
                            : after.keptRules().text()) + " "
                    + Lists.join(namesakes, namesake -> customGrants(after, namesake), " ");
            if (!text.isBlank() && !namesakes.contains(old)) {
                List<String> kept = Lists.flatMap(namesakes, StaleNames::fieldNames);
                List<String> gone = namesakes.isEmpty()
                        ? List.of(old.collectionId())
                        : Lists.filter(fieldNames(old), name -> !kept.contains(name));
                stale.addAll(Lists.filter(gone, name -> mentions(text, name)));
            }
        }
        return List.copyOf(stale);
    }

    private static List<String> fieldNames(CollectionDef collection) {
        return Lists.map(PlacedField.allOf(collection), placed -> placed.field().name());
    }

    private static String customGrants(Model model, CollectionDef collection) {
        return Roles.partsOf(model, Roles.statedBy(collection)).stream()
                .map(grant -> grant instanceof Grant.Custom custom ? custom.expression() : "")
                .collect(joining(" "));
    }

    private static boolean mentions(String text, String name) {
        return !name.isEmpty()
                && Pattern.compile("(?<![\\p{L}\\p{N}_])" + Pattern.quote(name) + "(?![\\p{L}\\p{N}_])")
                        .matcher(text)
                        .find();
    }
}
