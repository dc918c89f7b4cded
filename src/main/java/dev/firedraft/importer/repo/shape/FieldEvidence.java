package dev.firedraft.importer.repo.shape;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.importer.repo.shape.FieldDraft.Certainty;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Notes every field that a condition or an index names, with the type that its use suggests. */
public final class FieldEvidence {

    private static final TermPattern KEYS = new TermPattern("_.keys()");
    private static final TermPattern CHANGED_KEYS = new TermPattern("_.diff(_).affectedKeys()");

    private final Map<PathTemplate, FieldDraft> drafts = new HashMap<>();
    private final Catalog catalog;

    public FieldEvidence(Catalog catalog) {
        this.catalog = catalog;
    }

    public FieldDraft of(PathTemplate collection) {
        return drafts.computeIfAbsent(collection, path -> new FieldDraft(""));
    }

    public void add(IndexSet indexes) {
        for (CompositeIndex index : indexes.indexes()) {
            for (IndexField field : index.fields()) {
                for (FieldDraft draft : inGroup(index.collectionGroup(), field.path())) {
                    if (field.mode() instanceof IndexMode.Vector vector) {
                        draft.type(FieldType.VECTOR, Certainty.TESTED)
                                .edit(old -> old.withLength(Spread.of(vector.dimension())));
                    } else if (field.mode() == IndexMode.Plain.CONTAINS) {
                        draft.type(FieldType.ARRAY, Certainty.IMPLIED);
                    }
                }
            }
        }
        for (FieldOverride override : indexes.overrides()) {
            for (FieldDraft draft : inGroup(override.collectionGroup(), override.field())) {
                if (override.expires()) {
                    draft.type(FieldType.TIMESTAMP, Certainty.IMPLIED);
                }
            }
        }
    }

    private List<FieldDraft> inGroup(String group, FieldPath field) {
        if (field.isDocumentName()
                || field.segments().contains("*")
                || field.fault().isPresent()) {
            return List.of();
        }
        return Lists.map(catalog.group(group), member -> of(member.path()).at(field.segments()));
    }

    public void add(PathTemplate guarded, Term condition) {
        for (Term term : condition.flatten()) {
            draft(guarded, term);
            if (term.kind() == Term.Kind.OPERATION && term.parts().size() == 2) {
                operation(guarded, term);
            } else if (term.kind() == Term.Kind.METHOD) {
                method(guarded, term);
            } else if (term.kind() == Term.Kind.PATH) {
                collectionAt(term)
                        .filter(target -> !target.isSingleDocument())
                        .ifPresent(to -> refers(guarded, term, to));
            }
        }
    }

    private void refers(PathTemplate guarded, Term path, PathTemplate target) {
        draft(guarded, lastPart(path))
                .ifPresent(
                        id -> id.type(FieldType.STRING, Certainty.IMPLIED).edit(field -> field.withReferences(target)));
    }

    private static Term lastPart(Term term) {
        return term.part(term.parts().size() - 1);
    }

    Optional<PathTemplate> collectionAt(Term path) {
        return KnownTerms.documents(path).flatMap(catalog::document).map(CollectionDef::path);
    }

    private void operation(PathTemplate guarded, Term term) {
        Term left = term.part(0);
        Term right = term.part(1);
        if (term.is("is")) {
            typeNamed(right.text())
                    .ifPresent(type -> draft(guarded, left).ifPresent(field -> field.type(type, Certainty.TESTED)));
        } else if (term.is("[]") && right.kind() != Term.Kind.NUMBER) {
            draft(guarded, left).ifPresent(map -> map.type(FieldType.MAP, Certainty.LIKELY));
        } else if (term.is("in")) {
            boolean ofDocument =
                    FieldUse.of(right).filter(use -> !use.isField()).isPresent();
            draft(guarded, right).ifPresent(holder -> holder.type(FieldType.ARRAY, Certainty.LIKELY));
            if (ofDocument
                    || FieldUse.of(right)
                            .filter(use -> Terms.EMPTY_MAP.equals(use.fallback()))
                            .isPresent()) {
                members(guarded, right, List.of(left));
            }
            if (right.kind() == Term.Kind.LIST) {
                right.parts().forEach(value -> compared(guarded, left, value));
            }
        } else if (term.text().matches("[*/%]")) {
            term.parts()
                    .forEach(operand -> draft(guarded, operand)
                            .ifPresent(field -> field.type(FieldType.INTEGER, Certainty.LIKELY)));
        } else if (term.text().matches("[=!<>]=|[<>]")) {
            compared(guarded, left, right);
            compared(guarded, right, left);
        }
    }

