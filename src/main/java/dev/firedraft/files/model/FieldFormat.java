package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.support.json.Json;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Spread;
import java.util.List;

/** A field, an array's element or a map's value. */
final class FieldFormat {
    private static final List<String> KEYS = List.of(
            "name",
            "type",
            "description",
            "size",
            "items",
            "fields",
            "values",
            "keySize",
            "length",
            "optional",
            "nullable",
            "enum",
            "distinct",
            "references",
            "perTarget",
            "copyOf",
            "derived",
            "immutable",
            "serverOnly",
            "serverTime",
            "indexed",
            "ttl");

    private FieldFormat() {}

    static Field read(Cursor at) throws FileProblem {
        return read(at, at.only(KEYS).get("name").text());
    }

    private static Field readNameless(Cursor at) throws FileProblem {
        return read(at, at.only(KEYS).get("name").textOrEmpty());
    }

    private static Field read(Cursor at, String name) throws FileProblem {
        return new Field(
                name,
                CommonFormat.word(at.get("type"), FieldType.class),
                at.get("description").textOrEmpty(),
                CommonFormat.spread(at.get("size")),
                at.get("items").orNull(FieldFormat::readNameless),
                at.get("fields").list(FieldFormat::read),
                at.get("values").orNull(FieldFormat::readNameless),
                CommonFormat.spread(at.get("keySize")),
                CommonFormat.spread(at.get("length")),
                at.get("optional").flag(),
                at.get("nullable").flag(),
                at.get("enum").list(ValueFormat.LITERAL::read),
                at.get("distinct").orNull(CommonFormat::amount),
                at.get("references").orNull(CommonFormat::path),
                CommonFormat.spread(at.get("perTarget")),
                at.get("copyOf").orNull(FieldFormat::copyOf),
                at.get("derived").orNull(FieldFormat::derived),
                at.get("immutable").flag(),
                at.get("serverOnly").flag(),
                at.get("serverTime").flag(),
                at.get("indexed").or(true, Cursor::bool),
                at.get("ttl").flag());
    }

    static Json write(Field field) {
        return write(field, Json.object().put("name", field.name()));
    }

    private static Json writeNameless(Field field) {
        return write(field, Json.object().putText("name", field.name()));
    }

    private static Json write(Field field, Json.Members named) {
        return named.put("type", CommonFormat.write(field.type()))
                .putText("description", field.description())
                .putUnless("size", field.size(), Spread.NONE, CommonFormat::write)
                .putPresent("items", field.items(), FieldFormat::writeNameless)
                .putGroup("fields", CommonFormat.rows(field.fields(), FieldFormat::write))
                .putPresent("values", field.values(), FieldFormat::writeNameless)
                .putUnless("keySize", field.keySize(), Spread.NONE, CommonFormat::write)
                .putUnless("length", field.length(), Spread.NONE, CommonFormat::write)
                .putFlag("optional", field.optional())
                .putFlag("nullable", field.nullable())
                .putGroup("enum", Json.array(field.allowed(), ValueFormat.LITERAL::write))
                .putPresent("distinct", field.distinct(), CommonFormat::write)
                .putPresent("references", field.references(), CommonFormat::write)
                .putUnless("perTarget", field.perTarget(), Spread.NONE, CommonFormat::write)
                .putPresent("copyOf", field.copyOf(), FieldFormat::writeCopyOf)
                .putPresent("derived", field.derived(), FieldFormat::writeDerived)
                .putFlag("immutable", field.immutable())
                .putFlag("serverOnly", field.serverOnly())
                .putFlag("serverTime", field.serverTime())
                .putUnless("indexed", field.indexed(), true, Json::of)
                .putFlag("ttl", field.ttl())
                .build();
    }

    private static CopyOf copyOf(Cursor at) throws FileProblem {
        at.only("via", "field", "sync");
        return new CopyOf(
                at.get("via").text(),
                CommonFormat.fieldPath(at.get("field")),
                CommonFormat.wordOr(at.get("sync"), CopyOf.Sync.SNAPSHOT));
    }

    private static Json writeCopyOf(CopyOf copy) {
        return Json.object()
                .put("via", copy.via())
                .put("field", CommonFormat.write(copy.field()))
                .putUnless("sync", copy.sync(), CopyOf.Sync.SNAPSHOT, CommonFormat::write)
                .build();
    }

    private static Derived derived(Cursor at) throws FileProblem {
        at.only("count", "sum", "field", "by", "via", "shards");
        return new Derived(
                source(at),
                CommonFormat.wordOr(at.get("by"), Derived.Keeper.CLIENT),
                at.get("via").orNull(Cursor::text),
                at.get("shards").orNull(Cursor::whole));
    }

    private static Derived.Source source(Cursor at) throws FileProblem {
        if (at.has("sum")) {
            return new Derived.Sum(
                    CommonFormat.path(at.get(at.oneOf(List.of("count", "sum")))), CommonFormat.fieldPath(at.get("field")));
        }
        if (at.has("field")) {
            throw at.get("field").keyProblem("\"field\" says what to add up, so it needs \"sum\" beside it.");
        }
        return at.has("count") ? new Derived.Count(CommonFormat.path(at.get("count"))) : new Derived.Free();
    }

    private static Json writeDerived(Derived derived) {
        Json.Members members = Json.object();
        if (derived.source() instanceof Derived.Count count) {
            members.put("count", CommonFormat.write(count.of()));
        } else if (derived.source() instanceof Derived.Sum sum) {
            members.put("sum", CommonFormat.write(sum.of())).put("field", CommonFormat.write(sum.field()));
        }
        return members.putUnless("by", derived.by(), Derived.Keeper.CLIENT, CommonFormat::write)
                .putPresent("via", derived.via(), Json::of)
                .putPresent("shards", derived.shards(), Json::of)
                .build();
    }
}
