package dev.firedraft.emulator;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * What the rules compiler says about one place.
 *
 * @param line from 1, as is the column; 0 where it is about the whole text
 */
public record RulesIssue(int line, int column, String message) {
    /** From an {@code Issue} of the Rules API, which the emulator speaks too. */
    public static RulesIssue of(JsonNode issue) {
        return new RulesIssue(
                issue.at("/sourcePosition/line").asInt(),
                issue.at("/sourcePosition/column").asInt(),
                issue.path("description").asText());
    }

    public String describe() {
        return line == 0 ? message : "Line " + line + ", column " + column + ": " + message;
    }
}
