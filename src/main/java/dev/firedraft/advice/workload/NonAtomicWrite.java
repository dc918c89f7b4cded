package dev.firedraft.advice.workload;

import static java.util.stream.Collectors.joining;

import dev.firedraft.advice.Advice;
import dev.firedraft.advice.Rule;
import dev.firedraft.advice.rewrite.Steps;
import dev.firedraft.advice.rewrite.Survey;
import dev.firedraft.advice.rewrite.Visit;
import dev.firedraft.advice.rewrite.Visits;
import dev.firedraft.advice.structure.Offers;
import dev.firedraft.advice.workload.fix.commit.TransactEach;
import dev.firedraft.advice.workload.fix.commit.Wrap;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.amount.Figures;
import dev.firedraft.analysis.finding.Finding;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Step;
import dev.firedraft.model.link.Link;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A write that rests on an earlier read, or writes that belong together, with no one commit round them. */
final class NonAtomicWrite implements Rule {
    private static final String ID = "non-atomic-write";

    @Override
    public List<Advice> find(Analysis analysis) {
        Survey survey = new Survey(analysis);
        return analysis.patterns().stream()
                .filter(pattern -> pattern.pattern().steps().size() > 1)
                .flatMap(pattern -> {
                    List<Advice> stale = staleReads(survey, pattern);
                    // Mending a read puts the writes beside it into its transaction too.
                    return stale.isEmpty() ? looseWrites(survey, pattern).stream() : stale.stream();
                })
                .toList();
    }

    private static List<Advice> staleReads(Survey survey, PatternEstimate pattern) {
        List<Advice> found = new ArrayList<>();
        List<Visit> reads = new ArrayList<>();
        for (Visit outer : Visits.outermost(pattern)) {
            List<Visit> commit = outer.step() instanceof Step.Atomic ? Visits.inside(outer) : List.of(outer);
            for (Visit write : commit) {
                if (write.step() instanceof Step.Write
                        && Lists.none(commit, read -> read.reads() && Visits.sameDocument(read, write))) {
                    reads.stream()
                            .filter(read -> restsOn(write, read))
                            .reduce((earlier, later) -> later)
                            .ifPresent(read -> found.add(staleRead(survey, read, write, outer)));
                }
            }
            if (outer.reads() && Steps.listen(outer.step()) == null) {
                reads.add(outer);
            }
        }
        return found;
    }

    private static boolean restsOn(Visit visit, Visit read) {
        Step.Write write = (Step.Write) visit.step();
        if (write.kind() == Step.WriteKind.CREATE || write.kind() == Step.WriteKind.DELETE) {
            return false;
        }
        if (read.step() instanceof Step.Query) {
            return visit.loopsOver(read)
                    && visit.estimate().collections().equals(read.estimate().collections())
                    && !Collections.disjoint(visit.takes(read), overwritten(write));
        }
        if (!Visits.sameDocument(read, visit)) {
            return false;
        }
        List<FieldPath> seen = Lists.concat(Steps.uses(read.step()), visit.takes(read));
        if (write.namedFields().isEmpty()) {
            return true;
        }
        return Lists.any(
                overwritten(write),
                field -> Steps.uses(read.step()).isEmpty()
                        || Lists.any(seen, used -> used.startsWith(field) || field.startsWith(used)));
    }

    /** An increment or an array change is applied to what is stored, so it cannot be stale. */
    private static List<FieldPath> overwritten(Step.Write write) {
        return Lists.filter(
                write.namedFields(),
                field -> Lists.none(
                        write.values(),
                        value -> value.field().equals(field) && value.transform() != Assignment.Transform.SET));
    }

    private static Advice staleRead(Survey survey, Visit read, Visit write, Visit outer) {
        Finding finding = Finding.warning(
                ID,
                Visits.place(write),
                write.who() + " reads and then writes "
                        + Steps.path(write.step()).collectionId() + " outside a transaction",
                "Step " + (write.position() + 1) + " overwrites what step " + (read.position() + 1) + " read, "
                        + Figures.count(
                                write.owner().perDay() * write.estimate().runs().typical(), "time")
                        + " a day. A change that lands between the two is lost. A transaction starts again instead, and where the write only adds to a"
                        + " number or an array, an increment or an arrayUnion needs no read at all.");
        List<Visit> writes = belongingWith(survey, outer);
        List<Visit> members = Lists.insert(writes.isEmpty() ? List.of(outer) : writes, 0, read);
        return Offers.advice(
                survey,
                finding,
                List.of(read.step() instanceof Step.Query ? new TransactEach(read, write) : new Wrap(members)));
    }

