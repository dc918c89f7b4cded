package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Format;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A field, an array's element or a map's value. */
final class FieldFormat {
    private static final List<String> KEYS = List.of(
            "name",
            "type",
            "oneOf",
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
            "shares",
            "examples",
            "minimum",
            "maximum",
            "pattern",
            "format",
            "unique",
            "start",
            "transitions",
            "distinct",
            "references",
            "perTarget",
            "copyOf",
            "derived",
            "immutable",
            "changeable",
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
        Field.Shape shape = new Field.Shape(
                type(at),
                at.get("items").orNull(FieldFormat::readNameless),
                at.get("fields").list(FieldFormat::read),
                at.get("values").orNull(FieldFormat::readNameless),
                at.get("oneOf").list(FieldFormat::readNameless));
        Field.Estimates estimates = new Field.Estimates(
                CommonFormat.bounded(at.get("size")),
                CommonFormat.spread(at.get("keySize")),
                CommonFormat.bounded(at.get("length")),
                at.get("distinct").orNull(CommonFormat::amount),
                CommonFormat.spread(at.get("perTarget")),
                at.get("shares").map(CommonFormat::amount),
                at.get("examples").list(ValueFormat.LITERAL::read));
        Field field = new Field(name, at.get("description").textOrEmpty(), shape, List.of(), estimates)
                .withAllowed(at.get("enum").list(ValueFormat.LITERAL::read))
                .withReferences(at.get("references").orNull(CommonFormat::path))
                .withCopyOf(at.get("copyOf").orNull(FieldFormat::copyOf))
                .withDerived(at.get("derived").orNull(FieldFormat::derived))
                .with(
                        Constraint.Range.class,
                        at.has("minimum") || at.has("maximum")
                                ? new Constraint.Range(
                                        at.get("minimum").orNull(FieldFormat::end),
                                        at.get("maximum").orNull(FieldFormat::end))
                                : null)
                .with(
                        Constraint.Matches.class,
                        at.get("pattern").orNull(pattern -> new Constraint.Matches(pattern.text())))
                .with(Format.class, at.get("format").orNull(format -> CommonFormat.word(format, Format.class)))
                .with(Lifecycle.class, LifecycleFormat.read(at));
        for (Flag flag : Flag.values()) {
            field = field.with(flag, at.get(key(flag)).or(!valueOf(flag), Cursor::bool) == valueOf(flag));
        }
        return field;
    }

    private static FieldType type(Cursor at) throws FileProblem {
        if (at.has("oneOf")) {
            at.oneOf(List.of("type", "oneOf"));
            return FieldType.ONE_OF;
        }
        return at.get("type").choice(List.copyOf(EnumSet.complementOf(EnumSet.of(FieldType.ONE_OF))), Words::of);
    }

    private static Value end(Cursor at) throws FileProblem {
        Value end = ValueFormat.LITERAL.read(at);
        if (!at.node().isNumber() && Constraint.Range.fromNow(end).isEmpty()) {
            throw at.expected("a number, or a time such as \"now\", \"now-5m\" or \"now+30d\"");
        }
        return end;
    }

    private static String key(Flag flag) {
        return flag == Flag.UNINDEXED ? "indexed" : Words.of(flag);
    }

    /** What its key says where a field has the flag. */
    private static boolean valueOf(Flag flag) {
        return flag != Flag.UNINDEXED;
    }

    static Json write(Field field) {
        return write(field, Json.object().put("name", field.name()));
    }

    private static Json writeNameless(Field field) {
        return write(field, Json.object().putText("name", field.name()));
    }

