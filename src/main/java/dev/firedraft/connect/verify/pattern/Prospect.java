package dev.firedraft.connect.verify.pattern;

import dev.firedraft.connect.verify.meaning.Judgement;
import dev.firedraft.lists.Lists;

/** How likely the rules are to let a request through, from the best. */
enum Prospect {
    ALLOWED(0),
    /** Only a custom grant can. */
    CUSTOM(1),
    /** The caller has a grant, but the document is not as the model describes it, which the rules may not check. */
    MISSHAPEN(50),
    FORBIDDEN(100);

    /** What it adds to {@link PatternCall#doubts}. */
    final int doubts;

    Prospect(int doubts) {
        this.doubts = doubts;
    }

    static Prospect of(Judgement judgement) {
        if (!judgement.forbids()) {
            return judgement.custom() ? CUSTOM : ALLOWED;
        }
        return Lists.all(judgement.objections(), objection -> objection.check() != null) ? MISSHAPEN : FORBIDDEN;
    }
}
