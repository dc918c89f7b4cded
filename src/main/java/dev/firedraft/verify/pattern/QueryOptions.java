package dev.firedraft.verify.pattern;

import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.FieldValues;
import dev.firedraft.sample.Operands;
import dev.firedraft.sample.Searches;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.project.Request;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fills in a query's parameters from documents that it should find. */
record QueryOptions(DocumentGenerator generator, AccessPattern pattern, Step.Query query, Known known, int run) {
    private static final int LONGEST_LIST = 90;
    private static final int LIST_LIMIT = 30;
    private static final int MOST_EXAMPLES = 40;

    Stream<Option> in(Dataset data, Effort effort) {
        List<CollectionDef> read = generator.schema().catalog().queriedBy(query);
        if (read.isEmpty()) {
            return Stream.empty();
        }
        PathTemplate bound =
                known.bound(query.path().collection(), query.common(), run).child("{id}");
        boolean group = query.scope() == QueryScope.COLLECTION_GROUP;
        List<Document> examples = generator
                .randomValues()
                .shuffled(group ? data.group(bound.collectionId()).toList() : data.matching(bound));
        Stream<Document> none = generator.placesOf(bound, data).stream()
                .limit(1)
                .map(place -> Document.empty(DocumentPath.in(place, "none")));
        List<Criterion> stated = statedFilters(read);
        Map<Boolean, List<Document>> matching =
                examples.stream().collect(Collectors.partitioningBy(example -> Criterion.allAccept(stated, example)));
        Stream<Document> likeliestFirst = Stream.of(true, false)
                .limit(effort == Effort.QUICK ? 1 : 2)
                .flatMap(matches -> matching.getOrDefault(matches, List.of()).stream());
        return Stream.concat(likeliestFirst.limit(MOST_EXAMPLES), none)
                .flatMap(example -> like(example, examples, read, data).stream());
    }

    /** The filters whose values the step states. A document that fails one cannot be found, whatever the parameters are. */
    private List<Criterion> statedFilters(List<CollectionDef> read) {
        List<Clause> literal = Lists.filter(
                withCallersKey(query.where()),
                clause -> clause instanceof Clause.Compare compare
                        && compare.value().isLiteral()
                        && !compare.field().isDocumentName());
        return Searches.criteria(
                        literal,
                        compare -> known.value(compare.value(), Optional::empty)
                                .map(value -> Operands.suited(value, compare.field(), read, List.of())))
                .orElse(List.of());
    }

    private Optional<Option> like(Document example, List<Document> others, List<CollectionDef> read, Dataset data) {
        boolean group = query.scope() == QueryScope.COLLECTION_GROUP;
        List<String> collection =
                group ? List.of(query.path().collectionId()) : example.path().collection();
        Known chosen = group ? known.copy() : known.choosing(query.path().collection(), query.common(), collection);
        List<String> beside = example.path().collection();
        Function<Clause.Compare, Optional<Datum>> operand =
                compare -> operand(compare, chosen, example, others, read.get(0), data)
                        .map(value -> Operands.suited(value, compare.field(), read, beside));
        Values values = generator.schema().values();
        return Searches.criteria(withCallersKey(query.where()), operand).map(where -> {
            Optional<NearQueries> near = NearQueries.round(example, query, values);
            List<Search> whole = chunks(where)
                    .map(chunk -> Searches.of(query, collection, chunk, values))
                    .flatMap(search -> near.map(ranges -> ranges.of(search)).orElse(List.of(search)).stream())
                    .toList();
            List<Search> searches = Lists.map(whole, search -> paged(search, example, read.get(0), data));
            List<Document> found = Lists.flatMap(searches, search -> search.documentsIn(data));
            List<Document> results = query.aggregate().isEmpty()
                    ? near.map(ranges -> ranges.kept(found)).orElse(found)
                    : List.of();
            return new Option(
                    chosen, Lists.map(searches, Request.Find::new), List.of(), results, data, !found.isEmpty());
        });
    }

    /** With {@code members.$uid} spelled out. */
    private List<Clause> withCallersKey(List<Clause> where) {
        return Lists.map(
                where,
                clause -> clause.match(
                        one -> new Clause.Compare(known.client.resolve(one.field()), one.operator(), one.value()),
                        or -> new Clause.Or(Lists.map(or.branches(), this::withCallersKey))));
    }

    private Search paged(Search search, Document example, CollectionDef collection, Dataset data) {
        FieldPath vector = query.nearest();
        if (vector != null && valueOf(example, vector, collection, data) instanceof Datum.Vector near) {
            return search.withNearest(new Search.Nearest(vector, near));
        }
        List<Document> first = query.cursor() ? search.documentsIn(data) : List.of();
        return first.size() > 1 ? search.withAfter(first.get(0)) : search;
    }

