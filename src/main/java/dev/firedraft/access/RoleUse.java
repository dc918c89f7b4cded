package dev.firedraft.access;

import java.util.List;
import java.util.Map;

/**
 * The part of a permit that comes from a role, so that the rules can call the role by its name.
 *
 * @param parameters the ids that the role takes from the guarded document, each with the name of its wildcard
 * @param alternatives all the ways to have the role
 * @param taken the one of them that this permit is for
 */
public record RoleUse(String name, Map<IdTerm, String> parameters, List<Permit> alternatives, Permit taken) {}
