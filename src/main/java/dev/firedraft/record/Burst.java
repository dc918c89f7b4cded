package dev.firedraft.record;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.firestore.v1.Document;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The requests of one caller that came together, on their way to being one call of a pattern. */
final class Burst {
    private static final int MOST_STEPS = 30;
    private static final int MOST_POINTERS = 10_000;

    /** Requests of one shape: a get, a query or a write, or all the writes of one commit with the reads of its transaction. */
    private static final class Entry {
        Step.Request step;
        final StepShape shape;
        boolean mayBeLocked;
        int times = 1;
        int results;
        /** The texts and references in a query's results, each with the field that holds it. */
        final Map<String, FieldPath> pointers = new HashMap<>();

        @Nullable
        Link link;

        int linked;
        /** The texts that it has filtered by. */
        final Set<String> asked = new HashSet<>();

        Entry(Step.Request step) {
            this.step = step;
            shape = StepShape.of(step);
        }

        /** One get out of many results is a user's choice, and no loop. */
        Optional<Link> loop() {
            return Optional.ofNullable(link)
                    .filter(one -> (linked > 1 && linked * 2 > times)
                            || (one.source.results == 1
                                    && !Amount.of(1).equals(((Step.Query) one.source.step).limit())));
        }
    }

    /** A wildcard or a parameter of a request has its value from a field of an earlier query's results. */
    private record Link(Entry source, FieldPath field, String name) {}

    /** A lone request has no kind. */
    private record Group(Step.@Nullable AtomicKind kind, List<Entry> entries) {}

    /**
     * One request.
     *
     * @param real its path with the ids
     * @param equalTo what the parameters of its filters stand for
     */
    record Sent(Step.Request step, PathTemplate real, Map<String, Value> equalTo) {}

    final Actor actor;
    final Map<String, Integer> lists = new TreeMap<>();
    private final List<Group> groups = new ArrayList<>();
    private final UnaryOperator<FieldPath> withoutData;

    /** @param withoutData takes the data out of a field's path */
    Burst(Actor actor, UnaryOperator<FieldPath> withoutData) {
        this.actor = actor;
        this.withoutData = withoutData;
    }

    private List<Entry> entries() {
        return Lists.flatMap(groups, Group::entries);
    }

    /** Whether a request goes on with this call. A write ends one, and so does asking the same again, unless that is a loop. */
    boolean takes(Sent next) {
        StepShape shape = StepShape.of(next.step());
        List<Entry> entries = entries();
        Optional<Entry> same = Lists.first(entries, entry -> entry.shape.equals(shape));
        if (entries.size() >= MOST_STEPS) {
            return false;
        }
        if (linkOf(next).isPresent() && same.map(entry -> entry.link != null).orElse(true)) {
            return true;
        }
        return Lists.none(entries, entry -> entry.step instanceof Step.Write)
                && (same.isEmpty() || (next.step() instanceof Step.Get && same.equals(Lists.last(entries))));
    }

    boolean isFull() {
        return entries().size() >= MOST_STEPS;
    }

    void read(Sent sent, List<Document> found, boolean mayBeLocked) {
        Entry entry = alone(sent);
        entry.mayBeLocked = mayBeLocked;
        if (sent.step() instanceof Step.Query) {
            entry.results += found.size();
            Lists.ofType(List.copyOf(sent.equalTo().values()), Value.Text.class).stream()
                    .filter(any -> entry.asked.size() < MOST_POINTERS)
                    .forEach(text -> entry.asked.add(text.value()));
            found.forEach(document -> {
                point(entry, document.getName(), FieldPath.DOCUMENT_NAME);
                point(entry, FieldPath.of(), document.getFieldsMap());
            });
        }
    }

    void commit(List<Sent> writes, boolean endsTransaction) {
        if (writes.size() == 1 && !endsTransaction) {
            alone(writes.get(0));
            return;
        }
        List<Entry> inside = new ArrayList<>();
        while (endsTransaction
                && Lists.last(groups)
                        .filter(group -> group.kind() == null && group.entries().get(0).mayBeLocked)
                        .isPresent()) {
            inside.addAll(0, groups.remove(groups.size() - 1).entries());
        }
        writes.forEach(write -> add(write, inside, inside));
        if (!inside.isEmpty()) {
            groups.add(new Group(endsTransaction ? Step.AtomicKind.TRANSACTION : Step.AtomicKind.BATCH, inside));
        }
    }

