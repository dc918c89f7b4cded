package dev.firedraft.record;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Ticker;
import com.google.firestore.v1.Document;
import com.google.firestore.v1.Write;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.firestore.query.Refusal;
import dev.firedraft.importer.Imported;
import dev.firedraft.importer.database.DatabaseImport;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.record.wire.Observed;
import dev.firedraft.record.wire.Sender;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the shapes of what passes a relay, and checks each query against a set of indexes. Any thread may use it. */
public final class Recording implements Consumer<Observed> {
    /** After this long without a request, a caller's next one starts another pattern. */
    private static final Duration PAUSE = Duration.ofMillis(300);

    private static final int MOST_CALLERS = 100;

    private final Catalog design;
    private final Edition edition;
    private final QueryShapes shapes;
    private final Values values;
    private final IndexCoverage coverage;
    private final Ticker clock;
    private final RequiredValues required;
    private final KnownData known;
    private final Masking masking;
    private final SeenDocuments documents;
    private final SeenPatterns patterns = new SeenPatterns();
    private final Map<SeenShape, SeenRequest> requests = new LinkedHashMap<>();
    private final Set<SeenShape> listened = new HashSet<>();
    private final Set<String> unread = new TreeSet<>();
    private final Set<String> databases = new HashSet<>();
    /** The caller who was heard longest ago comes first. */
    private final Map<Sender, Open> open = new LinkedHashMap<>();

    private String screen = "";
    private long refused;

    private @Nullable SeenShape latest;

    private record Open(Burst burst, long heardAt) {}

    /**
     * What has passed so far.
     *
     * @param latest the request that came last
     * @param refused how many the emulator refused, which are no part of any pattern
     * @param unread what passed and could not be read, so that nothing is known of its indexes
     */
    public record Traffic(List<SeenRequest> requests, Optional<SeenRequest> latest, long refused, List<String> unread) {
        public long runs() {
            return requests.stream().mapToLong(SeenRequest::runs).sum();
        }

        /** {@code 12 requests of 3 shapes: 40 reads, 2 writes}. */
        public String summary() {
            return Figures.count((double) runs(), "request") + " of " + Figures.count(requests.size(), "shape") + ": "
                    + Figures.count(
                            (double) requests.stream()
                                    .mapToLong(SeenRequest::reads)
                                    .sum(),
                            "read") + ", "
                    + Figures.count(
                            (double) requests.stream()
                                    .mapToLong(SeenRequest::writes)
                                    .sum(),
                            "write")
                    + (refused == 0
                            ? ""
                            : ", and " + Figures.number((double) refused) + " more that the emulator refused");
        }
    }

    /** @param design lends its wildcards, its fixed ids and its edition; it may be empty */
    public Recording(Analysis design, IndexSet indexes) {
        this(design, indexes, Ticker.systemTicker());
    }

    Recording(Analysis design, IndexSet indexes, Ticker clock) {
        this.design = design.catalog();
        this.clock = clock;
        known = new KnownData(design.catalog());
        masking = new Masking(known);
        documents = new SeenDocuments(masking);
        required = new RequiredValues(design);
        edition = design.edition();
        values = design.values();
        shapes = new QueryShapes(design.catalog(), values);
        coverage = new IndexCoverage(indexes, edition);
    }

    /** All that each caller asks from now on is one pattern of this name. With an empty name, pauses part patterns again. */
    public synchronized void nameScreen(String name) {
        endCalls();
        screen = name.strip();
    }

    @Override
    public synchronized void accept(Observed observed) {
        if (observed instanceof Observed.Read read) {
            read(read);
        } else if (observed instanceof Observed.Commit commit) {
            commit(commit);
        } else if (observed instanceof Observed.Heard heard) {
            SeenShape shape =
                    SeenShape.of(heard.sender().actor(), maker(heard.sender()).of(heard.asked()));
            listened.add(shape);
            requests.computeIfPresent(
                    shape,
                    (same, seen) -> seen.plus(new SeenRequest(
                            seen.step(), seen.byServer(), 0, heard.changed().size(), 0, IndexSet.EMPTY, false, "")));
            heard.changed().forEach(document -> keep(document, true));
        } else if (observed instanceof Observed.Unread what) {
            unread.add(what.what());
        } else {
            refused++;
        }
    }

    private StepMaker maker(Sender sender) {
        return new StepMaker(design, sender.uid(), field -> {
            List<String> keys = field.segments();
            IntStream.range(1, keys.size()).forEach(at -> known.addKey(keys.get(at - 1), keys.get(at)));
            return masking.field(field, sender.uid());
        });
    }

