package dev.firedraft.files.model;

import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Model;
import dev.firedraft.support.json.Json;

/** The parts of a model as its file has them. */
public final class FileForm {
    private FileForm() {}

    public static Json of(Model model) {
        return ModelFormat.write(model);
    }

    public static Json of(CollectionDef collection) {
        return CollectionFormat.write(collection);
    }

    public static Json of(Field field) {
        return FieldFormat.write(field);
    }

    public static Json of(AccessPattern pattern) {
        return PatternFormat.write(pattern);
    }
}
