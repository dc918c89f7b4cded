package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Value;
import dev.firedraft.support.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field's {@code start} and {@code transitions}. */
final class LifecycleFormat {
    private LifecycleFormat() {}

    static @Nullable Lifecycle read(Cursor field) throws FileProblem {
        Lifecycle lifecycle = new Lifecycle(
                states(field.get("start")), field.get("transitions").list(LifecycleFormat::transition));
        if (field.has("start") && lifecycle.start().isEmpty()) {
            throw field.get("start")
                    .problem("\"start\" names no state. To keep clients from creating, remove the create grant.");
        }
        return lifecycle.start().isEmpty() && lifecycle.transitions().isEmpty() ? null : lifecycle;
    }

    static Json.Members put(Json.Members field, Lifecycle lifecycle) {
        return field.putGroup("start", Json.array(lifecycle.start(), ValueFormat.LITERAL::write))
                .putGroup("transitions", CommonFormat.rows(lifecycle.transitions(), LifecycleFormat::write));
    }

    private static List<Value> states(Cursor at) throws FileProblem {
        return at.isPresent() && !at.node().isArray()
                ? List.of(ValueFormat.LITERAL.read(at))
                : at.list(ValueFormat.LITERAL::read);
    }

    private static Lifecycle.Transition transition(Cursor at) throws FileProblem {
        if (!at.only("from", "to", "by", "fields").has("from")) {
            throw at.get("from").expected("a state, or a list of states");
        }
        return new Lifecycle.Transition(
                states(at.get("from")),
                ValueFormat.LITERAL.read(at.get("to")),
                GrantFormat.readAll(at.get("by")),
                at.get("fields").list(CommonFormat::fieldPath));
    }

    private static Json write(Lifecycle.Transition move) {
        boolean single = move.from().size() == 1 && !(move.from().get(0) instanceof Value.ListOf);
        return Json.object()
                .put(
                        "from",
                        single
                                ? ValueFormat.LITERAL.write(move.from().get(0))
                                : Json.array(move.from(), ValueFormat.LITERAL::write))
                .put("to", ValueFormat.LITERAL.write(move.to()))
                .putUnless("by", move.by(), List.of(), GrantFormat::write)
                .putGroup("fields", Json.array(move.fields(), CommonFormat::write))
                .build();
    }
}