    private void read(Observed.Read read) {
        PathTemplate real = StepMaker.pathOf(read.asked());
        if (read.asked() instanceof Observed.Query query) {
            known.addFilter(query.query().getWhere());
        }
        note(
                read.sender(),
                real,
                read.asked() instanceof Observed.Query query ? query.parent() : ((Observed.Get) read.asked()).name());
        read.found().forEach(document -> keep(document, read.whole()));
        // A query with no collection is a library's way to delete a whole tree.
        if (real.segments().isEmpty() || real.lastSegment().isEmpty()) {
            return;
        }
        StepMaker maker = maker(read.sender());
        Step.Read step = maker.of(read.asked());

        SeenRequest seen = new SeenRequest(
                masking.shown(step),
                read.sender().actor().isServer(),
                1,
                Math.max(1, read.found().size()),
                0,
                IndexSet.EMPTY,
                false,
                "");
        count(
                read.sender(),
                step instanceof Step.Query query && read.asked() instanceof Observed.Query asked
                        ? checked(seen, query, asked, maker.lists)
                        : seen);
        if (masking.isModelled(real)) {
            if (!(step instanceof Step.Query query && query.scope() == QueryScope.COLLECTION_GROUP)
                    && isSampled(real)) {
                documents.asked(real, maker.examples);
            }
            required.add(SeenShape.of(read.sender().actor(), step), maker.equalTo);
            Burst.Sent sent = new Burst.Sent(step, real, maker.equalTo);
            Burst burst = burstFor(read.sender(), sent);
            burst.read(sent, read.found(), read.mayBeLocked());
            maker.lists.forEach((name, length) -> burst.lists.merge(name, length, Math::max));
        }
    }

    private SeenRequest checked(SeenRequest seen, Step.Query step, Observed.Query asked, Map<String, Integer> lists) {
        int dimension = asked.query()
                .getFindNearest()
                .getQueryVector()
                .getMapValue()
                .getFieldsOrDefault("value", com.google.firestore.v1.Value.getDefaultInstance())
                .getArrayValue()
                .getValuesCount();
        Function<Step.Query, QueryShape> shapeOf = query -> shapes.largest(
                        query,
                        values,
                        list -> list instanceof Value.Parameter parameter ? lists.getOrDefault(parameter.name(), 1) : 1)
                .withNearest(query.nearest() == null ? null : new QueryShape.Nearest(query.nearest(), dimension));
        // The index file can name a key that only looks like data, so the query is judged as it was sent.
        QueryShape sent = shapeOf.apply((Step.Query) new StepMaker(design, "", UnaryOperator.identity()).of(asked));
        IndexSet missing = coverage.missing(sent);
        // An entry for a masked key would serve nothing, and one for the real key would print it.
        boolean hidden = !missing.equals(IndexSet.EMPTY)
                && !missing.equals(coverage.missing(shapeOf.apply((Step.Query) seen.step())));
        String refusal = QueryValidity.refusal(sent, edition)
                .map(real -> QueryValidity.refusal(shapeOf.apply(step), edition)
                        .map(Refusal::message)
                        .orElse(SeenRequest.INVALID))
                .orElse("");
        return new SeenRequest(
                seen.step(),
                seen.byServer(),
                seen.runs(),
                seen.reads(),
                0,
                hidden ? IndexSet.EMPTY : missing,
                hidden,
                refusal);
    }

    private void commit(Observed.Commit commit) {
        commit.writes().forEach(write -> {
            write.getUpdate().getFieldsMap().forEach(known::addValue);
            write.getUpdateTransformsList()
                    .forEach(change -> Lists.concat(
                                    change.getAppendMissingElements().getValuesList(),
                                    change.getRemoveAllFromArray().getValuesList())
                            .forEach(element -> known.addValue(change.getFieldPath(), element)));
        });
        commit.writes()
                .forEach(write -> note(
                        commit.sender(),
                        StepMaker.pathOf(write),
                        write.hasUpdate() ? write.getUpdate().getName() : write.getDelete()));
        List<Burst.Sent> sent = new ArrayList<>();
        for (Write write : commit.writes()) {
            PathTemplate real = StepMaker.pathOf(write);
            Step.Write step = maker(commit.sender()).of(write);
            count(
                    commit.sender(),
                    new SeenRequest(
                            masking.shown(step),
                            commit.sender().actor().isServer(),
                            1,
                            0,
                            1,
                            IndexSet.EMPTY,
                            false,
                            ""));
            if (masking.isModelled(real)) {
                sent.add(new Burst.Sent(step, real, Map.of()));
            }
            if (masking.isModelled(real) && isSampled(real)) {
                documents.named(real);
                documents.add(write);
            }
        }
        if (!sent.isEmpty()) {
            burstFor(commit.sender(), sent.get(0)).commit(sent, commit.endsTransaction());
        }
    }

