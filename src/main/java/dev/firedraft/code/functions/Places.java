package dev.firedraft.code.functions;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Sdk;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TsFile;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The code by which a handler gets from one document to its values, and to other documents. */
record Places(TsFile file, Catalog catalog) {
    static final Code SOURCE = Code.of("source");
    static final Code DB = Code.of("db");

    /** One of the helpers in {@code documents.ts}. */
    Code helper(String name) {
        return file.value("./documents.js", name);
    }

    static Code keys(FieldPath field) {
        return Ts.strings(field.segments());
    }

    /** A function of the first so many of these parameters as its body uses. */
    static Code lambda(Code body, Code... parameters) {
        List<Code> used = new ArrayList<>(List.of(parameters));
        while (!used.isEmpty() && !uses(body, used.get(used.size() - 1))) {
            used.remove(used.size() - 1);
        }
        for (int at = 0; at < used.size(); at++) {
            used.set(at, uses(body, used.get(at)) ? used.get(at) : Code.of("_%s", used.get(at)));
        }
        boolean isObject = body instanceof Code.Items items && items.open().equals("{");
        return Code.of(isObject ? "%s => (%s)" : "%s => %s", Code.none().call(used), body);
    }

    private static boolean uses(Code code, Code name) {
        Predicate<List<Code>> inAny = parts -> Lists.any(parts, part -> uses(part, name));
        return code.match(
                name::equals,
                joined -> inAny.test(joined.parts()),
                items -> inAny.test(items.items()),
                chain -> inAny.test(chain.parts()),
                lines -> inAny.test(lines.lines()),
                block -> inAny.test(block.lines()));
    }

    Code field(Code document, FieldPath field) {
        return helper("field").call(Lists.insert(Lists.map(field.segments(), Ts::string), 0, document));
    }

    Code idAt(Code document, int position) {
        return file.value("./values.js", "idAt").call(document, Ts.number(position));
    }

    Code valueOf(Code document, CollectionDef collection, FieldOrWildcard holder) {
        int at = holder.positionIn(collection.path());
        return at >= 0
                ? idAt(document, at)
                : field(
                        document,
                        holder.field()
                                .orElseThrow(() -> new LeftOut(collection.path() + " has no wildcard " + holder)));
    }

    Code shape(PathTemplate path) {
        return Ts.array(Lists.map(
                path.segments(), segment -> PathTemplate.isWildcard(segment) ? helper("ANY") : Ts.string(segment)));
    }

    /** The shapes of the fixed documents that lie among a collection's own. */
    List<Code> among(CollectionDef collection) {
        PathTemplate path = collection.path();
        return Lists.map(
                Lists.filter(
                        catalog.group(path.collectionId()),
                        other -> !other.path().equals(path)
                                && other.path().depth() == path.depth()
                                && path.isPrefixOf(other.path())),
                other -> shape(other.path()));
    }

    /** The paths of the documents of {@code target} that a document leads to, as {@link Relations#follow} has it. */
    Code follow(Code document, CollectionDef from, @Nullable FieldOrWildcard via, PathTemplate target) {
        if (via == null || target.wildcards().isEmpty()) {
            return helper("paths").call(parts(document, from, target, Map.of()));
        }
        Code value = valueOf(document, from, via);
        return via.field().flatMap(from::field).filter(Places::holdsReferences).isPresent()
                ? helper("pointedAt").call(value, shape(target))
                : helper("paths").call(parts(document, from, target, Map.of(anchor(target), value)));
    }

    private List<Code> parts(Code document, CollectionDef from, PathTemplate target, Map<Integer, Code> given) {
        return IntStream.range(0, target.segments().size())
                .mapToObj(at -> !target.isWildcardAt(at)
                        ? Ts.string(target.segments().get(at))
                        : given.containsKey(at)
                                ? given.get(at)
                                : shares(from.path(), target, at)
                                        ? idAt(document, at)
                                        : field(document, pointerTo(from, target.upTo(at))))
                .toList();
    }

    /** Whether two paths run through the same collections up to the id at this position. */
    static boolean shares(PathTemplate one, PathTemplate other, int position) {
        return position < Math.min(one.segments().size(), other.segments().size())
                && IntStream.range(0, position)
                        .allMatch(at -> at % 2 == 1
                                || one.segments()
                                        .get(at)
                                        .equals(other.segments().get(at)));
    }

    /** The position of the id by which a string names a document; -1 where all its ids are fixed. */
    static int anchor(PathTemplate path) {
        return Lists.last(path.wildcardPositions()).orElse(-1);
    }

    static boolean holdsReferences(Field field) {
        return (field.type() == FieldType.ARRAY ? field.element() : field).type() == FieldType.REFERENCE;
    }

    private static FieldPath pointerTo(CollectionDef from, PathTemplate above) {
        List<PlacedField> pointers = PlacedField.matching(
                from,
                field ->
                        field.references() != null && field.references().shape().equals(above.shape()));
        if (pointers.size() != 1) {
            throw new LeftOut("a document of " + from.path() + " does not say which " + above
                    + " it means: it needs one field that references that");
        }
        return pointers.get(0).path();
    }

    Code reference(List<Code> parts) {
        return file.value("./searches.js", "reference").call(Lists.insert(parts, 0, DB));
    }

    /** The segments of a document's own path, as far as this one goes. */
    List<Code> own(Code document, PathTemplate path) {
        return IntStream.range(0, path.segments().size())
                .mapToObj(at -> path.isWildcardAt(at)
                        ? idAt(document, at)
                        : Ts.string(path.segments().get(at)))
                .toList();
    }

    /** What a field holds that points at a document, or at one above it, by a path that the document's own starts with. */
    Code pointer(Code document, PathTemplate path, Field field) {
        if (holdsReferences(field)) {
            return reference(own(document, path));
        }
        Code id = anchor(path) < 0 ? Ts.string(path.lastSegment()) : idAt(document, anchor(path));
        return (field.type() == FieldType.ARRAY ? field.element() : field)
                        .type()
                        .isNumber()
                ? Code.of("Number(%s)", id)
                : id;
    }

    Code literal(Datum datum) {
        return datum.match(
                special -> special == Datum.Special.NULL
                        ? Code.of("null")
                        : library("FieldValue").dot("serverTimestamp").call(),
                bool -> Code.of(String.valueOf(bool.value())),
                whole -> Ts.number(whole.number()),
                real -> Ts.number(real.value()),
                time -> Code.of("new Date(%s)", Ts.string(time.value().toString())),
                text -> Ts.string(text.value()),
                bytes -> Code.of("Buffer.from(%s)", Ts.string(bytes.value().toStringUtf8())),
                pointer -> reference(Lists.map(pointer.path().segments(), Ts::string)),
                point -> Code.of(
                        "new %s", library("GeoPoint").call(Ts.number(point.latitude()), Ts.number(point.longitude()))),
                list -> Ts.array(Lists.map(list.values(), this::literal)),
                vector -> library("FieldValue").dot("vector").call(Ts.array(Lists.map(vector.values(), Ts::number))),
                map -> Ts.object(Lists.map(
                        List.copyOf(map.entries().entrySet()),
                        entry -> Ts.member(entry.getKey(), literal(entry.getValue())))));
    }

    private Code library(String name) {
        return file.value(Sdk.ADMIN.module(), name);
    }
}
