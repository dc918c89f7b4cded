package dev.firedraft.model;

import dev.firedraft.firestore.PathTemplate;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A collection that a trigger fills with a copy of each document of {@code from}, for each result of {@code audience}.
 *
 * @param recipient where an audience document holds the recipient's id
 * @param chunkSize how many recipients one commit writes; null where the model does not say
 */
@RecordBuilder
public record FanOut(
        PathTemplate from,
        Step.Query audience,
        FieldOrWildcard recipient,
        boolean includeSelf,
        Set<Event> on,
        @Nullable Long chunkSize)
        implements FanOutBuilder.With {
    public static final Set<Event> DEFAULT_EVENTS = Set.of(Event.CREATE);

    public enum Event {
        CREATE,
        UPDATE,
        DELETE
    }
}
