package dev.firedraft.export.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.IndexEntry;
import dev.firedraft.analysis.amount.Guesses;
import dev.firedraft.analysis.cost.Bill;
import dev.firedraft.analysis.projection.Assumed;
import dev.firedraft.analysis.projection.Editions;
import dev.firedraft.analysis.projection.Growth;
import dev.firedraft.analysis.projection.Sweep;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Trigger;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldWords;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.review.Review;
import dev.firedraft.review.ScenarioFindings;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the report says, in order. */
final class Outline {
    private static final int BARS = 12;

    private final Review review;
    private final Analysis analysis;
    private final List<Block> blocks = new ArrayList<>();

    private Outline(Review review) {
        this.review = review;
        analysis = review.analysis();
    }

    static List<Block> of(Review review) {
        Outline outline = new Outline(review);
        outline.opening();
        outline.collections();
        outline.patterns();
        outline.costs();
        outline.indexes();
        outline.access();
        outline.findings();
        return outline.blocks;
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
            blocks.add(new Block.Picture());
        }
    }

    private void collections() {
        heading(2, "Collections");
        for (CollectionDef collection : analysis.catalog().collections()) {
            heading(3, collection.path().toString());
            paragraph(collection.description());
            analysis.collection(collection.path())
                    .ifPresent(estimate ->
                            paragraph(estimate.inAll().shown(count -> Figures.count(count, "document")) + " of "
                                    + estimate.size().bytes().asBytes()
                                    + ", with "
                                    + estimate.indexLoad().entries().asNumber() + " index entries each."
                                    + (collection.fanOut() == null
                                            ? ""
                                            : " A trigger fills it from "
                                                    + collection.fanOut().from() + ".")));
            List<PlacedField> fields = PlacedField.allOf(collection);
            boolean described = fields.stream()
                    .anyMatch(placed -> !placed.field().description().isEmpty());
            List<String> headings = List.of("Field", "Type", "Value", "Description");
            int columns = described ? 4 : 3;
            table(
                    "<<><".substring(0, columns),
                    headings.subList(0, columns),
                    Lists.map(
                            fields,
                            placed -> List.of(
                                            placed.path().toString(),
                                            FieldWords.of(placed.field()),
                                            placed.field().isSharded()
                                                    ? "in its shards"
                                                    : bytes(analysis.storage()
                                                            .sizes()
                                                            .value(collection, placed.field())),
                                            placed.field().description())
                                    .subList(0, columns)));
        }
    }

    private static String bytes(Sizes.Measure measure) {
        return (measure.assumed() ? Guesses.MARK : "") + measure.bytes().asBytes();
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
            table(
                    "<<",
                    List.of("Step", "How it adds up"),
                    Lists.map(
                            estimate.steps(),
                            step -> List.of(
                                    StepWords.of(step.step()),
                                    step.charges().stream()
                                            .map(Charge::describe)
                                            .collect(joining("; ")))));
        }
    }

    private void costs() {
        heading(2, "Costs");
        Bill bill = analysis.bill();
        Analysis later = Growth.inAYear(analysis);
        List<List<String>> rows = new ArrayList<>(Lists.map(
                bill.lines(),
                line -> List.of(
                        line.kind().label(),
                        line.arithmetic(),
                        line.shown(),
                        later.bill().shown(line.kind()))));
        rows.add(List.of(
                "Total",
                "30 days, after the free tier",
                bill.shownTotal(),
                later.bill().shownTotal()));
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

        bars(
                "The dearest access patterns, at list prices",
                analysis.patternsByCost().stream()
                        .map(pattern -> new Block.Bar(
                                pattern.pattern().name(), analysis.cost(pattern).monthlyUsd())));
        Model model = analysis.model();
        bars(
                "The bill in each scenario",
                model.scenarios().isEmpty()
                        ? Stream.empty()
                        : Lists.insert(Lists.map(model.scenarios(), Scenario::name), 0, "").stream()
                                .map(name -> new Block.Bar(
                                        name.isEmpty() ? "Base" : name,
                                        Analysis.of(model, name).bill().total())));
        Sweep.likeliestVariable(model)
                .ifPresent(variable -> bars(
                        "The bill as " + variable + " grows",
                        Sweep.of(analysis, variable).stream()
                                .filter(point -> point.value() > 0)
                                .map(point -> new Block.Bar(
                                        Figures.compact(point.value()) + (point.current() ? " (now)" : ""),
                                        point.analysis().bill().total()))));
        List<Trigger> triggers = analysis.workload().triggers();
        table(
                "<>",
                List.of("Trigger to write", "Runs a month"),
                Lists.map(
                        triggers,
                        trigger -> List.of(
                                trigger.describe(),
                                trigger.runsPerDay().times(Bill.DAYS).asNumber())));
        paragraph(triggers.isEmpty() ? "" : Trigger.DELIVERY_NOTE);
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
        List<List<String>> rows = new ArrayList<>();
        for (CollectionDef collection : analysis.catalog().collections()) {
            Map<String, List<String>> operationsByWho = Stream.of(Operation.values())
                    .collect(groupingBy(
                            operation -> collection.access().of(operation).stream()
                                    .map(GrantWords::of)
                                    .collect(joining("; or ")),
                            LinkedHashMap::new,
                            mapping(Words::of, Collectors.toList())));
            String name = collection.path().toString();
            for (Map.Entry<String, List<String>> entry : operationsByWho.entrySet()) {
                rows.add(List.of(
                        name,
                        String.join(", ", entry.getValue()),
                        entry.getKey().isEmpty() ? "servers only" : entry.getKey()));
                name = "";
            }
        }
        table("<<<", List.of("Collection", "Operation", "Who"), rows);
        paragraph(
                analysis.model().customRules().isBlank()
                        ? ""
                        : "The model also has custom rules, which can allow more than this table shows.");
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
            blocks.add(new Block.Bullets(Lists.map(
                    review.waived(),
                    waived -> waived.finding().title() + " (" + waived.finding().rule() + "): "
                            + waived.waiver().reason())));
        }
    }

    private void findings(List<Finding> findings) {
        table(
                "<<<",
                List.of("Severity", "Rule", "Finding"),
                Lists.map(
                        findings, finding -> List.of(Words.of(finding.severity()), finding.rule(), finding.message())));
    }

    private void heading(int level, String text) {
        blocks.add(new Block.Heading(level, text));
    }

    private void paragraph(String text) {
        if (!text.isBlank()) {
            blocks.add(new Block.Paragraph(text));
        }
    }

    private void table(String alignment, List<String> headings, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            blocks.add(new Block.Table(alignment, headings, rows));
        }
    }

    private void bars(String title, Stream<Block.Bar> all) {
        List<Block.Bar> bars =
                all.filter(bar -> Double.isFinite(bar.usd())).limit(BARS).toList();
        if (!bars.isEmpty()) {
            blocks.add(new Block.Bars(title, bars));
        }
    }
}