    private Entry alone(Sent sent) {
        List<Entry> fresh = new ArrayList<>();
        Entry entry =
                add(sent, Lists.flatMap(Lists.filter(groups, group -> group.kind() == null), Group::entries), fresh);
        fresh.forEach(one -> groups.add(new Group(null, List.of(one))));
        return entry;
    }

    /** Counts it with an entry of its shape, or else adds one to {@code fresh}. */
    private Entry add(Sent sent, List<Entry> known, List<Entry> fresh) {
        Optional<Link> link = linkOf(sent);
        Entry made = new Entry(sent.step());
        Entry entry = Lists.first(known, one -> one.shape.equals(made.shape)).orElse(made);
        if (entry.equals(made)) {
            fresh.add(made);
        } else {
            entry.times++;
            entry.step = entry.step.equals(made.step)
                            || entry.step.common().bindings().size()
                                    <= made.step.common().bindings().size()
                    ? entry.step
                    : made.step;
        }
        link.filter(one -> !one.source().equals(entry)).ifPresent(one -> {
            entry.link = requireNonNullElse(entry.link, one);
            entry.linked++;
        });
        return entry;
    }

    private Optional<Link> linkOf(Sent sent) {
        Map<String, String> values = new LinkedHashMap<>();
        PathTemplate path = sent.step().path();
        Lists.sorted(path.wildcardPositions(), Comparator.reverseOrder())
                .forEach(at -> values.put(
                        PathTemplate.wildcardName(path.segments().get(at)),
                        sent.real().segments().get(at)));
        new TreeMap<>(sent.equalTo()).forEach((name, value) -> {
            if (value instanceof Value.Text text) {
                values.put(name, text.value());
            }
        });
        StepShape shape = StepShape.of(sent.step());
        for (Entry source : ImmutableList.copyOf(entries()).reverse()) {
            for (Map.Entry<String, String> value : values.entrySet()) {
                FieldPath field = source.pointers.get(value.getValue());
                // A query's results hold what it has filtered by, which says nothing of a later request.
                if (field != null && !source.shape.equals(shape) && !source.asked.contains(value.getValue())) {
                    return Optional.of(new Link(source, field, value.getKey()));
                }
            }
        }
        return Optional.empty();
    }

    private void point(Entry entry, FieldPath map, Map<String, com.google.firestore.v1.Value> values) {
        new TreeMap<>(values).forEach((key, value) -> {
            point(
                    entry,
                    value.hasReferenceValue() ? value.getReferenceValue() : value.getStringValue(),
                    map.child(key));
            point(entry, map.child(key), value.getMapValue().getFieldsMap());
        });
    }

    private void point(Entry entry, String nameOrId, FieldPath field) {
        String id = nameOrId.substring(nameOrId.lastIndexOf('/') + 1);
        if (DocumentPath.isId(id) && entry.pointers.size() < MOST_POINTERS) {
            entry.pointers.putIfAbsent(id, field);
        }
    }

    List<Step> steps() {
        Map<Entry, String> ids = new HashMap<>();
        Lists.found(entries(), Entry::loop)
                .forEach(link -> ids.computeIfAbsent(
                        link.source(),
                        source -> Names.unique(
                                        source.step.path().collectionId().replaceAll("\\W", "") + "Found",
                                        "",
                                        ids::containsValue)
                                .replaceFirst("^(?=\\d)", "_")));
        return Lists.map(groups, group -> {
            List<Step> steps = Lists.map(group.entries(), entry -> step(entry, ids));
            return group.kind() == null ? steps.get(0) : new Step.Atomic(group.kind(), steps, Step.Common.NONE);
        });
    }

    private Step step(Entry entry, Map<Entry, String> ids) {
        Step step = entry.step.withId(ids.getOrDefault(entry, ""));
        return entry.loop()
                .map(link -> {
                    String source = requireNonNull(ids.get(link.source()));
                    Value result = new Value.StepResult(source, withoutData.apply(link.field()));
                    if (step instanceof Step.Query query
                            && !query.path().wildcards().contains(link.name())) {
                        return StepMaker.with(query, Map.of(link.name(), result))
                                .withForEach(source);
                    }
                    Map<String, Value> bindings = new TreeMap<>(step.common().bindings());
                    bindings.put(link.name(), result);
                    return step.withForEach(source).withBindings(bindings);
                })
                .orElseGet(() -> step.withTimes(entry.times > 1 ? Amount.of(entry.times) : null));
    }
}
