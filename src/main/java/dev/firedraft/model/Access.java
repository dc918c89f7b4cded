package dev.firedraft.model;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Who may do what. Any one of an operation's grants is enough, and with none only servers may. */
public record Access(Map<Operation, List<Grant>> grants) {
    public static final Access SERVERS_ONLY = new Access(Map.of());

    public Access {
        Map<Operation, List<Grant>> granted = new EnumMap<>(Operation.class);
        grants.forEach((operation, some) -> {
            if (!some.isEmpty()) {
                granted.put(operation, List.copyOf(some));
            }
        });
        grants = Collections.unmodifiableMap(granted);
    }

    public List<Grant> of(Operation operation) {
        return grants.getOrDefault(operation, List.of());
    }

    public Access with(Operation operation, List<Grant> replacement) {
        Map<Operation, List<Grant>> changed = new EnumMap<>(Operation.class);
        changed.putAll(grants);
        changed.put(operation, replacement);
        return new Access(changed);
    }

    /** Whether an update grant names the field. */
    public boolean namesInUpdate(FieldPath field) {
        return Lists.any(of(Operation.UPDATE), grant -> grant.names(field));
    }
}
