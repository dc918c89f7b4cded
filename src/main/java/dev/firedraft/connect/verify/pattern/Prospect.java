package dev.firedraft.connect.verify.pattern;

import dev.firedraft.connect.verify.meaning.Judgement;
import dev.firedraft.lists.Lists;

/** How well a request stands for its step, from the best: one that is refused is better than one that proves nothing. */
enum Prospect {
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

    Prospect(int doubts) {
        this.doubts = doubts;
    }

    static Prospect of(Judgement judgement) {
        if (!judgement.forbids()) {
            return judgement.custom() ? CUSTOM : ALLOWED;
        }
        if (Lists.all(judgement.objections(), objection -> objection.check() != null)) {
            return MISSHAPEN;
        }
        // An objection to the caller is about the collection, and has no field.
        return Lists.all(judgement.objections(), objection -> objection.place().field() != null) ? LOCKED : FORBIDDEN;
    }

    static Prospect of(RealChange.Extent change) {
        return switch (change) {
            case ALL -> ALLOWED;
            case SOME -> PARTLY_UNCHANGED;
            case NONE -> UNCHANGED;
        };
    }

    Prospect orWorse(Prospect other) {
        return compareTo(other) < 0 ? other : this;
    }
}