    private void note(Sender sender, PathTemplate real, String name) {
        known.addCaller(sender.uid());
        known.addIds(real);
        Splitter.on('/').splitToStream(name).skip(3).findFirst().ifPresent(databases::add);
    }

    private void keep(Document document, boolean whole) {
        PathTemplate real = StepMaker.inDatabase(document.getName());
        known.addIds(real);
        document.getFieldsMap().forEach(known::addValue);
        if (masking.isModelled(real) && isSampled(real)) {
            documents.add(document, whole);
        }
    }

    /** The import would make a collection of its own out of the design's fixed documents. */
    private boolean isSampled(PathTemplate real) {
        return design.document(real)
                .filter(own -> own.path().wildcards().size() < own.path().depth())
                .isEmpty();
    }

    private void count(Sender sender, SeenRequest seen) {
        latest = SeenShape.of(sender.actor(), seen.step());
        requests.merge(latest, seen, SeenRequest::plus);
    }

    private Burst burstFor(Sender sender, Burst.Sent next) {
        long now = clock.read();
        Open earlier = open.remove(sender);
        boolean goesOn = earlier != null
                && (screen.isEmpty()
                        ? now - earlier.heardAt() <= PAUSE.toNanos()
                                && earlier.burst().takes(next)
                        : !earlier.burst().isFull());
        if (earlier != null && !goesOn) {
            patterns.add(screen, earlier.burst());
        }
        if (open.size() >= MOST_CALLERS) {
            patterns.add(
                    screen,
                    requireNonNull(open.remove(open.keySet().iterator().next())).burst());
        }
        Burst burst = earlier != null && goesOn
                ? earlier.burst()
                : new Burst(sender.actor(), field -> masking.field(field, sender.uid()));
        open.put(sender, new Open(burst, now));
        return burst;
    }

    private void endCalls() {
        open.values().forEach(one -> patterns.add(screen, one.burst()));
        open.clear();
    }

    public synchronized Traffic traffic() {
        Map<SeenShape, SeenRequest> shown = new LinkedHashMap<>();
        for (SeenRequest seen : requests.values()) {
            SeenRequest clean = seen.withStep(masking.shown(seen.step()));
            shown.merge(new SeenShape(clean.byServer(), StepShape.of(clean.step())), clean, SeenRequest::plus);
        }
        return new Traffic(
                List.copyOf(shown.values()), Optional.ofNullable(latest).map(shown::get), refused, List.copyOf(unread));
    }

    /** A model of all that has passed. The calls that are under way end here. */
    public synchronized Imported found(String name) {
        endCalls();
        List<String> notes = new ArrayList<>();
        List<AccessPattern> all = Lists.filter(
                Lists.map(patterns.all(listened), pattern -> required.in(masking.pattern(pattern))),
                pattern -> !pattern.steps().isEmpty());
        List<CollectionDef> collections = DatabaseImport.collectionsOf(documents.kinds(), notes);
        if (Lists.any(
                traffic().requests(),
                request -> request.step().path().segments().contains(Masking.ANY_KEY))) {
            notes.add(
                    "Some collections have ids that look like data. Their queries are checked for indexes, and are left out of the model. If one is a name, add that collection to the model and record again.");
        }
        if (databases.size() > 1) {
            notes.add("The requests went to " + databases.size() + " databases, which are taken as one.");
        }
        return new Imported(
                Model.named(name)
                        .withCollections(Lists.map(collections, one -> withCallersIds(one, all)))
                        .withPatterns(all),
                notes);
    }

    /** A test's uids are short, and say nothing of real ones. */
    private static CollectionDef withCallersIds(CollectionDef collection, List<AccessPattern> patterns) {
        return Lists.any(
                        Lists.ofType(Lists.flatMap(patterns, AccessPattern::allSteps), Step.Request.class),
                        step -> step.path().shape().equals(collection.path().shape())
                                && step.common()
                                                .bindings()
                                                .get(PathTemplate.wildcardName(
                                                        step.path().lastSegment()))
                                        instanceof Value.Caller)
                ? collection.withId(new IdScheme.Uid())
                : collection;
    }
}
