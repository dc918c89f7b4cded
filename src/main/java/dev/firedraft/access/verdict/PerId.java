package dev.firedraft.access.verdict;

import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Filter;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.schema.Address;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/**
 * What the rules do for each document that a query names by {@code __name__ ==} or {@code __name__ in}, in any branch.
 *
 * @param lookups each is one billed read for every id that a query names, whether or not its document exists: 8 ids
 *     and one entry are 8 reads. None of them is in {@link StepAccess#lookups}
 * @param mostIds how many ids one query may name before the rules run out of look-ups
 */
public record PerId(List<PathTemplate> lookups, int mostIds) {
    public static final PerId NONE = new PerId(List.of(), Integer.MAX_VALUE);

    /** Stands in a looked-up path for each of the ids in turn. */
    static final Address.Id EACH = new Address.Id(Address.Kind.OTHER, "__name__");

    static boolean isFor(PathTemplate lookup) {
        return lookup.segments().contains(EACH.segment());
    }

    PerId and(PerId more) {
        return more.equals(NONE)
                ? this
                : new PerId(Lists.distinct(Lists.concat(lookups, more.lookups)), Math.min(mostIds, more.mostIds));
    }

    /** Why the rules refuse a query for the number of its ids, and the way out. */
    public Optional<String> refusal(QueryShape largest) {
        long ids = idsIn(largest.where());
        if (ids <= mostIds) {
            return Optional.empty();
        }
        String cause = lookups.isEmpty()
                ? "read each of those documents to test it. Firestore allows " + Limits.RULE_LOOKUPS_PER_COMMIT
                        + " such reads"
                : "look up "
                        + Lists.join(lookups, PathTemplate::toString, " and ").replace(EACH.segment(), "{id}")
                        + " for each. Firestore allows " + Limits.RULE_LOOKUPS + " look-ups";
        return Optional.of("At worst it names "
                + (ids >= QueryShape.HUGE ? "any number of ids" : Figures.count((double) ids, "id"))
                + ", and the rules " + cause + " for a query, and then refuses all of it. Ask for at most " + mostIds
                + " in each query, or filter by a field that a grant tests in place of the ids.");
    }

    private static long idsIn(List<Filter> where) {
        long ids = 0;
        for (Filter filter : where) {
            if (filter instanceof Filter.Or or) {
                ids += or.branches().stream().mapToLong(PerId::idsIn).sum();
            } else if (filter instanceof Filter.OnField on
                    && on.field().isDocumentName()
                    && on.operator().isEquality()) {
                ids += on.operand() instanceof Filter.Operand.Several list ? list.length() : 1;
            }
        }
        return ids;
    }
}
