package dev.firedraft.checks.workload;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Pricing;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.total.KeepTotal;
import dev.firedraft.refactor.workload.total.Totalling;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;

/** Documents that are fetched only to be counted or summed. */
public final class CountByReading implements Check {
    /** A month of one way to get the total, in dollars: for each call a day, and for keeping it up. */
    private record Price(double perDailyCall, double upkeep) {
        double at(double callsPerDay) {
            return perDailyCall * callsPerDay + upkeep;
        }
    }

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return StepRef.validQueries(analysis)
                .filter(ref -> ref.results().typical() > 1)
                .flatMap(ref -> Totalling.of(analysis, ref).stream())
                .map(total -> advice(usages, total))
                .toList();
    }

    private static Advice advice(Usages usages, Totalling total) {
        Analysis analysis = usages.analysis();
        StepRef ref = total.ref();
        double calls = ref.runsPerDay();
        Step.Query once = total.aggregated().withCommon(Step.Common.NONE);
        Usage aggregation = analysis.reach()
                .estimate(ref.pattern().withSteps(List.of(once)))
                .perCall();
        double changes = changesPerDay(analysis, total);
        Pricing pricing = analysis.pricing();
        Price asking = new Price(pricing.monthlyUsd(aggregation), 0);
        Usage read = Usage.NONE.with(Metric.READS, 1).with(Metric.READ_UNITS, 1);
        List<CheckedRefactoring> stored = List.of(new KeepTotal(total, false), new KeepTotal(total, true));
        List<KeepTotal> possible = Lists.ofType(Advice.possible(usages, stored), KeepTotal.class);
        // A trigger writes a marker with each increment, and TTL deletes it.
        double markers = Lists.any(possible, fix -> fix.keeper(usages) == Derived.Keeper.CLIENT) ? 0 : changes;
        Usage upkeep = Usage.NONE
                .with(Metric.WRITES, changes + markers)
                .with(Metric.DELETES, markers)
                .with(Metric.WRITE_UNITS, changes + 2 * markers);
        Price keeping = new Price(pricing.monthlyUsd(read), pricing.monthlyUsd(upkeep));
        CheckedRefactoring ask = new UseAggregation(total);
        String comparison = possible.isEmpty()
                ? ""
                : " A stored total is 1 read a call and " + Figures.count(upkeep.writes(), "write") + " a day, "
                        + Figures.usd(keeping.at(calls)) + " a month. " + breakEven(asking, keeping, calls);
        Finding finding = FindingType.COUNT_BY_READING.at(
                ref.place(),
                ref.who() + " reads " + total.source().collectionId() + " only to "
                        + (total.summed().isEmpty() ? "count them" : "add up " + Phrases.fields(total.summed())),
                "It fetches " + Phrases.count(ref.results(), "document") + ", for "
                        + Phrases.monthly(analysis, ref, ref.estimate().usage()) + ". An aggregation query is "
                        + Figures.count(aggregation.reads(), "read") + " a call, " + Figures.usd(asking.at(calls))
                        + " a month." + comparison);
        return Advice.checked(
                usages,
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

    /** Lets Firestore count or sum, in place of the app. */
    private record UseAggregation(Totalling total) implements CheckedRefactoring {
        @Override
        public String title() {
            return "Use an aggregation query";
        }

        @Override
        public void check(Usages usages) {
            require(total.query().listen() == null, "An aggregation cannot be listened to.");
        }

        @Override
        public Outcome rewrite(Usages usages) {
            return Outcome.of(
                    total.ref().replace(usages.model(), total.aggregated()),
                    "An aggregation costs a read for each 1,000 documents that match. It needs a connection, and cannot be listened to.");
        }
    }
}
