package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One thing that an access pattern does. */
public sealed interface Step {
    Common common();

    Step withCommon(Common common);

    default String id() {
        return common().id();
    }

    default Step withId(String id) {
        return withCommon(common().withId(id));
    }

    default Step withTimes(@Nullable Amount times) {
        return withCommon(common().withTimes(times));
    }

    default Step withForEach(String stepId) {
        return withCommon(common().withForEach(stepId));
    }

    default Step withBindings(Map<String, Value> bindings) {
        return withCommon(common().withBindings(bindings));
    }

    /** A get, a query or a write. */
    sealed interface Request extends Step {
        PathTemplate path();

        default Step at(PathTemplate path) {
            return match(
                    get -> get.withPath(path),
                    query -> query.withPath(path),
                    write -> write.withPath(path),
                    atomic -> atomic,
                    effect -> effect);
        }
    }

    /** A get or a query. */
    sealed interface Read extends Request {
        /** The fields that the screen needs; with none, all of them. */
        List<FieldPath> uses();

        @Nullable
        Listen listen();

        default Read using(List<FieldPath> uses) {
            return this instanceof Get get ? get.withUses(uses) : ((Query) this).withUses(uses);
        }

        default Read listeningAs(@Nullable Listen listen) {
            return this instanceof Get get ? get.withListen(listen) : ((Query) this).withListen(listen);
        }
    }

    /**
     * What any step takes.
     *
     * @param id empty when no later step refers to it
     * @param forEach the id of an earlier step, to run once for each of its results; or empty
     * @param bindings the file's {@code with}: values for wildcards of the path
     */
    @RecordBuilder
    @RecordBuilder.Options(addClassRetainedGenerated = true)
    record Common(String id, @Nullable Amount times, String forEach, Map<String, Value> bindings)
            implements StepCommonBuilder.With {
        public static final Common NONE = new Common("", null, "", Map.of());
    }

    /**
     * What a listener sees after its first load, for each call.
     *
     * @param minutes how long it stays open, which decides how many of the model's writes it hears
     * @param changes how many it hears, in place of that estimate
     */
    @RecordBuilder
    @RecordBuilder.Options(addClassRetainedGenerated = true)
    record Listen(
            @Nullable Amount minutes,
            @Nullable Amount changes,
            @Nullable Amount reconnects) implements StepListenBuilder.With {
        public static final Listen PLAIN = new Listen(null, null, null);
    }

    @RecordBuilder
    @RecordBuilder.Options(addClassRetainedGenerated = true)
    record Get(
            PathTemplate path,
            boolean expectMissing,
            @Nullable Listen listen,
            List<FieldPath> uses,
            Common common) implements Read, StepGetBuilder.With {
        public static Get of(PathTemplate path) {
            return new Get(path, false, null, List.of(), Common.NONE);
        }

        @Override
        public Get withCommon(Common changed) {
            return StepGetBuilder.With.super.withCommon(changed);
        }
    }

