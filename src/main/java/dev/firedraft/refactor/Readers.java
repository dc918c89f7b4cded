package dev.firedraft.refactor;

import dev.firedraft.access.KnownCaller;
import dev.firedraft.access.Permit;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.Roles;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Actor;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Lists;
import java.util.List;

/** Who can see what, where data is shown in a second place. */
public final class Readers {
    private Readers() {}
    /** Whether everybody who reads {@code holder} could already read any document of {@code source} in this way. */
    public static boolean alreadySee(Usages usages, CollectionDef holder, CollectionDef source, Operation how) {
        return Lists.all(
                Grants.of(holder, Operation.GET, Operation.LIST), grant -> isOpenTo(usages, source, how, grant));
    }
    /** Whether an actor may read a collection in this way whichever documents it names. */
    public static boolean isOpenTo(Usages usages, CollectionDef collection, Operation how, Actor actor) {
        KnownCaller caller = usages.analysis().policy().caller(actor);
        return actor.isServer() || Lists.any(open(usages, collection, how), caller::mayPass);
    }
    /** The same for all whom a grant lets through, wherever it stands. */
    static boolean isOpenTo(Usages usages, CollectionDef collection, Operation how, Grant grant) {
        Grant plain = Roles.inlined(usages.model(), grant);
        List<Permit> open = open(usages, collection, how);
        return plain instanceof Grant.Any any
                ? Lists.all(any.grants(), way -> isOpenTo(usages, collection, how, way))
                : Permit.of(plain, collection.path()).isWithin(open);
    }
    /** A field that holds the same value in another document: its type and size, and nothing about who writes it or how it changes. */
    public static Field replica(Field original) {
        return Parts.field(
                original,
                field -> field.withDescription("")
                        .withPerTarget(Spread.NONE)
                        .withCopyOf(null)
                        .withDerived(null)
                        .with(Lifecycle.class, null)
                        .with(
                                Constraint.Range.class,
                                field.constraint(Constraint.Range.class)
                                        .filter(range -> field.type().isNumber())
                                        .orElse(null))
                        .without(Flag.IMMUTABLE, Flag.SERVER_ONLY, Flag.SERVER_TIME, Flag.TTL, Flag.UNIQUE));
    }

    private static List<Permit> open(Usages usages, CollectionDef collection, Operation how) {
        return Lists.filter(usages.analysis().policy().permits(collection, how), Permit::isAboutCallerAlone);
    }
}
