package dev.firedraft.advice.workload;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Phrases;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.advice.structure.Offers;
import dev.firedraft.advice.workload.fix.commit.CommitLoad;
import dev.firedraft.advice.workload.fix.commit.ReadsFirst;
import dev.firedraft.advice.workload.fix.commit.SplitCommit;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.finding.Severity;
import dev.firedraft.firestore.Limits;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Step;
import dev.firedraft.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A transaction or a batch that Firestore refuses, or that is too large to get through reliably. */
final class TransactionLimit implements Rule {
    private static final String ID = "transaction-limit";

    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return Visits.in(analysis)
                .filter(visit -> visit.step() instanceof Step.Atomic)
                .flatMap(commit ->
                        Stream.of(readAfterWrite(survey, commit), tooLarge(survey, commit), lookupsOfOneStep(commit)))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Advice> readAfterWrite(Survey survey, Visit commit) {
        return Visits.inside(commit).stream()
                .dropWhile(visit -> !(visit.step() instanceof Step.Write))
                .filter(visit -> visit.reads() && Visits.isTransaction(commit.step()))
                .findFirst()
                .map(
                        read -> Finding.error(
                                ID,
                                Visits.place(commit),
                                commit.who() + " reads after a write in a transaction",
                                "Step " + (read.position() + 1) + " reads "
                                        + Steps.path(read.step()).collectionId()
                                        + " once the transaction has written. Firestore refuses that every time: all reads come first."))
                .map(finding -> Offers.advice(survey, finding, List.of(new ReadsFirst(commit))));
    }

    private static Optional<Advice> lookupsOfOneStep(Visit commit) {
        return Lists.first(
                        Visits.inside(commit),
                        visit -> visit.estimate().access().lookups().size() > Limits.RULE_LOOKUPS)
                .map(visit -> Advice.of(Finding.error(
                        ID,
                        Visits.place(visit),
                        "The rules look up too much for a step of " + commit.who(),
                        "For step " + (visit.position() + 1) + " they read "
                                + visit.estimate().access().lookups().size()
                                + " documents, and Firestore allows " + Limits.RULE_LOOKUPS
                                + " for one operation. No split helps: grant by fewer documents, or by a claim.")));
    }

    private static Optional<Advice> tooLarge(Survey survey, Visit commit) {
        CommitLoad load = CommitLoad.of(survey.analysis(), commit, Visits.inside(commit));
        if (load.fill().max() <= 1) {
            return Optional.empty();
        }
        List<String> sentences = new ArrayList<>();
        if (load.bytes().max() > Limits.COMMIT_BYTES) {
            sentences.add("With its index entries it comes to " + Figures.bytes(load.bytes())
                    + ", and one commit takes " + Figures.bytes(Limits.COMMIT_BYTES) + ".");
        }
        if (load.transforms().max() > Limits.TRANSFORMS_PER_DOCUMENT) {
            sentences.add("It makes " + Phrases.count(load.transforms(), "transform")
                    + " on one document, and Firestore allows " + Limits.TRANSFORMS_PER_DOCUMENT + ".");
        }
        if (load.lookups().max() > Limits.RULE_LOOKUPS_PER_COMMIT) {
            sentences.add("Its rules look up " + Phrases.count(load.lookups(), "document") + ", and Firestore allows "
                    + Limits.RULE_LOOKUPS_PER_COMMIT + " for one commit.");
        }
        if (load.held().max() > CommitLoad.HELD) {
            sentences.add("It reads " + Phrases.count(load.held(), "document")
                    + ". A write to any of them waits for it or makes it start again, and it expires after "
                    + Limits.TRANSACTION_SECONDS + " s, or " + Limits.TRANSACTION_IDLE_SECONDS + " s idle.");
        }
        boolean refused = load.bytes().typical() > Limits.COMMIT_BYTES
                || load.transforms().typical() > Limits.TRANSFORMS_PER_DOCUMENT
                || load.lookups().typical() > Limits.RULE_LOOKUPS_PER_COMMIT;
        Finding finding = new Finding(
                ID,
                refused ? Severity.ERROR : Severity.WARNING,
                Visits.place(commit),
                "The " + Words.of(((Step.Atomic) commit.step()).kind()) + " in step " + (commit.position() + 1) + " of "
                        + commit.who() + " is too large",
                String.join(" ", sentences) + " Split it.");
        return Optional.of(Offers.advice(survey, finding, List.of(new SplitCommit(commit))));
    }
}
