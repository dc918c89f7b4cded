package dev.firedraft.advice.workload;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Move;
import dev.firedraft.advice.rewrite.Phrases;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.advice.structure.Offers;
import dev.firedraft.advice.workload.fix.total.KeepTotal;
import dev.firedraft.advice.workload.fix.total.Totalling;
import dev.firedraft.advice.workload.fix.total.UseAggregation;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Step;
import java.util.List;

/** Documents that are fetched only to be counted or summed. */
final class CountByReading implements Rule {
    /** A month of one way to get the total, in dollars: for each call a day, and for keeping it up. */
    private record Price(double perDailyCall, double upkeep) {
        double at(double callsPerDay) {
            return perDailyCall * callsPerDay + upkeep;
        }
    }

    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return Visits.validQueries(analysis)
                .filter(visit -> visit.estimate().results().typical() > 1)
                .flatMap(visit -> Totalling.of(analysis, visit).stream())
                .map(total -> advice(survey, total))
                .toList();
    }

    private static Advice advice(Survey survey, Totalling total) {
        Analysis analysis = survey.analysis();
        Visit visit = total.visit();
        double calls = visit.owner().perDay() * visit.estimate().runs().typical();
        Step.Query once = total.aggregated().withCommon(Step.Common.NONE);
        Usage aggregation = analysis.reach()
                .estimate(visit.pattern().withSteps(List.of(once)))
                .perCall();
        double changes = changesPerDay(analysis, total);
        Price asking = new Price(analysis.pricing().monthlyUsd(aggregation), 0);
        Price keeping = new Price(
                analysis.pricing().monthlyUsd(Usage.NONE.with(Metric.READS, 1).with(Metric.READ_UNITS, 1)),
                analysis.pricing()
                        .monthlyUsd(Usage.NONE.with(Metric.WRITES, changes).with(Metric.WRITE_UNITS, changes)));
        List<Move> stored = List.of(new KeepTotal(total, false), new KeepTotal(total, true));
        Move ask = new UseAggregation(total);
        String comparison = Offers.possible(survey, stored).isEmpty()
                ? ""
                : " A stored total is 1 read a call and " + Figures.count(changes, "write") + " a day, "
                        + Figures.usd(keeping.at(calls)) + " a month. " + breakEven(asking, keeping, calls);
        Finding finding = Finding.warning(
                "count-by-reading",
                Visits.place(visit),
                visit.who() + " reads " + total.source().path().collectionId() + " only to "
                        + (total.summed().isEmpty() ? "count them" : "add up " + Phrases.fields(total.summed())),
                "It fetches " + Phrases.count(visit.estimate().results(), "document") + ", for "
                        + Phrases.monthly(analysis, visit, visit.estimate().usage()) + ". An aggregation query is "
                        + Figures.count(aggregation.reads(), "read") + " a call, " + Figures.usd(asking.at(calls))
                        + " a month." + comparison);
        return Offers.advice(
                survey,
                finding,
                keeping.at(calls) < asking.at(calls) ? Lists.append(stored, ask) : Lists.insert(stored, 0, ask));
    }

    private static String breakEven(Price asking, Price keeping, double calls) {
        double saved = asking.perDailyCall() - keeping.perDailyCall();
        return saved <= 0
                ? "At this size it is never the cheaper, but it can be listened to."
                : "It is the cheaper above " + Figures.count(Math.rint(keeping.upkeep() / saved), "call")
                        + " a day, and there " + (calls == 1 ? "is " : "are ") + Figures.number(calls) + ".";
    }

    private static double changesPerDay(Analysis analysis, Totalling total) {
        return analysis.workload().on(total.source().path()).stream()
                .filter(charge -> charge.change() != Charge.Change.UPDATE
                        || Lists.any(total.summed(), field -> charge.alters(total.source(), field)))
                .mapToDouble(
                        charge -> charge.typical().writes() + charge.typical().deletes())
                .sum();
    }
}
