package dev.firedraft.access;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Place;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Who may read and write the shards of a counter: whoever may do so to the counter, were it in its document. */
final class ShardPermits {
    private ShardPermits() {}

    static Map<Operation, List<Permit>> of(
            Shards shards, Map<Operation, List<Permit>> holder, boolean moved, List<Finding> findings) {
        List<Permit> reading = Stream.of(Operation.GET, Operation.LIST)
                .flatMap(operation -> holder.getOrDefault(operation, List.of()).stream())
                .toList();
        boolean free = moved
                && FieldGuards.isFree(shards.derived())
                && !FieldGuards.isMarkedFixed(shards.holder(), shards.counter());
        List<Permit> moving = Lists.filter(
                holder.getOrDefault(Operation.UPDATE, List.of()), permit -> free && permit.covers(shards.counter()));
        if (Stream.concat(reading.stream(), moving.stream()).anyMatch(ShardPermits::readsOwnDocument)) {
            findings.add(
                    FindingType.INVALID_GRANT.at(
                            Severity.WARNING,
                            Place.of(shards.holder().path(), shards.counter()),
                            "A grant does not reach the shards of " + shards.counter(),
                            "In " + shards.path()
                                    + " it would test the shard in place of the counting document, so it is left"
                                    + " out there. Use a grant without \"custom\", \"with\" or \"sameAs\", or add a match for the shards to customRules."));
        }
        List<Permit> readers = fromShard(reading, shards);
        List<Permit> writers = fromShard(moving, shards);
        return Map.of(
                Operation.GET, readers, Operation.LIST, readers, Operation.CREATE, writers, Operation.UPDATE, writers);
    }

    /** Whether it needs the counting document in a way that no look-up from a shard can stand in for. */
    private static boolean readsOwnDocument(Permit permit) {
        return Lists.any(
                permit.conditions(),
                condition -> (condition.positive() instanceof Condition.Custom custom && custom.usesDocument())
                        || Lists.any(condition.ids(), id -> id.source().isPresent()));
    }

    private static List<Permit> fromShard(List<Permit> permits, Shards shards) {
        DocumentRef holder = DocumentRef.along(shards.holder().path());
        return Permit.cheapestFirst(Lists.map(
                Lists.filter(permits, permit -> !readsOwnDocument(permit)),
                permit -> Permit.of(
                        permit.grant(),
                        Lists.map(permit.forAnyField().conditions(), condition -> askedOf(holder, condition)),
                        permit.roles())));
    }

    private static Condition askedOf(DocumentRef holder, Condition condition) {
        return condition instanceof Condition.Not not
                ? new Condition.Not(askedOf(holder, not.test()))
                : condition
                        .onOwnField()
                        .<Condition>map(test -> new Condition.OnField(holder, test.field(), test.test()))
                        .orElse(condition);
    }
}
