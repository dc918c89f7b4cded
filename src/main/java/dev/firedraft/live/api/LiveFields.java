package dev.firedraft.live.api;

import dev.firedraft.export.repo.GroupField;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.FieldOverride.Single;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The single-field indexes and TTL policies of a live database, {@link GroupField#DATABASE_DEFAULT} among them. */
public record LiveFields(Map<GroupField, LiveField> listed) {
    public LiveField get(GroupField field) {
        return listed.getOrDefault(field, LiveField.plain(field));
    }

    /** The indexes that a field has now, its own or inherited. */
    public List<Single> effective(GroupField field) {
        return holder(field).map(LiveField::indexes).orElse(FieldOverride.AUTOMATIC);
    }

    /** The field itself or its nearest ancestor that has indexes of its own. */
    public Optional<LiveField> holder(GroupField field) {
        return Optional.of(get(field))
                .filter(now -> now.indexes() != null)
                .or(() -> field.ancestor().flatMap(this::holder));
    }

    /** Empty where the field does not have that index. */
    public Optional<BuildState> state(GroupField field, Single index) {
        LiveField now = get(field);
        if (now.indexes() != null) {
            return Optional.ofNullable(now.states().get(index));
        }
        if (now.reverting()) {
            return Optional.of(BuildState.BUILDING);
        }
        return field.ancestor()
                .map(ancestor -> state(ancestor, index))
                .orElse(Optional.of(BuildState.READY).filter(ready -> FieldOverride.AUTOMATIC.contains(index)));
    }
}
