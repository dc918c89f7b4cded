package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.AlignField;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One field with different types across a collection group, or between a copy and its source. */
public final class InconsistentField implements Check {

    private record Declared(CollectionDef holder, Field field) {}

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        List<Advice> found = new ArrayList<>();
        analysis.catalog().collections().stream()
                .map(collection -> collection.path().collectionId())
                .distinct()
                .map(analysis.catalog()::group)
                .filter(group -> group.size() > 1)
                .forEach(group -> found.addAll(inGroup(usages, group)));
        for (Link link : analysis.links().all()) {
            if (link instanceof Link.Copy copy) {
                ofCopy(
                                usages,
                                copy.holder(),
                                copy.field(),
                                copy.source(),
                                copy.copyOf().field())
                        .ifPresent(found::add);
            } else if (link instanceof Link.Feed feed) {
                PlacedField.allOf(feed.holder()).stream()
                        .filter(placed -> placed.field().copyOf() == null)
                        .flatMap(placed ->
                                ofCopy(usages, feed.holder(), placed.path(), feed.source(), placed.path()).stream())
                        .forEach(found::add);
            }
        }
        return found;
    }

    private static List<Advice> inGroup(Usages usages, List<CollectionDef> group) {
        Map<FieldPath, Map<String, List<Declared>>> byPath = new LinkedHashMap<>();
        for (CollectionDef holder : group) {
            for (PlacedField placed : PlacedField.allOf(holder)) {
                // Firestore compares integers and doubles as numbers.
                byPath.computeIfAbsent(placed.path(), path -> new LinkedHashMap<>())
                        .computeIfAbsent(
                                AlignField.typeOf(placed.field()).replaceFirst("integer|double", "number"),
                                type -> new ArrayList<>())
                        .add(new Declared(holder, placed.field()));
            }
        }
        List<Advice> found = new ArrayList<>();
        byPath.forEach((path, byType) -> {
            if (byType.size() > 1) {
                List<List<Declared>> camps = byType.values().stream()
                        .sorted(Comparator.comparingInt(camp -> -camp.size()))
                        .toList();
                found.add(PossibleFixes.advice(
                        usages,
                        finding(usages, path, camps.get(0).get(0), camps.get(1).get(0)),
                        Lists.map(
                                camps,
                                camp -> new AlignField(
                                        camps.stream()
                                                .filter(other -> !other.equals(camp))
                                                .flatMap(List::stream)
                                                .map(declared ->
                                                        declared.holder().path())
                                                .toList(),
                                        path,
                                        camp.get(0).field()))));
            }
        });
        return found;
    }

    /** Collections that only happen to share an id are worth a note, until something queries them as one. */
    private static Finding finding(Usages usages, FieldPath path, Declared usual, Declared odd) {
        Optional<StepRef> query = Lists.first(usages.visits(odd.holder()), StepRef::isGroupQuery);
        return FindingType.INCONSISTENT_FIELD.at(
                query.isPresent() ? Severity.WARNING : Severity.NOTE,
                Place.of(odd.holder().path(), path),
                path + " has different types in the collections named "
                        + odd.holder().path().collectionId(),
                "Its type is " + AlignField.typeOf(odd.field()) + " in "
                        + odd.holder().path() + " and " + AlignField.typeOf(usual.field()) + " in "
                        + usual.holder().path()
                        + ". A filter matches values of one type only and a sort puts each type apart, so "
                        + query.map(ref -> "a group query such as that of " + ref.who())
                                .orElse("a query of the group")
                        + " can miss documents with no error. Give it one type.");
    }

    private static Optional<Advice> ofCopy(
            Usages usages, CollectionDef holder, FieldPath path, CollectionDef source, FieldPath original) {
        Field copy = holder.field(path).orElse(null);
        Field like = source.field(original).orElse(null);
        if (copy == null || like == null || holds(copy, like)) {
            return Optional.empty();
        }
        return Optional.of(PossibleFixes.advice(
                usages,
                FindingType.INCONSISTENT_FIELD.at(
                        Place.of(holder.path(), path),
                        holder.path().collectionId() + "." + path + " has another type than the field that it copies",
                        "Its type is " + AlignField.typeOf(copy) + ", and that of "
                                + source.path().collectionId() + "." + original + " is " + AlignField.typeOf(like)
                                + ". The rules refuse a true copy from a client, and one from a trigger is not what readers expect. Give it its source's type."),
                List.of(new AlignField(List.of(holder.path()), path, like))));
    }

    /** A double takes any number, and a copied array that does not describe its elements has its source's. */
    private static boolean holds(Field copy, Field source) {
        return AlignField.typeOf(copy).equals(AlignField.typeOf(source))
                || (copy.type() == FieldType.DOUBLE && source.type().isNumber())
                || (copy.type() == source.type() && copy.items() == null);
    }
}
