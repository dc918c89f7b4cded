package dev.firedraft.sample;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Variants;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Fills a model's collections, each after those that it points at. */
final class SampleGenerator {
    private static final int AT_ROOT = 24;
    private static final int UNDER_A_PARENT = 4;

    /** One parent gets more than a page, up to this many, so that limits and cursors have something to cut. */
    private static final int UNDER_THE_BUSIEST = 120;

    private static final int PER_COLLECTION = 160;

    /** A model with many collections has fewer documents in each. */
    private static final int IN_ALL = 4_000;

    private static final int TRIES = 8;

    private final DocumentGenerator generator;
    private final DocumentSchema schema;
    private final RandomValues randomValues;
    private final int budget;
    private final Set<PathTemplate> filled = new HashSet<>();
    private final List<Link.Reference> premature = new ArrayList<>();
    private final Map<PathTemplate, List<Link.Reference>> references;
    private final List<Link.Feed> feeds;
    private Dataset data = Dataset.EMPTY;

    SampleGenerator(DocumentGenerator generator) {
        this.generator = generator;
        schema = generator.schema();
        randomValues = generator.randomValues();
        int collections = Math.max(1, schema.catalog().collections().size());
        budget = Math.max(generator.users().size(), Math.min(PER_COLLECTION, IN_ALL / collections));
        feeds = Lists.ofType(schema.links().all(), Link.Feed.class);
        references = Lists.ofType(schema.links().all(), Link.Reference.class).stream()
                .collect(groupingBy(reference -> reference.holder().path()));
    }

    SampleData seed() {
        List<CollectionDef> waiting = new ArrayList<>(schema.catalog().collections());
        waiting.sort(Comparator.comparingInt(collection -> collection.path().depth()));
        while (!waiting.isEmpty()) {
            // Where references run in a circle, one collection goes first and its references are chosen again later.
            CollectionDef next = Lists.first(waiting, one -> isReady(one, reference -> true))
                    .or(() -> Lists.first(waiting, one -> isReady(one, SampleGenerator::makesId)))
                    .orElse(waiting.get(0));
            waiting.remove(next);
            fill(next);
        }
        Dataset settled = new DerivedData(generator).settle(data);
        List<Document> totalled = new Totals(generator).summed(settled);
        if (!totalled.isEmpty()) {
            // A total rests on copied prices, and may itself be copied or summed.
            settled = new DerivedData(generator).settle(settled.withAll(totalled));
        }
        return new SampleData(settled, generator.users(), Gaps.in(settled, generator));
    }

    private boolean isReady(CollectionDef collection, Predicate<Link.Reference> matters) {
        List<CollectionDef> needed = new ArrayList<>();
        schema.catalog().parent(collection).ifPresent(needed::add);
        referencesOf(collection).stream().filter(matters).forEach(reference -> needed.add(reference.target()));
        feedOf(collection).ifPresent(feed -> {
            needed.add(feed.source());
            needed.addAll(schema.catalog().queriedBy(feed.fanOut().audience()));
        });
        return Lists.all(
                needed, one -> filled.contains(one.path()) || one.path().equals(collection.path()));
    }

    private static boolean makesId(Link.Reference reference) {
        FieldPath field = reference.field();
        return field == null || reference.holder().idFields().contains(field);
    }

    private void fill(CollectionDef collection) {
        randomValues.restart(collection.path().toString());
        Optional<Link.Feed> feed = feedOf(collection);
        if (feed.isPresent()) {
            fanOut(new Feeds(generator, feed.get()));
        } else {
            invent(collection, draft -> generator.prerequisitesOf(collection).met(draft, data));
            if (schema.documentsOf(collection, data).isEmpty()) {
                // A document that no client could have created shows more than none.
                invent(collection, Optional::of);
            }
            referencesOf(collection).stream()
                    .filter(reference -> !filled.contains(reference.target().path()) && !makesId(reference))
                    .forEach(premature::add);
        }
        filled.add(collection.path());
        premature.stream()
                .filter(one -> one.target().path().equals(collection.path()))
                .forEach(this::pointAgain);
    }

