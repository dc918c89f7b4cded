package dev.firedraft.live.deploy;

import dev.firedraft.analysis.index.IndexPlan;
import dev.firedraft.model.Database;
import dev.firedraft.review.Review;
import java.util.List;

/**
 * What of a model goes to a project.
 *
 * @param listeners the access patterns that need real-time updates
 */
public record Design(Database database, String rules, IndexPlan indexes, List<String> listeners) {
    public static Design of(Review review) {
        return new Design(
                review.model().database(),
                review.rules().text(),
                review.analysis().indexes(),
                review.model().listeningPatterns());
    }
}
