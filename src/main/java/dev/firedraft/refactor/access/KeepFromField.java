package dev.firedraft.refactor.access;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** Keeps one update grant from changing a field, and leaves it all else. */
public record KeepFromField(Guard guard, Permit writer, FieldPath field) implements Tightening {
    @Override
    public String title() {
        return "Keep that grant from changing " + field;
    }

    @Override
    public void check(Usages usages) {
        require(writer.sets(field).isEmpty(), "To write " + field + " is what that grant is for.");
        require(!ways(usages).isEmpty(), "No list of fields can leave out " + field + " alone.");
    }

    @Override
    public List<Outcome> ways(Usages usages) {
        CollectionDef collection = guard.collection();
        Grant grant = writer.grant();
        Policy policy = usages.analysis().policy();
        List<CollectionDef> ways = new ArrayList<>();
        if (!collection.access().of(Operation.UPDATE).contains(grant)) {
            ways.add(StatedGrants.inTransition(
                    collection, grant, (move, who) -> move.withFields(without(move.fields()))));
        } else if (collection.validate() || writer.isLimitedToFields()) {
            List<FieldPath> rest = without(
                    Grants.fields(grant).isEmpty()
                            ? Grants.changeable(policy, collection, grant)
                            : Grants.fields(grant));
            List<Grant> narrowed = rest.isEmpty() ? List.of() : List.of(Grants.limited(grant, rest));
            ways.add(StatedGrants.replace(collection, Operation.UPDATE, grant, narrowed));
            // Where a pattern changes a member list, it stays allowed for those who are in that list.
            if (policy.memberLists(guard).contains(field)) {
                Grant ofMembers = Grants.limited(Grants.and(grant, new Grant.Member(field)), Lists.append(rest, field));
                ways.add(StatedGrants.replace(collection, Operation.UPDATE, grant, Lists.append(narrowed, ofMembers)));
            }
        }
        if (Lists.all(
                guard.permits(Operation.UPDATE), other -> other.grant().equals(grant) || !guard.lets(other, field))) {
            ways.add(Parts.field(collection, field, old -> old.name().isEmpty() ? old : old.with(Flag.IMMUTABLE)));
        }
        return Lists.map(
                Lists.filter(ways, way -> !way.equals(collection)),
                way -> Outcome.of(CollectionEdits.put(usages.model(), way), note(way)));
    }

    private String note(CollectionDef way) {
        if (way.has(field, Field::immutable)) {
            return field + " is now immutable, so only a server changes it.";
        }
        boolean byMembers = way.access().of(Operation.UPDATE).size()
                > guard.collection().access().of(Operation.UPDATE).size();
        return "An update by that grant "
                + (byMembers
                        ? "may change " + field + " only for a caller who is in it."
                        : "is refused if it changes " + field + ".")
                + " The grant lists its fields, so add any new one to it.";
    }
    /** A map round the field gives way to its other members. */
    private List<FieldPath> without(List<FieldPath> fields) {
        return Lists.flatMap(fields, named -> {
            if (!named.overlaps(field)) {
                return List.of(named);
            }
            List<Field> members = named.startsWith(field)
                    ? List.of()
                    : guard.collection().field(named).map(Field::fields).orElse(List.of());
            return without(Lists.filter(
                    Lists.map(members, member -> named.child(member.name())), member -> guard.lets(writer, member)));
        });
    }
}
