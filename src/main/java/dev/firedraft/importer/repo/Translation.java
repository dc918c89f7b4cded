package dev.firedraft.importer.repo;

import dev.firedraft.access.CustomRules;
import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.importer.repo.shape.CounterRecovery;
import dev.firedraft.importer.repo.shape.TieRecovery;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.RulesFile;
import dev.firedraft.rules.RulesFiles;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.condition.Logic;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Turns rules into grants without changing anyone's access. It exports each reading, parses the export, and proves for
 * every collection and operation that both allow the same requests. Where the proof fails it reads that place more
 * plainly, down to keeping its statements word for word.
 */
final class Translation {
    /** Of all conditions with their functions written out, counted once for each collection that they guard. */
    private static final long MAX_TERMS = 2_000_000;
    /** Where more statements than this fail together, all are kept, and none is tried alone. */
    private static final int MAX_PROOFS = 50;

    /** @param kept the statements that stay word for word, and for which operations */
    record Result(Model model, Map<Statement, Set<Operation>> kept, Set<Place> assumedTypes) {}

    /** An operation on which the export differs; {@code missing} are the statements whose requests it may refuse. */
    private record Mismatch(PathTemplate region, Operation operation, boolean wider, List<Statement> missing) {}

    private final RuleStatements rules;
    private final Regions regions;
    private final Map<PathTemplate, List<Statement>> covering = new LinkedHashMap<>();
    private final Fallbacks fallbacks = new Fallbacks();

    private Translation(RuleStatements rules, List<PathTemplate> collections) {
        this.rules = rules;
        regions = new Regions(collections, FoundPaths.MAX_COLLECTIONS);
        collections.forEach(path -> covering.put(path, rules.covering(path)));
    }

    /** @param start a model with the database and its indexes */
    static Result of(RuleStatements rules, List<PathTemplate> collections, Model start) throws FileProblem {
        return new Translation(rules, collections).translate(start);
    }

    /** Nothing is proved of it, so it is good for the fields alone. */
    static RulesReading firstReading(RuleStatements rules, List<PathTemplate> collections) throws FileProblem {
        Translation translation = new Translation(rules, collections);
        translation.requireWithinLimits();
        return new RulesReading(rules, translation.covering, translation.fallbacks);
    }

    private void requireWithinLimits() throws FileProblem {
        if (regions.all().size() > FoundPaths.MAX_COLLECTIONS) {
            throw problem("The rules and the indexes name more than " + Figures.number(FoundPaths.MAX_COLLECTIONS)
                    + " collections, the most that Firedraft imports.");
        }
        List<Statement> guarding = Lists.flatMap(regions.all(), rules::covering);
        if (guarding.stream().mapToLong(Statement::size).sum() > MAX_TERMS) {
            throw problem("Written out for each collection, the conditions come to more than "
                    + Figures.number(MAX_TERMS) + " terms, the most that Firedraft imports.");
        }
    }

    private Result translate(Model start) throws FileProblem {
        requireWithinLimits();
        List<Statement> wide = Lists.filter(
                rules.statements(), statement -> statement.collection().isEmpty());
        while (true) {
            RulesReading reading = new RulesReading(rules, covering, fallbacks);
            Model model = reading.into(start);
            RuleStatements exported = export(model);
            if (keepChanged(wide, exported)) {
                continue;
            }
            List<Mismatch> mismatches = Lists.flatMap(regions.all(), region -> compare(region, exported));
            if (mismatches.isEmpty()) {
                return new Result(model, fallbacks.kept(), reading.assumedTypes());
            }
            if (!fallBack(mismatches)) {
                throw problem("Firedraft cannot show that an export would keep the access to "
                        + mismatches.get(0).region() + " as it is, so it imports nothing.");
            }
        }
    }

    private RuleStatements export(Model model) throws FileProblem {

        Optional<String> fault = new CustomRules(model).fault();
        if (fault.isPresent()) {
            throw problem(
                    "The rules would not compile. The fault is in the part that is kept word for word. " + fault.get());
        }
        String text = RulesGenerator.generate(model).text();
        RulesFile file = RulesFiles.parse("The export of " + rules.file().name(), text);
        return RuleStatements.of(file, model.database().id());
    }

