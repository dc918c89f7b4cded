package dev.firedraft.ui.inspector.pattern;

import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The kinds of step, as the designer chooses among them. */
public enum StepKind {
    GET("Get"),
    QUERY("Query"),
    GROUP_QUERY("Group query"),
    CREATE("Create"),
    UPDATE("Update"),
    SET("Set"),
    MERGE("Set with merge"),
    DELETE("Delete"),
    TRANSACTION("Transaction"),
    BATCH("Batch"),
    EFFECT("Outside effect");

    public static final List<StepKind> ON_A_PATH = List.copyOf(EnumSet.range(GET, DELETE));

    private final String label;

    StepKind(String label) {
        this.label = label;
    }

    public static StepKind of(Step step) {
        return step.match(
                get -> GET,
                query -> query.scope() == QueryScope.COLLECTION ? QUERY : GROUP_QUERY,
                write -> valueOf(write.kind().name()),
                atomic -> valueOf(atomic.kind().name()),
                effect -> EFFECT);
    }

    public String label() {
        return label;
    }

    boolean isGroup() {
        return this == TRANSACTION || this == BATCH;
    }

    /** What can be added to a step of this kind: a batch only writes, and groups do not nest. */
    List<StepKind> members() {
        return Stream.of(values())
                .filter(kind -> this == BATCH ? EnumSet.range(CREATE, DELETE).contains(kind) : !kind.isGroup())
                .toList();
    }

    /** A new step of this kind on the documents at a path. */
    public Step on(PathTemplate document) {
        return switch (this) {
            case GET -> Step.Get.of(document);
            case QUERY -> Step.Query.of(document.collection());
            case GROUP_QUERY ->
                Step.Query.of(new PathTemplate(List.of(document.collectionId())))
                        .withScope(QueryScope.COLLECTION_GROUP);
            case TRANSACTION, BATCH -> new Step.Atomic(Step.AtomicKind.valueOf(name()), List.of(), Step.Common.NONE);
            case EFFECT -> new Step.Effect("send a notification", Step.Common.NONE);
            case CREATE, UPDATE, SET, MERGE, DELETE -> Step.Write.of(Step.WriteKind.valueOf(name()), document);
        };
    }

    /** A step turned into this kind, with all that both kinds can say. */
    Step from(Step old, PathTemplate document) {
        Step fresh = on(document);
        if (old instanceof Step.Atomic group && fresh instanceof Step.Atomic atomic) {
            return atomic.withSteps(group.steps()).withCommon(old.common());
        }
        if (old instanceof Step.Write write && fresh instanceof Step.Write other && this != DELETE) {
            return write.withKind(other.kind());
        }
        if (old instanceof Step.Query query && fresh instanceof Step.Query other) {
            return Parts.onPath(query.withScope(other.scope()), other.path());
        }
        List<String> wildcards = fresh.target().map(PathTemplate::wildcards).orElse(List.of());
        Map<String, Value> bindings = new LinkedHashMap<>(old.common().bindings());
        // A value that waits for a half-typed path stays.
        List<String> had = old.target().map(PathTemplate::wildcards).orElse(List.of());
        bindings.keySet()
                .removeIf(name -> !wildcards.contains(name)
                        && (had.contains(name) || fresh.target().isEmpty()));
        return fresh.withCommon(old.common().withBindings(Collections.unmodifiableMap(bindings)));
    }
}
