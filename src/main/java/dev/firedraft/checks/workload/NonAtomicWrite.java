package dev.firedraft.checks.workload;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.edit.Parts;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.workload.commit.Wrap;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A write that rests on an earlier read, or writes that belong together, with no one commit round them. */
public final class NonAtomicWrite implements Check {

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return analysis.patterns().stream()
                .filter(pattern -> pattern.pattern().steps().size() > 1)
                .flatMap(pattern -> {
                    List<Advice> stale = staleReads(usages, pattern);
                    // Mending a read puts the writes beside it into its transaction too.
                    return stale.isEmpty() ? looseWrites(usages, pattern).stream() : stale.stream();
                })
                .toList();
    }

    private static List<Advice> staleReads(Usages usages, PatternEstimate pattern) {
        List<Advice> found = new ArrayList<>();
        List<StepRef> reads = new ArrayList<>();
        for (StepRef outer : StepRef.outermost(pattern)) {
            List<StepRef> commit = outer.step() instanceof Step.Atomic ? outer.inside() : List.of(outer);
            for (StepRef write : commit) {
                if (write.writes() && Lists.none(commit, read -> read.reads() && read.sharesDocumentWith(write))) {
                    reads.stream()
                            .filter(read -> restsOn(write, read))
                            .reduce((earlier, later) -> later)
                            .ifPresent(read -> found.add(staleRead(usages, read, write, outer)));
                }
            }
            if (outer.reads() && Steps.listen(outer.step()) == null) {
                reads.add(outer);
            }
        }
        return found;
    }

    private static boolean restsOn(StepRef ref, StepRef read) {
        Step.Write write = (Step.Write) ref.step();
        if (write.kind() == Step.WriteKind.CREATE || write.kind() == Step.WriteKind.DELETE) {
            return false;
        }
        if (read.step() instanceof Step.Query) {
            return ref.loopsOver(read)
                    && ref.collections().equals(read.collections())
                    && !Collections.disjoint(ref.takes(read), overwritten(write));
        }
        if (!read.sharesDocumentWith(ref)) {
            return false;
        }
        List<FieldPath> seen = Lists.concat(read.uses(), ref.takes(read));
        if (write.namedFields().isEmpty()) {
            return true;
        }
        return Lists.any(overwritten(write), field -> read.uses().isEmpty() || Lists.any(seen, field::overlaps));
    }

    /** An increment or an array change is applied to what is stored, so it cannot be stale. */
    private static List<FieldPath> overwritten(Step.Write write) {
        return Lists.filter(
                write.namedFields(),
                field -> Lists.none(
                        write.values(), value -> value.field().equals(field) && value.transform() != Transform.SET));
    }

    private static Advice staleRead(Usages usages, StepRef read, StepRef write, StepRef outer) {
        Finding finding = FindingType.NON_ATOMIC_WRITE.at(
                write.place(),
                write.who() + " reads and then writes "
                        + Steps.path(write.step()).collectionId() + " outside a transaction",
                "Step " + (write.position() + 1) + " overwrites what step " + (read.position() + 1) + " read, "
                        + Figures.count(write.runsPerDay(), "time")
                        + " a day. A change that lands between the two is lost. A transaction starts again instead, and where the write only adds to a"
                        + " number or an array, an increment or an arrayUnion needs no read at all.");
        List<StepRef> writes = belongingWith(usages, outer);
        List<StepRef> members = Lists.insert(writes.isEmpty() ? List.of(outer) : writes, 0, read);
        return Advice.checked(
                usages, finding, read.step() instanceof Step.Query ? new TransactEach(read, write) : new Wrap(members));
    }

    private static List<Advice> looseWrites(Usages usages, PatternEstimate pattern) {
        List<Advice> found = new ArrayList<>();
        Set<Integer> reported = new HashSet<>();
        for (StepRef first : StepRef.outermost(pattern)) {
            List<StepRef> together = reported.contains(first.position()) ? List.of() : belongingWith(usages, first);
            if (together.size() > 1 && together.stream().map(StepRef::position).noneMatch(reported::contains)) {
                together.forEach(write -> reported.add(write.position()));
                found.add(Advice.checked(usages, apart(together), new Wrap(together)));
            }
        }
        return found;
    }

    /** A lone write and the later ones that are tied to it, up to the next effect, which may rest on what is saved by then. */
    private static List<StepRef> belongingWith(Usages usages, StepRef first) {
        if (!isLoneWrite(usages, first)) {
            return List.of();
        }
        List<StepRef> together = new ArrayList<>(List.of(first));
        StepRef.outermost(first.owner()).stream()
                .filter(later -> later.position() > first.position())
                .takeWhile(later -> !(later.step() instanceof Step.Effect))
                .filter(later -> isLoneWrite(usages, later))
                .forEach(later -> {
                    if (Lists.any(together, member -> areTied(usages, member, later))
                            && Lists.none(together, member -> mustWaitFor(usages, later, member))) {
                        together.add(later);
                    }
                });
        return together;
    }

    /** A count of views is tied to nothing. */
    private static boolean isLoneWrite(Usages usages, StepRef ref) {
        if (!(ref.step() instanceof Step.Write write)
                || ref.runs().typical() != 1
                || ref.runs().max() != 1
                || ref.collections().isEmpty()) {
            return false;
        }
        CollectionDef written = ref.collection(usages.analysis());
        return write.namedFields().isEmpty()
                || !Lists.all(
                        write.namedFields(),
                        path -> written.field(path)
                                .map(Field::derived)
                                .filter(derived -> derived.source() instanceof Derived.Free)
                                .isPresent());
    }

    private static boolean areTied(Usages usages, StepRef one, StepRef other) {
        CollectionDef a = one.collection(usages.analysis());
        CollectionDef b = other.collection(usages.analysis());
        return leadsTo(usages, a, b) || leadsTo(usages, b, a);
    }

    private static boolean leadsTo(Usages usages, CollectionDef from, CollectionDef to) {
        return to.path().isPrefixOf(from.path())
                || Lists.any(
                        usages.linksTo(to, Link.class),
                        link -> link.holder().path().equals(from.path()));
    }

    /** Rules do not see a document in the commit that creates it. */
    private static boolean mustWaitFor(Usages usages, StepRef later, StepRef earlier) {
        return Steps.creates(earlier.step())
                && later.estimate().access().lookups().stream()
                        .flatMap(document -> usages.catalog().document(document).stream())
                        .anyMatch(found -> earlier.collections().contains(found.path()));
    }

    private static Finding apart(List<StepRef> writes) {
        StepRef first = writes.get(0);
        String ids = String.join(
                " and ",
                Lists.distinct(
                        Lists.map(writes, write -> Steps.path(write.step()).collectionId())));
        return FindingType.NON_ATOMIC_WRITE.at(
                first.place(),
                first.who() + " writes " + ids + " in " + writes.size() + " separate commits",
                "Steps "
                        + Lists.join(writes, write -> String.valueOf(write.position() + 1), " and ")
                        + " write documents that belong together. In any of its "
                        + Figures.count(first.owner().perDay(), "call")
                        + " a day, a crash or a refusal can leave one written without the other. A batch saves all or none, at the same price.");
    }

    /** For a write that changes each result of a query by what the query saw: a transaction each, which reads it again. */
    private record TransactEach(StepRef query, StepRef write) implements CheckedRefactoring {
        @Override
        public String title() {
            return "Wrap each write in a transaction";
        }

        @Override
        public void check(Usages usages) {
            require(
                    write.commit().isEmpty(),
                    "The writes are one commit, which a transaction for each would break up.");
        }

        @Override
        public Outcome rewrite(Usages usages) {
            Step.Write old = (Step.Write) write.step();
            String results = query.id();
            String fresh = Steps.ids(write.pattern()).apply("current");
            Map<String, Value> document = Steps.bind(old.common().bindings(), old.path(), Steps.idOf(results));
            Step get = Step.Get.of(old.path()).withId(fresh).withBindings(document);
            Step changed = Parts.results(
                    old,
                    result -> result.stepId().equals(results) && !result.field().isDocumentName()
                            ? new Value.StepResult(fresh, result.field())
                            : result);
            List<Step> steps = List.of(get, changed.withCommon(new Step.Common(old.id(), null, "", document)));
            Step.Common forEach = new Step.Common("", old.common().times(), results, Map.of());
            Step transaction = new Step.Atomic(Step.AtomicKind.TRANSACTION, steps, forEach);
            return Outcome.of(
                    write.replace(usages.model(), transaction),
                    "Each document is read a second time, inside its transaction. Where the write only adds to a number, an increment is cheaper.");
        }
    }
}
