package dev.firedraft.firestore;

import static java.util.stream.Collectors.joining;

import dev.firedraft.support.Words;
import java.util.Set;

/** What a grant lets a client do. */
public enum Operation {
    GET,
    LIST,
    CREATE,
    UPDATE,
    DELETE;

    public static final Set<Operation> READ = Set.of(GET, LIST);
    public static final Set<Operation> WRITE = Set.of(CREATE, UPDATE, DELETE);

    /** As an {@code allow} lists them: {@code read, create}. */
    public static String methods(Set<Operation> operations) {
        return operations.stream()
                .sorted()
                .map(operation -> {
                    boolean read = READ.contains(operation);
                    if (operations.containsAll(read ? READ : WRITE)) {
                        return read ? "read" : "write";
                    }
                    return Words.of(operation);
                })
                .distinct()
                .collect(joining(", "));
    }
}
