package dev.firedraft.generate.rules;

import static java.util.stream.Collectors.joining;

import dev.firedraft.access.CustomRules;
import dev.firedraft.access.GroupGuard;
import dev.firedraft.access.Guard;
import dev.firedraft.access.KeptCounter;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes a model's security rules, within Firestore's limits. They deny whatever no grant allows. */
public final class RulesGenerator {
    /** What validation may fill of a request's 1,000 expressions. The rest is a margin, as production may count differently. */
    public static final int EXPRESSION_BUDGET = 800;

    private static final Set<Operation> VALIDATED = Set.of(Operation.CREATE, Operation.UPDATE);

    /** The segments of {@code /databases/{database}/documents}. */
    private static final int ROOT_SEGMENTS = 3;

    private final Policy policy;
    private final MatchWriter writer;
    private final List<Finding> findings = new ArrayList<>();
    private final List<Match> matches = new ArrayList<>();
    private final List<WrittenMatch> groups = new ArrayList<>();

    /** @param cause why it checks less than the model says, if it does */
    private record Match(Guard guard, int elsewhere, WrittenMatch block, String cause) {}

    /** The matches that a request can fit at once: those as long, whose last collection id is the same or a variable. */
    private record Reach(int segments, String plainId) {
        static Reach of(PathTemplate path) {
            return new Reach(
                    path.segments().size(), Terms.isPlainSegment(path.collectionId()) ? path.collectionId() : "");
        }
    }

    private RulesGenerator(Policy policy) {
        this.policy = policy;
        writer = new MatchWriter(policy);
    }

    public static GeneratedRules generate(Model model) {
        return generate(new Policy(new Schema(model)));
    }

    public static GeneratedRules generate(Policy policy) {
        return policy.customRules()
                .wholeFile()
                .map(file -> kept(file, policy.customRules()))
                .orElseGet(() -> new RulesGenerator(policy).generate());
    }

    /** A team's own file stands as it is. */
    private static GeneratedRules kept(KeptRules file, CustomRules rules) {
        List<Finding> fatal =
                rules.fault().map(fault -> RulesFindings.brokenFile(file, fault, rules.lineOfFault())).stream()
                        .toList();
        return new GeneratedRules(file.text(), fatal, fatal, List.of(), List.of());
    }

    private GeneratedRules generate() {
        writeMatches();
        policy.groups().stream().filter(GroupGuard::isWritten).forEach(group -> groups.add(writer.write(group)));
        policy.customRules().fault().map(RulesFindings::brokenCustomRules).ifPresent(findings::add);
        String text = text();
        int excess = StorageSize.utf8(text) - Limits.RULES_BYTES;
        if (excess > 0 && shrink(excess)) {
            text = text();
        }
        List<Unenforced> unenforced = new ArrayList<>();
        List<Finding> milder = new ArrayList<>();
        for (Match match : matches) {
            // Of custom text only some parts run, so its limits are tried on requests once the file is written.
            List<Finding> over = RulesFindings.overLimit(
                            match.block(),
                            Place.of(match.guard().path()),
                            operation -> Lists.none(match.guard().permits(operation), Permit::isCustom))
                    .toList();
            findings.addAll(over);
            RulesFindings.lightened(match.guard(), match.block(), match.cause())
                    .filter(finding -> over.isEmpty())
                    .ifPresent(milder::add);
            RulesFindings.unguarded(match.guard()).forEach(milder::add);
            RulesFindings.unlimited(match.guard(), match.block()).ifPresent(milder::add);
            unenforced.addAll(match.block().unenforced());
            match.guard().kept().forEach(keptCounter -> noteLoose(keptCounter, unenforced));
        }
        groups.forEach(group ->
                RulesFindings.overLimit(group, Place.MODEL, operation -> true).forEach(findings::add));
        List<RuleCost> costs = Lists.flatMap(matches, match -> match.block().costs());
        return new GeneratedRules(
                text, List.copyOf(findings), Lists.concat(findings, milder), List.copyOf(unenforced), costs);
    }

    private void writeMatches() {
        List<Guard> open = new ArrayList<>();
        Map<Reach, Integer> gates = new HashMap<>();
        for (Guard guard : policy.guards()) {
            if (!MatchWriter.isOpenToClients(guard)) {
                continue;
            }
            if (writer.scope(guard.path()).variableCount() + 1 > Limits.RULE_PATH_VARIABLES
                    || guard.path().segments().size() + ROOT_SEGMENTS > Limits.RULE_PATH_SEGMENTS) {
                findings.add(RulesFindings.pathTooLong(guard));
            } else {
                open.add(guard);
                gates.merge(Reach.of(guard.path()), writer.costToOthers(guard), Integer::sum);
            }
        }
        for (Guard guard : open) {
            Reach reach = Reach.of(guard.path());
            int all = gates.getOrDefault(reach, 0)
                    + (reach.plainId().isEmpty() ? 0 : gates.getOrDefault(new Reach(reach.segments(), ""), 0));
            matches.add(fitted(guard, all - writer.costToOthers(guard)));
        }
    }