    /** Keeps as text those that guard many collections and that the export does not say alike, and says whether there was one. */
    private boolean keepChanged(List<Statement> wide, RuleStatements exported) throws FileProblem {
        boolean changed = false;
        for (Statement statement : wide) {
            for (Operation operation : statement.allow().operations()) {
                Term before = rules.allowedBeside(statement, operation);
                Term after = exported.allowedBeside(statement, operation);
                boolean narrower = !Logic.implies(
                        statement.meaning(MatchPaths.plain(statement.path()), operation), after, Term.TRUE);
                if (narrower || !Logic.implies(after, before, Term.TRUE)) {
                    boolean kept = fallbacks.keep(statement, operation);
                    if (!kept && !changed && narrower) {
                        throw rules.problem(
                                statement.allow(),
                                "A wildcard of this rule would mean something else in an export, which is rules_version '2' and names the"
                                        + " database {database}. Make those changes in the file first.");
                    }
                    changed |= kept;
                }
            }
        }
        return changed;
    }

    private List<Mismatch> compare(PathTemplate region, RuleStatements exported) {
        List<Statement> before = rules.covering(region);
        List<Statement> after = exported.covering(region);
        List<Mismatch> mismatches = new ArrayList<>();
        for (Operation operation : Operation.values()) {
            Term ids = regions.ids(region, operation);
            Term allowed = Statement.anyOf(after, region, operation);
            boolean wider = !Logic.implies(allowed, Statement.anyOf(before, region, operation), ids);
            Set<Term> verbatim = Set.copyOf(allowed.joinedBy("||"));
            Function<Statement, Term> meaning = statement -> statement.meaning(region, operation);
            List<Statement> rewritten = Lists.filter(
                    before,
                    one -> one.allows(operation)
                            && !verbatim.containsAll(meaning.apply(one).joinedBy("||")));
            List<Statement> missing = Logic.implies(Statement.anyOf(rewritten, region, operation), allowed, ids)
                    ? List.of()
                    : Lists.filter(
                            rewritten,
                            one -> rewritten.size() > MAX_PROOFS || !Logic.implies(meaning.apply(one), allowed, ids));
            if (wider || !missing.isEmpty()) {
                mismatches.add(new Mismatch(region, operation, wider, missing));
            }
        }
        return mismatches;
    }

    /** Takes the smallest step back that could mend them, and says whether there was one. */
    private boolean fallBack(List<Mismatch> mismatches) {
        List<Mismatch> narrowed =
                Lists.filter(mismatches, mismatch -> !mismatch.wider() && mismatch.operation() == Operation.UPDATE);
        if (fallbacks.changeable().addAll(Lists.flatMap(narrowed, this::collectionsIn))) {
            return true;
        }
        boolean changed = false;
        for (Mismatch mismatch : mismatches) {
            for (PathTemplate path : collectionsIn(mismatch)) {
                changed |= fallbacks.plain().add(path);
                // The rules of shards follow from the document above them.
                if (CounterRecovery.holdsShards(path)) {
                    changed |= fallbacks.plain().add(path.parentDocument().orElseThrow());
                }
                // And those of claims from the collection whose values they keep unique.
                changed |= fallbacks
                        .plain()
                        .addAll(covering.keySet().stream()
                                .filter(holder -> TieRecovery.mayHoldClaims(path, holder))
                                .toList());
            }
        }
        // Where grants only say too little of an update, that one statement stays text and the other grants stand.
        List<Mismatch> deeper =
                Lists.filter(mismatches, mismatch -> mismatch.wider() || mismatch.operation() != Operation.UPDATE);
        if (changed
                || beCautious(deeper, mismatch -> Set.of(mismatch.operation()))
                || beCautious(deeper, mismatch -> EnumSet.allOf(Operation.class))) {
            return true;
        }
        for (Mismatch mismatch : mismatches) {
            for (PathTemplate path : mismatch.wider() ? collectionsIn(mismatch) : List.<PathTemplate>of()) {
                changed |= fallbacks.ungrant(path, mismatch.operation());
            }
            for (Statement statement : mismatch.missing()) {
                changed |= fallbacks.keep(statement, mismatch.operation());
            }
        }
        return changed;
    }

    private boolean beCautious(List<Mismatch> mismatches, Function<Mismatch, Set<Operation>> operations) {
        boolean changed = false;
        for (Mismatch mismatch : mismatches) {
            for (PathTemplate path : collectionsIn(mismatch)) {
                changed |= fallbacks.beCautious(path, operations.apply(mismatch));
            }
        }
        return changed;
    }

    private List<PathTemplate> collectionsIn(Mismatch mismatch) {
        return covering.keySet().stream()
                .filter(path -> Regions.contains(path, mismatch.region()))
                .toList();
    }

    private FileProblem problem(String reason) {
        return new FileProblem(rules.file().name(), reason);
    }
}
