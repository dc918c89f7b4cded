package dev.firedraft.record;

import com.google.common.collect.Maps;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Schema;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.Predicate;

/** Which recorded requests a design's patterns account for. */
record Coverage(Schema schema, List<AccessPattern> patterns) {
    /** Whether the design stores something there by itself: shards, claims or markers. */
    static boolean isImplied(Schema schema, PathTemplate path) {
        return schema.catalog().document(path).isEmpty()
                && schema.stored().document(path).isPresent();
    }

    /** A write to a shard as a model says it: as a change of the counter. Any other step stays as it is. */
    static Step.Request onCounter(Schema schema, Step.Request step) {
        PathTemplate holder = step.path()
                .parentDocument()
                .filter(any -> step instanceof Step.Write)
                .orElse(step.path());
        List<Shards> all = schema.catalog().document(holder).map(Shards::allOf).orElse(List.of());
        return Lists.first(
                        all, shards -> shards.path().shape().equals(step.path().shape()))
                .map(shards -> (Step.Request) Step.Write.of(Step.WriteKind.UPDATE, holder)
                        .withValues(List.of(
                                new Assignment(shards.counter(), Transform.INCREMENT, new Value.Parameter("step"))))
                        .withCommon(step.common()
                                .withBindings(Maps.filterKeys(step.common().bindings(), holder.wildcards()::contains))))
                .orElse(step);
    }

    boolean covers(boolean byServer, Step.Request sent) {
        Step.Request step = onCounter(schema, sent);
        return isImplied(schema, step.path())
                || (step instanceof Step.Write write
                        && !write.namedFields().isEmpty()
                        && Lists.all(write.namedFields(), field -> isKept(write, field)))
                || Lists.any(
                        patterns,
                        pattern -> pattern.actor().isServer() == byServer
                                && Lists.any(
                                        Lists.ofType(pattern.allSteps(), Step.Request.class),
                                        own -> matches(own, step)));
    }

    boolean ran(AccessPattern pattern, List<SeenRequest> requests) {
        return Lists.all(
                Lists.ofType(pattern.allSteps(), Step.Request.class),
                own -> Lists.any(
                        requests,
                        request -> request.byServer() == pattern.actor().isServer()
                                && matches(own, onCounter(schema, request.step()))));
    }

    /** A step may name an id, or {@code $uid}, where its collection has a wildcard. */
    private Step.Request general(Step.Request step) {
        PathTemplate path = step.path();
        return schema.catalog()
                .document(path)
                .filter(known -> known.path().depth() == path.depth()
                        && !(step instanceof Step.Query query && query.scope() == QueryScope.COLLECTION_GROUP))
                .map(known -> (Step.Request) step.at(
                        path.namesDocuments() ? known.path() : known.path().collection()))
                .orElse(step);
    }

    private boolean matches(Step.Request named, Step.Request sent) {
        Step.Request own = general(named);
        if (!(own instanceof Step.Write stated && sent instanceof Step.Write write)) {
            return StepShape.of(own).equals(StepShape.of(sent));
        }
        return stated.path().shape().equals(write.path().shape())
                && family(stated.kind()) == family(write.kind())
                && (stated.namedFields().isEmpty()
                        || Lists.all(
                                write.namedFields(),
                                field -> Lists.any(stated.namedFields(), field::overlaps)
                                        || isKept(write, field)
                                        || has(write, field, one -> one.serverTime() || one.copyOf() != null)));
    }

    /** A client's create is a plain set on the wire. */
    private static Step.WriteKind family(Step.WriteKind kind) {
        return switch (kind) {
            case CREATE, SET -> Step.WriteKind.SET;
            case UPDATE, MERGE -> Step.WriteKind.MERGE;
            case DELETE -> kind;
        };
    }

    /** A total that moves with another write is billed with that one. */
    private boolean isKept(Step.Write write, FieldPath field) {
        return has(
                write,
                field,
                one -> one.derived() != null && one.derived().sourcePath().isPresent());
    }

    private boolean has(Step.Write write, FieldPath field, Predicate<Field> test) {
        return schema.catalog()
                .document(write.path())
                .filter(collection -> collection.has(field, test))
                .isPresent();
    }
}
