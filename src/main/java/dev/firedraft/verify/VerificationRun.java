package dev.firedraft.verify;

import static dev.firedraft.verify.result.TestResult.Outcome.NOT_CHECKED;

import dev.firedraft.access.Policy;
import dev.firedraft.access.verdict.Escalation;
import dev.firedraft.access.verdict.Escalations;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.checks.written.ShownEscalation;
import dev.firedraft.checks.written.WrittenFindings;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.emulator.RulesCompileException;
import dev.firedraft.emulator.RulesIssue;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.generate.rules.GeneratedRules;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.sample.SampleData;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.pattern.PatternRunner;
import dev.firedraft.verify.probe.Abuse;
import dev.firedraft.verify.probe.Abuses;
import dev.firedraft.verify.probe.Probe;
import dev.firedraft.verify.probe.Probes;
import dev.firedraft.verify.probe.WrittenProbes;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import dev.firedraft.verify.result.TestResult.Kind;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** One verification, in a fresh project. */
final class VerificationRun {
    private final Model model;
    private final Preparation prepared;
    private final GeneratedRules generated;
    private final String rules;
    private final @Nullable Model earlier;

    private final EmulatorAddress address;
    private final Verification.Progress progress;
    private final String project = "demo-verify-" + UUID.randomUUID().toString().substring(0, 13);
    private final EmulatorClient emulator;
    private final SecondLane secondLane;
    private final List<TestResult> checks = new ArrayList<>();

    VerificationRun(
            Verification verification, Preparation prepared, EmulatorAddress address, Verification.Progress progress) {
        this.prepared = prepared;
        this.address = address;
        this.progress = progress;
        model = verification.model();
        earlier = verification.earlier();
        generated = prepared.review().rules();
        rules = Objects.requireNonNullElse(verification.rules(), generated.text());

        emulator = new EmulatorClient(address, project);
        secondLane = new SecondLane(address, project + "-2");
    }

    Report report() throws EmulatorException, InterruptedException {
        progress.reviewed(prepared.review());
        progress.at("Loading the rules", 0);
        // Rules do not apply to a server, so the data can be written while they compile.
        try (Meanwhile<TestResult> compiled = new Meanwhile<>(this::loadRules);
                FirestoreClients clients = new FirestoreClients(address)) {
            progress.at("Seeding sample data", 0.02);
            Analysis analysis = prepared.review().analysis();
            Oracle oracle = prepared.oracle();
            EmulatorProject emulatorProject = new EmulatorProject(clients, address, project);
            SampleData seed;
            try {
                seed = emulatorProject.seed(prepared.sample(), oracle.schema());
            } catch (EmulatorException e) {
                // Loading the rules tells better why an emulator is out of reach.
                compiled.result();
                throw e;
            }
            add(compiled.result());
            if (compiled.result().outcome() == TestResult.Outcome.FAILED) {
                return new Report(model.name(), 0, List.copyOf(checks));
            }
            for (SampleData.Gap gap : seed.gaps()) {
                String title = "Sample data"
                        + (gap.place().field() == null
                                ? ""
                                : " for " + gap.place().field());
                add(TestResult.of(Kind.SEED, gap.place(), title, NOT_CHECKED, gap.message()));
            }
            Deque<CollectionDef> waiting = new ConcurrentLinkedDeque<>(
                    model.keptRules() == null ? oracle.schema().catalog().collections() : List.of());
            try (Meanwhile<List<TestResult>> others =
                    new Meanwhile<>(() -> secondLane.probe(waiting, prepared, rules, clients))) {
                patterns(analysis, new PatternRunner(oracle, emulatorProject, seed.data()));
                probes(waiting, oracle, emulatorProject, seed.data());
                others.result().forEach(this::add);
            }
            if (model.keptRules() == null) {
                for (Probe probe : Probes.outside(oracle, seed.data())) {
                    add(probe.run(emulatorProject, List.of()).about("Any other path"));
                }
                abuses(Abuses.of(oracle, seed.data()), Escalations.in(analysis.policy()), emulatorProject);
            }
            written(
                    new WrittenProbes(oracle.written()),
                    WrittenFindings.of(analysis.policy(), generated).escalations(),
                    emulatorProject);
            if (earlier != null) {
                progress.at("Replaying what is newly allowed", 1);
                new WideningReplay(emulator, emulatorProject)
                        .run(new Policy(new Schema(earlier)), analysis.policy(), rules)
                        .forEach(this::add);
            }
            return new Report(model.name(), seed.size(), List.copyOf(checks));
        }
    }

    void clear() throws EmulatorException {
        emulator.clear();
        secondLane.clear();
    }

