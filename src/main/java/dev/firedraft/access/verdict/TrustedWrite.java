package dev.firedraft.access.verdict;

import dev.firedraft.access.Condition;
import dev.firedraft.access.DocumentRef;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Guard;
import dev.firedraft.access.IdTerm;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Standing;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Value;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One permit to write a collection, set against one test of its documents that some grant trusts.
 *
 * @param all every test of these documents
 * @param ranks of the document in which the test gives a standing
 */
record TrustedWrite(Guard holder, Operation write, Permit writer, Trust trust, List<Trust> all, Ranks ranks) {
    /** Only servers give claims, so a write that needs one is staff's work, unless it is to the caller's own document. What custom text lets through is not known. */
    static boolean isAppointed(Permit permit) {
        return permit.isCustom()
                || (!Ranks.isOwner(permit.conditions())
                        && Lists.any(
                                permit.conditions(),
                                condition -> condition.singlesOutCaller() && condition.isAboutCallerAlone()));
    }

    List<Condition> standing() {
        return Standing.of(writer, holder.path());
    }

    /** Whether callers write their own document, or anybody's. */
    boolean isOwnWrite() {
        return writer.admitsStrangers()
                || (trust.personal()
                        && trust.test()
                                .lookup()
                                .filter(document -> writer.conditions()
                                        .contains(new Condition.OwnsId(
                                                document.segments().indexOf(new IdTerm.Caller()))))
                                .isPresent());
    }

    boolean makesTestPass() {
        if (isAppointed(writer) || (write != Operation.CREATE && Standing.implies(standing(), trust.test()))) {
            return false;
        }
        if (write == Operation.UPDATE) {
            return trust.onField()
                    .filter(on -> holder.lets(writer, on.field()) && mayWriteAPass(on))
                    .isPresent();
        }
        // Any document that is not looked up by the caller's uid is, when new, simply the caller's own.
        if (!trust.personal() || !trust.test().looksUpCaller()) {
            return false;
        }
        return write == Operation.DELETE
                ? trust.isBan()
                : !trust.isBan()
                        && trust.onField()
                                .map(on -> on.uidField().isEmpty() && isChosen(on) && mayWriteAPass(on))
                                .orElse(true);
    }

    /** Whether it is what the grant is there for: a named change of state, joining, claiming or inviting. */
    boolean isOrdinary() {
        if (trust.isBan()) {
            return false;
        }
        Condition.OnField on = trust.onField().orElse(null);
        List<Condition> own = Lists.filter(standing(), Condition::singlesOutCaller);
        if (on == null) {
            return isOwnWrite() ? !writer.lookups().isEmpty() : isInviting(own, true);
        }
        if (!trust.personal()) {
            return writer.admitsStrangers() ? writer.sets(on.field()).isPresent() : writer.names(on.field());
        }
        if (on.test() instanceof FieldTest.IsCaller) {
            return isClaiming(on) || (!own.isEmpty() && ranks.of(List.of(on)) <= ranks.of(own));
        }
        if (trust.isOfValue()) {
            return (isGiven() && !isAboveOthers())
                    || ownsHome(own)
                    || (!isOwnWrite() && isInviting(own, writer.names(on.field()) || on.looksUpCaller()));
        }
        return own.isEmpty() ? isJoining() : isInviting(own, writer.names(on.field()));
    }

    /** The founder of an organisation may take any place in it. */
    private boolean ownsHome(List<Condition> own) {
        Optional<DocumentRef> home = Ranks.homeOf(trust.test());
        return home.isPresent()
                && !home.equals(trust.test().lookup())
                && Lists.any(
                        own,
                        held -> Ranks.isOwner(List.of(held)) && held.lookup().equals(home));
    }

    /** Whether the grant itself says what the field becomes, and that passes. */
    boolean isGiven() {
        return trust.onField()
                .flatMap(this::fixedValues)
                .filter(values -> Lists.all(values, trust::takes))
                .isPresent();
    }

    private Optional<List<Value>> fixedValues(Condition.OnField on) {
        return writer.sets(on.field())
                .filter(set -> set.transform() == Transform.SET && set.field().equals(on.field()))
                .map(set -> List.of(set.value()))
                .or(() -> Lists.firstFound(
                        writer.conditions(),
                        condition -> condition
                                .onOwnField()
                                .flatMap(pin -> write == Operation.CREATE
                                                && pin.field().equals(on.field())
                                                && pin.test() instanceof FieldTest.Is is
                                        ? Optional.of(is.values())
                                        : Optional.empty())));
    }

