package dev.firedraft.verify.pattern;

import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Expectation;

/** How well a request stands for its step, from the best: one that is refused is better than one that proves nothing. */
enum PassChance {
    ALLOWED(0),
    /** Only a custom grant can let it through. */
    CUSTOM(1),
    /** The caller has a grant, but the document is not as the model describes it, which the rules may not check. */
    MISSHAPEN(50),
    /** The caller has a grant, but changes a field that no client may. */
    LOCKED(60),
    /** It is allowed only because some of the fields that it writes keep their values. */
    PARTLY_UNCHANGED(70),
    FORBIDDEN(100),
    UNCHANGED(150);

    /** What it adds to {@link PatternCall#doubts}. */
    final int doubts;

    PassChance(int doubts) {
        this.doubts = doubts;
    }

    static PassChance of(Expectation expectation) {
        if (!expectation.forbids()) {
            return expectation.custom() ? CUSTOM : ALLOWED;
        }
        if (Lists.all(expectation.violations(), violation -> violation.check() != null)) {
            return MISSHAPEN;
        }
        // An objection to the caller is about the collection, and has no field.
        return Lists.all(
                        expectation.violations(), violation -> violation.place().field() != null)
                ? LOCKED
                : FORBIDDEN;
    }

    static PassChance of(RealChange.Extent change) {
        return switch (change) {
            case ALL -> ALLOWED;
            case SOME -> PARTLY_UNCHANGED;
            case NONE -> UNCHANGED;
        };
    }

    PassChance orWorse(PassChance other) {
        return compareTo(other) < 0 ? other : this;
    }
}
