package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Datums;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.Schema;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** By how much clients' patterns move numbers. */
public record Steps(DocumentSchema schema) {
    /** The steps of a free counter: those stated, and 1 and -1 where the patterns leave it open. */
    public List<Datum> ofCounter(CollectionDef collection, FieldPath counter) {
        boolean open = isAlsoSet(collection, counter)
                || schema.resolved().stored().collections().stream()
                        .allMatch(any -> byClients(any).isEmpty());
        return Lists.union(
                stated(collection, counter), open ? List.of(Datum.Whole.ONE, Datum.Whole.ONE.negated()) : List.of());
    }

    public List<Datum> stated(CollectionDef collection, FieldPath number) {
        return Lists.distinct(Lists.found(moves(collection, number), step -> step));
    }

    /** Whether a pattern writes it without saying by how much. */
    boolean isAlsoSet(CollectionDef collection, FieldPath number) {
        return Lists.any(moves(collection, number), Optional::isEmpty);
    }

    static boolean isFree(Field field) {
        Derived derived = field.derived();
        return derived != null && derived.source() instanceof Derived.Free && derived.by() == Derived.Keeper.CLIENT;
    }

    private List<Optional<Datum>> moves(CollectionDef collection, FieldPath number) {
        List<Step.Write> direct = Lists.filter(
                byClients(collection),
                write -> write.kind() != Step.WriteKind.CREATE
                        && write.namedFields().contains(number));
        List<Step.Write> ofShards = DocumentSchema.shardsOf(collection, number)
                .map(shards -> byClients(shards.asCollection()))
                .orElse(List.of());
        return Lists.concat(
                Lists.map(direct, write -> step(write, number)),
                Lists.map(ofShards, write -> step(write, FieldPath.of(Shards.FIELD))));
    }

    private static Optional<Datum> step(Step.Write write, FieldPath number) {
        return Lists.first(
                        write.values(),
                        value -> value.field().equals(number) && value.transform() == Transform.INCREMENT)
                .flatMap(value -> Datums.of(value.value(), unknown -> Optional.empty()))
                .filter(Datum::isNumber);
    }

    private List<Step.Write> byClients(CollectionDef collection) {
        return Lists.map(
                Lists.filter(
                        schema.resolved().writesTo(collection),
                        write -> !write.pattern().actor().isServer()
                                && write.step().kind() != Step.WriteKind.DELETE),
                Schema.Written::step);
    }
}
