package dev.firedraft.refactor.access;

import dev.firedraft.model.Actor;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;

/** Hands a pattern to a server, to which no rules apply. */
public record RunOnServer(StepRef ref) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Run it on a server";
    }

    @Override
    public boolean isDesignersChoice() {
        return true;
    }

    @Override
    public void check(Usages usages) {}

    @Override
    public Refactoring.Outcome rewrite(Usages usages) {
        return Refactoring.Outcome.of(
                ref.replacePattern(usages.model(), ref.pattern().withActor(Actor.Plain.SERVER)),
                "No client gains access. Move " + ref.who()
                        + " to a server, and have that check who asks and what it writes, as" + " the rules will not.");
    }
}
