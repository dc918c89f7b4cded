package dev.firedraft.refactor;

import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.Names;
import dev.firedraft.edit.Roles;
import dev.firedraft.edit.Wildcards;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The fields in which a document repeats the ids of its ancestors, so that a query can filter by them. */
public final class ParentIds {
    private final Usages usages;
    private final CollectionDef collection;
    private final SortedMap<Integer, String> names = new TreeMap<>();

    /** A field that has the wildcard's name and already refers to that ancestor is used as it is. */
    public ParentIds(Usages usages, CollectionDef collection) {
        this.usages = usages;
        this.collection = collection;
        for (int at = 1; at < collection.path().segments().size() - 1; at += 2) {
            if (collection.path().isWildcardAt(at)) {
                PathTemplate target = ancestor(at).map(CollectionDef::path).orElse(null);
                Predicate<Field> unfit = old -> target == null
                        || !target.equals(old.references())
                        || old.type() != FieldType.STRING
                        || old.optional();
                Predicate<String> taken =
                        name -> names.containsValue(name) || collection.has(FieldPath.of(name), unfit);
                names.put(at, Names.unique(wildcard(at).name(), taken));
            }
        }
    }

    /** By the position of the wildcard in the path, from the root down. */
    public SortedMap<Integer, String> names() {
        return Collections.unmodifiableSortedMap(names);
    }

    public String name(int position) {
        return requireNonNull(names.get(position));
    }

    public FieldOrWildcard wildcard(int position) {
        return FieldOrWildcard.at(collection.path(), position);
    }

    public CollectionDef addedTo(CollectionDef changed) {
        List<Field> fields = new ArrayList<>(changed.fields());
        int next = 0;
        for (Map.Entry<Integer, String> id : names.entrySet()) {
            Optional<Field> old = Field.find(fields, id.getValue());
            Field field = old.orElse(Field.of(id.getValue(), FieldType.STRING)).with(Flag.IMMUTABLE);
            Optional<CollectionDef> target = ancestor(id.getKey());
            if (target.isPresent()) {
                field = field.withReferences(target.get().path());
                if (id.getKey() == collection.path().segments().size() - 3) {
                    field = field.withPerTarget(AmountArithmetic.countPerParent(usages.analysis(), collection));
                }
            }
            if (old.isPresent()) {
                fields.set(fields.indexOf(old.get()), field);
            } else if (!changed.hasField(id.getValue())) {
                fields.add(next++, field);
            }
        }
        return changed.withFields(List.copyOf(fields));
    }

    /** The filters that stand for a path down to a position. Above an automatic id, only the rules can need more. */
    public List<Clause> filters(Step step, Actor actor, int downTo) {
        Deque<Clause> filters = new ArrayDeque<>();
        boolean unique = false;
        for (int at : new TreeSet<>(names.headMap(downTo + 1).keySet()).descendingSet()) {
            if (!unique || isOwned(at, Operation.LIST, actor) || isLookedUpBy(at, actor)) {
                filters.addFirst(Steps.equal(name(at), idAt(step, at, Operation.LIST, actor)));
            }
            unique |= isUnique(at);
        }
        return List.copyOf(filters);
    }

    /** A create that also fills these fields. */
    public Step.Write stating(Step.Write write, Actor actor) {
        List<Assignment> ids = names.keySet().stream()
                .map(at -> Steps.set(name(at), idAt(write, at, Operation.CREATE, actor)))
                .filter(id ->
                        Lists.none(write.values(), stated -> stated.field().equals(id.field())))
                .toList();
        return write.withValues(Lists.concat(ids, write.values()));
    }

    /** Whether the id at a position is enough to tell its document from those under other parents. */
    public boolean isUnique(int position) {
        return position == 1
                || ancestor(position)
                        .filter(found -> found.id() instanceof IdScheme.Auto)
                        .isPresent();
    }

    /** The rules let an unbound wildcard stand for the caller, but a filter or a value has to say so. */
    public Value idAt(Step step, int position, Operation operation, Actor actor) {
        return Steps.isUnbound(step, position) && isOwned(position, operation, actor)
                ? new Value.Caller()
                : Steps.idAt(step, position);
    }

    /** Whether an actor gets through only as the owner of the id at a position. */
    private boolean isOwned(int position, Operation operation, Actor actor) {
        List<Grant> open = Lists.filter(
                Lists.map(collection.access().of(operation), grant -> Roles.inlined(usages.model(), grant)),
                grant -> Grants.mayAdmit(grant, actor));
        Predicate<Grant> owns = grant -> Grants.tests(grant).contains(new Grant.Owner(wildcard(position)));
        return !actor.isServer()
                && Lists.any(open, owns)
                && Lists.none(open, grant -> Grants.allTests(grant, Grants::isAboutCallerAlone));
    }

    /** Whether a grant to list finds or compares another document by the id at a position. */
    private boolean isLookedUpBy(int position, Actor actor) {
        return !actor.isServer()
                && Lists.any(
                        Lists.flatMap(collection.access().of(Operation.LIST), Grants::tests),
                        test -> !(test instanceof Grant.Owner)
                                && Wildcards.isNeeded(usages.model(), test, wildcard(position), collection.path()));
    }

    private Optional<CollectionDef> ancestor(int position) {
        return usages.catalog().namedBy(collection, wildcard(position));
    }
}
