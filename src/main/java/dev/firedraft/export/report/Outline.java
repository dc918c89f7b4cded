package dev.firedraft.export.report;

import dev.firedraft.access.CustomRules;
import dev.firedraft.access.WrittenPermits;
import dev.firedraft.amount.Guesses;
import dev.firedraft.amount.Values;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.CollectionEstimate;
import dev.firedraft.analysis.IndexEntry;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.projection.Assumed;
import dev.firedraft.analysis.projection.Editions;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.analysis.projection.Sweep;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.export.report.Markup.Bar;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.review.Review;
import dev.firedraft.review.ScenarioFindings;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.sample.SampleData;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** What the report says, in order. */
final class Outline {
    private static final int BARS = 12;

    private final Review review;
    private final Analysis analysis;
    private final Markup markup;
    private final List<String> blocks = new ArrayList<>();

    private Outline(Review review, Markup markup) {
        this.review = review;
        this.markup = markup;
        analysis = review.analysis();
    }

    static String of(Review review, Markup markup) {
        Outline outline = new Outline(review, markup);
        outline.opening();
        outline.variables();
        outline.collections();
        outline.patterns();
        outline.costs();
        outline.indexes();
        outline.access();
        outline.findings();
        return String.join("\n", outline.blocks);
    }

    private void opening() {
        Model model = analysis.model();
        heading(1, model.name());
        paragraph(model.description());
        paragraph(analysis.bill().shownTotal() + " a month on the " + Words.of(analysis.edition()) + " edition in "
                + model.database().location()
                + (analysis.scenario().isEmpty() ? "" : ", in the scenario " + analysis.scenario()) + ". A day: "
                + analysis.daily().describe()
                + ". Stored: " + analysis.stored().asBytes() + ".");
        if (!analysis.catalog().collections().isEmpty()) {
            blocks.add(markup.diagram(review));
        }
    }

    private void variables() {
        Model model = analysis.model();
        List<String> scenarios = Lists.insert(Lists.map(model.scenarios(), Scenario::name), 0, "");
        List<List<String>> rows = Lists.map(
                model.variables(),
                variable ->
                        Lists.insert(Lists.map(scenarios, scenario -> worth(variable, scenario)), 0, variable.name()));
        List<String> headings = Lists.concat(List.of("Variable", "Base"), scenarios.subList(1, scenarios.size()));
        table("<" + ">".repeat(scenarios.size()), headings, rows);
    }

    /** With its formula, in the column that states one. */
    private String worth(Variable variable, String scenario) {
        Model model = analysis.model();
        List<Variable> stated =
                model.scenario(scenario).map(Scenario::overrides).orElse(model.variables());
        OptionalDouble value = new Values(model, scenario).variable(variable.name());
        return Lists.first(stated, own -> own.name().equals(variable.name()))
                        .map(own -> own.value().text())
                        .filter(text -> !NumberUtils.isParsable(text))
                        .map(formula -> formula + " = ")
                        .orElse("")
                + (value.isPresent() ? Figures.number(value.getAsDouble()) : "no value");
    }

    private void collections() {
        heading(2, "Collections");
        Dataset samples = SampleData.of(analysis.model()).data();
        paragraph(
                samples.documents().isEmpty()
                        ? ""
                        : "The examples are made up. They show the start of a long text, and at most three elements of an array or of a map whose keys are data.");
        for (CollectionDef collection : analysis.catalog().collections()) {
            heading(3, collection.path().toString());
            paragraph(collection.description());
            analysis.collection(collection.path()).ifPresent(estimate -> paragraph(size(estimate)));
            paragraph(collection.path().isSingleDocument() ? "Its id is fixed." : id(collection.id()));
            new FieldTable(analysis, collection).in(markup).ifPresent(blocks::add);
            ExampleDocument.of(collection, samples).ifPresent(example -> {
                paragraph("For example, " + example.path() + ":");
                blocks.add(markup.json(example.json()));
            });
        }
    }

    private static String id(IdScheme id) {
        return "A document's id is "
                + id.match(
                        auto -> "automatic: 20 random characters",
                        uid -> "a user's uid",
                        sequential -> "the next in a sequence",
                        sized -> "chosen by the app",
                        other -> "that of a document of " + other.target(),
                        from -> String.join(" and ", from.fields())
                                + (from.fields().size() > 1 ? ", joined by underscores" : ""))
                + ".";
    }

    private static String size(CollectionEstimate estimate) {
        FanOut fanOut = estimate.collection().fanOut();
        return estimate.inAll().shown(count -> Figures.count(count, "document")) + " of "
                + estimate.size().bytes().asBytes() + ", with "
                + estimate.indexLoad().entries().asNumber() + " index entries each."
                + (fanOut == null ? "" : " A trigger fills it from " + fanOut.from() + ".");
    }

