package dev.firedraft.code.patterns;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes a get or a query.
 *
 * @param inTransaction whether it reads through the commit
 */
record ReadCode(Call call, Step.Read step, boolean inTransaction) {
    /**
     * One run of the step.
     *
     * @param code a promise or, for a listener, a source of results
     * @param item the type of one document
     */
    record Run(Code code, Supplier<Code> item, Result.Kind kind, List<CollectionDef> collections) {
        Code type(Library library) {
            return switch (kind) {
                case ONE -> Ts.union(List.of(item.get(), Call.UNDEFINED));
                case MANY -> Ts.arrayOf(item.get());
                case PAGE -> Code.of("%s<%s>", library.readType("Page"), item.get());
                case ITEM, OTHER -> item.get();
            };
        }
    }

    boolean listens() {
        return step.listen() != null && !inTransaction;
    }

    /** @param repeated whether it is one run of several, which then have no pages */
    Run once(boolean repeated) {
        return step instanceof Step.Query query ? query(query, repeated) : get((Step.Get) step);
    }

    private Run get(Step.Get get) {
        boolean implied = get.path().namesDocuments()
                && call.schema().catalog().document(get.path()).isEmpty();
        Optional<CollectionDef> claims =
                call.schema().stored().document(get.path()).filter(any -> implied);
        List<CollectionDef> read = claims.isPresent() ? List.of() : List.of(call.collectionOf(get));
        Supplier<Code> type = () -> claims.map(
                        found -> Ts.objectType(Lists.map(found.fields(), field -> call.types.member(field, false))))
                .orElseGet(() -> call.types.stored(read.get(0)));
        int length = get.path().segments().size();
        Code ref = claims.isPresent()
                ? call.library.documentAt(
                        type.get(),
                        IntStream.range(0, length)
                                .mapToObj(at -> call.id(get, at))
                                .toList())
                : call.document(read.get(0), call.idsOf(get, read.get(0), length));
        Code code = listens()
                ? call.library.reads("watchOne").call(ref)
                : inTransaction
                        ? Call.COMMIT.dot("get").call(ref)
                        : call.library.reads("getOne").call(ref);
        return totalled(code, type, Result.Kind.ONE, read);
    }

    private Run query(Step.Query query, boolean repeated) {
        QueryCode asked = new QueryCode(call, query);
        if (!query.aggregate().isEmpty()) {
            return aggregated(query, asked);
        }
        List<Code> arguments =
                new ArrayList<>(asked.isMerged() ? List.of(asked.code(), asked.merging()) : List.of(asked.code()));
        if (inTransaction && !call.isClient()) {
            arguments.add(Call.COMMIT.dot("transaction"));
        }
        Code code = query.nearest() != null
                ? asked.code()
                        .dot("get")
                        .call()
                        .dot("then")
                        .call(
                                Code.of(
                                        "({ docs }) => docs.map((one) => ({ id: one.id, ref: one.ref, data: one.data(), snapshot: one }))"))
                : call.library
                        .reads((listens() ? "watch" : "get") + (asked.isMerged() ? "Merged" : "All"))
                        .call(arguments);
        Run run = totalled(code, asked::documentType, Result.Kind.MANY, asked.collections());
        return asked.pageSize()
                .filter(size -> query.cursor() && query.nearest() == null && !listens() && !repeated)
                .map(size -> new Run(
                        run.code()
                                .dot("then")
                                .call(Code.of(
                                        "(items) => %s",
                                        call.library
                                                .reads("pageOf")
                                                .call(
                                                        query.limitToLast() == null
                                                                ? List.of(Code.of("items"), Ts.number(size))
                                                                : List.of(
                                                                        Code.of("items"),
                                                                        Ts.number(size),
                                                                        Code.of("true"))))),
                        run.item(),
                        Result.Kind.PAGE,
                        run.collections()))
                .orElse(run);
    }

    private Run aggregated(Step.Query query, QueryCode asked) {
        Identifiers keys = new Identifiers();
        List<String> names = Lists.map(
                query.aggregate(),
                figure -> keys.take(Identifiers.camel(
                                word(figure) + (figure.field() == null ? "" : " of " + figure.field())))
                        .text());
        List<Code> figures = new ArrayList<>();
        List<Code> types = new ArrayList<>();
        for (int at = 0; at < names.size(); at++) {
            Aggregation figure = query.aggregate().get(at);
            Code function = call.isClient()
                    ? call.library.google(word(figure))
                    : call.library.google("AggregateField").dot(word(figure));
            figures.add(Ts.member(
                    names.get(at),
                    function.call(
                            Stream.ofNullable(figure.field()).map(asked::field).toList())));
            types.add(Ts.memberType(
                    names.get(at),
                    false,
                    Code.of(figure.kind() == Aggregation.Kind.AVG ? "number | null" : "number"),
                    ""));
        }
        UnaryOperator<Code> sent = one -> (call.isClient()
                        ? call.library.google("getAggregateFromServer").call(one, Ts.object(figures))
                        : one.dot("aggregate")
                                .call(Ts.object(figures))
                                .dot("get")
                                .call())
                .dot("then")
                .call(Code.of("(answer) => answer.data()"));
        if (!asked.isMerged()) {
            return new Run(sent.apply(asked.code()), () -> Ts.objectType(types), Result.Kind.OTHER, List.of());
        }
        LeftOut.unless(
                query.near() == null
                        && query.offset() == null
                        && Lists.none(query.aggregate(), figure -> figure.kind() == Aggregation.Kind.AVG),
                "its figures cannot be added up from several queries");
        Code total = Ts.object(Lists.map(
                names,
                name -> Ts.member(
                        name,
                        Code.of(
                                "all.reduce((total, one) => total + %s, 0)",
                                Code.of("one").dot(name)))));
        return new Run(
                Code.of(
                        "Promise.all(%s).then((all) => (%s))",
                        asked.code().dot("map").call(Code.of("(one) => %s", sent.apply(Code.of("one")))), total),
                () -> Ts.objectType(types),
                Result.Kind.OTHER,
                List.of());
    }

    private static String word(Aggregation figure) {
        return figure.kind() == Aggregation.Kind.AVG ? "average" : Words.of(figure.kind());
    }

    /** A document does not hold its sharded counters, so those that the step uses are added up from their shards. */
    private Run totalled(Code code, Supplier<Code> type, Result.Kind kind, List<CollectionDef> read) {
        List<Shards> used = read.size() == 1
                ? Lists.filter(Shards.allOf(read.get(0)), shards -> shards.isUsedBy(step.uses()))
                : List.of();
        if (used.isEmpty()) {
            return new Run(code, () -> Code.of("%s<%s>", call.library.readType("Found"), type.get()), kind, read);
        }
        Code total = call.library
                .reads("withTotals")
                .call(
                        Code.of("one"),
                        Ts.object(Lists.map(
                                used,
                                shards -> Ts.member(
                                        shards.counter().toString(),
                                        Ts.string(shards.path().collectionId())))));
        Code complete = kind == Result.Kind.ONE
                ? Code.of("async (one) => one && %s", total)
                : Code.of("(all) => Promise.all(all.map((one) => %s))", total);
        return new Run(
                listens()
                        ? call.library.reads("completing").call(code, complete)
                        : code.dot("then").call(complete),
                () -> Code.of(
                        "%s<%s, %s>",
                        call.library.readType("Totalled"),
                        type.get(),
                        Ts.union(Lists.map(
                                used, shards -> Ts.string(shards.counter().toString())))),
                kind,
                read);
    }
}
