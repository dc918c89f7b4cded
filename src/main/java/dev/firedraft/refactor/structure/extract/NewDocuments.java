package dev.firedraft.refactor.structure.extract;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.size.Population;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Wildcards;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.GrowingField;
import dev.firedraft.refactor.MapKeys;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The documents that a field is about to become: their path, their fields, and which of them a path into the field means. */
final class NewDocuments {
    enum Form {
        /** One for each element of an array. */
        ELEMENTS,
        /** One for each key of a map whose keys are data. */
        ENTRIES,
        /** One, which holds the field as it is. */
        WHOLE
    }

    /**
     * Where a path into the field leads.
     *
     * @param key the one entry that it means; null for any
     * @param inner the field of that document; null for all of it
     */
    record Spot(@Nullable Value key, @Nullable FieldPath inner) {}

    final Usages usages;
    final CollectionDef parent;
    final FieldPath source;
    final Field field;
    final Form form;
    /** A relation at the root, and no subcollection. */
    final boolean atRoot;

    final boolean isMemberList;
    final PathTemplate path;
    /** The field that is also the id; null where ids are automatic. */
    final @Nullable String key;
    /** The field that holds an element; null where an element is a map, whose members become the fields. */
    final @Nullable String value;

    /** The fields that hold what the source did. */
    final List<Field> data;

    NewDocuments(Usages usages, PathTemplate collection, FieldPath source, Form form, boolean atRoot) {
        this.usages = usages;
        this.source = source;
        this.form = form;
        this.atRoot = atRoot;
        parent = usages.collection(collection);
        field = parent.field(source).orElseThrow(() -> new EditRefused(collection + " has no field " + source + "."));
        isMemberList = usages.fieldTests(parent).contains(new Grant.Member(source))
                || Lists.any(usages.testedFields(parent), this::isInCallersEntry);
        Field element = element();
        boolean hasMembers = form != Form.WHOLE
                && element.type() == FieldType.MAP
                && !element.fields().isEmpty()
                && element.values() == null;
        Predicate<String> taken = name -> parent.path().wildcards().contains(name)
                || (hasMembers && Field.find(element.fields(), name).isPresent());
        String singular = Names.idOf(source.last()).replaceFirst("Id$", "");
        String idName = Names.unique(singular.endsWith("Id") ? singular : singular + "Id", taken);
        if (form == Form.ENTRIES) {
            key = hasUidKeys() && !taken.test("userId") ? "userId" : idName;
            value = hasMembers ? null : "value";
        } else {
            key = form == Form.ELEMENTS && isSet(element) ? idName : null;
            String plain = form == Form.WHOLE ? field.name() : Names.unique(singular, taken);
            value = hasMembers ? null : requireNonNullElse(key, plain);
        }
        data = value == null ? element.fields() : List.of(element.withName(value));
        String joined = Words.singular(collection.collectionId()) + StringUtils.capitalize(source.last());
        String id = usages.freeId(atRoot ? joined : source.last(), joined);
        if (atRoot) {
            path = new PathTemplate(List.of(id, Wildcards.braced(Names.idOf(id))));
        } else {
            path = collection.child(
                    id, form == Form.WHOLE ? "main" : Wildcards.braced(requireNonNullElse(key, idName)));
        }
    }

    String id() {
        return path.collectionId();
    }

    /** The steps that name the parent. */
    List<StepRef> steps() {
        return usages.steps(parent);
    }

    boolean holds(FieldPath used) {
        return used.startsWith(source);
    }

    /** Also true of a map round the field. */
    boolean overlaps(FieldPath used) {
        return source.overlaps(used);
    }

    /** Whether the field, or a map round it, has a flag. */
    boolean is(Predicate<Field> flagged) {
        return Stream.iterate(Optional.of(source), Optional::isPresent, at -> at.flatMap(FieldPath::parent))
                .anyMatch(at -> at.flatMap(parent::field).filter(flagged).isPresent());
    }

    Spot spot(FieldPath used) {
        List<String> rest = used.after(source);
        Value entry = null;
        if (form == Form.ENTRIES && rest.isEmpty()) {
            return new Spot(null, null);
        }
        if (form == Form.ENTRIES && !MapKeys.skipsKey(field, rest)) {
            entry = MapKeys.isAny(rest.get(0)) ? null : Value.ofNotation(rest.get(0));
            rest = rest.subList(1, rest.size());
        }
        List<String> inner = value == null ? rest : Lists.insert(rest, 0, value);
        return new Spot(entry, inner.isEmpty() ? null : new FieldPath(inner));
    }

    /** Where a path into the field leads in each document, for a path that is known to lead to a field. */
    FieldPath inner(FieldPath used) {
        return requireNonNull(spot(used).inner());
    }

    boolean has(FieldPath inner) {
        return CollectionDef.at(path).withFields(data).has(inner);
    }

    /** Whether a query of the parent picks its documents by what the field holds. */
    boolean isSearchedBy(Step step) {
        return step instanceof Step.Query query && Lists.any(Steps.queried(query), this::holds);
    }

    /** Whether clients will query the new documents across their parents. */
    boolean isListedWhole() {
        return atRoot || Lists.any(steps(), ref -> ref.isClient() && isSearchedBy(ref.step()));
    }
    /** Whether nothing bounds it, so that a new parent starts with none. */
    boolean grows() {
        return form != Form.WHOLE && GrowingField.grows(usages, parent, source, field);
    }

    /** Elements or entries in one parent that has the field. */
    Spread length() {
        return form == Form.WHOLE
                ? Spread.of(1)
                : AmountArithmetic.stated(field.length(), usages.sizes().length(field));
    }

    /** What an array says of itself that is really about each element goes with the element. */
    private Field element() {
        if (form != Form.ELEMENTS) {
            return form == Form.WHOLE ? field : requireNonNull(field.values()).with(Flag.OPTIONAL, false);
        }
        Field element = field.element();
        return element.with(Flag.OPTIONAL, false)
                .withReferences(field.target().orElse(null))
                .withPerTarget(Population.perTarget(field))
                .withDistinct(element.distinct() == null ? field.distinct() : element.distinct());
    }

    /** Ids may be the documents' own only where none comes twice: a history can name one product again and again. */
    private boolean isSet(Field element) {
        Optional<IdScheme> target =
                field.target().flatMap(usages.catalog()::document).map(CollectionDef::id);
        boolean keptAsSet = Lists.any(
                Lists.flatMap(usages.writes(parent), Step.Write::values),
                set -> set.field().equals(source) && set.transform() != Transform.SET);
        return element.type() == FieldType.STRING
                && (isMemberList
                        || target.filter(id -> id instanceof IdScheme.Uid || keptAsSet)
                                .isPresent());
    }

    private boolean hasUidKeys() {
        return isMemberList
                || field.keySize().equals(Spread.of(StorageSize.UID))
                || Lists.any(Lists.flatMap(usages.writes(parent), Step.Write::namedFields), this::isInCallersEntry);
    }

    private boolean isInCallersEntry(FieldPath used) {
        return used.startsWith(new CallerKey(source).entry());
    }
}
