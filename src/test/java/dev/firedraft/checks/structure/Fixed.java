package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.support.Lists;
import java.util.List;

/** What a refactoring made. */
public record Fixed(Refactoring.Outcome outcome) {
    public Model model() {
        return outcome.model();
    }

    public Analysis analysis() {
        return Analysis.of(model(), "");
    }

    public CollectionDef collection(String path) {
        return model().collection(PathTemplate.parse(path)).orElseThrow();
    }

    public List<String> paths() {
        return Lists.map(model().collections(), collection -> collection.path().toString());
    }

    public List<String> fields(String path) {
        return Lists.map(collection(path).fields(), Field::name);
    }

    public Field field(String path, String name) {
        return collection(path).field(FieldPath.parse(name)).orElseThrow();
    }

    public double documents(String path) {
        return analysis().collection(PathTemplate.parse(path)).orElseThrow().documents();
    }

    public Usage perCall(String pattern) {
        return analysis().pattern(pattern).orElseThrow().perCall();
    }
}
