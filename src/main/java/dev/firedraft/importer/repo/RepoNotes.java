package dev.firedraft.importer.repo;

import static java.util.stream.Collectors.joining;

import dev.firedraft.access.Policy;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.importer.repo.condition.RuleStatements;
import dev.firedraft.importer.repo.condition.Statement;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Says what an import understood, what it kept as text, and what it assumed. */
final class RepoNotes {
    private static final int MOST_LISTED = 8;

    private final Model model;
    private final List<String> notes = new ArrayList<>();

    private RepoNotes(Model model) {
        this.model = model;
    }

    static List<String> of(RuleStatements rules, Translation.Result result, FoundPaths paths) {
        RepoNotes notes = new RepoNotes(result.model());
        notes.addGrants();
        notes.addKept(rules, result.kept());
        notes.addCollections(paths, result.assumedTypes());
        notes.addIndexes();
        return Lists.append(
                notes.notes,
                "A repo says nothing of counts, typical sizes or traffic. Add them before you rely on an estimate.");
    }

    private void addGrants() {
        List<Grant> grants = model.collections().stream()
                .flatMap(collection -> collection.access().grants().values().stream())
                .flatMap(List::stream)
                .toList();
        long custom = grants.stream()
                .filter(grant -> grant.flatten().anyMatch(Grant.Custom.class::isInstance))
                .count();
        if (!grants.isEmpty()) {
            notes.add("The rules give " + Figures.count(grants.size(), "grant")
                    + (custom == 0 ? "" : ", " + Figures.number((double) custom) + " with a custom expression")
                    + ". An export allows the same requests.");
        }
    }

    private void addKept(RuleStatements rules, Map<Statement, Set<Operation>> operations) {
        List<Statement> kept =
                rules.statements().stream().filter(operations::containsKey).toList();
        Policy policy = new Policy(new Schema(model));
        Function<Statement, Stream<FieldPath>> owners = statement -> statement
                .collection()
                .filter(path -> operations.getOrDefault(statement, Set.of()).contains(Operation.UPDATE))
                .flatMap(policy::guardAt)
                .stream()
                .flatMap(guard -> guard.fields().locked().keySet().stream());
        add(
                "Kept word for word in customRules, since the match is not that of one collection: ",
                kept.stream()
                        .filter(statement -> statement.collection().isEmpty())
                        .map(RepoNotes::place),
                "");
        add(
                "Kept word for word in customRules, since an update may change an owner field there, which a grant never allows: ",
                kept.stream()
                        .flatMap(statement -> owners.apply(statement).map(owner -> place(statement) + " for " + owner)),
                "");
        add(
                "Kept word for word in customRules, since no grant says the same: ",
                kept.stream()
                        .filter(statement -> statement.collection().isPresent()
                                && owners.apply(statement).findAny().isEmpty())
                        .map(RepoNotes::place),
                "");
        if (!kept.isEmpty()) {
            notes.add("A custom rule allows what it says whatever the grants are. To narrow access, remove it too.");
        }
        if (rules.file().version() == 1) {
            add(
                    "An export is rules_version '2', in which these also allow collection-group queries of the documents that they open: ",
                    kept.stream()
                            .filter(statement -> statement.allow().operations().contains(Operation.LIST)
                                    && statement.path().size() == 1
                                    && MatchPaths.isRecursive(statement.path().get(0)))
                            .map(RepoNotes::place),
                    "");
        }
    }

    private void addCollections(FoundPaths paths, Set<Place> assumedTypes) {
        add(
                "Placed at the root, since only their ids are known: ",
                paths.assumedAtRoot().stream(),
                " Move those that are subcollections.");
        add(
                "Only partly known, so validate is false: ",
                model.collections().stream()
                        .filter(collection -> !collection.validate())
                        .map(collection -> collection.path().collectionId()),
                "");
        add(
                "Types assumed from a name or a use: ",
                model.collections().stream()
                        .flatMap(collection -> PlacedField.allOf(collection).stream()
                                .filter(field -> assumedTypes.contains(Place.of(collection.path(), field.path())))
                                .map(field -> collection.path().collectionId() + "." + field.path())),
                "");
    }

    private void addIndexes() {
        IndexSet indexes = model.keptIndexes();
        if (!indexes.equals(IndexSet.EMPTY)) {
            notes.add("Kept by hand: " + Figures.count(indexes.indexes().size(), "composite") + " and "
                    + Figures.count(indexes.overrides().size(), "field override")
                    + ". The window's Indexes tab turns an index into an access pattern.");
        }
        add(
                "Firestore would refuse these, so they are not exported: ",
                indexes.indexes().stream()
                        .filter(index ->
                                index.refusal(model.database().edition()).isPresent())
                        .map(CompositeIndex::describe),
                "");
    }

    private static String place(Statement statement) {
        return "/" + String.join("/", statement.block().path()) + " (line "
                + statement.allow().line() + ")";
    }

    private void add(String before, Stream<String> items, String after) {
        List<String> all = items.distinct().toList();
        if (!all.isEmpty()) {
            notes.add(before
                    + all.stream().limit(MOST_LISTED).collect(joining(", "))
                    + (all.size() > MOST_LISTED ? " and " + (all.size() - MOST_LISTED) + " more." : ".")
                    + after);
        }
    }
}
