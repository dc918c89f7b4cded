package dev.firedraft.checks.workload;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Limits;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.commit.CommitLoad;
import dev.firedraft.refactor.workload.commit.SplitCommit;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A transaction or a batch that Firestore refuses, or that is too large to get through reliably. */
public final class TransactionLimit implements Check {

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return StepRef.in(analysis)
                .filter(ref -> ref.step() instanceof Step.Atomic)
                .flatMap(commit ->
                        Stream.of(readAfterWrite(usages, commit), tooLarge(usages, commit), lookupsOfOneStep(commit)))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Advice> readAfterWrite(Usages usages, StepRef commit) {
        return commit.inside().stream()
                .dropWhile(ref -> !(ref.step() instanceof Step.Write))
                .filter(ref -> ref.reads() && commit.isTransaction())
                .findFirst()
                .map(
                        read -> FindingType.TRANSACTION_LIMIT.at(
                                commit.place(),
                                commit.who() + " reads after a write in a transaction",
                                "Step " + (read.position() + 1) + " reads "
                                        + Steps.path(read.step()).collectionId()
                                        + " once the transaction has written. Firestore refuses that every time: all reads come first."))
                .map(finding -> Advice.checked(usages, finding, new ReadsFirst(commit)));
    }

    private static Optional<Advice> lookupsOfOneStep(StepRef commit) {
        return Lists.first(
                        commit.inside(),
                        ref -> ref.estimate().access().lookups().size() > Limits.RULE_LOOKUPS)
                .map(ref -> Advice.of(FindingType.TRANSACTION_LIMIT.at(
                        ref.place(),
                        "The rules look up too much for a step of " + commit.who(),
                        "For step " + (ref.position() + 1) + " they read "
                                + ref.estimate().access().lookups().size()
                                + " documents, and Firestore allows " + Limits.RULE_LOOKUPS
                                + " for one operation. No split helps: grant by fewer documents, or by a claim.")));
    }

    private static Optional<Advice> tooLarge(Usages usages, StepRef commit) {
        CommitLoad load = CommitLoad.of(usages.analysis(), commit, commit.inside());
        if (load.fill().max() <= 1) {
            return Optional.empty();
        }
        List<String> sentences = new ArrayList<>();
        if (load.bytes().max() > Limits.COMMIT_BYTES) {
            sentences.add("With its index entries it comes to " + load.bytes().asBytes() + ", and one commit takes "
                    + Figures.bytes(Limits.COMMIT_BYTES) + ".");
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
        Finding finding = FindingType.TRANSACTION_LIMIT.at(
                refused ? Severity.ERROR : Severity.WARNING,
                commit.place(),
                "The " + Words.of(((Step.Atomic) commit.step()).kind()) + " in step " + (commit.position() + 1) + " of "
                        + commit.who() + " is too large",
                String.join(" ", sentences) + " Split it.");
        return Optional.of(Advice.checked(usages, finding, new SplitCommit(commit)));
    }

    /** Moves a transaction's reads ahead of its writes. One that is there to see what was written goes after the commit. */
    private record ReadsFirst(StepRef transaction) implements CheckedRefactoring {
        private record Order(List<Step> reads, List<Step> rest, List<Step> afterwards) {}

        @Override
        public String title() {
            return "Read before writing";
        }

        @Override
        public void check(Usages usages) {
            Order order = order();
            require(
                    !Steps.dependOn(order.rest(), order.afterwards()),
                    "A later write uses a read of what the transaction itself has written.");
        }

        @Override
        public Outcome rewrite(Usages usages) {
            Step.Atomic atomic = (Step.Atomic) transaction.step();
            Order order = order();
            Notes notes = new Notes();
            notes.note("A transaction's reads never see its own writes.");
            if (!order.afterwards().isEmpty()) {
                notes.note("The read of what it writes now follows the commit.");
            }
            Step reordered = atomic.withSteps(Lists.concat(order.reads(), order.rest()));
            return notes.on(transaction.replace(
                    usages.model(), Lists.insert(Steps.repeatedAs(atomic, order.afterwards()), 0, reordered)));
        }

        private Order order() {
            Order order = new Order(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            List<StepRef> late = new ArrayList<>();
            for (StepRef ref : transaction.inside()) {
                boolean waits = late.stream()
                        .anyMatch(earlier -> earlier.sharesDocumentWith(ref)
                                || Steps.dependOn(List.of(ref.step()), List.of(earlier.step())));
                if (ref.reads() && !waits) {
                    order.reads().add(ref.step());
                } else {
                    (ref.reads() ? order.afterwards() : order.rest()).add(ref.step());
                    late.add(ref);
                }
            }
            return order;
        }
    }
}
