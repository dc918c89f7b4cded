package dev.firedraft.code.functions;

import dev.firedraft.amount.Formula;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.sample.Feeds;
import dev.firedraft.sample.Operands;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Who gets a fan-out, with the meaning that {@link Feeds} gives it. */
record Audience(Places places, Analysis analysis, Feeds feeds) {
    private static final Code READER = Code.of("reader");

    static Code test(FieldPath field, Operator operator, Code value) {
        return Ts.array(List.of(Places.keys(field), Ts.string(operator.symbol()), value));
    }

    Code search() {
        Step.Query query = query();
        if (read().isEmpty()) {
            throw new LeftOut("its audience is not in the model");
        }
        if (query.limitToLast() != null
                || query.offset() != null
                || query.chunkSize() != null
                || query.nearest() != null
                || query.near() != null
                || !query.aggregate().isEmpty()) {
            throw new LeftOut("its audience cannot be paged: only filters, a sort and a limit can");
        }
        QueryValidity.refusal(
                        new QueryShapes(analysis.catalog(), analysis.values()).smallest(query), analysis.edition())
                .ifPresent(refusal -> {
                    throw new LeftOut("Firestore refuses the query for its audience");
                });
        List<Code> search = new ArrayList<>();
        search.add(
                query.scope() == QueryScope.COLLECTION_GROUP
                        ? Ts.member("group", Ts.string(query.path().collectionId()))
                        : Ts.member(
                                "collection",
                                Ts.array(Lists.map(query.path().collection().segments(), this::segment))));
        if (!query.where().isEmpty()) {
            search.add(Ts.member("where", tests(query.sent().where())));
        }
        if (!query.orderBy().isEmpty()) {
            search.add(Ts.member(
                    "orderBy",
                    Ts.array(Lists.map(
                            query.orderBy(),
                            order -> Ts.array(List.of(
                                    Places.keys(order.field()),
                                    Ts.string(order.direction() == Direction.ASC ? "asc" : "desc")))))));
        }
        analysis.values()
                .limitOf(query)
                .ifPresent(limit -> search.add(Ts.member("limit", Ts.number(Formula.ceil(limit)))));
        return Places.lambda(Ts.object(search), Places.SOURCE, Places.DB);
    }

    /** A group can hold collections that the model does not list, or that keep the recipient at another depth. */
    Code recipient() {
        FieldOrWildcard recipient = feeds.feed().fanOut().recipient();
        List<CollectionDef> holding = Lists.filter(read(), recipient::existsIn);
        if (holding.isEmpty()) {
            throw new LeftOut("its audience has no " + recipient);
        }
        if (query().scope() == QueryScope.COLLECTION) {
            return Places.lambda(places.valueOf(READER, holding.get(0), recipient), READER);
        }
        Code value = Code.of("undefined");
        for (CollectionDef one : holding) {
            value = Code.of(
                    "%s ? %s : %s",
                    places.helper("fits").call(READER, places.shape(one.path())),
                    places.valueOf(READER, one, recipient),
                    value);
        }
        return Places.lambda(value, READER);
    }

    /** The source's field or id of this name, and otherwise its author. */
    Code named(String name) {
        return holderNamed(name)
                .map(holder -> places.valueOf(Places.SOURCE, source(), holder))
                .orElseGet(this::author);
    }

    Code author() {
        List<Code> candidates = new ArrayList<>();
        for (FieldOrWildcard holder : Lists.filter(feeds.authors(), one -> one.existsIn(source()))) {
            Optional<Field> field = holder.field().flatMap(source()::field);
            if (field.filter(found -> found.type() == FieldType.ARRAY).isEmpty()) {
                candidates.add(places.valueOf(Places.SOURCE, source(), holder));
                if (field.filter(found -> found.optional() || found.nullable()).isEmpty()) {
                    break;
                }
            }
        }
        if (candidates.isEmpty()) {
            throw new LeftOut("nothing in " + source().path() + " names its author");
        }
        return places.helper("firstId").call(candidates);
    }

    Optional<FieldOrWildcard> holderNamed(String name) {
        return Lists.first(
                List.of(FieldOrWildcard.field(name), new FieldOrWildcard.Wildcard(name)),
                holder -> holder.existsIn(source()));
    }

    private Code segment(String segment) {
        if (!PathTemplate.isWildcard(segment)) {
            return segment.equals(CallerKey.TEXT) ? author() : Ts.string(segment);
        }
        String name = PathTemplate.wildcardName(segment);
        return operand(
                query().common().bindings().getOrDefault(name, new Value.Parameter(name)),
                Field.of("", FieldType.ONE_OF));
    }

    private Code tests(List<Clause> clauses) {
        return Ts.array(Lists.flatMap(
                clauses,
                clause -> clause.match(
                        this::compared,
                        or -> List.of(Ts.object(
                                List.of(Ts.member("or", Ts.array(Lists.map(or.branches(), this::tests)))))))));
    }

    private List<Code> compared(Clause.Compare compare) {
        if (compare.operator() == Operator.STARTS_WITH
                || (compare.field().isDocumentName() && query().scope() == QueryScope.COLLECTION_GROUP)) {
            throw new LeftOut("its audience filters by a prefix, or a group by its ids");
        }
        Field filtered =
                Lists.firstFound(read(), one -> one.field(compare.field())).orElse(Field.of("", FieldType.STRING));
        return List.of(test(compare.field(), compare.operator(), operand(compare.value(), filtered)));
    }

    private Code operand(Value value, Field filtered) {
        Optional<Datum> literal = Operands.literal(value, filtered);
        if (literal.isPresent()) {
            return places.literal(literal.get());
        }
        if (value instanceof Value.ListOf list) {
            return Ts.array(Lists.map(list.values(), one -> operand(one, filtered)));
        }
        if (value instanceof Value.MapOf) {
            throw new LeftOut("its audience is compared with a map of unknown values");
        }
        Optional<FieldOrWildcard> holder = value instanceof Value.StepResult result
                ? Optional.of(
                        result.field().isDocumentName()
                                ? FieldOrWildcard.idOf(source().path())
                                : FieldOrWildcard.of(result.field()))
                : value instanceof Value.Parameter parameter ? holderNamed(parameter.name()) : Optional.empty();
        Code given =
                holder.map(one -> places.valueOf(Places.SOURCE, source(), one)).orElseGet(this::author);
        Optional<Field> field = holder.flatMap(FieldOrWildcard::field).flatMap(source()::field);
        boolean isReference = field.filter(Places::holdsReferences).isPresent();
        if (isReference == Places.holdsReferences(filtered) || filtered.type() == FieldType.ONE_OF) {
            return given;
        }
        boolean isList = field.filter(found -> found.type() == FieldType.ARRAY).isPresent();
        if (isReference) {
            return places.helper(isList ? "ids" : "firstId").call(given);
        }
        PathTemplate target = filtered.target()
                .filter(path -> !isList && path.wildcards().size() == 1)
                .orElseThrow(() -> new LeftOut("its audience compares a reference with ids that do not spell one"));
        return places.reference(
                Lists.map(target.segments(), segment -> PathTemplate.isWildcard(segment) ? given : Ts.string(segment)));
    }

    private Step.Query query() {
        return feeds.feed().fanOut().audience();
    }

    private List<CollectionDef> read() {
        return analysis.catalog().queriedBy(query());
    }

    private CollectionDef source() {
        return feeds.feed().source();
    }
}