    private void invent(CollectionDef collection, Function<Document, Optional<Document>> accepted) {
        List<List<String>> places = generator.placesOf(collection.path(), data);
        boolean single = collection.path().isSingleDocument();
        Extent count = schema.values().of(collection.count(), Extent.exactly(Defaults.DOCUMENTS_PER_PARENT));
        int page = generator.hints().page(collection);
        // A page that is too long to be filled would only take the other parents' documents.
        boolean fills = page <= UNDER_THE_BUSIEST || places.size() == 1;
        int busiest = Math.max(
                collection.path().depth() == 1 ? AT_ROOT : UNDER_A_PARENT + 2,
                fills ? Math.min(UNDER_THE_BUSIEST, page) + UNDER_A_PARENT : 0);
        Extent usual = count.atLeast(1).atMost(UNDER_A_PARENT);
        List<Variants.Case> variants = collection.cases();
        int made = 0;
        // Where there is room, one is kept back for each parent to come, so that no order is left without items.
        int keptBack = 2 * places.size() <= budget ? places.size() : 0;
        for (List<String> place : places) {
            keptBack = Math.max(0, keptBack - 1);
            int wanted = made == 0
                    ? (int) Math.max(1, Math.min(Math.min(busiest, budget), count.max()))
                    : Math.min(randomValues.around(usual), budget - made - keptBack);
            int ids = generator.borrowedIds(collection, place, data).size();
            // Some users are left out of a subcollection, so that there is somebody who has yet to like or join.
            int most = ids == 0 ? wanted : Math.max(1, collection.path().depth() == 1 ? ids : ids * 2 / 3);
            for (int i = 0; i < (single ? 1 : Math.min(wanted, most)); i++) {
                Variants.Case variant = variants.isEmpty() ? null : variants.get(made % variants.size());
                boolean complete = made < Math.max(1, variants.size());
                UnaryOperator<Document> role =
                        i == 0 && !single ? new Members(generator, collection)::founding : UnaryOperator.identity();
                made += add(
                                collection,
                                place,
                                new DocumentGenerator.Wishes(complete, variant, List.of()),
                                role.andThen(accepted))
                        ? 1
                        : 0;
            }
        }
    }

    /** False where {@code accepted} has no use for a document there. */
    private boolean add(
            CollectionDef collection,
            List<String> place,
            DocumentGenerator.Wishes wishes,
            Function<Document, Optional<Document>> accepted) {
        for (int tried = 0; tried < TRIES; tried++) {
            Document draft = accepted.apply(
                            generator.draft(collection, generator.freePath(collection, place, data), data, wishes))
                    .orElse(null);
            if (draft == null) {
                return false;
            }
            draft = new PassedStates(generator, collection).followed(draft, data);
            draft = new Members(generator, collection).involved(draft, data);
            draft = new Timeline(generator, collection).ordered(draft, data);
            Document document =
                    generator.settled(collection, new Spellings(generator, collection).matched(draft), data);
            boolean taken = Lists.any(
                    Claims.allOf(collection),
                    claims -> document.hasValue(claims.unique().path())
                            && UniqueValues.isTaken(
                                    document.path(),
                                    claims.unique().path(),
                                    document.get(claims.unique().path()).orElseThrow(),
                                    data));
            if (!taken && !data.has(document.path()) && schema.holds(collection, document.path())) {
                data = data.with(document);
                break;
            }
        }
        return true;
    }

    private void fanOut(Feeds fanOut) {
        data = data.withAll(Lists.flatMap(
                schema.documentsOf(fanOut.feed().source(), data),
                source -> Lists.map(
                        fanOut.recipients(source, data), recipient -> fanOut.entry(recipient, source, data))));
    }

    private void pointAgain(Link.Reference reference) {
        CollectionDef holder = reference.holder();
        FieldPath at = requireNonNull(reference.field());
        List<Document> changed = new ArrayList<>();
        for (Document document : Lists.filter(schema.documentsOf(holder, data), one -> one.hasValue(at))) {
            FieldValues values = generator.valuesFor(holder, document.path(), data, DocumentGenerator.Wishes.ANY);
            DocumentSchema.fieldAt(holder, document, at)
                    .ifPresent(field -> changed.add(document.with(at, values.of(at, field))));
        }
        data = data.withAll(changed);
    }

    private List<Link.Reference> referencesOf(CollectionDef collection) {
        return references.getOrDefault(collection.path(), List.of());
    }

    private Optional<Link.Feed> feedOf(CollectionDef collection) {
        return Lists.first(feeds, feed -> feed.holder().path().equals(collection.path()));
    }
}
