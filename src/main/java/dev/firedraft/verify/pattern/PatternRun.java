package dev.firedraft.verify.pattern;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.Calls;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Feeds;
import dev.firedraft.sample.Relations;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Counters;
import dev.firedraft.verify.project.Answer;
import dev.firedraft.verify.project.Request;
import dev.firedraft.verify.result.Counts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run of a call, in memory or on an emulator, in which a server acts out the model's triggers. */
public final class PatternRun {
    /** Triggers that set each other off stop here. */
    private static final int DEEPEST_CASCADE = 6;

    /** Answers a request, given what the database should hold by now. */
    @FunctionalInterface
    public interface Database {
        Answer send(Caller caller, Request request, Dataset expected)
                throws Calls.Refused, EmulatorException, InterruptedException;
    }

    private final DocumentGenerator generator;
    private final DocumentSchema schema;
    private final Database database;
    private final List<Request> requests = new ArrayList<>();
    private Dataset data;
    private Answer all = Answer.NONE;
    private Counts own = Counts.NONE;
    private boolean cutShort;

    public PatternRun(DocumentGenerator generator, Dataset start, Database database) {
        this.generator = generator;
        this.database = database;
        schema = generator.schema();
        data = start;
        generator.randomValues().restart("triggers");
    }

    void play(Caller caller, Request request) throws Calls.Refused, EmulatorException, InterruptedException {
        List<Change> changes = Change.allOf(request.writes(), data);
        own = own.plus(send(caller, request).counts());
        react(changes, 0);
    }

    /** Plays a request on a database that refuses nothing, and returns it with those that its triggers then send. */
    public List<Request> inMemory(Caller caller, Request request) {
        int earlier = requests.size();
        try {
            play(caller, request);
        } catch (Calls.Refused | EmulatorException | InterruptedException e) {
            throw new IllegalStateException("Only an emulator fails so.", e);
        }
        return List.copyOf(requests.subList(earlier, requests.size()));
    }

    Answer answer() {
        return all;
    }

    Counts actedOut() {
        return all.counts().minus(own);
    }

    /** Whether triggers were still setting each other off when it stopped acting them out. */
    public boolean isCutShort() {
        return cutShort;
    }

    List<Request> requests() {
        return requests;
    }

    private Answer send(Caller caller, Request request) throws Calls.Refused, EmulatorException, InterruptedException {
        Answer answer = database.send(caller, request, data);
        requests.add(request);
        data = data.after(request.writes());
        all = all.plus(answer);
        return answer;
    }

    private void react(List<Change> changes, int depth) throws Calls.Refused, EmulatorException, InterruptedException {
        Counters counters = new Counters(schema);
        for (Change change : changes) {
            CollectionDef source = schema.collectionOf(change.path()).orElse(null);
            if (source == null) {
                continue;
            }
            List<Counters.Increment> increments =
                    new ArrayList<>(counters.incrementsFor(List.of(change), Derived.Keeper.TRIGGER, data));
            // No client is there to count what a trigger wrote.
            increments.addAll(
                    counters.incrementsFor(depth == 0 ? List.of() : List.of(change), Derived.Keeper.CLIENT, data));
            write(counters.applied(increments, List.of(), data), depth);
            write(synced(source, change), depth);
            for (Link.Feed feed : schema.links().to(source, Link.Feed.class)) {
                write(fannedOut(new Feeds(generator, feed), change), depth);
            }
        }
    }

    private void write(List<Write> writes, int depth) throws Calls.Refused, EmulatorException, InterruptedException {
        if (!writes.isEmpty() && depth > DEEPEST_CASCADE) {
            cutShort = true;
        } else if (!writes.isEmpty()) {
            List<Change> changes = Change.allOf(writes, data);
            send(Caller.OWNER, Request.Commit.of(writes));
            react(changes, depth + 1);
        }
    }

    private List<Write> synced(CollectionDef source, Change change)
            throws Calls.Refused, EmulatorException, InterruptedException {
        Map<Search, List<Document>> found = new HashMap<>();
        Map<DocumentPath, Write.Patch> patches = new LinkedHashMap<>();
        for (Link.Copy copy : schema.links().to(source, Link.Copy.class)) {
            if (!copy.isSynced() || !change.alters(copy.copyOf().field())) {
                continue;
            }
            for (Search search : holdersOf(copy, change.path())) {
                if (!found.containsKey(search)) {
                    found.put(search, find(search));
                }
                for (Document holder : copying(copy, change.path(), found.getOrDefault(search, List.of()))) {
                    Edit edit = Edit.set(
                            copy.field(), Relations.copied(copy, holder, data).orElse(null));
                    patches.merge(holder.path(), Write.update(holder.path(), edit), (old, next) -> old.and(edit));
                }
            }
        }
        return List.copyOf(patches.values());
    }

    private List<Document> find(Search search) throws Calls.Refused, EmulatorException, InterruptedException {
        return send(Caller.OWNER, new Request.Find(search)).documents();
    }

    private List<Document> copying(Link.Copy copy, DocumentPath original, List<Document> among) {
        return Lists.filter(
                among,
                holder -> schema.holds(copy.holder(), holder.path())
                        && Relations.original(copy, holder, data).equals(Optional.of(original)));
    }

    /** By the field that points at the original; where a wildcard does, each collection that has a copy in it. */
    private List<Search> holdersOf(Link.Copy copy, DocumentPath original) {
        FieldOrWildcard via = copy.copyOf().via();
        List<Document> holders =
                copying(copy, original, data.matching(copy.holder().path()));
        if (via.field().isEmpty()) {
            return Lists.distinct(
                    Lists.map(holders, holder -> Search.of(holder.path().collection(), List.of())));
        }
        FieldPath field = via.field().get();
        Field pointing = copy.holder().field(field).orElse(Field.of("", FieldType.STRING));
        Datum pointer = holders.stream()
                .flatMap(holder -> holder.get(field).stream())
                .flatMap(value -> value.elements().stream())
                .findFirst()
                .orElse(new Datum.Text(original.id()));
        Operator operator = pointing.type() == FieldType.ARRAY ? Operator.ARRAY_CONTAINS : Operator.EQUAL;
        Criterion points = new Criterion.Compare(field, operator, pointer);
        Search search = Search.of(List.of(copy.holder().path().collectionId()), List.of(points));
        return List.of(copy.holder().path().depth() == 1 ? search : search.acrossGroup());
    }

    private List<Write> fannedOut(Feeds feeds, Change change)
            throws Calls.Refused, EmulatorException, InterruptedException {
        Document source = change.after() == null ? change.before() : change.after();
        FanOut.Event event = FanOut.Event.valueOf(change.operation().name());
        if (source == null
                || !feeds.feed().fanOut().on().contains(event)
                || (event == FanOut.Event.UPDATE && !altersEntries(feeds.feed(), change))) {
            return List.of();
        }
        Search audience = feeds.audience(source).orElse(null);
        List<Document> readers = audience == null ? List.of() : find(audience);
        return Lists.map(feeds.recipients(source, readers), recipient -> {
            DocumentPath path = feeds.pathFor(recipient, source);
            return event == FanOut.Event.DELETE
                    ? new Write.Delete(path)
                    : Write.set(data.get(path)
                            .map(entry -> feeds.refreshed(entry, source, data))
                            .orElseGet(() -> feeds.entry(recipient, source, data)));
        });
    }

    private static boolean altersEntries(Link.Feed feed, Change change) {
        List<FieldPath> originals = Lists.map(feed.holder().allFields(), Field::original);
        return originals.isEmpty() || Lists.any(originals, change::alters);
    }
}
