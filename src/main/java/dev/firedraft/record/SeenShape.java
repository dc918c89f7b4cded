package dev.firedraft.record;

import dev.firedraft.model.Actor;
import dev.firedraft.model.Step;

/** A shape of request with whoever sends it, as far as the rules and the bill tell senders apart. */
record SeenShape(boolean byServer, StepShape shape) {
    static SeenShape of(Actor actor, Step.Request step) {
        return new SeenShape(actor.isServer(), StepShape.of(step));
    }
}