    private static Json write(Field field, Json.Members members) {
        (field.type() == FieldType.ONE_OF
                        ? members.put("oneOf", CommonFormat.rows(field.oneOf(), FieldFormat::writeNameless))
                        : members.put("type", CommonFormat.write(field.type())))
                .putGroup(
                        "shares",
                        Json.object(
                                new TreeMap<>(field.shares()).entrySet(),
                                Map.Entry::getKey,
                                share -> CommonFormat.write(share.getValue())))
                .putGroup("examples", Json.array(field.examples(), ValueFormat.LITERAL::write))
                .putText("description", field.description())
                .putUnless("size", field.size(), Spread.NONE, CommonFormat::write)
                .putPresent("items", field.items(), FieldFormat::writeNameless)
                .putGroup("fields", CommonFormat.rows(field.fields(), FieldFormat::write))
                .putPresent("values", field.values(), FieldFormat::writeNameless)
                .putUnless("keySize", field.keySize(), Spread.NONE, CommonFormat::write)
                .putUnless("length", field.length(), Spread.NONE, CommonFormat::write)
                .putPresent("distinct", field.distinct(), CommonFormat::write)
                .putUnless("perTarget", field.perTarget(), Spread.NONE, CommonFormat::write);
        field.constraints()
                .forEach(constraint -> constraint.match(
                        references -> members.put("references", CommonFormat.write(references.target())),
                        allowed -> members.put("enum", Json.array(allowed.values(), ValueFormat.LITERAL::write)),
                        copy -> members.put("copyOf", writeCopyOf(copy)),
                        derived -> members.put("derived", writeDerived(derived)),
                        flag -> members.put(key(flag), Json.of(valueOf(flag))),
                        range -> members.putPresent("minimum", range.minimum(), ValueFormat.LITERAL::write)
                                .putPresent("maximum", range.maximum(), ValueFormat.LITERAL::write),
                        matches -> members.put("pattern", matches.pattern()),
                        format -> members.put("format", CommonFormat.write(format)),
                        lifecycle -> LifecycleFormat.put(members, lifecycle)));
        return members.inOrderOf(KEYS).build();
    }

    private static CopyOf copyOf(Cursor at) throws FileProblem {
        at.only("via", "field", "sync", "checked");
        return new CopyOf(
                CommonFormat.fieldOrWildcard(at.get("via")),
                CommonFormat.fieldPath(at.get("field")),
                CommonFormat.wordOr(at.get("sync"), CopyOf.Sync.SNAPSHOT),
                at.get("checked").or(true, Cursor::bool));
    }

    private static Json writeCopyOf(CopyOf copy) {
        return Json.object()
                .put("via", copy.via().toString())
                .put("field", CommonFormat.write(copy.field()))
                .putUnless("sync", copy.sync(), CopyOf.Sync.SNAPSHOT, CommonFormat::write)
                .putUnless("checked", copy.checked(), true, Json::of)
                .build();
    }

    private static Derived derived(Cursor at) throws FileProblem {
        at.only("count", "sum", "field", "by", "via", "shards");
        return new Derived(
                source(at),
                CommonFormat.wordOr(at.get("by"), Derived.Keeper.CLIENT),
                at.get("via").orNull(CommonFormat::fieldOrWildcard),
                at.get("shards").orNull(Cursor::whole));
    }

    private static Derived.Source source(Cursor at) throws FileProblem {
        if (at.has("sum")) {
            return new Derived.Sum(
                    CommonFormat.path(at.get(at.oneOf(List.of("count", "sum")))),
                    CommonFormat.fieldPath(at.get("field")));
        }
        if (at.has("field")) {
            throw at.get("field").keyProblem("\"field\" says what to add up, so it needs \"sum\" beside it.");
        }
        return at.has("count") ? new Derived.Count(CommonFormat.path(at.get("count"))) : new Derived.Free();
    }

    private static Json writeDerived(Derived derived) {
        return derived.source()
                .match(
                        free -> Json.object(),
                        count -> Json.object().put("count", CommonFormat.write(count.of())),
                        sum -> Json.object()
                                .put("sum", CommonFormat.write(sum.of()))
                                .put("field", CommonFormat.write(sum.field())))
                .putUnless("by", derived.by(), Derived.Keeper.CLIENT, CommonFormat::write)
                .putPresent("via", derived.via(), via -> Json.of(via.toString()))
                .putPresent("shards", derived.shards(), Json::of)
                .build();
    }
}
