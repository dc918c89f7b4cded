package dev.firedraft.importer.repo;

import dev.firedraft.access.ImpliedChecks;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Format;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;

/** Takes from imported fields the formats of ids that an export writes for them anyway. */
record ImpliedFormats(ImpliedChecks implied, CollectionDef collection) {
    static Model without(Model model, Policy policy) {
        return model.withCollections(Lists.map(
                model.collections(),
                collection -> collection.withFields(Lists.map(
                        collection.fields(),
                        field -> new ImpliedFormats(policy.implied(), collection)
                                .plain(FieldPath.of(field.name()), field)))));
    }

    private Field plain(FieldPath path, Field field) {
        // Nothing is implied of a value that clients cannot choose.
        if (field.serverOnly() || field.copyOf() != null) {
            return field;
        }
        Field items = field.items();
        Field bare = field.with(Format.class, null).withItems(items == null ? null : items.with(Format.class, null));
        Field checked = implied.of(collection, path, bare);
        Field same = checked.patterns().equals(field.patterns())
                        && checked.element().patterns().equals(field.element().patterns())
                ? bare
                : field;
        return members(path, items == null || items.fields().isEmpty() ? same : same.withItems(members(path, items)));
    }

    private Field members(FieldPath path, Field map) {
        return map.withFields(Lists.map(map.fields(), member -> plain(path.child(member.name()), member)));
    }
}
