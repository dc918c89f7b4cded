package dev.firedraft.access.verdict;
import dev.firedraft.firestore.Transform;
import dev.firedraft.access.FieldTest;
import java.util.stream.Stream;
import dev.firedraft.model.FieldType;
import dev.firedraft.access.Standing;
import dev.firedraft.support.Lists;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.access.IdTerm;
import dev.firedraft.firestore.Operation;
import dev.firedraft.access.Permit;
import java.util.Optional;
import java.util.Set;
import dev.firedraft.access.Condition;
import dev.firedraft.access.Guard;
import dev.firedraft.firestore.FieldPath;
import java.util.List;

/**
 * One permit to write a collection, set against one test of its documents that some grant trusts.
 *
 * @param test as a {@link Standing}
 * @param allTests every test of these documents
 */
record TrustedWrite(Guard holder, Operation write, Permit writer, Condition test, Set<Condition> allTests) {
/** Only servers give claims, so a write that needs one is staff's work. What custom text lets through is not known. */
static boolean isAppointed(Permit permit) { return permit.isCustom() || Lists.any(permit.conditions(), condition -> condition.singlesOutCaller() && condition.isAboutCallerAlone()); }

List<Condition> standing() { return Standing.of(writer, holder.path()); }

Optional<FieldPath> field() { return test.positive() instanceof Condition.OnField on ? Optional.of(on.uidField().orElse(on.field())) : Optional.empty(); }

boolean makesTestPass() {
if (isAppointed(writer) || (write != Operation.CREATE && Standing.implies(standing(), test))) { return false; }
if (write == Operation.DELETE) { return test instanceof Condition.Not && test.looksUpCaller() && isOwnWrite(); }
if (!(test.positive() instanceof Condition.OnField on)) { return write == Operation.CREATE && test instanceof Condition.Exists && test.looksUpCaller() && isOwnWrite() && writer.lookups().isEmpty(); }
if (write == Operation.UPDATE) { return holder.lets(writer, on.field()) && writer.sets(on.field()).filter(set -> set.transform() == Transform.ARRAY_REMOVE || (set.transform() == Transform.SET && set.value().isLiteral() && on.test().passes(set.value()) == (test instanceof Condition.Not))).isEmpty(); }
// Any other new document is simply the caller's own.
boolean isChosen = Stream.of(holder.fields().serverOnly(), holder.fields().counters(), Lists.flatMap(holder.ties().copies(), check -> Lists.map(check.copies(), PlacedField::path)), Lists.map(List.copyOf(holder.ties().parentIds().keySet()), PlacedField::path)).flatMap(List::stream).noneMatch(on.field()::startsWith);
return !(test instanceof Condition.Not) && test.looksUpCaller() && on.uidField().isEmpty() && isChosen && !writer.pins(on.field());
}

boolean isOrdinary() {
if (!(test.positive() instanceof Condition.OnField on)) { return false; }
if (!test.needsCaller()) { return writer.names(on.field()); }
List<Condition> own = Lists.filter(standing(), Condition::singlesOutCaller);
boolean isMembership = on.uidField().filter(field -> field.equals(on.field()) || test instanceof Condition.Not || (on.test() instanceof FieldTest.Is is && is.type() == FieldType.BOOLEAN)).isPresent();
if (!isMembership && isOwnWrite()) { return writer.sets(on.field()).isPresent(); }
// Those whom the test lets in are some of the writers, and so stand above the rest.
if (!own.isEmpty() && Lists.all(own, test::implies)) { return false; }
if (!isMembership) { return isOwner(own) || Lists.none(holder.permits(write), other -> other.covers(on.field()) && other.lookups().size() + (other.callerField().isPresent() ? 1 : 0) > 0 && Lists.all(Lists.filter(Standing.of(other, holder.path()), Condition::singlesOutCaller), test::implies)); }
return own.isEmpty() ? isJoining(on) : isInviting(on, own);
}

/** Whether callers write their own document, or anybody's. */
private boolean isOwnWrite() { return writer.admitsStrangers() || (test.looksUpCaller() && writer.conditions().contains(new Condition.OwnsId(test.lookup().orElseThrow().segments().indexOf(new IdTerm.Caller())))); }

/** A stranger may take what has no owner yet, and join any list but that of the founders, where there are others. */
private boolean isJoining(Condition.OnField on) {
if (on.test() instanceof FieldTest.IsCaller) { return Lists.any(writer.conditions(), condition -> condition.positive().onOwnField().isPresent()); }
return allTests.stream().noneMatch(other -> other instanceof Condition.OnField list && list.test() instanceof FieldTest.HasCaller && rank(List.of(other)) < rank(List.of(test)));
}

private boolean isInviting(Condition.OnField on, List<Condition> own) {
int above = rank(List.of(test)) - rank(own);
if (isOwner(own) || writer.callerField().isEmpty()) { return above < 2; }
return above == 0 ? writer.names(on.field()) || (grants(Operation.GET, List.of(test)) && !grants(Operation.UPDATE, List.of(test))) : above < 0;
}

private static boolean isOwner(List<Condition> standing) { return Lists.any(standing, condition -> condition instanceof Condition.OwnsId || (condition instanceof Condition.OnField on && on.test() instanceof FieldTest.IsCaller)); }

/** Who may delete a document stands highest, and then who founds one. */
private int rank(List<Condition> standing) { return (grants(Operation.DELETE, standing) ? 2 : 0) + (grants(Operation.CREATE, standing) ? 1 : 0); }

/** Whether some permit for an operation on these documents asks for something of a standing. */
private boolean grants(Operation operation, List<Condition> standing) { return Lists.any(holder.permits(operation), permit -> Lists.any(Standing.of(permit, holder.path()), asked -> asked.singlesOutCaller() && Standing.implies(standing, asked))); }
}
