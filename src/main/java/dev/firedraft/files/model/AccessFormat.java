package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Access;
import dev.firedraft.model.Grant;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A collection's {@code access}. */
final class AccessFormat {
    /** A key that stands for several operations. */
    private record Shorthand(String key, Set<Operation> operations) {}

    private static final List<Shorthand> SHORTHANDS = List.of(
            new Shorthand("read", EnumSet.copyOf(Operation.READ)),
            new Shorthand("write", EnumSet.copyOf(Operation.WRITE)));

    private AccessFormat() {}

    /** An operation has the grants of its own key and those of its shorthand. */
    static Access read(Cursor at) throws FileProblem {
        at.only("read", "get", "list", "write", "create", "update", "delete");
        Access access = Access.SERVERS_ONLY;
        for (Shorthand shorthand : SHORTHANDS) {
            List<Grant> shared = GrantFormat.readAll(at.get(shorthand.key()));
            for (Operation operation : shorthand.operations()) {
                Stream<Grant> own = GrantFormat.readAll(at.get(Words.of(operation))).stream()
                        .filter(grant -> !shared.contains(grant));
                access = access.with(
                        operation, Stream.concat(shared.stream(), own).toList());
            }
        }
        return access;
    }

    static Json.Group write(Access access) {
        Json.Members members = Json.object();
        for (Shorthand shorthand : SHORTHANDS) {
            List<List<Grant>> different =
                    shorthand.operations().stream().map(access::of).distinct().toList();
            if (different.size() == 1) {
                members.putUnless(shorthand.key(), different.get(0), List.of(), GrantFormat::write);
            } else {
                shorthand
                        .operations()
                        .forEach(operation -> members.putUnless(
                                Words.of(operation), access.of(operation), List.of(), GrantFormat::write));
            }
        }
        return members.build();
    }
}
