package dev.firedraft.importer.repo;

import dev.firedraft.files.FileProblem;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.importer.Drift;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import java.util.List;
import java.util.stream.Stream;

/** Sets a repo against a design, leaving out the differences that come only from writing rules and reading them back. */
public final class RepoDrift {
    private RepoDrift() {}

    public static Drift of(Model design, Imported imported) {
        Model found = imported.model();
        Model echo;
        try {
            echo = RepoImport.of(
                            RulesFiles.parse(
                                    design.name(),
                                    RulesGenerator.generate(design).text()),
                            Model.named(design.name())
                                    .withDatabase(design.database())
                                    .withKeptIndexes(found.keptIndexes()))
                    .model();
        } catch (FileProblem pastALimit) {
            return Drift.ofRepo(design, imported);
        }
        List<CollectionDef> collections = found.collections().stream()
                .flatMap(collection ->
                        echo.collections().contains(collection) ? inDesign(design, collection) : Stream.of(collection))
                .toList();
        return Drift.ofRepo(
                design,
                imported.withModel(found.withCollections(collections)
                        .withCustomRules(
                                echo.customRules().equals(found.customRules())
                                                && echo.collections().equals(found.collections())
                                        ? design.customRules()
                                        : found.customRules())));
    }

    /** Nothing for a collection that the design only implies, such as a parent that it does not list. */
    private static Stream<CollectionDef> inDesign(Model design, CollectionDef unchanged) {
        return design.collections().stream()
                .filter(own -> own.path().shape().equals(unchanged.path().shape()));
    }
}
