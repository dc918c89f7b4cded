package dev.firedraft.code.source;

import dev.firedraft.access.Literals;
import dev.firedraft.access.Policy;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;

/** Writes {@code types.ts}: for each collection a document as it is stored, as it is created, and what an update may change. */
public final class TypesFile {
    private final Types types;
    private final boolean forClients;

    private TypesFile(Sdk sdk, Policy policy, CollectionNames names) {
        types = new Types(new TsFile("types.ts", Set.of()), sdk, policy, names, true);
        forClients = sdk == Sdk.WEB;
    }

    public static SourceFile of(Sdk sdk, Policy policy, CollectionNames names) {
        TypesFile writer = new TypesFile(sdk, policy, names);
        policy.schema().catalog().collections().forEach(writer::add);
        return writer.types.file().build();
    }

    private void add(CollectionDef collection) {
        CollectionNames.Named named = types.names().of(collection);
        List<List<Field>> shapes = Types.shapes(collection);
        declare(
                named.stored(),
                (collection.description().isBlank() ? "" : collection.description() + "\n\n") + "Stored at "
                        + collection.path() + ".",
                Lists.map(
                        shapes,
                        fields ->
                                Lists.map(fields, field -> types.member(field, types.mayBeAbsent(collection, field)))));
        if (may(collection, Operation.CREATE)) {
            declare(
                    named.fresh(),
                    "A document of " + collection.path() + " as "
                            + (forClients ? "a client may create it." : "it is created."),
                    Lists.map(shapes, fields -> Lists.map(fields, this::fresh)));
        }
        if (may(collection, Operation.UPDATE)) {
            declare(
                    named.changes(),
                    "What " + (forClients ? "a client's" : "an") + " update may change in " + collection.path() + ".",
                    Lists.map(shapes, fields -> Lists.map(fields, field -> changed(collection, field))));
        }
    }

    private boolean may(CollectionDef collection, Operation operation) {
        return !forClients
                || !types.policy().permits(collection, operation).isEmpty()
                || !types.policy()
                        .customRules()
                        .allowing(collection.path(), operation)
                        .isEmpty();
    }

    private void declare(Code name, String description, List<List<Code>> shapes) {
        types.file()
                .add(Ts.documented(
                        description,
                        shapes.size() == 1 && !shapes.get(0).isEmpty()
                                ? Code.of(
                                        "export interface %s %s",
                                        name,
                                        new Code.Block(Lists.map(shapes.get(0), member -> Code.of("%s;", member))))
                                : Code.of("export type %s = %s;", name, Ts.union(Lists.map(shapes, Ts::objectType)))));
    }

    private Code fresh(Field field) {
        if (forClients && field.serverOnly()) {
            return Ts.memberType(field.name(), true, Code.of("never"), "");
        }
        List<Field> members = DocumentSchema.stored(field.fields());
        Code type = field.derived() != null
                ? Code.of("0")
                : isStamp(field)
                        ? types.library("FieldValue")
                        : field.type() == FieldType.MAP
                                        && !members.isEmpty()
                                        && field.values() == null
                                        && !field.nullable()
                                ? Ts.objectType(Lists.map(members, this::fresh))
                                : types.of(forClients ? atStart(field) : field);
        return Ts.memberType(field.name(), field.optional(), type, "");
    }

    private Code changed(CollectionDef collection, Field field) {
        Code type = isStamp(field)
                ? types.library("FieldValue")
                : Ts.union(List.of(types.of(field), types.library("FieldValue")));
        return Ts.memberType(
                field.name(),
                true,
                mayChange(types.policy(), forClients, collection, FieldPath.of(field.name())) ? type : Code.of("never"),
                "");
    }

    /** Servers leave alone what is immutable or derived, and clients also what the rules lock. */
    public static boolean mayChange(Policy policy, boolean byClient, CollectionDef collection, FieldPath field) {
        boolean free = collection.has(
                field,
                found -> !found.immutable()
                        && (found.derived() == null
                                || found.derived().sourcePath().isEmpty()));
        return free
                && (!byClient
                        || !policy.customRules()
                                .allowing(collection.path(), Operation.UPDATE)
                                .isEmpty()
                        || policy.guardAt(collection.path())
                                .filter(guard ->
                                        Lists.any(guard.permits(Operation.UPDATE), permit -> guard.lets(permit, field)))
                                .isPresent());
    }

    /** With only the values in which a client may create a document. */
    public static Field atStart(Field field) {
        return field.constraint(Lifecycle.class)
                .map(cycle -> Lists.filter(cycle.start(), state -> Literals.canHold(field, state)))
                .filter(start -> !start.isEmpty())
                .map(field::withAllowed)
                .orElse(field);
    }

    public static boolean isStamp(Field field) {
        return field.serverTime() && field.type() == FieldType.TIMESTAMP;
    }
}
