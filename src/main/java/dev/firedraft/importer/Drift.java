package dev.firedraft.importer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diff.Differences;
import dev.firedraft.diff.Pair;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.Access;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Role;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * An import set against a design that exists.
 *
 * @param merged the design with what the import found; it loses no collection, field or pattern
 * @param onlyInDesign the collections and fields that the import did not find
 */
public record Drift(Model merged, List<String> onlyInDesign) {
    /** Stored documents tell collections, fields and types, and not who wrote them. */
    public static Drift ofDatabase(Model design, Imported found) {
        return of(
                design,
                found,
                false,
                (merged, other) -> design.collection(merged.path())
                        .filter(Drift::validatesClients)
                        .map(own -> merged.withFields(closedIfNew(own.fields(), merged.fields())))
                        .orElse(merged));
    }

    private static boolean validatesClients(CollectionDef collection) {
        Access access = collection.access();
        return collection.validate()
                && !(access.of(Operation.CREATE).isEmpty()
                        && access.of(Operation.UPDATE).isEmpty());
    }

    /** The rules refuse a field that the design lacks, so adding an {@code isAdmin} must not let clients write it. */
    private static List<Field> closedIfNew(List<Field> known, List<Field> merged) {
        return Lists.map(
                merged,
                field -> Field.find(known, field.name())
                        .map(own -> own.fields().isEmpty()
                                ? field
                                : field.withFields(closedIfNew(own.fields(), field.fields())))
                        .orElse(field.with(Flag.SERVER_ONLY)));
    }

    /** A repo also tells who may do what, and which indexes there are. */
    public static Drift ofRepo(Model design, Imported imported) {
        Model found = imported.model();
        Drift drift = of(
                design,
                imported,
                true,
                (own, other) -> found.keptRules() != null
                        ? own
                        : own.withAccess(other.access())
                                .withFields(withLifecyclesOf(own.fields(), other.fields()))
                                .withValidate(other.validate())
                                .withId(other.id() instanceof IdScheme.FromFields ? other.id() : own.id()));
        IndexSet derived = Analysis.of(design, "").indexes().file();
        IndexSet kept = design.keptIndexes();
        Set<CompositeIndex> known = Set.copyOf(Lists.map(derived.indexes(), CompositeIndex::withoutImpliedName));
        IndexSet more = found.keptIndexes();
        IndexSet both = new IndexSet(
                Lists.concat(
                        kept.indexes(),
                        Lists.filter(more.indexes(), index -> !known.contains(index.withoutImpliedName()))),
                Lists.concat(
                        kept.overrides(),
                        Lists.filter(
                                more.overrides(), one -> !derived.overrides().contains(one))));
        Model renamed = withWildcardsOf(design, found);
        List<Role> roles = Lists.concat(
                Lists.map(design.roles(), own -> renamed.role(own.name()).orElse(own)),
                Lists.filter(renamed.roles(), role -> design.role(role.name()).isEmpty()));
        List<AccessPattern> steps = Lists.filter(
                renamed.patterns(), pattern -> design.pattern(pattern.name()).isEmpty());
        return new Drift(
                drift.merged
                        .withRoles(roles)
                        .withPatterns(Lists.concat(design.patterns(), steps))
                        .withKeptIndexes(both)
                        .withKeptRules(found.keptRules())
                        .withMatches((found.keptRules() == null ? found : design).matches())
                        .withCustomRules((found.keptRules() == null ? found : design).customRules()),
                drift.onlyInDesign);
    }

    /** Transitions are grants, so the repo's take the place of the design's, as its other grants do. */
    private static List<Field> withLifecyclesOf(List<Field> merged, List<Field> found) {
        return Lists.map(
                merged,
                field -> Field.find(found, field.name())
                        .map(seen -> field.with(
                                        Lifecycle.class,
                                        seen.constraint(Lifecycle.class).orElse(null))
                                .withFields(withLifecyclesOf(field.fields(), seen.fields())))
                        .orElse(field));
    }

    private static Drift of(Model design, Imported imported, boolean fromRules, BinaryOperator<CollectionDef> more) {
        Model found = withWildcardsOf(design, imported.model());
        List<String> unseen = new ArrayList<>();
        List<CollectionDef> merged = new ArrayList<>();
        for (Pair<CollectionDef> pair : Differences.collections(found, design)) {
            CollectionDef own = pair.after();
            CollectionDef other = pair.before();
            if (own == null || other == null) {
                merged.add(pair.any());
                if (other == null) {
                    unseen.add(pair.any().path().toString());
                }
                continue;
            }
            List<Field> fresh = Lists.filter(
                    other.fields(),
                    field -> Field.find(own.fields(), field.name()).isPresent()
                            || Field.find(own.allFields(), field.name()).isEmpty());
            Set<FieldPath> assumed = imported.assumedTypes().stream()
                    .filter(place -> requireNonNull(place.collection())
                            .shape()
                            .equals(own.path().shape()))
                    .map(Place::field)
                    .collect(toSet());
            FieldMerge merge = new FieldMerge(own.path(), assumed, unseen, fromRules);
            merged.add(more.apply(own.withFields(merge.fields(FieldPath.of(), own.fields(), fresh)), other));
        }
        return new Drift(design.withCollections(List.copyOf(merged)), List.copyOf(unseen));
    }

    private static Model withWildcardsOf(Model design, Model imported) {
        Catalog catalog = new Catalog(design);
        Model renamed = imported;
        for (int i = 0; i < imported.collections().size(); i++) {
            PathTemplate path = renamed.collections().get(i).path();
            Optional<PathTemplate> own = catalog.document(path)
                    .map(CollectionDef::path)
                    .filter(same -> same.shape().equals(path.shape()));
            if (own.isPresent() && !own.get().lastSegment().equals(path.lastSegment())) {
                renamed = CollectionEdits.renameDocument(
                                renamed, path, own.get().lastSegment())
                        .model();
            }
        }
        return renamed;
    }
}
