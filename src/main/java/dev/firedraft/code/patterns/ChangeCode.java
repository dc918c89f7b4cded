package dev.firedraft.code.patterns;

import dev.firedraft.access.CopyCheck;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TypesFile;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Value;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Writes what one update changes. */
final class ChangeCode {
    private final Call call;
    private final CollectionDef collection;
    private final Code data;
    private final Supplier<Code> ref;
    private final Map<FieldPath, Code> changes = new LinkedHashMap<>();
    private final DocumentCode.Known known = new DocumentCode.Known();
    private final DocumentCode document;
    private final Set<FieldPath> named = new HashSet<>();

    /** The members of the app's data. A nested field is there by its whole path. */
    final Map<String, DocumentCode.Part> asked = new LinkedHashMap<>();

    /** The statements that move sharded counters, which lie in other documents. */
    final List<Code> counts = new ArrayList<>();

    ChangeCode(
            Call call,
            CollectionDef collection,
            Code data,
            Supplier<Code> ref,
            Supplier<Code> stored,
            IntFunction<Code> ownIds) {
        this.call = call;
        this.collection = collection;
        this.data = data;
        this.ref = ref;
        document = new DocumentCode(
                call,
                collection,
                collection.allFields(),
                data,
                known,
                ownIds,
                field -> Lists.any(List.copyOf(named), field::startsWith)
                        ? Optional.empty()
                        : Optional.of(call.library.valueAt(stored.get(), field)));
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    boolean touches(FieldPath field) {
        return changes.keySet().stream().anyMatch(field::overlaps);
    }

    /** For a step that names no field: any that its grant lets it change, apart from those with which more would have to change. */
    void anyOf(List<FieldPath> except, Optional<Permit> permit) {
        Policy policy = call.analysis.policy();
        for (Field field : DocumentSchema.stored(collection.allFields())) {
            FieldPath path = FieldPath.of(field.name());
            if (field.derived() == null
                    && field.copyOf() == null
                    && Lists.none(except, path::overlaps)
                    && !(call.isClient() && field.serverOnly())
                    && (collection.variants() == null
                            || !collection.variants().by().equals(field.name()))
                    && Lists.none(
                            CopyCode.checksOf(call, collection),
                            check -> check.inputs().contains(path))
                    && TypesFile.mayChange(policy, call.isClient(), collection, path)
                    && permit.filter(by -> !by.mayChange(path)).isEmpty()) {
                ask(path, field.with(Flag.OPTIONAL));
            }
        }
    }

    void of(List<FieldPath> fields, List<Assignment> stated) {
        named.addAll(fields);
        for (Assignment set : stated) {
            named.add(set.field());
            state(set);
        }
        for (FieldPath path : fields) {
            Field field = collection.field(path).orElse(null);
            if (field == null) {
                changes.put(path, given(path, Code.of("unknown"), ""));
            } else if (field.derived() != null) {
                add(path, given(path, Ts.NUMBER, "What is added to it."));
            } else if (!(call.isClient() && field.serverOnly())) {
                ask(path, field);
            }
        }
        // A copy follows the field that points at its source.
        for (CopyCheck check : Lists.filter(
                CopyCode.checksOf(call, collection),
                one -> one.array() == null && Lists.any(one.pointers(), this::touches))) {
            check.copies().stream()
                    .filter(copy -> !touches(copy.path()))
                    .forEach(copy -> ask(copy.path(), copy.field()));
        }
    }

    private void ask(FieldPath path, Field field) {
        String key = keyOf(path);
        document.of(path, field.withName(key), data.dot(key)).ifPresent(part -> {
            changes.put(path, part.value());
            asked.put(key, part);
            if (path.segments().size() > 1
                    && part.value().equals(data.dot(key))
                    && !field.optional()
                    && !field.nullable()) {
                known.filled().put(path, part.value());
            }
        });
    }

    private static String keyOf(FieldPath path) {
        return String.join(
                ".", Lists.filter(path.segments(), key -> path.segments().size() == 1 || !key.equals(CallerKey.TEXT)));
    }

    private Code given(FieldPath path, Code type, String description) {
        Code value = data.dot(keyOf(path));
        asked.put(
                keyOf(path), new DocumentCode.Part(value, Ts.memberType(keyOf(path), false, type, description), true));
        return value;
    }

    private void state(Assignment set) {
        ValueCode values = new ValueCode(call);
        Optional<Field> field = collection.field(set.field());
        Value value = set.value();
        switch (set.transform()) {
            case SET -> {
                boolean removes = value instanceof Value.Null
                        && field.filter(found -> found.optional() && !found.nullable())
                                .isPresent();
                Code code = removes
                        ? call.library
                                .sentinel(call.isClient() ? "deleteField" : "delete")
                                .call()
                        : field.map(found -> values.of(value, found)).orElseGet(() -> values.plain(value));
                changes.put(set.field(), code);
                known.filled().put(set.field(), removes ? Code.of("null") : code);
            }
            case INCREMENT ->
                add(set.field(), values.of(value, Field.of(set.field().last(), FieldType.DOUBLE)));
            case ARRAY_UNION, ARRAY_REMOVE ->
                changes.put(
                        set.field(),
                        call.library
                                .sentinel(set.transform() == Transform.ARRAY_UNION ? "arrayUnion" : "arrayRemove")
                                .call(Lists.map(
                                        value instanceof Value.ListOf list ? list.values() : List.of(value),
                                        one -> field.filter(found -> found.type() == FieldType.ARRAY)
                                                .map(found -> values.of(one, found.element()))
                                                .orElseGet(() -> values.plain(one)))));
        }
    }

    private void add(FieldPath field, Code by) {
        if (DocumentSchema.shardsOf(collection, field).isPresent()) {
            counts.add(TiesCode.step(collection, ref.get(), field, by));
        } else {
            changes.put(field, call.library.commits("add").call(by));
        }
    }

    Code object() {
        return objectAt(FieldPath.of());
    }

    private Code objectAt(FieldPath map) {
        int depth = map.segments().size();
        return Ts.object(changes.keySet().stream()
                .filter(field -> field.startsWith(map))
                .map(field -> field.segments().get(depth))
                .distinct()
                .map(key -> {
                    Code whole = changes.get(map.child(key));
                    Code value = whole != null
                            ? whole
                            : call.library.commits("within").call(objectAt(map.child(key)));
                    return depth > 0 && key.equals(CallerKey.TEXT)
                            ? Code.of("[%s]: %s", call.uid(), value)
                            : Ts.member(key, value);
                })
                .toList());
    }
}