    /** The match with the fewest omissions that keep it within the budget, or else with all of them. */
    private Match fitted(Guard guard, int elsewhere) {
        Omissions none = Omissions.none(guard.collection());
        WrittenMatch full = writer.write(guard, none, elsewhere);
        int needed = full.mostExpressions(VALIDATED);
        if (needed <= EXPRESSION_BUDGET) {
            return new Match(guard, elsewhere, full, "Rules cannot loop, nor follow maps to any depth.");
        }
        WrittenMatch fitting = writer.write(guard, none.first(none.count()), elsewhere);
        int tooFew = 0;
        while (fitting.omissions().taken() - tooFew > 1) {
            WrittenMatch middle =
                    writer.write(guard, none.first((tooFew + fitting.omissions().taken()) / 2), elsewhere);
            if (middle.mostExpressions(VALIDATED) <= EXPRESSION_BUDGET) {
                fitting = middle;
            } else {
                tooFew = middle.omissions().taken();
            }
        }
        return new Match(
                guard,
                elsewhere,
                fitting,
                "In full, a write would take up to " + Figures.number(needed)
                        + " expressions. Firestore refuses one past " + Figures.number(Limits.RULE_EXPRESSIONS)
                        + ", so the rules stay under "
                        + EXPRESSION_BUDGET + ".");
    }

    /** Lightens the largest matches until the file fits. Where even that fails, it changes nothing and says so. */
    private boolean shrink(int excess) {
        List<WrittenMatch> bare = Lists.map(
                matches, match -> rewrite(match, Omissions.all(match.guard().collection())));
        int[] bytes = matches.stream().mapToInt(match -> match.block().bytes()).toArray();
        int least = excess
                - IntStream.range(0, bytes.length)
                        .map(at -> Math.max(0, bytes[at] - bare.get(at).bytes()))
                        .sum();
        if (least > 0) {
            findings.add(RulesFindings.fileTooLarge(Limits.RULES_BYTES + least));
            return false;
        }
        List<Integer> largestFirst = IntStream.range(0, bytes.length)
                .boxed()
                .sorted(Comparator.comparingInt(at -> -bytes[at]))
                .toList();
        int left = excess;
        for (int at : largestFirst) {
            Omissions omissions = matches.get(at).block().omissions();
            if (left > 0 && omissions.taken() < omissions.countForKeysAlone()) {
                left -= lighten(at, rewrite(matches.get(at), omissions.first(omissions.countForKeysAlone())));
            }
        }
        for (int at : largestFirst) {
            left -= left > 0 ? lighten(at, bare.get(at)) : 0;
        }
        return true;
    }

    private WrittenMatch rewrite(Match match, Omissions omissions) {
        return writer.write(match.guard(), omissions, match.elsewhere());
    }

    /** Puts a block in a match's place if it is smaller, and returns the bytes saved. */
    private int lighten(int at, WrittenMatch block) {
        Match match = matches.get(at);
        int saved = Math.max(0, match.block().bytes() - block.bytes());
        if (saved > 0) {
            matches.set(
                    at,
                    new Match(
                            match.guard(),
                            match.elsewhere(),
                            block,
                            "In full, the file would pass Firestore's " + Figures.number(Limits.RULES_BYTES)
                                    + " bytes."));
        }
        return saved;
    }

    private static void noteLoose(KeptCounter keptCounter, List<Unenforced> unenforced) {
        PathTemplate holder = keptCounter.link().holder().path();
        FieldPath counter = keptCounter.link().field();
        if (keptCounter.isLoose()) {
            unenforced.add(new Unenforced(
                    holder, counter, Unenforced.Check.COUNTED_DOCUMENT, Unenforced.Reason.ID_NOT_DERIVABLE));
        }
        if (keptCounter.checkedHolder().isEmpty()) {
            unenforced.add(new Unenforced(
                    holder,
                    counter,
                    Unenforced.Check.COUNTER_MOVES,
                    keptCounter.isSharded() ? Unenforced.Reason.UNKNOWN_SHARD : Unenforced.Reason.ID_NOT_DERIVABLE));
        }
    }

    private String text() {
        List<String> wide = Lists.filter(Lists.map(policy.matches(), writer::write), match -> !match.isEmpty());
        List<String> parts = new ArrayList<>(writer.roles());
        matches.forEach(match -> parts.add(match.block().text()));
        groups.forEach(group -> parts.add(group.text()));
        if (!wide.isEmpty()) {
            parts.add("    " + RulesMarkers.MATCHES + "\n" + String.join("\n", wide));
        }
        CustomRules custom = policy.customRules();
        if (custom.fault().isEmpty() && !custom.text().isBlank()) {
            parts.add("    " + RulesMarkers.CUSTOM + "\n"
                    + custom.text()
                            .stripIndent()
                            .strip()
                            .lines()
                            .map(line -> line.isBlank() ? "\n" : "    " + line + "\n")
                            .collect(joining()));
        }
        parts.add(MatchWriter.denial());
        return "rules_version = '2';\n\nservice cloud.firestore {\n  match /databases/{database}/documents {\n"
                + RulesMarkers.wrap(String.join("\n", parts)) + "  }\n}\n";
    }
}
