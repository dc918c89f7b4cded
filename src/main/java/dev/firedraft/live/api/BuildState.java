package dev.firedraft.live.api;

import com.fasterxml.jackson.databind.JsonNode;

/** How far Firestore is with an index or a TTL policy, from the best to the worst. */
public enum BuildState {
    READY,
    BUILDING,
    FAILED;

    static BuildState of(JsonNode holder) {
        return switch (holder.path("state").asText()) {
            case "CREATING" -> BUILDING;
            case "NEEDS_REPAIR" -> FAILED;
            default -> READY;
        };
    }
}
