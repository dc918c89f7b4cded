package dev.firedraft.record;

import com.google.common.collect.Streams;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The patterns of a recording, with how often each ran. There are at most a few for each shape of request. */
final class SeenPatterns {
    private static final int FOR_EACH_SHAPE = 3;
    private static final int LONGEST_NAME = 3;

    /** @param steps without their amounts */
    private record Key(String screen, Actor actor, List<Step> steps) {}

    /** @param steps with the largest of each amount */
    private record Tally(List<Step> steps, Map<String, Integer> lists, long runs) {}

    private final Map<Key, Tally> tallies = new LinkedHashMap<>();
    private final Set<SeenShape> covered = new HashSet<>();

    /** @param screen empty unless the user has named what they are doing */
    void add(String screen, Burst burst) {
        List<Step> steps = burst.steps();
        Key key = new Key(screen, burst.actor, Lists.map(steps, SeenPatterns::withoutAmounts));
        boolean bringsShape = covered.addAll(Lists.map(
                Lists.ofType(Lists.flatMap(steps, Step::withInner), Step.Request.class),
                step -> SeenShape.of(burst.actor, step)));
        if (!steps.isEmpty()
                && (bringsShape
                        || !screen.isEmpty()
                        || tallies.containsKey(key)
                        || tallies.size() < FOR_EACH_SHAPE * covered.size())) {
            tallies.merge(key, new Tally(steps, burst.lists, 1), (old, more) -> {
                more.lists().forEach((name, length) -> old.lists().merge(name, length, Math::max));
                return new Tally(larger(old.steps(), more.steps()), old.lists(), old.runs() + 1);
            });
        }
    }

    private static Step withoutAmounts(Step step) {
        Step bare = step instanceof Step.Atomic atomic
                ? atomic.withSteps(Lists.map(atomic.steps(), SeenPatterns::withoutAmounts))
                : step instanceof Step.Query query
                        ? query.withLimit(query.limit() == null ? null : Amount.of(1))
                                .withOffset(null)
                                .withCursor(false)
                        : step;
        return bare.withTimes(null);
    }

    private static List<Step> larger(List<Step> these, List<Step> those) {
        return Streams.zip(these.stream(), those.stream(), (one, other) -> {
                    Step step = one instanceof Step.Atomic atomic
                            ? atomic.withSteps(larger(atomic.steps(), ((Step.Atomic) other).steps()))
                            : one instanceof Step.Query query && other instanceof Step.Query again
                                    ? query.withLimit(larger(query.limit(), again.limit()))
                                            .withOffset(larger(query.offset(), again.offset()))
                                            .withCursor(query.cursor() || again.cursor())
                                    : one;
                    return step.withTimes(
                            larger(one.common().times(), other.common().times()));
                })
                .toList();
    }

    private static @Nullable Amount larger(@Nullable Amount one, @Nullable Amount other) {
        return one == null || (other != null && Long.parseLong(other.text()) > Long.parseLong(one.text()))
                ? other
                : one;
    }

    /** Their names may repeat. Calls a day are left unstated, so the estimate marks them as assumed. */
    List<AccessPattern> all(Set<SeenShape> listened) {
        return tallies.entrySet().stream()
                .map(entry -> {
                    Key key = entry.getKey();
                    Tally tally = entry.getValue();
                    List<Step> steps = Lists.map(
                            tally.steps(),
                            step -> step instanceof Step.Read read && listened.contains(SeenShape.of(key.actor(), read))
                                    ? read.listeningAs(Step.Listen.PLAIN)
                                    : step);
                    return AccessPattern.named(key.screen())
                            .withActor(key.actor())
                            .withSteps(steps)
                            .withDescription(
                                    "It ran " + Figures.count((double) tally.runs(), "time") + " in a recording.")
                            .withParams(tally.lists().entrySet().stream()
                                    .map(list ->
                                            new AccessPattern.ListParameter(list.getKey(), Spread.of(list.getValue())))
                                    .toList());
                })
                .toList();
    }

    /** {@code Query posts, get users}. */
    static String nameOf(AccessPattern pattern) {
        List<String> parts = Lists.distinct(Lists.map(
                Lists.ofType(pattern.allSteps(), Step.Request.class),
                step -> (step instanceof Step.Write write
                                ? Words.of(write.kind())
                                : step instanceof Step.Query query
                                        ? (query.aggregate().isEmpty()
                                                ? "query"
                                                : Words.of(
                                                        query.aggregate().get(0).kind()))
                                        : "get")
                        + " " + step.path().collectionId()));
        return StringUtils.capitalize(String.join(", ", Lists.take(parts, LONGEST_NAME)))
                + (parts.size() > LONGEST_NAME ? " and more" : "");
    }
}
