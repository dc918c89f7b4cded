package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Datums;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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
        PathTemplate path = query.path().collection();
        List<String> collection = new ArrayList<>(path.segments());
        for (int at : path.wildcardPositions()) {
            String name = FieldOrWildcard.at(path, at).name();
            Value bound = query.common().bindings().getOrDefault(name, new Value.Parameter(name));
            collection.set(at, Datums.of(bound, references).flatMap(Datum::asId).orElse(""));
        }
        List<CollectionDef> read = schema.catalog().queriedBy(query);
        if (read.isEmpty() || !Lists.all(collection, DocumentPath::isId)) {
            return Optional.empty();
        }
        Function<Clause.Compare, Optional<Datum>> operand = compare -> Datums.of(compare.value(), references)
                .map(value -> Operands.suited(value, compare.field(), read, collection));
        return Searches.criteria(query.where(), operand)
                .map(where -> Searches.of(query, collection, where, schema.values()));
    }

    public List<String> recipients(Document source, Dataset data) {
        return recipients(
                source, audience(source).map(query -> query.documentsIn(data)).orElse(List.of()));
    }

    public List<String> recipients(Document source, List<Document> audience) {
        List<Datum> readers = new ArrayList<>();
        for (Document reader : audience) {
            generator
                    .schema()
                    .collectionOf(reader.path())
                    .flatMap(collection -> Relations.valueOf(feed.fanOut().recipient(), collection, reader))
                    .ifPresent(value -> readers.addAll(value.elements()));
        }
        author(source).filter(any -> feed.fanOut().includeSelf()).ifPresent(readers::add);
        return Lists.distinct(Lists.filter(Lists.found(readers, Datum::asId), DocumentPath::isId));
    }

    /** It has the source's id, under the recipient; in a feed that is not under its reader, both ids together. */
    public DocumentPath pathFor(String recipient, Document source) {
        PathTemplate template = feed.holder().path();
        int reader = readerPosition();
        String own = source.path().id();
        List<String> segments = new ArrayList<>(template.segments());
        for (int at : template.wildcardPositions()) {
            if (at == reader) {
                segments.set(at, recipient);
            } else if (at == segments.size() - 1) {
                segments.set(at, reader < 0 ? recipient + "_" + own : own);
            } else {
                Optional<Datum> id = named(FieldOrWildcard.at(template, at).name(), source);
                segments.set(
                        at, id.flatMap(Datum::asId).filter(DocumentPath::isId).orElse(own));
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
                if (holdsReader(field)) {
                    entry = entry.with(FieldPath.of(field.name()), new Datum.Text(recipient));
                }
            }
        }
        return refreshed(entry, source, data);
    }

    /** Whether a field names the recipient, in a feed that is not under its reader. */
    public boolean holdsReader(Field field) {
        FieldPath at = FieldPath.of(field.name());
        boolean forReader =
                feed.fanOut().recipient().is(at) || generator.hints().holdsUid(feed.holder(), at);
        return forReader
                && field.type() == FieldType.STRING
                && feed.source().field(at).isEmpty();
    }

    /** With the source's values in the fields of the same name, and its copies taken again. */
    public Document refreshed(Document entry, Document source, Dataset data) {
        Document carried = entry;
        for (Field field : DocumentSchema.fieldsIn(feed.holder(), entry)) {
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
    public int readerPosition() {
        PathTemplate path = feed.holder().path();
        List<Integer> wildcards = path.wildcardPositions();
        List<Integer> above = Lists.filter(wildcards, at -> at < path.segments().size() - 1);
        return Lists.first(wildcards, at -> generator.hints().isUserKey(path.upTo(at)))
                .orElse(Lists.last(above).orElse(-1));
    }

    private Optional<Datum> named(String name, Document source) {
        return source.get(FieldPath.of(name))
                .or(() -> Relations.valueOf(new FieldOrWildcard.Wildcard(name), feed.source(), source))
                .or(() -> author(source));
    }

    private Optional<Datum> author(Document source) {
        List<Datum> values = Lists.found(authors(), holder -> Relations.valueOf(holder, feed.source(), source));
        return Lists.first(values, value -> value.asId().isPresent());
    }

    /** Where a source may name its author, the best first: whoever the create grant makes its owner, then its uids and references. */
    public List<FieldOrWildcard> authors() {
        CollectionDef collection = feed.source();
        PathTemplate path = collection.path();
        Hints hints = generator.hints();
        List<FieldOrWildcard> holders = new ArrayList<>(hints.owners(collection));
        for (int at = 0; at < path.segments().size(); at++) {
            if (hints.isUserKey(path.upTo(at))) {
                holders.add(FieldOrWildcard.at(path, at));
            }
        }
        for (PlacedField placed : PlacedField.allOf(collection)) {
            if (placed.field().references() != null || hints.holdsUid(collection, placed.path())) {
                holders.add(FieldOrWildcard.of(placed.path()));
            }
        }
        return Lists.distinct(holders);
    }
}
