package dev.firedraft.testing;

import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;

/** Rules as a team writes them. */
public final class HandWritten {
    /** The body starts at this line of {@link #file}. */
    public static final int FIRST_LINE = 3;

    public static final String TENANTS = """
    function profile() { return get(/databases/$(database)/documents/people/$(request.auth.uid)).data; }
    match /people/{person} { allow get, create, update: if request.auth.uid == person; }
    match /bills/{bill} { allow get: if resource.data.firm == profile().firm; }""";

    private HandWritten() {}

    public static String file(String body) {
        return "rules_version = '2';\nservice cloud.firestore { match /databases/{database}/documents {\n" + body
                + "\n} }\n";
    }

    /** A model with these members, whose {@code rulesFile} holds this body. */
    public static Model kept(String members, String body) {
        return Models.of(members).withKeptRules(new KeptRules("own.rules", null, file(body), ""));
    }

    /** A design whose grants say what teams otherwise write by hand. */
    public static Model studio() {
        return Models.of("""
                "roles": {"orgAdmin": {"document": "orgs/{orgId}", "field": "roles.$uid", "equals": "admin"}},
                "collections": [
                  {"path": "users/{userId}", "validate": false, "fields": [{"name": "orgId", "type": "string"}]},
                  {"path": "orgs/{orgId}", "validate": false, "fields": [{"name": "roles", "type": "map", "values": {"type": "string"}}]},
                  {"path": "films/{filmId}", "validate": false,
                   "fields": [
                     {"name": "orgIds", "type": "array", "items": {"type": "string"}},
                     {"name": "acl", "type": "map", "values": {"type": "string"}},
                     {"name": "status", "type": "string"}, {"name": "title", "type": "string"}],
                   "access": {
                     "read": [
                       {"field": "acl.{email}", "in": ["viewer", "editor"], "with": {"email": {"claim": "email"}}},
                       {"field": "orgIds", "includes": "{mine}", "with": {"mine": {"document": "users/$uid", "field": "orgId"}}}],
                     "update": [
                       {"all": [{"role": "orgAdmin"}, {"field": "orgIds", "includes": "{orgId}"},
                                {"incoming": "status", "notEquals": "accepted"}, {"unchanged": ["orgIds"]}],
                        "with": {"orgId": {"document": "users/$uid", "field": "orgId"}}},
                       {"claim": "staff"}]}},
                  {"path": "tickets/{ticketId}", "validate": false, "fields": [{"name": "holder", "type": "string", "changeable": true}],
                   "access": {"update": {"owner": "holder"}}},
                  {"path": "notes/{noteId}", "validate": false, "fields": [{"name": "holder", "type": "string"}],
                   "access": {"update": {"owner": "holder"}}}],
                "matches": [{"match": "users/{userId}/**", "access": {"read": {"owner": "{userId}"}}}],
                "patterns": [
                  {"name": "Open a film", "steps": [{"get": "films/{filmId}"}]},
                  {"name": "Retitle a film", "steps": [{"update": "films/{filmId}", "fields": ["title"]}]}]""");
    }
}
