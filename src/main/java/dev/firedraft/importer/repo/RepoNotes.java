package dev.firedraft.importer.repo;

import static java.util.stream.Collectors.joining;

import dev.firedraft.access.Policy;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.WideMatch;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        notes.addSteps();
        notes.addKept(rules, result.kept());
        return notes.withSchema(paths, result.assumedTypes());
    }

    static List<String> ofKept(Model model, FoundPaths paths, Set<Place> assumedTypes) {
        RepoNotes notes = new RepoNotes(model);
        notes.notes.add("The rules stay in their own file, which Firedraft reads and never writes.");
        return notes.withSchema(paths, assumedTypes);
    }

    private List<String> withSchema(FoundPaths paths, Set<Place> assumedTypes) {
        addCollections(paths, assumedTypes);
        addIndexes();
        return Lists.append(
                notes,
                "A repo says nothing of counts, typical sizes or traffic. Add them before you rely on an estimate. No index or grant is called needless until you set assumptions.allPatterns.");
    }

    private void addGrants() {
        List<Grant> grants = Stream.concat(
                        model.collections().stream().map(CollectionDef::access),
                        model.matches().stream().map(WideMatch::access))
                .flatMap(access -> access.grants().values().stream())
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
        add(
                "These guard many collections at once, so they are the model's matches, and add to each collection's grants: ",
                Lists.map(model.matches(), match -> match.path().toString()),
                "");
        add(
                "Grants test these fields, and yet an update may change them, so they are marked changeable: ",
                Lists.flatMap(
                        model.collections(),
                        collection -> Lists.map(
                                PlacedField.matching(collection, field -> field.is(Flag.CHANGEABLE)),
                                field -> collection.path().collectionId() + "." + field.path())),
                " Whoever may update such a document can hand it to others. Take the mark off to forbid that.");
    }

    private void addSteps() {
        add(
                "An export lets a counter move only as patterns move it, so these are added, with no traffic: ",
                Lists.map(model.patterns(), AccessPattern::name),
                "");
    }

    private void addKept(RuleStatements rules, Map<Statement, Set<Operation>> operations) {
        List<Statement> kept = Lists.filter(rules.statements(), operations::containsKey);
        Policy policy = new Policy(new Schema(model));

        add("Kept word for word in customRules, since no grant says the same: ", Lists.map(kept, RepoNotes::place), "");
        add(
                "A member grant takes false under a user's key for no membership, and the custom rules may not: ",
                Lists.none(kept, one -> one.collection().isPresent())
                        ? List.of()
                        : Lists.flatMap(
                                policy.guards(),
                                guard -> Lists.map(
                                        Lists.filter(
                                                policy.memberLists(guard),
                                                list -> guard.collection()
                                                        .has(list, field -> field.type() == FieldType.MAP)),
                                        list -> guard.path().collectionId() + "." + list)),
                "");
        if (!kept.isEmpty()) {
            notes.add("A custom rule allows what it says whatever the grants are. To narrow access, remove it too.");
        }
        if (rules.file().version() == 1) {
            add(
                    "An export is rules_version '2', in which these also allow collection-group queries of the documents that they open: ",
                    rules.statements().stream()
                            .filter(statement -> statement.allows(Operation.LIST)
                                    && statement.path().size() == 1
                                    && MatchPaths.isRecursive(statement.path().get(0)))
                            .map(RepoNotes::place)
                            .toList(),
                    "");
        }
    }

    private void addCollections(FoundPaths paths, Set<Place> assumedTypes) {
        List<String> partlyKnown = new ArrayList<>();
        List<String> assumed = new ArrayList<>();
        for (CollectionDef collection : model.collections()) {
            PathTemplate path = collection.path();
            if (!collection.validate()) {
                partlyKnown.add(path.collectionId());
            }
            for (PlacedField field : PlacedField.allOf(collection)) {
                if (assumedTypes.contains(Place.of(path, field.path()))) {
                    assumed.add(path.collectionId() + "." + field.path());
                }
            }
        }
        add(
                "Placed at the root, since only their ids are known: ",
                paths.assumedAtRoot(),
                " Move those that are subcollections.");
        add("Only partly known, so validate is false: ", partlyKnown, "");
        add("Types assumed from a name or a use: ", assumed, "");
    }

    private void addIndexes() {
        IndexSet indexes = model.keptIndexes();
        if (!indexes.equals(IndexSet.EMPTY)) {
            notes.add("Kept by hand: " + Figures.count(indexes.indexes().size(), "composite") + " and "
                    + Figures.count(indexes.overrides().size(), "field override")
                    + ". The window's Indexes tab turns an index into an access pattern.");
        }
        Edition edition = model.database().edition();
        List<CompositeIndex> refused =
                Lists.filter(indexes.indexes(), index -> index.refusal(edition).isPresent());
        add(
                "Firestore would refuse these, so they are not exported: ",
                Lists.map(refused, CompositeIndex::describe),
                "");
    }

    private static String place(Statement statement) {
        return "/" + String.join("/", statement.block().path()) + " (line "
                + statement.allow().line() + ")";
    }

    private void add(String before, List<String> items, String after) {
        List<String> all = Lists.distinct(items);
        if (!all.isEmpty()) {
            notes.add(before
                    + all.stream().limit(MOST_LISTED).collect(joining(", "))
                    + (all.size() > MOST_LISTED ? " and " + (all.size() - MOST_LISTED) + " more." : ".")
                    + after);
        }
    }
}
