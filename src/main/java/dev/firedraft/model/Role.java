package dev.firedraft.model;

import java.util.List;

/** A name for some callers. Any one of its grants is enough, and their wildcards are those of whatever it guards. */
public record Role(String name, List<Grant> grants) {}