    private static List<Advice> looseWrites(Survey survey, PatternEstimate pattern) {
        List<Advice> found = new ArrayList<>();
        Set<Integer> reported = new HashSet<>();
        for (Visit first : Visits.outermost(pattern)) {
            List<Visit> together = reported.contains(first.position()) ? List.of() : belongingWith(survey, first);
            if (together.size() > 1 && together.stream().map(Visit::position).noneMatch(reported::contains)) {
                together.forEach(write -> reported.add(write.position()));
                found.add(Offers.advice(survey, apart(together), List.of(new Wrap(together))));
            }
        }
        return found;
    }

    /** A lone write and the later ones that are tied to it, up to the next effect, which may rest on what is saved by then. */
    private static List<Visit> belongingWith(Survey survey, Visit first) {
        if (!isLoneWrite(survey, first)) {
            return List.of();
        }
        List<Visit> together = new ArrayList<>(List.of(first));
        Visits.outermost(first.owner()).stream()
                .filter(later -> later.position() > first.position())
                .takeWhile(later -> !(later.step() instanceof Step.Effect))
                .filter(later -> isLoneWrite(survey, later))
                .forEach(later -> {
                    if (Lists.any(together, member -> areTied(survey, member, later))
                            && Lists.none(together, member -> mustWaitFor(survey, later, member))) {
                        together.add(later);
                    }
                });
        return together;
    }

    /** A tally of views is tied to nothing. */
    private static boolean isLoneWrite(Survey survey, Visit visit) {
        if (!(visit.step() instanceof Step.Write write)
                || visit.estimate().runs().typical() != 1
                || visit.estimate().runs().max() != 1
                || visit.estimate().collections().isEmpty()) {
            return false;
        }
        CollectionDef written = Visits.collection(survey.analysis(), visit);
        return write.namedFields().isEmpty()
                || !Lists.all(
                        write.namedFields(),
                        path -> written.field(path)
                                .map(Field::derived)
                                .filter(derived -> derived.source() instanceof Derived.Free)
                                .isPresent());
    }

    private static boolean areTied(Survey survey, Visit one, Visit other) {
        CollectionDef a = Visits.collection(survey.analysis(), one);
        CollectionDef b = Visits.collection(survey.analysis(), other);
        return leadsTo(survey, a, b) || leadsTo(survey, b, a);
    }

    private static boolean leadsTo(Survey survey, CollectionDef from, CollectionDef to) {
        return to.path().isPrefixOf(from.path())
                || Lists.any(
                        survey.links().to(to, Link.class),
                        link -> link.holder().path().equals(from.path()));
    }

    /** Rules do not see a document in the commit that creates it. */
    private static boolean mustWaitFor(Survey survey, Visit later, Visit earlier) {
        return Steps.creates(earlier.step())
                && later.estimate().access().lookups().stream()
                        .flatMap(document -> survey.catalog().document(document).stream())
                        .anyMatch(found -> earlier.estimate().collections().contains(found.path()));
    }

    private static Finding apart(List<Visit> writes) {
        Visit first = writes.get(0);
        String ids = writes.stream()
                .map(write -> Steps.path(write.step()).collectionId())
                .distinct()
                .collect(joining(" and "));
        return Finding.warning(
                ID,
                Visits.place(first),
                first.who() + " writes " + ids + " in " + writes.size() + " separate commits",
                "Steps "
                        + Lists.join(writes, write -> String.valueOf(write.position() + 1), " and ")
                        + " write documents that belong together. In any of its "
                        + Figures.count(first.owner().perDay(), "call")
                        + " a day, a crash or a refusal can leave one written without the other. A batch saves all or none, at the same price.");
    }
}
