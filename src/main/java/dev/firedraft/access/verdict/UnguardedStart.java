package dev.firedraft.access.verdict;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.FieldType;
import dev.firedraft.access.Standing;
import dev.firedraft.model.GrantWords;
import dev.firedraft.support.Lists;
import dev.firedraft.finding.FindingType;
import dev.firedraft.model.Step;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Place;
import java.util.ArrayList;
import dev.firedraft.access.Condition;
import dev.firedraft.model.Field;
import java.util.List;
import dev.firedraft.schema.Schema;
import dev.firedraft.access.Policy;
import dev.firedraft.finding.Finding;
import dev.firedraft.access.Permit;
import dev.firedraft.model.Value;
import dev.firedraft.firestore.FieldPath;
import java.util.Optional;
import dev.firedraft.access.Guard;
import dev.firedraft.schema.PlacedField;

/**
 * A create that chooses a field which its caller may not update and others may, as an order that is created as paid.
 *
 * @param start the value that the patterns create it with, if they say
 */
public record UnguardedStart(Guard guard, Permit creator, PlacedField field, Optional<Value> start) {
public static List<UnguardedStart> in(Guard guard, Policy policy) {
List<Permit> creators = Lists.filter(guard.permits(Operation.CREATE), permit -> !TrustedWrite.isAppointed(permit));
if (creators.isEmpty()) { return List.of(); }
List<Schema.Written> writes = policy.schema().writesTo(guard.collection());
List<UnguardedStart> found = new ArrayList<>();
for (PlacedField placed : PlacedField.matching(guard.collection(), UnguardedStart::canBeGuarded)) {
FieldPath path = placed.path();
if (guard.fields().lockOn(path).isEmpty() && isForOthers(placed, guard, writes)) {
Optional<Value> start = Lists.firstFound(writes, write -> write.step().kind() == Step.WriteKind.CREATE ? Lists.first(write.step().values(), value -> value.field().equals(path) && value.value().isLiteral()).map(Assignment::value) : Optional.empty());
Lists.filter(creators, creator -> !creator.pins(path) && !mayUpdate(creator, path, guard)).forEach(creator -> found.add(new UnguardedStart(guard, creator, placed, start)));
}
}
return found;
}

public Finding finding() { return FindingType.UNGUARDED_START.at(Place.of(guard.path(), field.path()), "A new document of " + guard.path() + " can start with any " + field.path(), "Others decide it later, and " + GrantWords.of(creator.grant()) + " may not, but can choose it in the create. Say how it starts, by \"start\" on the field or \"sets\" on the create grant."); }

/** A required text or time has no one value to start with, so its creator has to choose it. */
private static boolean canBeGuarded(Field field) { return field.derived() == null && field.copyOf() == null && !field.serverTime() && field.fields().isEmpty() && (field.optional() || field.nullable() || isState(field) || field.type().isNumber()); }

private static boolean isState(Field field) { return !field.allowed().isEmpty() || field.type() == FieldType.BOOLEAN; }

/** Staff who may edit anything say nothing about one field. A grant that names it does, and for a state so does a pattern. */
private static boolean isForOthers(PlacedField placed, Guard guard, List<Schema.Written> writes) {
FieldPath path = placed.path();
boolean patternChanges = Lists.any(writes, write -> write.step().kind() != Step.WriteKind.CREATE && write.step().namedFields().contains(path));
boolean grantTests = guard.permits().values().stream().flatMap(List::stream).anyMatch(permit -> permit.pins(path));
boolean staffChange = Lists.any(guard.permits(Operation.UPDATE), permit -> permit.mayChange(path));
boolean patternStarts = Lists.any(writes, write -> Lists.any(write.step().values(), value -> value.field().equals(path) && value.value().isLiteral()));
return Lists.any(guard.permits(Operation.UPDATE), permit -> permit.names(path) && permit.mayChange(path) && Lists.none(permit.conditions(), Condition.Moves.class::isInstance)) || (isState(placed.field()) && (patternChanges || (staffChange && (grantTests || patternStarts))));
}

/** Who may create with no test is taken to make themselves the owner. */
private static boolean mayUpdate(Permit creator, FieldPath field, Guard guard) {
List<Condition> held = Standing.of(creator, guard.path());
return Lists.any(guard.permits(Operation.UPDATE), update -> update.mayChange(field) && update.sets(field).filter(set -> set.transform() == Transform.SET).isEmpty() && Lists.all(update.conditions(), asked -> !asked.singlesOutCaller() || Standing.implies(held, Standing.of(asked, update, guard.path())) || (creator.admitsStrangers() && asked.lookup().isEmpty() && !asked.isAboutCallerAlone())));
}
}
