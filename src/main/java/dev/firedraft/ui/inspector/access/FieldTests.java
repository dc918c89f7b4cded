package dev.firedraft.ui.inspector.access;

import dev.firedraft.edit.IdHolders;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import dev.firedraft.ui.inspector.parts.ValueBoxes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a grant can ask of one document's fields. It holds no controls.
 *
 * @param own whether it is the guarded document, whose path can be asked too
 */
record FieldTests(Catalog catalog, List<CollectionDef> tested, boolean own) {
    /** An owner, a member and a field's value. One that no field suits names the field that it lacks. */
    List<Grant> starts() {
        return List.of(
                new Grant.Owner(owners().stream().findFirst().orElse(FieldOrWildcard.field("ownerId"))),
                new Grant.Member(lists().stream().findFirst().orElse(FieldPath.of("members"))),
                testOf(comparable().stream().findFirst().orElse(FieldPath.of("status"))));
    }

    /** The field that one of those tests needs, and that the document does not have. */
    Optional<String> lack(Grant test) {
        return test.testedField()
                .filter(path -> !usable(test).contains(path))
                .map(path -> test instanceof Grant.Owner
                        ? "a string field"
                        : test instanceof Grant.Member ? "an array of strings" : "a field");
    }

    /** The likeliest of them that means something. A document that is the caller's own needs no owner. */
    Optional<Grant> likeliest(boolean callersOwn) {
        List<Grant> sound = Lists.filter(
                starts(),
                start -> start.testedField()
                        .filter(path -> usable(start).contains(path))
                        .isPresent());
        // Any string could be an owner, but one that is not known to hold a uid is the least likely test.
        Predicate<Grant> doubtful = start -> start instanceof Grant.Owner owner
                && Lists.none(tested, one -> IdHolders.holdsUid(owner.holder(), one, catalog));
        return callersOwn
                ? Lists.first(sound, Grant.FieldMatch.class::isInstance)
                : Lists.first(sound, doubtful.negate()).or(() -> sound.stream().findFirst());
    }

    /** What can hold a uid; first what leads to documents that have one as their id. */
    List<FieldOrWildcard> owners() {
        Predicate<FieldPath> plain = path -> find(path)
                .filter(field ->
                        field.type() == FieldType.STRING && field.allowed().isEmpty())
                .isPresent();
        Predicate<FieldOrWildcard> uid = holder -> Lists.any(tested, one -> IdHolders.holdsUid(holder, one, catalog));
        return Lists.sorted(
                Lists.filter(IdHolders.in(tested), holder -> holder.match(plain::test, wildcard -> own)),
                Comparator.comparing(uid.negate()::test));
    }

    List<FieldPath> lists() {
        return FieldChoices.where(
                tested,
                field -> field.type() == FieldType.ARRAY
                        ? field.element().type() == FieldType.STRING
                        : field.type() == FieldType.MAP && field.fields().isEmpty());
    }

    /** Those with a few known values first. */
    List<FieldPath> comparable() {
        return Lists.union(
                FieldChoices.where(tested, field -> !field.allowed().isEmpty() || field.type() == FieldType.BOOLEAN),
                fields());
    }

    List<FieldPath> fields() {
        return FieldChoices.where(tested, field -> !field.isSharded());
    }

    Optional<Field> find(FieldPath path) {
        return FieldChoices.find(tested, path);
    }

    Grant.FieldMatch testOf(FieldPath path) {
        return new Grant.FieldMatch(path, matches(find(path)).get(0));
    }

    /** The tests that suit a field, all but {@code sameAs}. With no field, as for a claim, each does. */
    static List<Match> matches(Optional<Field> field) {
        Value value = ValueBoxes.example(field);
        Value element = ValueBoxes.example(field.map(Field::element));
        List<Match> suited = new ArrayList<>();
        if (!(value instanceof Value.Null)) {
            suited.addAll(List.of(new Match.Equals(value), new Match.In(List.of(value)), new Match.NotEquals(value)));
        }
        if (field.filter(known -> known.type() != FieldType.ARRAY).isEmpty() && !(element instanceof Value.Null)) {
            suited.add(new Match.Contains(element));
        }
        suited.addAll(List.of(new Match.Absent(false), new Match.Absent(true)));
        if (value instanceof Value.Null && field.filter(Field::nullable).isPresent()) {
            suited.add(new Match.Equals(value));
        }
        return suited;
    }

    private List<FieldPath> usable(Grant test) {
        if (test instanceof Grant.Owner) {
            return Lists.found(owners(), FieldOrWildcard::field);
        }
        return test instanceof Grant.Member ? lists() : fields();
    }
}
