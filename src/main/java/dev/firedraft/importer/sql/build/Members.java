package dev.firedraft.importer.sql.build;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.importer.sql.text.Spelling;
import dev.firedraft.model.Field;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of a document, a map or an array's element, while they are gathered. */
final class Members {
    private final List<Field> fields = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final List<String> prefix;
    private final @Nullable FieldPath array;

    Members() {
        this(List.of(), null);
    }

    private Members(List<String> prefix, @Nullable FieldPath array) {
        this.prefix = prefix;
        this.array = array;
    }
    /** Takes the name, or one like it that is free. */
    String claim(List<String> words) {
        return Names.unique(Spelling.camel(words), name -> !names.add(name));
    }
    /** The field's name has been claimed. */
    ColumnPlace add(Field field) {
        fields.add(field);
        return array == null ? new ColumnPlace.At(path(field.name())) : new ColumnPlace.Within(array);
    }

    Members ofMap(String name) {
        return new Members(Lists.append(prefix, name), array);
    }

    Members ofElement(String name) {
        return new Members(List.of(), array == null ? path(name) : array);
    }

    List<Field> fields() {
        return List.copyOf(fields);
    }

    private FieldPath path(String name) {
        return new FieldPath(Lists.append(prefix, name));
    }
}
