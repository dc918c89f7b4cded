package dev.firedraft.access;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a collection-group query must satisfy. Its match covers every collection with the id, so it demands what each of
 * them does.
 *
 * @param demands one permit of each list must hold
 * @param obstacle why there is no such match, and the way out, as sentences; empty where there is one
 */
public record GroupGuard(String collectionId, List<List<Permit>> demands, String obstacle) {
    /** @param needs what the patterns that query the group are sure to satisfy */
    static GroupGuard of(String collectionId, List<Guard> members, List<Permit> needs) {
        Map<List<List<Condition>>, List<Permit>> demands = new LinkedHashMap<>();
        for (Guard member : members) {
            List<Permit> permits = member.permits(Operation.LIST);
            List<Permit> pathFree = Lists.filter(permits, permit -> !permit.needsPath());
            if (pathFree.isEmpty()) {
                return new GroupGuard(
                        collectionId, List.of(), obstacle(collectionId, member.path(), permits.isEmpty()));
            }
            demands.putIfAbsent(Lists.map(pathFree, Permit::conditions), pathFree);
        }
        List<Permit> widest = Lists.distinct(Lists.filter(
                needs, need -> Lists.none(needs, other -> need.isWithin(other) && !other.isWithin(need))));
        boolean narrows = !needs.isEmpty()
                && demands.values().stream().noneMatch(demand -> Lists.all(demand, permit -> permit.isWithin(widest)));
        return new GroupGuard(
                collectionId,
                narrows ? Lists.append(List.copyOf(demands.values()), widest) : List.copyOf(demands.values()),
                "");
    }

    public boolean isWritten() {
        return obstacle.isEmpty();
    }

    private static String obstacle(String id, PathTemplate member, boolean closed) {
        return closed
                ? "A match for the group " + id + " would open " + member + ", which no client may list. Give that"
                        + " collection another id or a list grant, or run the query on a server."
                : "The grants to list " + member + " need an id from its path, and a match for the group " + id
                        + " can test only fields. Store the uid or member list in each document and add a list grant on"
                        + " that field, or run the query on a server.";
    }
}
