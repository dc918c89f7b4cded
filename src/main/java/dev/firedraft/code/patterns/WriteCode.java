package dev.firedraft.code.patterns;

import dev.firedraft.access.Condition;
import dev.firedraft.access.CopyCheck;
import dev.firedraft.access.FieldTest;
import dev.firedraft.access.Literals;
import dev.firedraft.access.Permit;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.Types;
import dev.firedraft.code.source.TypesFile;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes one write step into the commit, with all that the rules demand beside it. */
final class WriteCode {
    private final Call call;
    private final Step.Write step;
    private final CollectionDef collection;
    private final Code data;
    private final boolean repeated;
    private final TiesCode ties;
    private final ValueCode values;
    private final int last;

    /** The statements, and for each shape that the app's data can have, its members by their names. */
    final List<Code> lines = new ArrayList<>();

    final List<Map<String, DocumentCode.Part>> shapes = new ArrayList<>();

    /** Whether it has to know the stored document, which a server then reads in a transaction. */
    boolean readsStored;

    /** The id of a new document, where the app has not named it. */
    @Nullable
    Code newId;

    private @Nullable Code ref;
    private @Nullable Code was;

    /** @param data the variable that holds the app's data for it */
    WriteCode(Call call, Step.Write step, Code data, boolean repeated) {
        this.call = call;
        this.step = step;
        this.data = data;
        this.repeated = repeated;
        collection = call.collectionOf(step);
        ties = new TiesCode(call, collection);
        values = new ValueCode(call);
        last = step.path().segments().size() - 1;
    }

    WriteCode write(Function<TiesCode, Code> tiesOf) {
        switch (step.kind()) {
            case CREATE, SET -> {
                Code document = whole();
                send(List.of(document), !ties.isEmpty(), step.kind() == Step.WriteKind.SET, tiesOf);
            }
            case UPDATE, MERGE -> change(tiesOf);
            case DELETE -> send(List.of(), !ties.isEmpty(), true, tiesOf);
        }
        return this;
    }

    private void send(List<Code> content, boolean tied, boolean needsStored, Function<TiesCode, Code> tiesOf) {
        List<Code> more =
                !tied ? List.of() : needsStored ? List.of(tiesOf.apply(ties), stored()) : List.of(tiesOf.apply(ties));
        lines.add(Code.of(
                "%s;",
                Call.COMMIT.dot(Words.of(step.kind())).call(Lists.concat(Lists.insert(content, 0, ref()), more))));
    }

    private Code ref() {
        if (ref == null) {
            ref = call.document(collection, call.idsOf(step, collection, last + 1));
        }
        return ref;
    }

    /** The rules refuse what a client builds on stale values, so an app may pass those that it has, and save the read. */
    private Code stored() {
        if (was != null) {
            return was;
        }
        boolean exists = step.kind() == Step.WriteKind.UPDATE || step.kind() == Step.WriteKind.DELETE;
        if (call.isClient()
                && step.kind() == Step.WriteKind.DELETE
                && ties.inputs().isEmpty()) {
            return Code.of("{}");
        }
        readsStored = true;
        Code read = Ts.awaited(Call.COMMIT.dot("stored").call(ref()));
        if (call.isClient()
                && exists
                && !repeated
                && Lists.none(call.results, result -> result.collections().contains(collection))) {
            List<Field> needed = Lists.filter(
                    collection.allFields(),
                    field -> Lists.any(
                            Lists.concat(ties.inputs(), pointers()),
                            input -> input.first().equals(field.name())));
            boolean optional = call.mayGet(collection);
            Code given = call.signature.add(
                    "stored",
                    Ts.objectType(Lists.map(
                            Lists.distinct(Lists.map(needed, Field::name)),
                            name -> Field.find(needed, name)
                                    .map(field -> call.types.member(field, field.optional()))
                                    .orElseThrow())),
                    "These fields as they are stored now." + (optional ? " Left out, they cost a read." : ""),
                    optional ? Call.UNDEFINED : null);
            read = optional ? Code.of("%s ?? (%s)", given, read) : given;
        }
        was = call.locals.take("was");
        lines.add(Ts.constant(was, read));
        return was;
    }

    private List<FieldPath> pointers() {
        return Lists.flatMap(CopyCode.checksOf(call, collection), CopyCheck::pointers);
    }

    /** What the step states, and then what its grant makes it write. */
    private List<Assignment> assignments() {
        List<Assignment> granted = Lists.map(
                Lists.ofType(call.permitOf(step).map(Permit::conditions).orElse(List.of()), Condition.Sets.class),
                Condition.Sets::assignment);
        return Lists.concat(
                step.values(),
                Lists.filter(
                        granted,
                        set -> Lists.none(
                                step.values(), stated -> stated.field().overlaps(set.field()))));
    }