    private TestResult loadRules() throws EmulatorException {
        if (rules.isBlank() && !generated.exportable()) {
            return compiling(TestResult.Outcome.FAILED, generated.fatal().get(0).message());
        }
        try {
            return compiling(TestResult.Outcome.PASSED, describe(emulator.loadRules(rules)));
        } catch (RulesCompileException e) {
            return compiling(TestResult.Outcome.FAILED, describe(e.errors()));
        }
    }

    private static TestResult compiling(TestResult.Outcome outcome, String detail) {
        return TestResult.of(Kind.RULES, Place.MODEL, "The rules compile", outcome, detail);
    }

    private void patterns(Analysis analysis, PatternRunner runner) throws EmulatorException, InterruptedException {
        List<PatternEstimate> patterns = analysis.patterns();
        for (int at = 0; at < patterns.size(); at++) {
            progress.at("Running the access patterns", 0.1 + 0.2 * at / patterns.size());
            PatternEstimate pattern = patterns.get(at);
            add(runner.run(pattern, analysis.judge().mayFindNothing(pattern.pattern())));
        }
        indexes(new IndexReport(analysis.indexes().file(), runner.searches()));
    }

    /** Before the probes, whose queries need no index. */
    private void indexes(IndexReport report) {
        String title = "The emulator's index report";
        if (model.database().edition() == Edition.ENTERPRISE) {
            add(Kind.INDEX, title, NOT_CHECKED, "It is about the Standard edition.");
            return;
        }
        try {
            Lists.sorted(emulator.indexUsage(), CompositeIndex.FILE_ORDER).forEach(index -> add(report.check(index)));
        } catch (EmulatorException notOffered) {
            add(Kind.INDEX, title, NOT_CHECKED, String.valueOf(notOffered.getMessage()));
        }
    }

    private void probes(Deque<CollectionDef> waiting, Oracle oracle, EmulatorProject emulatorProject, Dataset seed)
            throws EmulatorException, InterruptedException {
        int all = oracle.schema().catalog().collections().size();
        for (CollectionDef collection = waiting.pollFirst(); collection != null; collection = waiting.pollFirst()) {
            int before = all - waiting.size() - 1;
            List<Probe> probes = Probes.of(oracle, collection, seed);
            for (int done = 0; done < probes.size(); done++) {
                progress.at(
                        "Testing the rules of " + collection.path(),
                        0.3 + 0.7 * (before + (double) done / probes.size()) / all);
                add(probes.get(done).run(emulatorProject, generated.unenforced()));
            }
        }
    }

    /** The oracle finds the abuses, and the findings say only which of them the design does not mean. */
    private void abuses(List<Abuse> abuses, List<Escalation> escalations, EmulatorProject emulatorProject)
            throws EmulatorException, InterruptedException {
        List<Escalation> open = Lists.filter(escalations, escalation -> !isWaived(escalation.finding()));
        for (Abuse abuse : abuses) {
            progress.at("Trying two-step abuses", 1);
            add(abuse.run(emulatorProject, Lists.any(open, escalation -> shows(abuse, escalation))));
        }
        for (Escalation escalation : Lists.filter(open, one -> Lists.none(abuses, abuse -> shows(abuse, one)))) {
            Finding finding = escalation.finding();
            add(TestResult.of(
                    Kind.REFUSED,
                    finding.place(),
                    finding.title(),
                    NOT_CHECKED,
                    "No two requests were found that show it. " + finding.detail()));
        }
    }

    private static boolean shows(Abuse abuse, Escalation escalation) {
        return abuse.place().equals(escalation.finding().place())
                && abuse.write() == escalation.write()
                && escalation.writer().grant().equals(abuse.writer());
    }

    private boolean isWaived(Finding finding) {
        return Lists.any(
                model.waivers(),
                waiver -> waiver.rule().equals(finding.rule()) && waiver.place().covers(finding.place()));
    }

    private void written(WrittenProbes probes, List<ShownEscalation> escalations, EmulatorProject emulatorProject)
            throws EmulatorException, InterruptedException {
        for (Probe probe : probes.all()) {
            progress.at("Testing the hand-written rules", 1);
            add(probe.run(emulatorProject, List.of()));
        }
        for (ShownEscalation escalation : escalations) {
            add(probes.abuse(escalation).run(emulatorProject, !isWaived(escalation.finding())));
        }
    }

    private void add(Kind kind, String title, TestResult.Outcome outcome, String detail) {
        add(TestResult.of(kind, Place.MODEL, title, outcome, detail));
    }

    private void add(TestResult check) {
        checks.add(check);
        progress.checked(check);
    }

    private static String describe(List<RulesIssue> issues) {
        return Lists.join(issues, RulesIssue::describe, " ");
    }
}
