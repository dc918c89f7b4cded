package dev.firedraft.refactor.access;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.List;

/** Takes a copy out of the clients' hands. */
public record FillByServer(CollectionDef holder, FieldPath copy) implements Tightening {
    @Override
    public String title() {
        return "Let a server fill " + copy;
    }

    @Override
    public void check(Usages usages) {
        require(holder.has(copy), "Rules cannot keep clients from one member of an element.");
        require(
                Lists.none(usages.testedFields(holder), copy::overlaps),
                "A grant tests " + copy + ", so a new document needs it.");
        usages.requireMovable(holder, copy::overlaps);
    }

    @Override
    public List<Outcome> ways(Usages usages) {
        Model model = FieldEdits.updateAll(
                usages.model(),
                holder.path(),
                copy,
                old -> old.name().isEmpty() ? old : old.with(Flag.SERVER_ONLY).with(Flag.OPTIONAL));
        Model without = Parts.steps(
                model,
                (pattern, step) -> !pattern.actor().isServer()
                                && step instanceof Step.Write write
                                && Steps.creates(write)
                                && usages.touches(step, holder)
                        ? Steps.without(write, named -> named.startsWith(copy))
                        : step);
        return List.of(Outcome.of(
                without,
                "Clients now leave " + copy + " out. Write the trigger that fills it once a document of "
                        + holder.collectionId() + " is created; its read and its write are not counted."));
    }
}
