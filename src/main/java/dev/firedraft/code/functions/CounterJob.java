package dev.firedraft.code.functions;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Ts;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Schema;
import dev.firedraft.schema.Shards;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The job of a trigger that keeps counters and sums. */
final class CounterJob {
    private CounterJob() {}

    static Code of(Places places, Schema schema, DerivedWrite.Counting counting) {
        CollectionDef holder = counting.holder();
        List<Code> spec = new ArrayList<>();
        spec.add(Ts.member(
                "holders",
                Places.lambda(
                        places.follow(
                                Places.SOURCE,
                                counting.source(),
                                counting.derived().via(),
                                holder.path()),
                        Places.SOURCE)));
        spec.add(Ts.member("counters", Ts.array(Lists.map(counting.counters(), CounterJob::counter))));
        Optional<Shards> sharded =
                DocumentSchema.shardsOf(holder, counting.counters().get(0).field());
        sharded.ifPresent(shards -> spec.add(Ts.member(
                "shards",
                Ts.object(List.of(
                        Ts.member("collection", Ts.string(shards.path().collectionId())),
                        Ts.member("count", Ts.number((double) shards.count())),
                        Ts.member("field", Ts.string(Shards.FIELD)))))));
        if (holder.path().isSingleDocument() && sharded.isEmpty()) {
            spec.add(Ts.member("summary", Code.of("true")));
        }
        schema.neededBy(counting).ifPresent(needed -> spec.add(Ts.member("needsDepth", Ts.number(needed.depth()))));
        return places.file().value("./counters.js", "counting").call(Ts.object(spec));
    }

    private static Code counter(Link.Counter counter) {
        return Ts.object(Lists.concat(
                List.of(Ts.member("field", Places.keys(counter.field()))),
                counter.derived().summed().map(summed -> Ts.member("sum", Places.keys(summed))).stream()
                        .toList()));
    }
}
