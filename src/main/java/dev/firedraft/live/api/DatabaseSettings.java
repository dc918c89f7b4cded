package dev.firedraft.live.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.firestore.Edition;

/** What was chosen when a live database was created. */
public record DatabaseSettings(Edition edition, String location, Api api, Realtime realtime) {
    /** The API by which its documents are reached. */
    public enum Api {
        FIRESTORE,
        DATASTORE,
        MONGODB
    }

    /** Whether listeners work. */
    public enum Realtime {
        ON,
        OFF,
        UNSTATED
    }

    static DatabaseSettings of(JsonNode database) {
        boolean enterprise = database.path("databaseEdition").asText().equals("ENTERPRISE");
        return new DatabaseSettings(
                enterprise ? Edition.ENTERPRISE : Edition.STANDARD,
                database.path("locationId").asText(),
                api(database),
                switch (database.path("realtimeUpdatesMode").asText()) {
                    case "REALTIME_UPDATES_MODE_ENABLED" -> Realtime.ON;
                    case "REALTIME_UPDATES_MODE_DISABLED" -> enterprise ? Realtime.OFF : Realtime.ON;
                    default -> enterprise ? Realtime.UNSTATED : Realtime.ON;
                });
    }

    private static Api api(JsonNode database) {
        if (database.path("type").asText().equals("DATASTORE_MODE")) {
            return Api.DATASTORE;
        }
        return switch (database.path("firestoreDataAccessMode").asText()) {
            case "DATA_ACCESS_MODE_ENABLED" -> Api.FIRESTORE;
            case "DATA_ACCESS_MODE_DISABLED" -> Api.MONGODB;
            default ->
                database.path("mongodbCompatibleDataAccessMode").asText().equals("DATA_ACCESS_MODE_ENABLED")
                        ? Api.MONGODB
                        : Api.FIRESTORE;
        };
    }

    /** To follow the database's name, for one that the Firestore API does not reach. */
    public String otherApi() {
        return "serves only the " + (api == Api.DATASTORE ? "Datastore" : "MongoDB") + " API";
    }
}
