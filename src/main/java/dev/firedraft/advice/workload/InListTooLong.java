package dev.firedraft.advice.workload;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Phrases;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.advice.structure.Offers;
import dev.firedraft.advice.workload.fix.ChunkList;
import dev.firedraft.advice.workload.fix.feed.FanOutOnWrite;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.index.QueryPlan;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.query.Disjunctions;
import dev.firedraft.model.Clause;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A list that makes a query more alternatives than Firestore takes, as the authors of a pull feed do. */
final class InListTooLong implements Rule {
    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return Visits.in(analysis)
                .filter(visit -> alternatives(visit) > Disjunctions.LIMIT
                        && Clause.comparisons(Visits.query(visit).where())
                                .anyMatch(filter -> filter.operator().isDisjunction()))
                .map(visit -> advice(survey, visit))
                .toList();
    }

    private static long alternatives(Visit visit) {
        QueryPlan plan = visit.estimate().query();
        return plan == null ? 0 : Disjunctions.count(plan.shape());
    }

    private static Advice advice(Survey survey, Visit visit) {
        Analysis analysis = survey.analysis();
        ChunkList chunks = ChunkList.of(analysis, visit);
        List<Move> fixes = new ArrayList<>(List.of(chunks));
        String detail = "At worst it has "
                + (alternatives(visit) >= QueryShapes.HUGE
                        ? "any number of"
                        : Figures.number((double) alternatives(visit)))
                + " alternatives, and Firestore refuses more than " + Disjunctions.LIMIT + ".";
        if (chunks.obstacle(survey).isEmpty()) {
            Usage usage = chunks.estimate(analysis).usage();
            detail += " In chunks of " + chunks.size() + " it is " + Figures.count(chunks.queries(analysis), "query")
                    + " and " + Figures.count(usage.reads(), "read") + " a call, "
                    + Phrases.monthly(analysis, visit, usage) + ".";
        }
        Optional<FanOutOnWrite> feed = FanOutOnWrite.of(analysis, visit)
                .filter(move -> move.obstacle(survey).isEmpty());
        if (feed.isPresent()) {
            fixes.add(feed.get());
            detail += comparison(analysis, feed.get());
        }
        Finding finding = Finding.error(
                "in-list-too-long",
                Visits.place(visit),
                visit.who() + " queries " + Visits.query(visit).path().collectionId() + " with too long a list",
                detail);
        return Offers.advice(survey, finding, fixes);
    }

    private static String comparison(Analysis analysis, FanOutOnWrite feed) {
        Visit visit = feed.visit();
        double reads = visit.estimate()
                .runs()
                .times(visit.estimate().results().atLeast(1))
                .typical();
        double created = analysis.workload().on(feed.source().path()).stream()
                .filter(charge -> charge.change().creates())
                .mapToDouble(charge -> charge.typical().writes())
                .sum();
        double recipients = feed.recipients(analysis);
        double fetched = reads * visit.owner().perDay() + created * recipients;
        Usage daily = Usage.NONE
                .with(Metric.READS, fetched)
                .with(Metric.READ_UNITS, fetched)
                .with(
                        Metric.SENT_BYTES,
                        visit.isClient() ? reads * visit.owner().perDay() * feed.copyBytes(analysis) : 0)
                .with(Metric.WRITES, created * recipients)
                .with(Metric.WRITE_UNITS, created * recipients);
        return " Fanned out on write it is " + Figures.count(reads, "read") + " a call, and each of "
                + Figures.count(created, "new document") + " a day goes to " + Figures.count(recipients, "feed")
                + ": about " + Figures.usd(analysis.pricing().monthlyUsd(daily)) + " a month before edits and storage.";
    }
}
