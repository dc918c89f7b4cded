package dev.firedraft.checks.workload;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.firestore.query.QueryShape;
import dev.firedraft.model.Clause;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.ChunkList;
import dev.firedraft.refactor.workload.feed.FanOutOnWrite;
import dev.firedraft.support.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A list that makes a query more alternatives than Firestore takes, as the authors of a pull feed do. */
public final class InListTooLong implements Check {
    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return StepRef.in(analysis)
                .filter(ref -> alternatives(ref) > Disjunctions.LIMIT
                        && Clause.comparisons(ref.query().where())
                                .anyMatch(filter -> filter.operator().isDisjunction()))
                .map(ref -> advice(usages, ref))
                .toList();
    }

    private static long alternatives(StepRef ref) {
        QueryPlan plan = ref.estimate().query();
        return plan == null ? 0 : Disjunctions.count(plan.shape());
    }

    private static Advice advice(Usages usages, StepRef ref) {
        Analysis analysis = usages.analysis();
        ChunkList chunks = ChunkList.of(analysis, ref);
        List<CheckedRefactoring> fixes = new ArrayList<>(List.of(chunks));
        String detail = "At worst it has "
                + (alternatives(ref) >= QueryShape.HUGE ? "any number of" : Figures.number((double) alternatives(ref)))
                + " alternatives, and Firestore refuses more than " + Disjunctions.LIMIT + ".";
        if (chunks.obstacle(usages).isEmpty()) {
            Usage usage = chunks.estimate(analysis).usage();
            detail += " In chunks of " + chunks.size() + " it is " + Figures.count(chunks.queries(analysis), "query")
                    + " and " + Figures.count(usage.reads(), "read") + " a call, "
                    + Phrases.monthly(analysis, ref, usage) + ".";
        }
        Optional<FanOutOnWrite> feed = FanOutOnWrite.of(analysis, ref)
                .filter(fanOut -> fanOut.obstacle(usages).isEmpty());
        if (feed.isPresent()) {
            fixes.add(feed.get());
            detail += comparison(analysis, feed.get());
        }
        Finding finding = FindingType.IN_LIST_TOO_LONG.at(
                ref.place(),
                ref.who() + " queries " + ref.query().path().collectionId() + " with too long a list",
                detail);
        return Advice.checked(usages, finding, fixes);
    }

    private static String comparison(Analysis analysis, FanOutOnWrite feed) {
        StepRef ref = feed.ref();
        double reads = ref.runs().times(ref.results().atLeast(1)).typical();
        double created = analysis.workload().on(feed.source().path()).stream()
                .filter(charge -> charge.change().creates())
                .mapToDouble(charge -> charge.typical().writes())
                .sum();
        double recipients = feed.recipients(analysis);
        double fetched = reads * ref.owner().perDay() + created * recipients;
        Usage daily = Usage.NONE
                .with(Metric.READS, fetched)
                .with(Metric.READ_UNITS, fetched)
                .with(Metric.SENT_BYTES, ref.isClient() ? reads * ref.owner().perDay() * feed.copyBytes(analysis) : 0)
                .with(Metric.WRITES, created * recipients)
                .with(Metric.WRITE_UNITS, created * recipients);
        return " Fanned out on write it is " + Figures.count(reads, "read") + " a call, and each of "
                + Figures.count(created, "new document") + " a day goes to " + Figures.count(recipients, "feed")
                + ": about " + Figures.usd(analysis.pricing().monthlyUsd(daily)) + " a month before edits and storage.";
    }
}
