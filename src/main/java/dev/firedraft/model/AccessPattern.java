package dev.firedraft.model;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one screen or job reads and writes each time it runs.
 *
 * @param onDelete the documents on whose delete a trigger runs it; null for one that is called
 */
@RecordBuilder
public record AccessPattern(
        String name,
        String description,
        Actor actor,
        @Nullable PathTemplate onDelete,
        @Nullable Amount perDay,
        List<ListParameter> params,
        List<Step> steps)
        implements AccessPatternBuilder.With {

    /** A parameter that holds a list, such as the ids for an {@code in} filter. */
    public record ListParameter(String name, Spread length) {}

    public static AccessPattern named(String name) {
        return new AccessPattern(name, "", Actor.Plain.USER, null, null, List.of(), List.of());
    }

    /** Every step in order, each transaction or batch followed by the steps inside it. */
    public List<Step> allSteps() {
        return Lists.flatMap(steps, Step::withInner);
    }
}