    private Code whole() {
        Variants variants = collection.variants();
        List<List<Field>> possible = Lists.filter(
                Types.shapes(collection),
                shape -> variants == null
                        || Lists.none(
                                assignments(),
                                set -> set.field().equals(FieldPath.of(variants.by()))
                                        && set.value().isLiteral()
                                        && Field.find(shape, variants.by())
                                                .filter(field -> field.allowed().contains(set.value()))
                                                .isEmpty()));
        LeftOut.unless(!possible.isEmpty(), "it writes a variant that " + collection.path() + " does not have");
        Optional<String> wildcard = call.openWildcard(step, last)
                .filter(name ->
                        !call.ids.containsKey(name) && call.signature.find(name).isEmpty());
        boolean fromFields = wildcard.isPresent() && !collection.idFields().isEmpty();
        if (wildcard.isPresent()
                && collection.id() instanceof IdScheme.Auto
                && step.kind() == Step.WriteKind.CREATE
                && !isOwnersId()) {
            Code fresh = call.types.file().value("./sdk.js", "newId").call(Call.DB);
            if (repeated) {
                name(wildcard.get(), fresh);
            } else {
                newId = call.signature.add(wildcard.get(), Ts.STRING, "Left out, it is an automatic id.", fresh);
            }
        }
        Code document = Code.none();
        for (int at = possible.size() - 1; at >= 0; at--) {
            List<Field> shape = possible.get(at);
            DocumentCode code = new DocumentCode(
                    call,
                    collection,
                    shape,
                    data,
                    known(shape, possible.size() > 1),
                    position -> call.id(step, position),
                    field -> Optional.empty());
            if (fromFields && at == possible.size() - 1) {
                name(wildcard.get(), idFromFields(code));
            }
            shapes.add(0, code.members(FieldPath.of(), shape, data));
            Code own = DocumentCode.objectOf(shapes.get(0));
            document = at == possible.size() - 1 || variants == null
                    ? own
                    : Code.of(
                            "%s === %s ? %s : %s",
                            data.dot(variants.by()),
                            values.plain(Field.find(shape, variants.by())
                                    .orElseThrow()
                                    .allowed()
                                    .get(0)),
                            own,
                            document);
        }
        return document;
    }

    private boolean isOwnersId() {
        return call.permitOf(step)
                .filter(permit -> permit.conditions().contains(new Condition.OwnsId(last)))
                .isPresent();
    }

    private void name(String wildcard, Code id) {
        Code variable = call.locals.take(Identifiers.camel(wildcard));
        lines.add(Ts.constant(variable, id));
        call.ids.put(wildcard, variable);
        newId = variable;
    }

    private Code idFromFields(DocumentCode code) {
        return Ts.array(Lists.map(
                        collection.idFields(),
                        field -> code.held(field)
                                .map(held -> held.asId(call.library))
                                .orElseThrow(() -> new LeftOut("the id of " + collection.path() + " is made from "
                                        + field + ", which the app does not write"))))
                .dot("join")
                .call(Ts.string("_"));
    }

    /** @param several whether the app chooses among variants */
    private DocumentCode.Known known(List<Field> shape, boolean several) {
        DocumentCode.Known known = new DocumentCode.Known();
        CollectionDef own = CollectionDef.at(collection.path()).withFields(shape);
        Map<FieldPath, Supplier<Code>> fills = new LinkedHashMap<>();
        for (Assignment set : Lists.filter(assignments(), one -> one.transform() != Transform.ARRAY_REMOVE)) {
            own.field(set.field())
                    .filter(field -> !field.isSharded() && !isTied(field))
                    .ifPresent(field -> {
                        if (set.value() instanceof Value.Null && !field.nullable() && field.optional()) {
                            known.omitted().add(set.field());
                        } else if (CallerKey.in(set.field()).isPresent()) {
                            FieldPath map =
                                    CallerKey.in(set.field()).orElseThrow().map();
                            own.field(map)
                                    .ifPresent(holder -> fills.putIfAbsent(
                                            map,
                                            () -> values.of(
                                                    new Value.MapOf(Map.of(CallerKey.TEXT, set.value())), holder)));
                        } else {
                            fills.putIfAbsent(
                                    set.field(),
                                    () -> values.of(
                                            set.transform() == Transform.ARRAY_UNION
                                                            && !(set.value() instanceof Value.ListOf)
                                                    ? new Value.ListOf(List.of(set.value()))
                                                    : set.value(),
                                            field));
                        }
                    });
        }
        DocumentSchema.parentIds(collection)
                .forEach((placed, position) -> own.field(placed.path())
                        .ifPresent(field -> fills.putIfAbsent(
                                placed.path(),
                                () -> field.type() != FieldType.REFERENCE
                                        ? call.id(step, position)
                                        : call.schema()
                                                .catalog()
                                                .document(collection.path().upTo(position))
                                                .map(parent ->
                                                        call.document(parent, call.idsOf(step, parent, position + 1)))
                                                .orElseThrow(() -> new LeftOut(
                                                        "the model has no collection above " + collection.path())))));
        for (Condition.OnField test :
                Lists.found(call.permitOf(step).map(Permit::conditions).orElse(List.of()), Condition::onOwnField)) {
            own.field(test.field())
                    .filter(field -> CallerKey.in(test.field()).isEmpty())
                    .ifPresent(field -> {
                        if (test.test() instanceof FieldTest.IsCaller) {
                            fills.putIfAbsent(test.field(), () -> values.fromId(call.uid(), field));
                        } else if (test.test() instanceof FieldTest.HasCaller has
                                && !has.asKey()
                                && test.field().segments().size() == 1
                                && call.types.of(field).equals(Ts.arrayOf(Ts.STRING))
                                && !field.optional()) {
                            known.withCaller().add(test.field());
                        } else if (test.test() instanceof FieldTest.Is is
                                && Lists.all(
                                        is.values(),
                                        value -> Types.literal(value, field.type())
                                                        .isPresent()
                                                && Literals.inEnum(value, field))) {
                            known.narrowed().put(test.field(), field.withAllowed(is.values()));
                        }
                    });
        }
        narrowByTheModel(own, several, known, fills);
        fills.forEach((field, code) -> known.filled().put(field, code.get()));
        return known;
    }

