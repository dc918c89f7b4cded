package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.ElementCopy;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Follows one value of a field to all that spells it out. */
final class ValueUses {
    private final Catalog catalog;
    private final Value old;
    private final Value renamed;
    /** The field and its copies, which hold the same values. */
    private final List<FieldRef> fields = new ArrayList<>();

    private ValueUses(Model model, FieldRef ref, Value old, Value renamed) {
        Schema schema = new Schema(model);
        catalog = schema.catalog();
        this.old = old;
        this.renamed = renamed;
        fields.add(ref);
        for (int at = 0; at < fields.size(); at++) {
            FieldRef source = fields.get(at);
            for (CollectionDef holder : model.collections()) {
                List<FieldRef> copies = new ArrayList<>();
                PlacedField.allOf(holder).forEach(placed -> {
                    if (copies(schema, holder, placed, source)) {
                        copies.add(FieldRef.of(model, holder.path(), placed.path()));
                    }
                });
                for (ElementCopy copy : ElementCopy.allOf(holder)) {
                    FieldPath path =
                            copy.array().path().child("").child(copy.field().name());
                    if (copies(schema, holder, new PlacedField(path, copy.field()), source)) {
                        copies.add(FieldRef.of(model, holder.path(), path));
                    }
                }
                fields.addAll(Lists.filter(copies, copy -> !fields.contains(copy)));
            }
        }
    }

    static Model rename(Model model, FieldRef ref, Value old, Value renamed) {
        ValueUses uses = new ValueUses(model, ref, old, renamed);
        Model changed = Parts.collections(Parts.steps(model, (pattern, step) -> uses.step(step)), uses::collection)
                .withRoles(Roles.rewritten(
                        model, (guarded, grant) -> uses.grant(guarded.stream().toList(), grant)))
                .withMatches(Parts.matchGrants(model, grant -> uses.grant(List.of(), grant)));
        for (FieldRef field : uses.fields) {
            if (field.find(changed).isPresent()) {
                changed = FieldEdits.update(changed, field, uses::declared);
            }
        }
        return changed;
    }
    /** How {@code shares} spells a value. */
    static String shareKey(Value value) {
        return value instanceof Value.Text text ? text.value() : value.describe();
    }

    private static boolean copies(Schema schema, CollectionDef holder, PlacedField placed, FieldRef source) {
        CopyOf copy = placed.field().copyOf();
        FanOut feed = holder.fanOut();
        Optional<CollectionDef> from;
        if (copy != null) {
            from = schema.links().sourceOf(holder, copy);
        } else {
            from = feed == null ? Optional.empty() : schema.catalog().document(feed.from());
        }
        return (copy == null ? placed.path() : copy.field()).equals(source.path())
                && from.filter(found -> found.path().equals(source.collection()))
                        .isPresent();
    }

    private Field declared(Field field) {
        Field changed = Parts.transitions(
                        field,
                        move -> move.withFrom(Lists.map(move.from(), this::value))
                                .withTo(value(move.to())))
                .withAllowed(Lists.distinct(Lists.map(field.allowed(), this::value)))
                .withExamples(Lists.map(field.examples(), this::value))
                .withShares(Parts.entries(
                        field.shares(), Parts.replacing(shareKey(old), shareKey(renamed)), share -> share));
        return changed.constraint(Lifecycle.class)
                .map(cycle -> changed.with(new Lifecycle(Lists.map(cycle.start(), this::value), cycle.transitions())))
                .orElse(changed);
    }

    private CollectionDef collection(CollectionDef holder) {
        // The example of a whole array or map spells out the values inside it.
        CollectionDef exemplified = Parts.fields(
                holder,
                (path, field) ->
                        field.withExamples(Lists.map(field.examples(), example -> in(List.of(holder), path, example))));
        return Parts.grants(exemplified, grant -> grant(List.of(holder), grant))
                .withFanOut(Parts.ifPresent(
                        holder.fanOut(), feed -> feed.withAudience((Step.Query) step(feed.audience()))));
    }

    private Step step(Step step) {
        return Parts.fieldValues(step, (field, value) -> in(catalog.touchedBy(step), field, value));
    }

    private Grant grant(List<CollectionDef> owners, Grant grant) {
        if (grant instanceof Grant.OnDocument other) {
            return new Grant.OnDocument(
                    other.document(),
                    other.test()
                            .rewritten(inner -> grant(
                                    catalog.document(other.document()).stream().toList(), inner)));
        }
        if (grant instanceof Grant.Sets sets) {
            return new Grant.Sets(
                    sets.grant(), Lists.map(sets.values(), set -> set.withValue(in(owners, set.field(), set.value()))));
        }
        if (grant instanceof Grant.Incoming test) {
            return new Grant.Incoming(test.field(), match(owners, test.field(), test.test()));
        }
        return grant instanceof Grant.FieldMatch test
                ? new Grant.FieldMatch(test.field(), match(owners, test.field(), test.test()))
                : grant;
    }

    private Match match(List<CollectionDef> owners, FieldPath field, Match test) {
        UnaryOperator<Value> change = value -> in(owners, field, value);
        return test.match(
                equals -> new Match.Equals(change.apply(equals.value())),
                in -> new Match.In(Lists.map(in.values(), change)),
                contains -> new Match.Contains(change.apply(contains.value())),
                absent -> absent,
                same -> same,
                differs -> new Match.NotEquals(change.apply(differs.value())),
                includes -> includes);
    }

    /** What is compared with, or written to, a path: a list stands for elements or for choices, and a map for members. */
    private Value in(List<CollectionDef> owners, FieldPath path, Value value) {
        if (value instanceof Value.MapOf map) {
            Map<String, Value> entries = new LinkedHashMap<>();
            map.entries().forEach((key, inner) -> entries.put(key, in(owners, path.child(key), inner)));
            return new Value.MapOf(Collections.unmodifiableMap(entries));
        }
        if (value instanceof Value.ListOf list) {
            return new Value.ListOf(Lists.map(
                    list.values(), inner -> in(owners, inner instanceof Value.MapOf ? path.child("") : path, inner)));
        }
        Predicate<CollectionDef> isMeant = owner -> Lists.any(
                fields,
                field -> field.collection().equals(owner.path()) && (isAt(field, path) || isAt(field, path.child(""))));
        return Lists.any(owners, isMeant) && Lists.none(owners, isMeant.negate().and(owner -> owner.has(path)))
                ? value(value)
                : value;
    }

    private static boolean isAt(FieldRef field, FieldPath path) {
        return field.isReachedBy(path)
                && field.path().segments().size() == path.segments().size();
    }

    private Value value(Value value) {
        return value.equals(old) ? renamed : value;
    }
}