    private void patterns() {
        heading(2, "Access patterns");
        for (PatternEstimate estimate : analysis.patterns()) {
            AccessPattern pattern = estimate.pattern();
            heading(3, pattern.name());
            paragraph(pattern.description());
            paragraph(StepWords.actor(pattern.actor()) + ", "
                    + estimate.calls().shown(calls -> Figures.count(calls, "time")) + " a day. Each call: "
                    + estimate.perCall().describe() + ". A month, at list prices: "
                    + analysis.cost(estimate).shown() + ".");
            List<List<String>> rows = Lists.map(
                    estimate.steps(),
                    step -> List.of(StepWords.of(step.step()), Lists.join(step.charges(), Charge::describe, "; ")));
            table("<<", List.of("Step", "How it adds up"), rows);
        }
    }

    private void costs() {
        heading(2, "Costs");
        Bill bill = analysis.bill();
        Analysis later = Growth.inAYear(analysis);
        Bill inAYear = later.bill();
        List<List<String>> rows = new ArrayList<>();
        for (Bill.Line line : bill.lines()) {
            rows.add(List.of(line.kind().label(), line.arithmetic(), line.shown(), inAYear.shown(line.kind())));
        }
        rows.add(List.of("Total", "30 days, after the free tier", bill.shownTotal(), inAYear.shownTotal()));
        table("<<>>", List.of("The bill", "How it adds up today", "A month", "In a year"), rows);
        bill.caveats().forEach(caveat -> paragraph(Bill.PROVISIONAL + " " + caveat));
        Editions editions = Editions.of(analysis);
        paragraph("In " + editions.location() + " the design comes to "
                + editions.standard().bill().shownTotal() + " a month on the standard edition, and to "
                + editions.enterprise().bill().shownTotal() + " on the enterprise edition. "
                + String.join(" ", editions.notes()));
        table(
                "<<<",
                List.of("A figure with " + Guesses.MARK + " rests on a guess about", "Assumed", "To settle it, state"),
                Lists.map(
                        Assumed.in(analysis, later),
                        guess -> List.of(
                                guess.where(), guess.assumed(), guess.input().key())));

        charts();
        triggers();
    }

    private void charts() {
        bars(
                "The dearest access patterns, at list prices",
                analysis.patternsByCost().stream().map(this::costBar));
        Model model = analysis.model();
        if (!model.scenarios().isEmpty()) {
            List<String> names = Lists.insert(Lists.map(model.scenarios(), Scenario::name), 0, "");
            bars(
                    "The bill in each scenario",
                    names.stream().map(name -> billBar(name.isEmpty() ? "Base" : name, Analysis.of(model, name))));
        }
        Sweep.likeliestVariable(model).ifPresent(variable -> {
            Stream<Bar> bars = Sweep.of(analysis, variable).stream()
                    .filter(point -> point.value() > 0)
                    .map(point -> billBar(
                            Figures.compact(point.value()) + (point.current() ? " (now)" : ""), point.analysis()));
            bars("The bill as " + variable + " grows", bars);
        });
    }

    private Bar costBar(PatternEstimate pattern) {
        return new Bar(pattern.pattern().name(), analysis.cost(pattern).monthlyUsd());
    }

    private static Bar billBar(String label, Analysis analysis) {
        return new Bar(label, analysis.bill().total());
    }

    private void triggers() {
        List<List<String>> rows = Lists.map(
                analysis.workload().triggers(),
                trigger -> List.of(
                        trigger.describe(),
                        trigger.runsPerDay().times(Bill.DAYS).asNumber()));
        table("<>", List.of("Trigger to write", "Runs a month"), rows);
        paragraph(rows.isEmpty() ? "" : Trigger.DELIVERY_NOTE);
    }

    private void indexes() {
        heading(2, "Indexes");
        List<List<String>> rows = Lists.map(
                IndexEntry.allOf(analysis),
                entry -> List.of(
                        entry.group(),
                        entry.kind(),
                        entry.fields(),
                        entry.reason(),
                        entry.bytes().asBytes()));
        table("<<<<>", List.of("Collection", "Kind", "Fields", "Why", "Size"), rows);
        paragraph(rows.isEmpty() ? "The index file has no entries." : "");
    }

