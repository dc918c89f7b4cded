package dev.firedraft.importer.repo;

import dev.firedraft.export.repo.PlannedFile;
import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.RulesFiles;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.Entailments;
import dev.firedraft.rules.condition.Logic;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Says what one rules file refuses that another allowed. It compares their conditions as trees, with every function written out. */
public final class Stricter {
    public static final String HEADING = "Stricter than the rules in the folder, so check what your app sends:";

    private final RuleStatements before;
    private final RuleStatements after;
    private final Set<String> sentences = new LinkedHashSet<>();

    private Stricter(RuleStatements before, RuleStatements after) {
        this.before = before;
        this.after = after;
    }

    /** Such as {@code orders: priceCents must now equal its source}; none for a file that is new. */
    public static List<String> in(PlannedFile rules, String databaseId) {
        String old = rules.oldText();
        try {
            return old == null || !rules.changes()
                    ? List.of()
                    : new Stricter(read(rules.name(), old, databaseId), read(rules.name(), rules.newText(), databaseId))
                            .sentences();
        } catch (FileProblem unreadable) {
            return List.of("Firedraft cannot tell what becomes stricter. " + unreadable.getMessage());
        }
    }

    private static RuleStatements read(String name, String text, String databaseId) throws FileProblem {
        return RuleStatements.of(RulesFiles.parse(name, text.replace("\uFEFF", "")), databaseId);
    }

    private List<String> sentences() {
        Map<String, PathTemplate> byShape = new LinkedHashMap<>();
        for (Statement statement : Lists.concat(after.statements(), before.statements())) {
            statement.collection().ifPresent(path -> byShape.putIfAbsent(path.shape(), named(path, statement.path())));
        }
        List<PathTemplate> paths = List.copyOf(byShape.values());
        Regions regions = new Regions(paths, FoundPaths.MAX_COLLECTIONS);
        for (PathTemplate path : paths) {
            boolean alone = !path.isSingleDocument()
                    && Lists.filter(paths, other -> other.collectionId().equals(path.collectionId()))
                                    .size()
                            == 1;
            List<Statement> old = before.covering(path);
            List<Statement> fresh = after.covering(path);
            compare(
                    alone ? path.collectionId() : path.toString(),
                    path,
                    operation -> Terms.all(regions.ids(path, operation), Statement.anyOf(old, path, operation)),
                    operation -> Statement.anyOf(fresh, path, operation));
        }
        for (Statement wide : Lists.filter(
                before.statements(), statement -> statement.collection().isEmpty())) {
            List<String> ids = Lists.map(
                    wide.path(),
                    segment -> MatchPaths.isRecursive(segment) ? "{" + MatchPaths.variable(segment) + "}" : segment);
            compare(
                    "/" + String.join("/", wide.path()),
                    new PathTemplate(ids),
                    operation -> before.allowedBeside(wide, operation),
                    operation -> after.allowedBeside(wide, operation));
        }
        return List.copyOf(sentences);
    }

    /** With the rules' own names for its wildcards. */
    private static PathTemplate named(PathTemplate path, List<String> written) {
        return new PathTemplate(written).fault().isEmpty() ? new PathTemplate(written) : path;
    }

    private void compare(
            String place, PathTemplate path, Function<Operation, Term> old, Function<Operation, Term> fresh) {
        Map<String, Set<Operation>> byWords = new LinkedHashMap<>();
        for (Operation operation : Operation.values()) {
            Term allowed = old.apply(operation);
            Set<Term> held = Set.copyOf(allowed.joinedBy("&&"));
            DemandWords words = new DemandWords(path, operation, allowed);
            for (Term demand : fresh.apply(operation).joinedBy("&&")) {
                if (!held.contains(demand) && !Logic.implies(allowed, demand, Entailments.between(allowed, demand))) {
                    words.of(demand)
                            .forEach(sentence -> byWords.computeIfAbsent(
                                            sentence, same -> EnumSet.noneOf(Operation.class))
                                    .add(operation));
                }
            }
        }
        byWords.forEach((words, operations) -> sentences.add(place + ": "
                + words.replace(DemandWords.OPERATIONS, Lists.join(List.copyOf(operations), Words::of, " or "))));
    }
}
