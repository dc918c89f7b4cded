package dev.firedraft.refactor.access;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Literals;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.Transform;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Match;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Has one create grant say which values a field may start with. Null stands for its being left out too. */
public record SetStart(Guard guard, Permit creator, FieldPath field, List<Value> values) implements Tightening {
    private static final Value NONE = new Value.Null();
    private static final int MOST_CHOICES = 3;
    /** For a field that others decide later: as the clients' patterns create it or, where none says, with a value that decides nothing. */
    public static List<Refactoring> undecided(Usages usages, Guard guard, Permit creator, FieldPath field) {
        List<Value> decided = stated(usages.steps(guard.collection()), field, false);
        List<Value> created = created(usages, guard, creator, field);
        List<Value> honest = Lists.filter(created, value -> !decided.contains(value));
        if (!created.isEmpty()) {
            return List.of(new SetStart(guard, creator, field, honest.isEmpty() ? List.of(created.get(0)) : honest));
        }
        List<Value> choices = Lists.sorted(
                blanks(guard, field),
                Comparator.comparing((Value value) -> decided.contains(value))
                        .thenComparing(value -> opens(usages, guard, field, value)));
        return Lists.map(
                Lists.take(choices, MOST_CHOICES), value -> new SetStart(guard, creator, field, List.of(value)));
    }
    /** For a field that grants trust: with values that pass none of their tests. */
    public static Refactoring powerless(Usages usages, Guard guard, Permit creator, FieldPath field) {
        Predicate<Value> harmless = value -> !opens(usages, guard, field, value);
        List<Value> created = Lists.filter(created(usages, guard, creator, field), harmless);
        return new SetStart(
                guard,
                creator,
                field,
                created.isEmpty()
                        ? List.of(Lists.first(blanks(guard, field), harmless).orElse(NONE))
                        : created);
    }

    @Override
    public String title() {
        return values.equals(List.of(NONE))
                ? "Create it without " + field
                : "Start " + field + " as " + Lists.join(values, Value::describe, " or ");
    }

    @Override
    public List<Outcome> ways(Usages usages) {
        Grant grant = creator.grant();
        Notes notes = new Notes();
        Grant starting = values.size() == 1
                ? Grants.setting(grant, new Assignment(field, Transform.SET, values.get(0)))
                : Grants.and(grant, new Grant.FieldMatch(field, new Match.In(values)));
        CollectionDef changed = StatedGrants.replace(guard.collection(), Operation.CREATE, grant, List.of(starting));
        notes.note("A create by " + GrantWords.of(grant) + " is refused if it gives " + field + " any other value.");
        if (values.contains(NONE) && !changed.has(field, old -> old.optional() || Literals.allowsNull(old))) {
            changed = Parts.field(changed, field, old -> old.name().isEmpty() ? old : old.with(Flag.OPTIONAL));
            notes.note(field + " becomes optional. Have a server write it once the document is created.");
        }
        return List.of(notes.on(CollectionEdits.put(usages.model(), changed)));
    }
    /** By the patterns that need this grant. Staff may pass it too, and create what they like by their own. */
    private static List<Value> created(Usages usages, Guard guard, Permit creator, FieldPath field) {
        Policy policy = usages.analysis().policy();
        List<StepRef> passing = Lists.filter(
                usages.steps(guard.collection()),
                ref -> ref.isClient() && policy.caller(ref.actor()).mayPass(creator));
        List<Value> ofUsers = stated(Lists.filter(passing, ref -> ref.actor() instanceof Actor.Plain), field, true);
        return Lists.filter(
                ofUsers.isEmpty() ? stated(passing, field, true) : ofUsers,
                value -> guard.collection().has(field, declared -> Literals.canHold(declared, value)));
    }

    private static List<Value> stated(List<StepRef> steps, FieldPath field, boolean atStart) {
        List<Assignment> sets = Lists.flatMap(
                steps,
                ref -> ref.step() instanceof Step.Write write && Steps.creates(write) == atStart
                        ? write.values()
                        : List.<Assignment>of());
        return Lists.distinct(Lists.map(
                Lists.filter(
                        sets,
                        set -> set.field().equals(field)
                                && set.transform() == Transform.SET
                                && set.value().isLiteral()),
                Assignment::value));
    }
    /** What a field is likely to start with, the likeliest first. */
    private static List<Value> blanks(Guard guard, FieldPath path) {
        Field field = guard.collection().field(path).orElseThrow();
        List<Value> plain = switch (field.type()) {
            case BOOLEAN -> List.of(new Value.Bool(false), new Value.Bool(true));
            case INTEGER, DOUBLE -> List.of(nearestToZero(field));
            case ARRAY -> field.length().min() == null ? List.of(new Value.ListOf(List.of())) : List.of();
            case STRING, TIMESTAMP, GEOPOINT, BYTES, REFERENCE, MAP, VECTOR, ONE_OF -> List.of();
        };
        return Lists.union(
                field.optional() || field.nullable() ? List.of(NONE) : List.of(),
                field.allowed().isEmpty() ? plain : field.allowed());
    }

    private static Value nearestToZero(Field number) {
        Constraint.Range range = number.constraint(Constraint.Range.class).orElse(new Constraint.Range(null, null));
        if (range.minimum() instanceof Value.Decimal least && least.value().signum() > 0) {
            return least;
        }
        return range.maximum() instanceof Value.Decimal most && most.value().signum() < 0
                ? most
                : new Value.Decimal(BigDecimal.ZERO);
    }
    /** Whether some grant lets a caller through for this value. */
    private static boolean opens(Usages usages, Guard guard, FieldPath field, Value value) {
        return Lists.any(
                Lists.ofType(usages.fieldTests(guard.collection()), Grant.FieldMatch.class),
                test -> test.field().equals(field)
                        && test.test()
                                .match(
                                        equals -> equals.value().equals(value),
                                        in -> in.values().contains(value),
                                        contains -> value instanceof Value.ListOf list
                                                && list.values().contains(contains.value()),
                                        absent -> absent.absent() == value.equals(NONE),
                                        same -> !value.equals(NONE),
                                        differs -> !value.equals(NONE)
                                                && !differs.value().equals(value),
                                        includes -> !value.equals(NONE)));
    }
}
