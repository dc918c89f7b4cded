package dev.firedraft.importer.repo;

import dev.firedraft.files.FileProblem;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.importer.Drift;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.List;

/** Sets a repo against a design, leaving out the differences that come only from writing rules and reading them back. */
public final class RepoDrift {
    private RepoDrift() {}

    public static Drift of(Model design, Imported imported) {
        Model found = imported.model();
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
                one -> roundTrip.collections().contains(one) ? inDesign(design, one) : List.of(one));
        boolean same = roundTrip.customRules().equals(found.customRules())
                && roundTrip.collections().equals(found.collections());
        String customRules = (same ? design : found).customRules();
        return Drift.ofRepo(
                design, imported.withModel(found.withCollections(collections).withCustomRules(customRules)));
    }

    /** Nothing for a collection that the design only implies, such as a parent that it does not list. */
    private static List<CollectionDef> inDesign(Model design, CollectionDef unchanged) {
        String shape = unchanged.path().shape();
        return Lists.filter(design.collections(), own -> own.path().shape().equals(shape));
    }
}
