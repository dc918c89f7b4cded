package dev.firedraft.sample;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Gives a document the fields of the states that it has been through, and none of the others. */
record PassedStates(DocumentGenerator generator, CollectionDef collection) {
    private static final Pattern STATE = FieldName.ending("status|state|stage");
    /** Ends that a document reaches in place of the states that an enum lists before them. */
    private static final Pattern GIVEN_UP = Pattern.compile("cancel+ed|rejected|declined|failed|expired|void|no_show");

    /** The way to a state, from its start. */
    private record Way(List<Value> states, List<Lifecycle.Transition> moves) {
        Value end() {
            return states.get(states.size() - 1);
        }
    }

    Document followed(Document draft, Dataset data) {
        List<PlacedField> placed = DocumentSchema.placedIn(collection, draft);
        List<PlacedField> states = statesIn(placed);
        if (states.isEmpty()) {
            return draft;
        }
        List<PlacedField> moved = new States(generator.schema(), collection).filledByMoves();
        Document document = draft;
        for (PlacedField one : Lists.filter(
                placed, any -> any.field().optional() || any.field().nullable())) {
            boolean named =
                    Lists.any(states, state -> Lists.any(state.field().allowed(), value -> isNamedAfter(one, value)));
            boolean byServers = Lists.any(
                    Lists.flatMap(states, PassedStates::movesOf),
                    move -> move.by().isEmpty() && move.fields().contains(one.path()));
            if (!(named || byServers || moved.contains(one)) || !document.hasRoomFor(one.path())) {
                continue;
            }
            if (Lists.none(states, state -> hasFilled(state, one, draft))) {
                document = document.with(one.path(), one.field().optional() ? null : Datum.Special.NULL);
            } else if (!document.hasValue(one.path())) {
                document = document.with(
                        one.path(),
                        generator
                                .valuesFor(collection, draft.path(), data, DocumentGenerator.Wishes.COMPLETE)
                                .of(one.path(), one.field()));
            }
        }
        return document;
    }

    /** How many moves from the start the state lies that a field is named after; empty for any other field. */
    Optional<Integer> stepOf(PlacedField field, Document document) {
        return Lists.firstFound(
                statesIn(DocumentSchema.placedIn(collection, document)),
                state -> Lists.first(state.field().allowed(), value -> isNamedAfter(field, value))
                        .map(value -> wayTo(state, value).states().size() - 1));
    }

    private List<PlacedField> statesIn(List<PlacedField> placed) {
        return Lists.filter(
                placed,
                one -> one.field().constraint(Lifecycle.class).isPresent()
                        || (!one.field().allowed().isEmpty()
                                && generator.nameOf(collection, one.path()).has(STATE)));
    }

    private static boolean hasFilled(PlacedField state, PlacedField field, Document document) {
        Way way = document.get(state.path())
                .flatMap(now -> Lists.first(
                        valuesOf(state),
                        value -> Operands.literal(value, state.field())
                                .filter(now::sameAs)
                                .isPresent()))
                .map(value -> wayTo(state, value))
                .orElse(new Way(List.of(), List.of()));
        return Lists.any(way.states(), value -> isNamedAfter(field, value))
                || Lists.any(way.moves(), move -> move.fields().contains(field.path()))
                || new Lifecycle(List.of(), way.moves()).writes(state.path(), field.path());
    }

    private static List<Value> valuesOf(PlacedField state) {
        return Lists.union(
                state.field().allowed(), Lists.flatMap(movesOf(state), move -> Lists.append(move.from(), move.to())));
    }

    private static List<Lifecycle.Transition> movesOf(PlacedField state) {
        return state.field()
                .constraint(Lifecycle.class)
                .map(Lifecycle::transitions)
                .orElse(List.of());
    }

    /** The shortest along the transitions. Without any, the states follow each other as the enum lists them. */
    private static Way wayTo(PlacedField state, Value goal) {
        List<Value> all = valuesOf(state);
        if (movesOf(state).isEmpty()) {
            List<Value> before = all.subList(0, isGivenUp(goal) ? Math.min(1, all.indexOf(goal)) : all.indexOf(goal));
            return new Way(Lists.append(Lists.filter(before, value -> !isGivenUp(value)), goal), List.of());
        }
        List<Value> start = States.lifecycleOf(state).start();
        List<Way> ways = new ArrayList<>(
                Lists.map(start.isEmpty() ? Lists.take(all, 1) : start, first -> new Way(List.of(first), List.of())));
        for (int at = 0; at < ways.size(); at++) {
            Way way = ways.get(at);
            if (way.end().equals(goal)) {
                return way;
            }
            for (Lifecycle.Transition move : movesOf(state)) {
                if (move.from().contains(way.end())
                        && Lists.none(ways, known -> known.end().equals(move.to()))) {
                    ways.add(new Way(Lists.append(way.states(), move.to()), Lists.append(way.moves(), move)));
                }
            }
        }
        return new Way(List.of(goal), List.of());
    }

    private static boolean isGivenUp(Value state) {
        return state instanceof Value.Text text
                && GIVEN_UP.matcher(FieldName.words(text.value())).matches();
    }

    private static boolean isNamedAfter(PlacedField field, Value state) {
        return state instanceof Value.Text text
                && FieldName.words(field.path().last())
                        .replaceFirst("_(at|on|by|date|time)$", "")
                        .equals(FieldName.words(text.value()));
    }
}