    private boolean mayWriteAPass(Condition.OnField on) {
        Transform away = trust.test() instanceof Condition.Not ? Transform.ARRAY_UNION : Transform.ARRAY_REMOVE;
        return writer.sets(on.field()).filter(set -> set.transform() == away).isEmpty()
                && fixedValues(on)
                        .map(values -> Lists.any(values, trust::takes))
                        .orElse(true);
    }

    /** Whether the writer of a new document is free to pass the test. */
    private boolean isChosen(Condition.OnField on) {
        Condition fails = new Condition.Not(new Condition.OnField(null, on.field(), on.test()));
        boolean tied = Lists.any(
                writer.conditions(),
                condition -> condition.implies(fails)
                        || Lists.any(condition.ids(), id -> id.source().equals(Optional.of(on.field())))
                        || condition
                                .onOwnField()
                                .filter(pin -> pin.field().equals(on.field())
                                        && (pin.test().operand().isPresent()
                                                || pin.uidField().isPresent()))
                                .isPresent());
        return !tied
                && Stream.of(
                                holder.fields().serverOnly(),
                                holder.fields().counters(),
                                Lists.flatMap(
                                        holder.ties().copies(), check -> Lists.map(check.copies(), PlacedField::path)),
                                Lists.map(List.copyOf(holder.ties().parentIds().keySet()), PlacedField::path))
                        .flatMap(List::stream)
                        .noneMatch(on.field()::startsWith);
    }

    /** As {@code admin} is where another grant takes {@code admin} or {@code viewer}. */
    private boolean isAboveOthers() {
        return Lists.any(
                all,
                other -> other.isOfValue()
                        && other.field().equals(trust.field())
                        && trust.test().implies(other.test())
                        && !other.test().implies(trust.test()));
    }

    /** Taking what has no owner yet: the grant tests that very field, or a state that it also moves on. */
    private boolean isClaiming(Condition.OnField owner) {
        return Lists.any(
                writer.conditions(),
                condition -> condition
                        .positive()
                        .onOwnField()
                        .filter(test -> test.uidField().isEmpty()
                                && (test.field().equals(owner.field())
                                        || writer.sets(test.field()).isPresent()))
                        .isPresent());
    }

    /** A stranger may join any list but that of the founders, where there are others. */
    private boolean isJoining() {
        return Lists.none(
                all,
                other -> other.personal()
                        && other.test() instanceof Condition.OnField list
                        && !other.isOfValue()
                        && !Ranks.isOwner(List.of(list))
                        && ranks.of(List.of(list)) < ranks.of(List.of(trust.test())));
    }

    /**
     * Whether the writers stand above those whom the test lets in.
     *
     * @param meant whether the grant is about this very field or document, which decides among equals
     */
    private boolean isInviting(List<Condition> own, boolean meant) {
        Condition test = trust.test();
        List<Condition> theirs = List.of(test);
        if (Lists.all(own, test::implies)) {
            return false;
        }
        int above = ranks.of(own) - ranks.of(theirs);
        if (Lists.any(own, held -> held.implies(new Condition.Not(test)))) {
            // Of two values of one field, neither includes the other.
            return above > 0
                    || (above == 0
                            && Lists.none(
                                    holder.permits(write),
                                    other -> trust.field().filter(other::covers).isPresent()
                                            && Standing.of(other, holder.path()).stream()
                                                    .anyMatch(asked -> asked.singlesOutCaller()
                                                            && test.implies(asked)
                                                            && !Standing.implies(own, asked))));
        }
        if (Ranks.isOwner(own)
                || Lists.none(
                        own,
                        held -> Ranks.homeOf(held).isPresent()
                                && Ranks.homeOf(held).equals(Ranks.homeOf(test)))) {
            return ranks.of(own) > 0 || !ranks.may(Operation.DELETE, theirs);
        }
        if (ranks.may(Operation.GET, theirs) ? !ranks.may(Operation.GET, own) : ranks.areAllReaders(own)) {
            // Whoever may change a document is taken to be among its readers.
            return ranks.may(Operation.GET, theirs);
        }
        return above > 0 || (above == 0 && meant);
    }
}
