package dev.firedraft.live.api;

/**
 * Rules as a project stores them.
 *
 * @param text its files, one after another
 * @param uploadedByFiredraft whether this very text came from a deployment of Firedraft's
 * @param replaced the ruleset that was live before that deployment; empty where there was none, or none is known
 * @param attachmentPoint the database under which the Firebase console lists it; empty for the default one
 */
public record Ruleset(
        String id, String text, int files, boolean uploadedByFiredraft, String replaced, String attachmentPoint) {}
