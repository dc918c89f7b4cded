package dev.firedraft.checks.written;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.firedraft.access.Policy;
import dev.firedraft.finding.Finding;
import dev.firedraft.generate.rules.GeneratedRules;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Lists;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The findings on a model's hand-written rules.
 *
 * @param escalations those of the findings that come with the requests which show them
 */
public record WrittenFindings(List<Finding> findings, List<ShownEscalation> escalations) {
    /** Searching takes up to seconds, and most edits change nothing that it reads. */
    private static final Cache<List<Object>, WrittenFindings> RECENT = CacheBuilder.newBuilder()
            .maximumSize(4)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    public static WrittenFindings of(Policy policy, GeneratedRules rules) {
        if (!policy.hasWrittenRules() && policy.customRules().text().isBlank()) {
            return new WrittenFindings(List.of(), List.of());
        }
        Model model = policy.schema().model();
        return RECENT.asMap()
                .computeIfAbsent(
                        List.of(
                                rules.text(),
                                policy.customRules().placeOf(0),
                                model.database().id(),
                                Lists.map(model.collections(), collection -> collection.withCount(Spread.NONE))),
                        key -> {
                            RunningRules running = new RunningRules(policy, rules);
                            List<Finding> open = OpenStatements.in(running);
                            List<ShownEscalation> escalations = new TrustedFields(running).escalations();
                            return new WrittenFindings(
                                    Stream.of(
                                                    TextFaults.in(policy),
                                                    open,
                                                    Lists.map(escalations, ShownEscalation::finding),
                                                    ShownCosts.in(running))
                                            .flatMap(List::stream)
                                            .distinct()
                                            .toList(),
                                    escalations);
                        });
    }
}
