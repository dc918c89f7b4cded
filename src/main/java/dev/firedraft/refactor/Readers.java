package dev.firedraft.refactor;

import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Lists;
import java.util.List;

/** Who can see what, where data is shown in a second place. */
public final class Readers {
    private Readers() {}

    /** Whether everybody who reads {@code holder} could already read any document of {@code source} in this way. */
    public static boolean alreadySee(CollectionDef holder, CollectionDef source, Operation how) {
        List<Grant> open = openGrants(source, how);
        return Lists.all(
                Grants.of(holder, Operation.GET, Operation.LIST), grant -> Grants.isWithin(grant, open, holder.path()));
    }

    /** Whether an actor may read a collection in this way whichever documents it names. */
    public static boolean isOpenTo(CollectionDef collection, Operation how, Actor actor) {
        return actor.isServer() || Lists.any(openGrants(collection, how), grant -> Grants.mayAdmit(grant, actor));
    }

    /** A field that holds the same value in another document: its type and size, and none of its write constraints. */
    public static Field replica(Field original) {
        return Parts.field(
                original,
                field -> field.withDescription("")
                        .withPerTarget(Spread.NONE)
                        .withCopyOf(null)
                        .withDerived(null)
                        .without(Flag.IMMUTABLE, Flag.SERVER_ONLY, Flag.SERVER_TIME, Flag.TTL));
    }

    private static List<Grant> openGrants(CollectionDef collection, Operation how) {
        return Lists.filter(collection.access().of(how), grant -> Grants.allTests(grant, Grants::isAboutCallerAlone));
    }
}
