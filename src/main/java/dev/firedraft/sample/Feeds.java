package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the trigger of a fan-out writes for one source document. */
public record Feeds(DocumentGenerator generator, Link.Feed feed) {
    /**
     * The query for its readers. A parameter or wildcard takes the source's field or id of that name, and otherwise
     * stands for the source's author.
     */
    public Optional<Search> audience(Document source) {
        Step.Query query = feed.fanOut().audience();
        DocumentSchema schema = generator.schema();
        Function<Value, Optional<Datum>> references = value -> {
            if (value instanceof Value.StepResult result) {
                return source.get(result.field());
            }
            return value instanceof Value.Parameter parameter ? named(parameter.name(), source) : author(source);
        };
        List<String> collection = new ArrayList<>();
        for (String segment : query.path().collection().segments()) {
            Value id = PathTemplate.isWildcard(segment)
                    ? query.common()
                            .bindings()
                            .getOrDefault(
                                    PathTemplate.wildcardName(segment),
                                    new Value.Parameter(PathTemplate.wildcardName(segment)))
                    : new Value.Text(segment);
            Operands.of(id, references)
                    .flatMap(Datum::asId)
                    .filter(DocumentPath::isId)
                    .ifPresent(collection::add);
        }
        List<CollectionDef> read = schema.catalog().queriedBy(query);
        if (read.isEmpty()
                || collection.size() < query.path().collection().segments().size()) {
            return Optional.empty();
        }
        return Searches.criteria(
                        query.where(),
                        compare -> Operands.of(compare.value(), references)
                                .map(value -> Operands.suited(value, compare.field(), read, collection)))
                .map(where -> Searches.of(query, collection, where, schema.values()));
    }

    public List<String> recipients(Document source, List<Document> audience) {

        Stream<Datum> readers = audience.stream()
                .flatMap(reader -> generator.schema().collectionOf(reader.path()).stream()
                        .flatMap(collection ->
                                Relations.valueOf(feed.fanOut().recipient(), collection, reader).stream()))
                .flatMap(value -> value.elements().stream());
        return Stream.concat(readers, author(source).filter(any -> feed.fanOut().includeSelf()).stream())
                .flatMap(value -> value.asId().filter(DocumentPath::isId).stream())
                .distinct()
                .toList();
    }

    /** It has the source's id, under the recipient; in a feed that is not under its reader, both ids together. */
    public DocumentPath pathFor(String recipient, Document source) {
        List<String> template = feed.holder().path().segments();
        int reader = readerPosition();
        List<String> segments = new ArrayList<>();
        for (String segment : template) {
            if (segments.size() == reader) {
                segments.add(recipient);
            } else if (!PathTemplate.isWildcard(segment)) {
                segments.add(segment);
            } else if (segments.size() == template.size() - 1) {
                segments.add((reader < 0 ? recipient + "_" : "") + source.path().id());
            } else {
                segments.add(named(PathTemplate.wildcardName(segment), source)
                        .flatMap(Datum::asId)
                        .filter(DocumentPath::isId)
                        .orElse(source.path().id()));
            }
        }
        return new DocumentPath(segments);
    }

    public Document entry(String recipient, Document source, Dataset data) {
        CollectionDef holder = feed.holder();
        Document entry = generator.draft(
                holder,
                pathFor(recipient, source),
                data,
                new DocumentGenerator.Wishes(false, null, List.of(source.path())));
        if (readerPosition() < 0) {
            for (Field field : DocumentSchema.stored(holder.commonFields())) {
                FieldPath at = FieldPath.of(field.name());
                boolean forReader = feed.fanOut().recipient().is(FieldPath.of(field.name()))
                        || generator.hints().holdsUid(holder, at);
                if (forReader
                        && field.type() == FieldType.STRING
                        && feed.source().field(at).isEmpty()) {
                    entry = entry.with(at, new Datum.Text(recipient));
                }
            }
        }
        return refreshed(entry, source, data);
    }

    /** With the source's values in the fields of the same name, and its copies taken again. */
    public Document refreshed(Document entry, Document source, Dataset data) {
        Document carried = entry;
        for (Field field : DocumentSchema.fieldsOf(feed.holder(), DocumentSchema.variantOf(feed.holder(), entry))) {
            FieldPath at = FieldPath.of(field.name());
            Datum value = source.get(at).orElse(null);
            if (feed.source().field(at).isPresent()
                    && field.derived() == null
                    && (value == null ? field.optional() : Conformance.fits(field, value))) {
                carried = carried.with(at, value);
            }
        }
        return generator.withCopies(feed.holder(), carried, data);
    }

    /** The wildcard that is a uid, else the last one above the document's own id; -1 where there is none. */
    private int readerPosition() {
        List<String> template = feed.holder().path().segments();
        List<Integer> wildcards = IntStream.range(0, template.size())
                .filter(at -> PathTemplate.isWildcard(template.get(at)))
                .boxed()
                .toList();
        return wildcards.stream()
                .filter(at -> generator.hints().isUserKey(new PathTemplate(template.subList(0, at + 1))))
                .findFirst()
                .or(() -> wildcards.stream()
                        .filter(at -> at < template.size() - 1)
                        .max(Integer::compare))
                .orElse(-1);
    }

    private Optional<Datum> named(String name, Document source) {
        return source.get(FieldPath.of(name))
                .or(() -> Relations.valueOf(new FieldOrWildcard.Wildcard(name), feed.source(), source))
                .or(() -> author(source));
    }

    /** Whoever the create grant makes its owner, else the first uid that it holds, else its first reference. */
    private Optional<Datum> author(Document source) {
        CollectionDef collection = feed.source();
        List<String> template = collection.path().segments();
        Stream<FieldOrWildcard> owners = generator.hints().owners(collection);
        Stream<FieldOrWildcard> uids = IntStream.range(0, template.size())
                .filter(at -> generator.hints().isUserKey(new PathTemplate(template.subList(0, at + 1))))
                .mapToObj(at -> FieldOrWildcard.at(collection.path(), at));
        Stream<FieldOrWildcard> pointers = PlacedField.allOf(collection).stream()
                .filter(placed ->
                        placed.field().references() != null || generator.hints().holdsUid(collection, placed.path()))
                .map(placed -> FieldOrWildcard.of(placed.path()));
        return Stream.of(owners, uids, pointers)
                .flatMap(holders -> holders)
                .flatMap(holder -> Relations.valueOf(holder, collection, source).stream())
                .filter(value -> value.asId().isPresent())
                .findFirst();
    }
}
