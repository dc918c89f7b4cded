package dev.firedraft.importer.repo.shape;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A document or a field, while what is known of it still grows. */
public final class FieldDraft {
    private static final Pattern TIME =
            Pattern.compile("time(stamp)?|date|.*([a-z](At|Time|Date|Timestamp)|_(at|time|date))");
    private static final Pattern COUNT = Pattern.compile("count|num[A-Z_].*|.*([a-z]Count|_count)");
    private static final Pattern FLAG = Pattern.compile("(is|has)[A-Z_].*");

    private final Map<String, FieldDraft> members = new LinkedHashMap<>();
    private Field field;
    private Certainty certainty = Certainty.BY_NAME;
    /** Whether validation names this field. */
    private boolean checked;
    /** Whether validation lists all the keys of this map. */
    private boolean closed;

    private boolean defined;

    /** How well the type is known, from least to best. */
    public enum Certainty {
        BY_NAME,
        LIKELY,
        IMPLIED,
        TESTED,
        VALIDATED
    }

    public FieldDraft(String name) {
        field = Field.of(
                name,
                TIME.matcher(name).matches()
                        ? FieldType.TIMESTAMP
                        : COUNT.matcher(name).matches()
                                ? FieldType.INTEGER
                                : FLAG.matcher(name).matches() ? FieldType.BOOLEAN : FieldType.STRING);
    }

    /** The field at a path, which is added if it is new. */
    public FieldDraft at(List<String> keys) {
        FieldDraft found = this;
        for (String key : keys) {
            found.type(FieldType.MAP, Certainty.IMPLIED);
            found = found.members.computeIfAbsent(key, FieldDraft::new);
        }
        return found;
    }

    public FieldDraft type(FieldType type, Certainty how) {
        if (how.compareTo(certainty) > 0) {
            certainty = how;
            field = field.withType(type);
        }
        return this;
    }

    public void edit(UnaryOperator<Field> change) {
        field = change.apply(field);
    }

    /** Takes a field that validation describes in full, with all that is inside it. */
    void define(Field whole) {
        field = whole.withName(field.name()).withFlagsOf(field, Flag.OPTIONAL);
        certainty = Certainty.VALIDATED;
        defined = true;
    }

    Field field() {
        return field;
    }

    FieldDraft check() {
        checked = true;
        return this;
    }

    boolean checks(String name) {
        return members.containsKey(name) && members.get(name).checked;
    }

    void close(List<String> keys) {
        closed = true;
        for (String key : keys) {
            // Validation's order is the designer's.
            FieldDraft member = at(List.of(key)).check();
            members.remove(key);
            members.put(key, member);
        }
    }

    /** With {@code validated}, leaves out the fields that validation does not name, since exported rules would let them in */
    public List<Field> fields(boolean validated) {
        return members.entrySet().stream()
                .filter(member -> !member.getKey().equals(CallerKey.TEXT)
                        && (member.getValue().checked
                                || !validated
                                || member.getValue().field.isSharded()))
                .map(member -> member.getValue().build(validated))
                .toList();
    }

    /** The fields inside this one, which is at {@code path}, whose types are only assumed. */
    public List<FieldPath> assumed(FieldPath path) {
        List<FieldPath> found = new ArrayList<>(isAssumed() && !path.segments().isEmpty() ? List.of(path) : List.of());
        members.forEach((name, member) -> found.addAll(member.assumed(path.child(name))));
        return found;
    }

    private boolean isAssumed() {
        return certainty.compareTo(Certainty.IMPLIED) < 0;
    }

    private Field build(boolean validated) {
        Field built = isAssumed() ? field.withDescription("The type is assumed.") : field;
        if (defined || field.type() != FieldType.MAP) {
            // An export would hold a string that references a document to the form of an id.
            boolean anyText = validated
                    && built.type() == FieldType.STRING
                    && built.patterns().isEmpty()
                    && built.allowed().isEmpty()
                    && !built.serverOnly()
                    && built.copyOf() == null;
            return anyText ? built.withReferences(null) : built;
        }
        FieldDraft value = members.get(CallerKey.TEXT);
        if (value == null && validated && !closed && !members.isEmpty()) {
            value = members.values().stream()
                    .filter(member -> !member.checked)
                    .findFirst()
                    .orElseGet(() -> new FieldDraft(""));
        }
        Field values = value == null || (validated && closed)
                ? null
                : value.build(validated).withName("");
        return built.withFields(fields(validated)).withValues(values);
    }
}
