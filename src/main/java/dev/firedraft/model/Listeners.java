package dev.firedraft.model;

import dev.firedraft.support.Lists;
import java.util.List;

/** What of a model needs real-time updates. */
public final class Listeners {
    private Listeners() {}

    /** The names of the access patterns that listen. */
    public static List<String> in(Model model) {
        return Lists.map(
                Lists.filter(
                        model.patterns(),
                        pattern -> Lists.any(Lists.flatMap(pattern.steps(), Step::withInner), Listeners::listens)),
                AccessPattern::name);
    }

    private static boolean listens(Step step) {
        return (step instanceof Step.Get get && get.listen() != null)
                || (step instanceof Step.Query query && query.listen() != null);
    }
}
