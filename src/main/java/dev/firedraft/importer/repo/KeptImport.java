package dev.firedraft.importer.repo;

import dev.firedraft.files.FileProblem;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.Access;
import dev.firedraft.model.Field;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.rules.RulesFile;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.support.Lists;
import java.util.List;

/** Takes only the collections and fields from rules that stay in their own file. */
final class KeptImport {
    private KeptImport() {}

    static Imported of(RulesFile file, Model start, KeptRules kept) throws FileProblem {
        RuleStatements rules = RuleStatements.of(file, start.database().id());
        FoundPaths paths = new FoundPaths(rules, start.keptIndexes());
        RulesReading reading = Translation.firstReading(rules, paths.paths());
        Model model = start.withKeptRules(kept)
                .withCollections(Lists.map(
                        reading.into(start).collections(),
                        collection -> collection
                                .withAccess(Access.SERVERS_ONLY)
                                .withFields(withoutMoves(collection.fields()))));
        return new Imported(model, RepoNotes.ofKept(model, paths, reading.assumedTypes()), reading.assumedTypes());
    }

    private static List<Field> withoutMoves(List<Field> fields) {
        return Lists.map(fields, field -> field.with(Lifecycle.class, null));
    }
}
