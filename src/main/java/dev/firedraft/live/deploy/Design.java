package dev.firedraft.live.deploy;

import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.model.Database;
import dev.firedraft.review.Part;
import dev.firedraft.review.Review;
import java.util.List;
import java.util.Set;

/**
 * What of a model goes to a project.
 *
 * @param keptRules whether the rules are a team's own file, which goes as it is
 * @param listeners the access patterns that need real-time updates
 * @param parts what is deployed
 */
public record Design(
        Database database,
        String rules,
        boolean keptRules,
        IndexPlan indexes,
        List<String> listeners,
        Set<Part> parts) {
    public static Design of(Review review, Set<Part> parts) {
        return new Design(
                review.model().database(),
                review.rules().text(),
                review.model().keptRules() != null,
                review.analysis().indexes(),
                review.model().listeningPatterns(),
                parts);
    }
}
