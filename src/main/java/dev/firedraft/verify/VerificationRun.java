package dev.firedraft.verify;

import static java.util.Objects.requireNonNull;

import dev.firedraft.access.CustomRules;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorClient;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.emulator.RulesCompileException;
import dev.firedraft.emulator.RulesIssue;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.generate.rules.GeneratedRules;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.SampleData;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.pattern.PatternRunner;
import dev.firedraft.verify.probe.Probe;
import dev.firedraft.verify.probe.Probes;
import dev.firedraft.verify.project.EmulatorProject;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.TestResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One verification, in a fresh project. */
final class VerificationRun {
    private final Model model;
    private final GeneratedRules generated;
    private final String rules;
    private final CustomRules customRules;
    private final EmulatorAddress address;
    private final Verification.Progress progress;
    private final String project = "demo-verify-" + UUID.randomUUID().toString().substring(0, 13);
    private final EmulatorClient emulator;
    private final List<TestResult> checks = new ArrayList<>();

    VerificationRun(Verification verification, EmulatorAddress address, Verification.Progress progress) {
        this.address = address;
        this.progress = progress;
        model = verification.model();
        generated = RulesGenerator.generate(model);
        rules = Objects.requireNonNullElse(verification.rules(), generated.text());
        customRules = new CustomRules(model.customRules());
        emulator = new EmulatorClient(address, project);
    }

    Report report() throws EmulatorException, InterruptedException {
        if (!loadRules()) {
            return new Report(model.name(), 0, List.copyOf(checks));
        }
        try (FirestoreClients clients = new FirestoreClients(address)) {
            progress.at("Seeding sample data", 0.02);
            Oracle oracle = new Oracle(new DocumentGenerator(new DocumentSchema(model)));
            EmulatorProject emulatorProject = new EmulatorProject(clients, address, project);
            SampleData seed = emulatorProject.seed(oracle.generator());
            seed.gaps()
                    .forEach(gap -> add(TestResult.of(
                            TestResult.Kind.SEED,
                            gap.place(),
                            "Sample data"
                                    + (gap.place().field() == null
                                            ? ""
                                            : " for " + gap.place().field()),
                            TestResult.Outcome.NOT_CHECKED,
                            gap.message())));
            patterns(new PatternRunner(oracle, emulatorProject, seed.data()));
            probes(oracle, emulatorProject, seed.data());
            return new Report(model.name(), seed.size(), List.copyOf(checks));
        }
    }

    void clear() throws EmulatorException {
        emulator.clear();
    }

    private boolean loadRules() throws EmulatorException {
        progress.at("Loading the rules", 0);
        String title = "The rules compile";
        try {
            List<RulesIssue> warnings = emulator.loadRules(rules);
            add(TestResult.of(
                    TestResult.Kind.RULES, Place.MODEL, title, TestResult.Outcome.PASSED, describe(warnings)));
            return true;
        } catch (RulesCompileException e) {
            add(TestResult.of(
                    TestResult.Kind.RULES, Place.MODEL, title, TestResult.Outcome.FAILED, describe(e.errors())));
            return false;
        }
    }

    private void patterns(PatternRunner runner) throws EmulatorException, InterruptedException {
        Analysis analysis = Analysis.of(model, "");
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
            add(TestResult.of(
                    TestResult.Kind.INDEX,
                    Place.MODEL,
                    title,
                    TestResult.Outcome.NOT_CHECKED,
                    "It is about the Standard edition."));
            return;
        }
        try {
            emulator.indexUsage().stream()
                    .sorted(CompositeIndex.FILE_ORDER)
                    .map(report::check)
                    .forEach(this::add);
        } catch (EmulatorException notOffered) {
            add(TestResult.of(
                    TestResult.Kind.INDEX,
                    Place.MODEL,
                    title,
                    TestResult.Outcome.NOT_CHECKED,
                    String.valueOf(notOffered.getMessage())));
        }
    }

    private void probes(Oracle oracle, EmulatorProject emulatorProject, Dataset seed)
            throws EmulatorException, InterruptedException {
        List<CollectionDef> collections = oracle.generator().schema().catalog().collections();
        for (int at = 0; at < collections.size(); at++) {
            CollectionDef collection = collections.get(at);
            List<Probe> probes = Probes.of(oracle, collection, seed);
            for (int done = 0; done < probes.size(); done++) {
                progress.at(
                        "Testing the rules of " + collection.path(),
                        0.3 + 0.7 * (at + (double) done / probes.size()) / collections.size());
                add(probes.get(done).run(emulatorProject, generated.unenforced(), isWidened(collection.path())));
            }
        }
        for (Probe probe : Probes.outside(oracle, seed)) {
            boolean widened = isWidened(requireNonNull(probe.place().collection()));
            add(probe.run(emulatorProject, List.of(), widened).about("Any other path"));
        }
    }

    private boolean isWidened(PathTemplate path) {
        return Stream.of(Operation.values()).anyMatch(operation -> customRules.mayAllow(path, operation));
    }

    private void add(TestResult check) {
        checks.add(check);
        progress.checked(check);
    }

    private static String describe(List<RulesIssue> issues) {
        return issues.stream().map(RulesIssue::describe).collect(Collectors.joining(" "));
    }
}