    /** A field with one possible value is filled, and one that only moves may write is left empty. */
    private void narrowByTheModel(
            CollectionDef own, boolean several, DocumentCode.Known known, Map<FieldPath, Supplier<Code>> fills) {
        for (PlacedField placed : PlacedField.allOf(own)) {
            Field field = known.narrowed()
                    .getOrDefault(placed.path(), call.isClient() ? TypesFile.atStart(placed.field()) : placed.field());
            boolean chooses = several
                    && collection.variants() != null
                    && placed.path().equals(FieldPath.of(collection.variants().by()));
            if (chooses) {
                fills.remove(placed.path());
                known.narrowed().remove(placed.path());
            } else if (field.allowed().size() == 1
                    && !field.nullable()
                    && (!field.optional() || !field.equals(placed.field()))
                    && Types.literal(field.allowed().get(0), field.type()).isPresent()) {
                fills.putIfAbsent(
                        placed.path(), () -> values.plain(field.allowed().get(0)));
            } else if (!field.equals(placed.field())) {
                known.narrowed().put(placed.path(), field);
            } else if (call.isClient() && isLeftToMoves(placed) && !fills.containsKey(placed.path())) {
                if (field.optional()) {
                    known.omitted().add(placed.path());
                } else {
                    fills.put(placed.path(), () -> Code.of("null"));
                }
            }
        }
    }

    /** The rules want what only transitions write to be empty in a new document. */
    private boolean isLeftToMoves(PlacedField placed) {
        return (placed.field().optional() || placed.field().nullable())
                && !step.fields().contains(placed.path())
                && call.permitOf(step)
                        .filter(permit -> permit.pins(placed.path()))
                        .isPresent()
                && Lists.any(
                        PlacedField.allOf(collection),
                        state -> state.field()
                                .constraint(Lifecycle.class)
                                .filter(cycle -> cycle.writes(state.path(), placed.path()))
                                .isPresent());
    }

    /** A counter that moves with what the pattern writes anyway is not moved a second time. */
    private boolean isTied(Field field) {
        Derived derived = field.derived();
        return derived != null
                && derived.by() == Derived.Keeper.CLIENT
                && derived.sourcePath()
                        .flatMap(call.schema().catalog()::document)
                        .filter(source -> Lists.any(
                                Lists.ofType(call.pattern.allSteps(), Step.Write.class),
                                write ->
                                        call.schema().catalog().touchedBy(write).contains(source)))
                        .isPresent();
    }

    private void change(Function<TiesCode, Code> tiesOf) {
        ChangeCode changes =
                new ChangeCode(call, collection, data, this::ref, this::stored, position -> call.id(step, position));
        List<Assignment> stated = assignments();
        Predicate<FieldPath> moves = field -> !collection.has(field, this::isTied);
        if (step.namedFields().isEmpty()) {
            changes.anyOf(
                    Lists.concat(ties.inputs(), Lists.concat(pointers(), Lists.map(stated, Assignment::field))),
                    call.permitOf(step));
        }
        changes.of(
                Lists.filter(
                        step.fields(),
                        field -> moves.test(field)
                                && Lists.none(stated, set -> set.field().overlaps(field))),
                Lists.filter(stated, set -> moves.test(set.field())));
        shapes.add(changes.asked);
        lines.addAll(changes.counts);
        if (!changes.isEmpty() || (step.kind() == Step.WriteKind.MERGE && changes.counts.isEmpty())) {
            boolean tied =
                    step.kind() == Step.WriteKind.MERGE ? !ties.isEmpty() : Lists.any(ties.inputs(), changes::touches);
            send(List.of(changes.object()), tied, true, tiesOf);
        }
    }
}