    private void compared(PathTemplate guarded, Term side, Term value) {
        draft(guarded, side).ifPresent(field -> {
            if (value.kind() == Term.Kind.STRING || value.kind() == Term.Kind.ID || value.equals(Terms.CALLER)) {
                field.type(FieldType.STRING, Certainty.IMPLIED);
            } else if (value.kind() == Term.Kind.NUMBER) {
                boolean whole = !value.text().contains(".");
                field.type(whole ? FieldType.INTEGER : FieldType.DOUBLE, whole ? Certainty.LIKELY : Certainty.IMPLIED);
            } else if (value.equals(Term.TRUE) || value.equals(Term.FALSE) || value.equals(Terms.NOW)) {
                field.type(value.equals(Terms.NOW) ? FieldType.TIMESTAMP : FieldType.BOOLEAN, Certainty.IMPLIED);
            } else if (value.kind() == Term.Kind.METHOD && value.text().equals("size")) {
                field.type(FieldType.INTEGER, Certainty.LIKELY);
            } else if (isTime(value)) {
                field.type(FieldType.TIMESTAMP, Certainty.IMPLIED);
            } else if (value.equals(Terms.NULL) && side.kind() == Term.Kind.MEMBER) {
                field.edit(old -> old.with(Flag.NULLABLE));
            } else if (value.equals(Terms.NULL)
                    && FieldUse.of(side, Terms.INCOMING)
                            .filter(use -> Terms.NULL.equals(use.fallback()))
                            .isPresent()) {
                field.edit(old -> old.with(Flag.OPTIONAL));
            }
        });
    }

    private static boolean isTime(Term value) {
        return ((value.is("+") || value.is("-"))
                        && value.part(0).equals(Terms.NOW)
                        && lastPart(value).names().contains("duration"))
                || (value.kind() == Term.Kind.METHOD && value.part(0).equals(Terms.name("timestamp")));
    }

    private void method(PathTemplate guarded, Term call) {
        Optional<FieldDraft> receiver = draft(guarded, call.part(0));
        switch (call.text()) {
            case "hasOnly", "hasAll", "hasAny" -> {
                receiver.ifPresent(list -> list.type(FieldType.ARRAY, Certainty.IMPLIED));
                KEYS.first(call.part(0))
                        .or(() -> CHANGED_KEYS.first(call.part(0)))
                        .ifPresent(map -> members(guarded, map, lastPart(call).parts()));
            }
            case "join", "concat", "removeAll", "toSet" ->
                receiver.ifPresent(list -> list.type(FieldType.ARRAY, Certainty.IMPLIED));
            case "toMillis", "year", "month", "day", "dayOfWeek", "dayOfYear", "hours", "minutes" ->
                receiver.ifPresent(time -> time.type(FieldType.TIMESTAMP, Certainty.IMPLIED));
            case "latitude", "longitude", "distance" ->
                receiver.ifPresent(point -> point.type(FieldType.GEOPOINT, Certainty.IMPLIED));
            case "keys", "values", "diff" -> receiver.ifPresent(map -> map.type(FieldType.MAP, Certainty.IMPLIED));
            case "matches", "lower", "upper", "trim", "split", "toUtf8" ->
                receiver.ifPresent(text -> text.type(FieldType.STRING, Certainty.IMPLIED));
            default -> {
                /* Any other method fits several types. */
            }
        }
    }

    private void members(PathTemplate guarded, Term map, List<Term> names) {
        FieldUse.of(map)
                .ifPresent(use -> document(guarded, use)
                        .ifPresent(document -> names.stream()
                                .filter(name -> FieldUse.isName(name) || (use.isField() && name.equals(Terms.CALLER)))
                                .forEach(name -> document.at(Lists.append(use.keys(), FieldUse.key(name))))));
    }

    private Optional<FieldDraft> draft(PathTemplate guarded, Term term) {
        // The entry under a claim, such as an address, holds what the entry under a uid would.
        boolean byClaim = term.is("[]")
                && term.parts().size() == 2
                && term.part(1).kind() == Term.Kind.MEMBER
                && term.part(1).part(0).equals(Terms.TOKEN);
        return FieldUse.of(byClaim ? term.part(0).op("[]", Terms.CALLER) : term)
                .filter(FieldUse::isField)
                .flatMap(use -> document(guarded, use).flatMap(document -> {
                    if (use.path().last().equals(CallerKey.TEXT)
                            && Term.list(List.of()).equals(use.fallback())) {
                        // That a member's entry is not false says nothing of what entries hold.
                        document.at(use.keys().subList(0, use.keys().size() - 1))
                                .type(FieldType.MAP, Certainty.IMPLIED);
                        return Optional.empty();
                    }
                    return Optional.of(document.at(use.keys()));
                }));
    }

    private Optional<FieldDraft> document(PathTemplate guarded, FieldUse use) {
        return (use.lookup().isPresent() ? use.lookup().flatMap(this::collectionAt) : Optional.of(guarded))
                .map(this::of);
    }

    /** The type for a word after {@code is}. */
    static Optional<FieldType> typeNamed(String word) {
        return Optional.ofNullable(
                switch (word) {
                    case "string", "timestamp", "bytes", "map", "vector" ->
                        FieldType.valueOf(word.toUpperCase(Locale.ROOT));
                    case "int" -> FieldType.INTEGER;
                    case "float", "number" -> FieldType.DOUBLE;
                    case "bool" -> FieldType.BOOLEAN;
                    case "latlng" -> FieldType.GEOPOINT;
                    case "path" -> FieldType.REFERENCE;
                    case "list" -> FieldType.ARRAY;
                    default -> null;
                });
    }
}
