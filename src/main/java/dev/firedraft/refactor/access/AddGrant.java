package dev.firedraft.refactor.access;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lets a refused step through by one more grant on each collection that it names. */
public final class AddGrant implements CheckedRefactoring {
    /** @param move the transition that gets the grant, in place of the operation */
    private record Addition(
            CollectionDef collection, Grant grant, @Nullable Move move) {}

    private record Move(FieldPath state, Lifecycle.Transition transition) {
        String words() {
            return "move " + state + " from " + Lists.join(transition.from(), Value::describe, " or ") + " to "
                    + transition.to().describe() + " in";
        }

        CollectionDef by(Grant grant, CollectionDef collection) {
            return Parts.field(
                    collection,
                    state,
                    field -> Parts.transitions(
                            field,
                            each -> each.equals(transition) ? each.withBy(Lists.append(each.by(), grant)) : each));
        }
    }

    private final StepRef ref;
    private final Operation operation;
    private final List<Addition> additions;

    private AddGrant(StepRef ref, Operation operation, List<Addition> additions) {
        this.ref = ref;
        this.operation = operation;
        this.additions = additions;
    }

    /** The narrowest first. Whether one lets the step through is for the judge to say. */
    public static List<AddGrant> candidates(Analysis analysis, StepRef ref) {
        if (!(ref.step() instanceof Step.Request step)) {
            return List.of();
        }
        Schema schema = analysis.policy().schema();
        List<NeededGrants> needs =
                Lists.map(schema.catalog().touchedBy(step), one -> new NeededGrants(schema, ref.pattern(), step, one));
        List<AddGrant> all = new ArrayList<>();
        if (step instanceof Step.Get get
                && (get.expectMissing()
                        || analysis.judge().mayFindNothing(ref.pattern()).contains(ref.position()))) {
            all.addAll(each(ref, Operation.GET, needs, need -> List.of(need.ofMissing())));
        }
        Operation operation = operationOf(step);
        if (operation == Operation.UPDATE && step instanceof Step.Write write) {
            needs.forEach(need -> write.values().forEach(value -> all.addAll(moves(ref, need, write, value))));
        }
        all.addAll(each(ref, operation, needs, need -> need.of(operation)));
        return all;
    }

    /** A state changes only by its transitions, so the caller joins one that reaches the written value. */
    private static List<AddGrant> moves(StepRef ref, NeededGrants need, Step.Write write, Assignment value) {
        CollectionDef collection = need.collection();
        Step.Write rest = write.withValues(Lists.filter(write.values(), other -> !other.equals(value)));
        return collection.field(value.field()).flatMap(field -> field.constraint(Lifecycle.class)).stream()
                .flatMap(cycle -> cycle.transitions().stream())
                .filter(transition -> transition.to().equals(value.value()))
                .map(transition -> new Move(value.field(), transition))
                .flatMap(move -> new NeededGrants(need.schema(), need.pattern(), rest, collection)
                        .of(Operation.UPDATE).stream()
                                .map(grant -> new AddGrant(
                                        ref, Operation.UPDATE, List.of(new Addition(collection, grant, move)))))
                .toList();
    }

    private static List<AddGrant> each(
            StepRef ref, Operation operation, List<NeededGrants> needs, Function<NeededGrants, List<Grant>> choices) {
        List<List<Addition>> byCollection = Lists.map(
                needs, need -> Lists.map(choices.apply(need), grant -> new Addition(need.collection(), grant, null)));
        int fewest = byCollection.stream().mapToInt(List::size).min().orElse(0);
        // From the end, where each collection has the grant that guesses no owner.
        return IntStream.range(0, fewest)
                .mapToObj(at ->
                        new AddGrant(ref, operation, Lists.map(byCollection, own -> own.get(own.size() - fewest + at))))
                .toList();
    }

    private static Operation operationOf(Step.Request step) {
        if (!(step instanceof Step.Write write)) {
            return step instanceof Step.Get ? Operation.GET : Operation.LIST;
        }
        return switch (write.kind()) {
            case CREATE, SET -> Operation.CREATE;
            case UPDATE, MERGE -> Operation.UPDATE;
            case DELETE -> Operation.DELETE;
        };
    }

    private String verb(Addition added) {
        return added.move() == null ? Words.of(operation) : added.move().words();
    }

    /** Whether the documents have to be the caller's own. */
    public boolean namesOwner() {
        return Lists.all(additions, added -> Grants.onEveryWay(added.grant(), Grants::namesCaller));
    }

    @Override
    public String title() {
        Addition first = additions.get(0);
        return "Let " + briefly(first.grant()) + " " + verb(first) + " "
                + first.collection().collectionId();
    }

    /** The notes say the rest. */
    private static String briefly(Grant grant) {
        List<Grant> tests =
                Lists.filter(grant.flatten().toList(), part -> part.parts().isEmpty());
        Grant who = Lists.first(tests, Grants::namesCaller).orElse(tests.get(0));
        return who instanceof Grant.Anyone || who instanceof Grant.FieldMatch ? "anyone" : GrantWords.of(who);
    }

    @Override
    public boolean widensReading(Usages usages) {
        return operation == Operation.GET || operation == Operation.LIST;
    }

    @Override
    public boolean isDesignersChoice() {
        return true;
    }

    @Override
    public void check(Usages usages) {}

    @Override
    public Refactoring.Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        Model model = usages.model();
        for (Addition added : additions) {
            CollectionDef old = added.collection();
            model = CollectionEdits.put(
                    model,
                    added.move() != null
                            ? added.move().by(added.grant(), old)
                            : old.withAccess(old.access()
                                    .with(operation, Lists.union(old.access().of(operation), List.of(added.grant())))));
            String gain = "Who may now " + verb(added) + " " + old.path() + ": " + GrantWords.of(added.grant()) + ".";
            if (widensReading(usages)) {
                notes.exposure(gain);
            } else {
                notes.gain(gain);
            }
        }
        notes.note("The grant has all that " + ref.who()
                + " says of its caller and its documents. It holds for any request of"
                + " theirs, whether or not your app makes it.");
        if (namesOwner()) {
            notes.note("It covers only the caller's own documents.");
        }
        return notes.on(model);
    }
}