    private void access() {
        heading(2, "Who may do what");
        CustomRules written = analysis.policy().customRules();
        boolean kept = written.wholeFile().isPresent();
        written.wholeFile()
                .ifPresent(file -> paragraph(
                        written.isOpaque()
                                ? file.path() + " cannot be read, so this is not known."
                                : "This is read from " + file.path() + "."));
        if (kept && written.isOpaque()) {
            return;
        }
        table(
                "<<",
                List.of("Role", "Who has it"),
                Lists.map(
                        analysis.model().roles(),
                        role -> List.of(role.name(), Lists.join(role.grants(), GrantWords::of, "; or "))));
        table(
                "<<<",
                List.of("Match", "Operation", "Who else may"),
                Lists.flatMap(
                        kept ? List.of() : analysis.model().matches(),
                        match -> Lists.map(
                                List.copyOf(match.access().grants().keySet()),
                                operation -> List.of(
                                        match.path().toString(),
                                        Words.of(operation),
                                        Lists.join(match.access().of(operation), GrantWords::of, "; or ")))));
        List<List<String>> rows = new ArrayList<>();
        for (CollectionDef collection : analysis.catalog().collections()) {
            Map<String, List<String>> operationsByWho = new LinkedHashMap<>();
            for (Operation operation : Operation.values()) {
                List<String> moves = Lists.map(
                        Lists.filter(
                                states(collection),
                                state -> operation == Operation.UPDATE
                                        && Lists.any(
                                                lifecycle(state).transitions(),
                                                move -> !move.by().isEmpty())),
                        state -> "those who may move " + state.path() + ", below");
                List<String> granted = kept
                        ? List.of()
                        : Lists.concat(Lists.map(collection.access().of(operation), GrantWords::of), moves);
                String who = String.join(
                        "; or ",
                        Lists.union(
                                granted,
                                Lists.flatMap(
                                        written.allowing(collection.path(), operation),
                                        new WrittenPermits(analysis.schema(), collection, operation)::words)));
                operationsByWho.computeIfAbsent(who, key -> new ArrayList<>()).add(Words.of(operation));
            }
            String name = collection.path().toString();
            for (Map.Entry<String, List<String>> entry : operationsByWho.entrySet()) {
                rows.add(List.of(
                        name,
                        String.join(", ", entry.getValue()),
                        entry.getKey().isEmpty() ? "servers only" : entry.getKey()));
                name = "";
            }
        }
        for (Statement statement : Lists.filter(
                written.statements().statements(),
                one -> one.collection().flatMap(analysis.catalog()::document).isEmpty())) {
            statement
                    .someDocuments()
                    .ifPresent(some -> rows.add(List.of(
                            statement.isCatchAll() ? "Any other document" : String.join("/", statement.path()),
                            Lists.join(List.copyOf(statement.allow().operations()), Words::of, ", "),
                            String.join(
                                    "; or ",
                                    new WrittenPermits(analysis.schema(), CollectionDef.at(some), Operation.GET)
                                            .words(statement)))));
        }
        table("<<<", List.of("Collection", "Operation", "Who"), rows);
        analysis.catalog()
                .collections()
                .forEach(collection -> states(collection).forEach(state -> lifecycle(collection, state)));
    }

    private static List<PlacedField> states(CollectionDef collection) {
        return PlacedField.matching(
                collection, field -> field.constraint(Lifecycle.class).isPresent());
    }

    private static Lifecycle lifecycle(PlacedField state) {
        return state.field().constraint(Lifecycle.class).orElseThrow();
    }

    private void lifecycle(CollectionDef collection, PlacedField state) {
        Lifecycle lifecycle = lifecycle(state);
        heading(3, "The life cycle of " + state.path() + " in " + collection.path());
        paragraph("A client creates a document "
                + (lifecycle.start().isEmpty()
                        ? "in any state."
                        : "as " + Lists.join(lifecycle.start(), Value::describe, " or ") + ".")
                + (lifecycle.transitions().isEmpty() ? " Only a grant that names the field may change it." : ""));
        table(
                "<<<<",
                List.of("From", "To", "By", "May also change"),
                Lists.map(
                        lifecycle.transitions(),
                        move -> List.of(
                                Lists.join(move.from(), Value::describe, " or "),
                                move.to().describe(),
                                move.by().isEmpty() ? "servers only" : Lists.join(move.by(), GrantWords::of, "; or "),
                                Lists.join(move.fields(), FieldPath::toString, ", "))));
    }

    private void findings() {
        heading(2, "Findings");
        List<ScenarioFindings> others = ScenarioFindings.beyond(review);
        if (review.findings().isEmpty()) {
            paragraph("None is open"
                    + (others.isEmpty() ? "." : " in " + ScenarioFindings.describe(analysis.scenario()) + "."));
        }
        findings(review.findings());
        for (ScenarioFindings other : others) {
            heading(3, "More in " + ScenarioFindings.describe(other.scenario()));
            findings(other.findings());
        }
        if (!review.waived().isEmpty()) {
            heading(3, "Waived");
            blocks.add(markup.bullets(Lists.map(
                    review.waived(),
                    waived -> waived.finding().title() + " (" + waived.finding().rule() + "): "
                            + waived.waiver().reason())));
        }
    }

    private void findings(List<Finding> findings) {
        List<List<String>> rows =
                Lists.map(findings, found -> List.of(Words.of(found.severity()), found.rule(), found.message()));
        table("<<<", List.of("Severity", "Rule", "Finding"), rows);
    }

    private void heading(int level, String text) {
        blocks.add(markup.heading(level, text));
    }

    private void paragraph(String text) {
        if (!text.isBlank()) {
            blocks.add(markup.paragraph(text));
        }
    }

    private void table(String alignment, List<String> headings, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            blocks.add(markup.table(alignment, headings, rows));
        }
    }

    private void bars(String title, Stream<Bar> all) {
        List<Bar> bars =
                all.filter(bar -> Double.isFinite(bar.usd())).limit(BARS).toList();
        if (!bars.isEmpty()) {
            blocks.add(markup.bars(
                    title, bars, bars.stream().mapToDouble(Bar::usd).max().orElse(0)));
        }
    }
}
