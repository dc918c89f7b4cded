package dev.firedraft.importer.repo;

import dev.firedraft.files.FileProblem;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.importer.Drift;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.rules.RulesFiles;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets a repo against a design, leaving out the differences that come only from writing rules and reading them back. */
public final class RepoDrift {
    private RepoDrift() {}

    public static Drift of(Model design, Imported imported) {
        Model found = imported.model();
        if (found.keptRules() != null || design.keptRules() != null) {
            return Drift.ofRepo(design, imported);
        }
        Model start = Model.named(design.name()).withDatabase(design.database()).withKeptIndexes(found.keptIndexes());
        Model roundTrip;
        try {
            String rules = RulesGenerator.generate(design).text();
            roundTrip =
                    RepoImport.of(RulesFiles.parse(design.name(), rules), start).model();
        } catch (FileProblem pastALimit) {
            return Drift.ofRepo(design, imported);
        }
        List<CollectionDef> collections = Lists.flatMap(
                found.collections(),
                one -> roundTrip.collections().contains(one) && keepsRoles(one, roundTrip, found, design)
                        ? inDesign(design, one)
                        : List.of(withUnchangedParts(one, inDesign(roundTrip, one), inDesign(design, one))));
        // An unchanged role stays as the design has it, and is added only for grants that the design lacks.
        boolean sameGrants = design.collections().containsAll(collections)
                && roundTrip.matches().equals(found.matches());
        List<Role> roles = Lists.filter(
                found.roles(),
                role -> !roundTrip.roles().contains(role)
                        || (design.role(role.name()).isEmpty() && !sameGrants));
        boolean same = roundTrip.customRules().equals(found.customRules())
                && roundTrip.collections().equals(found.collections());
        String customRules = (same ? design : found).customRules();
        return Drift.ofRepo(
                design,
                imported.withModel(found.withCollections(collections)
                        .withRoles(roles)
                        .withPatterns(Lists.filter(
                                found.patterns(), step -> !roundTrip.patterns().contains(step)))
                        .withMatches((roundTrip.matches().equals(found.matches())
                                                && roundTrip.roles().equals(found.roles())
                                        ? design
                                        : found)
                                .matches())
                        .withCustomRules(customRules)));
    }

    /** False where it names a role that the repo has changed and the design knows by another name. */
    private static boolean keepsRoles(CollectionDef collection, Model roundTrip, Model found, Model design) {
        Stream<Grant> moves = collection.fields().stream()
                .flatMap(field -> field.constraint(Lifecycle.class).stream())
                .flatMap(cycle -> cycle.transitions().stream())
                .flatMap(move -> move.by().stream());
        return Stream.concat(collection.access().grants().values().stream().flatMap(List::stream), moves)
                .flatMap(Grant::flatten)
                .allMatch(grant -> !(grant instanceof Grant.HasRole role)
                        || design.role(role.name()).isPresent()
                        || found.role(role.name()).equals(roundTrip.role(role.name())));
    }

    /** A field whose rules are as the design's export has them stays as the design has it, with its estimates in the place of implied limits. */
    private static CollectionDef withUnchangedParts(
            CollectionDef changed, List<CollectionDef> exported, List<CollectionDef> designed) {
        if (exported.isEmpty() || designed.isEmpty()) {
            return changed;
        }
        return changed.withFields(Lists.map(
                changed.fields(),
                field -> Field.find(designed.get(0).fields(), field.name())
                        .filter(own -> exported.get(0).fields().contains(field))
                        .map(own -> own.with(Lifecycle.class, sameMoves(own, field)))
                        .orElse(field)));
    }

    /** Where a life cycle came back as plain grants, those stand for it. */
    private static @Nullable Lifecycle sameMoves(Field own, Field found) {
        return found.constraint(Lifecycle.class)
                .map(seen -> own.constraint(Lifecycle.class)
                        .filter(cycle -> cycle.transitions().isEmpty()
                                == seen.transitions().isEmpty())
                        .orElse(seen))
                .orElse(null);
    }

    /** Nothing for a collection that the design only implies, such as a parent that it does not list. */
    private static List<CollectionDef> inDesign(Model design, CollectionDef unchanged) {
        String shape = unchanged.path().shape();
        return Lists.filter(design.collections(), own -> own.path().shape().equals(shape));
    }
}