    /**
     * A query.
     *
     * @param path the collection; for a group query, its id alone
     * @param chunkSize cuts each longer list of an {@code in} or {@code array-contains-any} into pieces of this many
     *     values, each with a query of its own, whose results the app merges
     * @param returns how many documents match, in place of the estimate
     *
     */
    @RecordBuilder
    @RecordBuilder.Options(addClassRetainedGenerated = true)
    record Query(
            PathTemplate path,
            QueryScope scope,
            List<Clause> where,
            List<Order> orderBy,
            @Nullable Amount limit,
            @Nullable Amount limitToLast,
            @Nullable Amount offset,
            boolean cursor,
            @Nullable Long chunkSize,
            List<Aggregation> aggregate,
            @Nullable FieldPath nearest,
            @Nullable Near near,
            @Nullable Listen listen,
            Spread returns,
            List<FieldPath> uses,
            Common common)
            implements Read, StepQueryBuilder.With {
        public static Query of(PathTemplate path) {
            return new Query(
                    path,
                    QueryScope.COLLECTION,
                    List.of(),
                    List.of(),
                    null,
                    null,
                    null,
                    false,
                    null,
                    List.of(),
                    null,
                    null,
                    null,
                    Spread.NONE,
                    List.of(),
                    Common.NONE);
        }

        /** As Firestore gets it: with {@code near}, the query for one of its ranges. */
        public Query sent() {
            if (near == null) {
                return this;
            }
            List<Clause> range = List.of(
                    new Clause.Compare(near.field(), Operator.GREATER_OR_EQUAL, Near.START),
                    new Clause.Compare(near.field(), Operator.LESS_OR_EQUAL, Near.END));
            return withNear(null)
                    .withWhere(Lists.concat(where, range))
                    .withOrderBy(orderBy.isEmpty() ? List.of(new Order(near.field(), Direction.ASC)) : orderBy);
        }

        /** Whether it asks for every document in its scope. */
        public boolean isUnfiltered() {
            return where.isEmpty() && near == null;
        }

        @Override
        public Query withCommon(Common changed) {
            return StepQueryBuilder.With.super.withCommon(changed);
        }
    }

    /**
     * A write of one document.
     *
     * @param fields those that change; with none named here or in {@code values}, any may
     */
    @RecordBuilder
    @RecordBuilder.Options(addClassRetainedGenerated = true)
    record Write(WriteKind kind, PathTemplate path, List<FieldPath> fields, List<Assignment> values, Common common)
            implements Request, StepWriteBuilder.With {
        public static Write of(WriteKind kind, PathTemplate path) {
            return new Write(kind, path, List.of(), List.of(), Common.NONE);
        }

        public List<FieldPath> namedFields() {
            return Lists.distinct(
                    values.isEmpty() ? fields : Lists.concat(fields, Lists.map(values, Assignment::field)));
        }

        @Override
        public Write withCommon(Common changed) {
            return StepWriteBuilder.With.super.withCommon(changed);
        }
    }

    enum WriteKind {
        CREATE,
        UPDATE,
        SET,
        /** A set with {@code merge}. */
        MERGE,
        DELETE
    }

    record Atomic(AtomicKind kind, List<Step> steps, Common common) implements Step {
        public Atomic withSteps(List<Step> changed) {
            return new Atomic(kind, changed, common);
        }

        @Override
        public Atomic withCommon(Common changed) {
            return new Atomic(kind, steps, changed);
        }
    }

    enum AtomicKind {
        TRANSACTION,
        BATCH
    }

    /** Something outside Firestore. */
    record Effect(String what, Common common) implements Step {
        @Override
        public Effect withCommon(Common changed) {
            return new Effect(what, changed);
        }
    }

    /** How a get or a query listens; empty for one that does not, and for any other step. */
    default Optional<Listen> listening() {
        return this instanceof Read read ? Optional.ofNullable(read.listen()) : Optional.empty();
    }

    /** What a request names; empty for a transaction, a batch or an effect. */
    default Optional<PathTemplate> target() {
        return this instanceof Request request ? Optional.of(request.path()) : Optional.empty();
    }

    /** This step, then every one inside it. */
    default List<Step> withInner() {
        return this instanceof Atomic atomic
                ? Lists.concat(List.of(this), Lists.flatMap(atomic.steps(), Step::withInner))
                : List.of(this);
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Get, R> ifGet,
            Function<Query, R> ifQuery,
            Function<Write, R> ifWrite,
            Function<Atomic, R> ifAtomic,
            Function<Effect, R> ifEffect) {
        if (this instanceof Get it) {
            return ifGet.apply(it);
        }
        if (this instanceof Query it) {
            return ifQuery.apply(it);
        }
        if (this instanceof Write it) {
            return ifWrite.apply(it);
        }
        if (this instanceof Atomic it) {
            return ifAtomic.apply(it);
        }
        return ifEffect.apply((Effect) this);
    }
}