    private Optional<Datum> operand(
            Clause.Compare compare,
            Known chosen,
            Document example,
            List<Document> others,
            CollectionDef collection,
            Dataset data) {
        Operator operator = compare.operator();
        if (operator.takesList() && compare.value() instanceof Value.StepResult result) {
            List<Datum> all = chosen.everyValue(result)
                    .flatMap(value -> value.elements().stream())
                    .distinct()
                    .limit(query.chunkSize() == null ? LIST_LIMIT : LONGEST_LIST)
                    .toList();
            return all.isEmpty() ? Optional.empty() : Optional.of(new Datum.ListOf(all));
        }
        boolean element = operator.takesList() || operator == Operator.ARRAY_CONTAINS;
        Supplier<Optional<Datum>> one = () -> Optional.of(valueOf(example, compare.field(), collection, data))
                .flatMap(value -> element ? value.elements().stream().findFirst() : Optional.of(value))
                .map(value -> switch (operator) {
                    case GREATER -> value.nudged(-1);
                    case LESS -> value.nudged(1);
                    case STARTS_WITH ->
                        value instanceof Datum.Text text
                                ? new Datum.Text(text.value().replaceFirst("(?s)(.{2}).*", "$1"))
                                : value;
                    default -> value;
                });
        if (operator.takesList() && compare.value() instanceof Value.Parameter list) {
            List<Document> listed = operator == Operator.NOT_IN ? List.of() : others;
            return chosen.value(list, () -> one.get().map(first -> listFor(list, first, listed, compare.field())))
                    .map(value -> new Datum.ListOf(value.elements()));
        }
        return chosen.value(compare.value(), one);
    }

    /** As long as the pattern says, with made-up values where the sample has too few. */
    private Datum listFor(Value.Parameter list, Datum first, List<Document> others, FieldPath field) {
        Spread stated = Lists.first(
                        pattern.params(), parameter -> parameter.name().equals(list.name()))
                .map(AccessPattern.ListParameter::length)
                .orElse(Spread.NONE);
        double length = generator.schema().values().of(stated, Extent.ONE).typical();
        Stream<Datum> stored = others.stream()
                .flatMap(document -> document.get(field).stream())
                .flatMap(value -> value.elements().stream())
                .filter(value -> value != Datum.Special.NULL && (!field.isDocumentName() || isBeside(value, first)));
        Stream<Datum> madeUp = Stream.iterate(first, QueryOptions::next).limit(LONGEST_LIST);
        return new Datum.ListOf(Stream.of(Stream.of(first), stored, madeUp)
                .flatMap(values -> values)
                .distinct()
                .limit(Math.max(1, Math.min(LONGEST_LIST, Math.round(length))))
                .toList());
    }

    /** A query of one collection can name only its own documents. */
    private boolean isBeside(Datum name, Datum first) {
        return query.scope() == QueryScope.COLLECTION_GROUP
                || (name instanceof Datum.Pointer one
                        && first instanceof Datum.Pointer other
                        && one.path().collection().equals(other.path().collection()));
    }

    private static Datum next(Datum value) {
        return value instanceof Datum.Pointer name
                ? new Datum.Pointer(
                        DocumentPath.in(name.path().collection(), name.path().id() + "z"))
                : value.nudged(1);
    }

    private Datum valueOf(Document example, FieldPath at, CollectionDef collection, Dataset data) {
        DocumentPath anywhere = new DocumentPath(collection.path().segments());
        FieldValues madeUp = generator.valuesFor(collection, anywhere, data, DocumentGenerator.Wishes.COMPLETE);
        return example.get(at)
                .filter(value ->
                        value != Datum.Special.NULL && !value.elements().isEmpty())
                .or(() -> collection.field(at).map(field -> madeUp.of(at, field)))
                .orElse(new Datum.Text(at.last()));
    }

    /** One list of filters for each query that the app sends. */
    private Stream<List<Criterion>> chunks(List<Criterion> where) {
        long size = Math.max(1, Objects.requireNonNullElse(query.chunkSize(), Long.MAX_VALUE));
        for (int at = 0; at < where.size(); at++) {
            if (where.get(at) instanceof Criterion.Compare list
                    && list.operator().isDisjunction()
                    && list.value().elements().size() > size) {
                List<Datum> values = list.value().elements();
                int index = at;
                return Stream.of(values.subList(0, (int) size), values.subList((int) size, values.size()))
                        .flatMap(part -> chunks(Lists.replace(
                                where,
                                index,
                                new Criterion.Compare(list.field(), list.operator(), new Datum.ListOf(part)))));
            }
        }
        return Stream.of(where);
    }
}
