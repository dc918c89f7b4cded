package dev.firedraft.analysis.workload;

import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.size.Population;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.schema.Link;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** How many documents a link or a pattern reaches, whether or not the model's traffic sets it off. */
public record Reach(Context context) {

    /** The documents that hold a copy of one source document. */
    public Extent copies(Link.Copy copy) {
        Population population = context.population();
        CollectionDef holder = copy.holder();
        PathTemplate source = copy.source().path();
        FieldOrWildcard via = copy.copyOf().via();
        if (via instanceof FieldOrWildcard.InField pointer) {
            return holder.field(pointer.path())
                    .map(field -> population.pointingAtOne(holder, field, copy.source()))
                    .orElse(Extent.ZERO);
        }
        boolean underSource = source.isPrefixOf(holder.path())
                && via.positionIn(holder.path()) == source.segments().size() - 1;
        return underSource
                ? population.under(holder.path(), source.depth())
                : population.meanUnder(holder.path(), 0).per(population.inAll(source));
    }

    /** The feeds that one source document is written to. */
    public Extent recipients(Link.Feed feed) {
        FanOut fanOut = feed.fanOut();
        List<CollectionDef> read = context.catalog().queriedBy(fanOut.audience());
        return read.isEmpty()
                ? Extent.ZERO
                : new QueryMeter(context, fanOut.audience(), read, QuerySource.trigger(feed.holder()))
                        .results()
                        .plus(fanOut.includeSelf() ? 1 : 0);
    }

    /** What a pattern that the model does not have would cost, without the look-ups of rules or what its listeners hear. */
    public PatternEstimate estimate(AccessPattern pattern) {
        List<StepAccess> unjudged = Collections.nCopies(pattern.allSteps().size(), StepAccess.NOT_APPLICABLE);
        return PatternWalk.of(context, new Listeners(context, Map.of()), pattern, unjudged);
    }
}
