package dev.firedraft.code.patterns;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The counters and the claims that have to move in the same commit as a document of one collection. */
record TiesCode(Call call, CollectionDef source) {
    private static final Code DOCUMENT = Code.of("document");
    private static final Code REF = Code.of("ref");

    private List<Link.Counter> counters() {
        return Lists.filter(
                call.schema().links().to(source, Link.Counter.class),
                counter -> counter.derived().by() == Derived.Keeper.CLIENT);
    }

    boolean isEmpty() {
        return counters().isEmpty() && Claims.allOf(source).isEmpty();
    }

    /** The fields of the document that say what moves, and how far. */
    List<FieldPath> inputs() {
        return Lists.distinct(Lists.concat(
                Lists.flatMap(
                        counters(),
                        counter -> Stream.concat(
                                        counter.derived().viaField().stream(), counter.derived().summed().stream())
                                .toList()),
                Lists.map(Claims.allOf(source), claims -> claims.unique().path())));
    }

    Code function() {
        List<Code> lines = Lists.concat(
                Lists.map(counters(), this::counted),
                Lists.map(
                        Claims.allOf(source),
                        claims -> Code.of(
                                "%s;",
                                Call.COMMIT
                                        .dot("claim")
                                        .call(
                                                REF,
                                                Ts.string(claims.path().collectionId()),
                                                call.library.valueAt(
                                                        DOCUMENT,
                                                        claims.unique().path()),
                                                Code.of("sign")))));
        Code body = new Code.Block(lines);
        String text = body.text();
        return Code.of(
                "(commit, %s, %s, sign) => %s",
                Code.of(text.contains("(ref") ? "ref" : "_ref"),
                Code.of(inputs().isEmpty() ? "_document" : "document"),
                body);
    }

    private Code counted(Link.Counter counter) {
        PathTemplate holder = counter.holder().path();
        Optional<FieldPath> via =
                counter.derived().viaField().filter(any -> !holder.wildcards().isEmpty());
        boolean byReference = via.flatMap(source::field)
                .filter(field ->
                        (field.type() == FieldType.ARRAY ? field.element() : field).type() == FieldType.REFERENCE)
                .isPresent();
        int anchor = Lists.last(holder.wildcardPositions()).orElse(-1);
        FieldOrWildcard pointer = counter.derived().via();
        List<Code> ids = Lists.map(holder.wildcardPositions(), at -> {
            if (byReference) {
                return call.library.idAt(Code.of("target"), at);
            }
            if (at == anchor && pointer != null) {
                return via.isPresent() ? Code.of("target") : call.library.idAt(REF, pointer.positionIn(source.path()));
            }
            LeftOut.unless(
                    holder.upTo(at).isPrefixOf(source.path()),
                    "a document of " + source.path() + " does not say which of " + holder + " counts it");
            return call.library.idAt(REF, at);
        });
        Code by = counter.derived()
                .summed()
                .map(field -> Code.of(
                        "sign * %s", call.library.values("numberAt").call(DOCUMENT, Ts.strings(field.segments()))))
                .orElse(Code.of("sign"));
        Code line = step(counter.holder(), call.document(counter.holder(), ids), counter.field(), by);
        return via.map(field -> Code.of(
                        "for (const target of %s) %s",
                        call.library
                                .values(byReference ? "referencesIn" : "idsIn")
                                .call(call.library.valueAt(DOCUMENT, field)),
                        new Code.Block(List.of(line))))
                .orElse(line);
    }

    /** Adds to a counter, wherever it is stored. */
    static Code step(CollectionDef holder, Code ref, FieldPath counter, Code by) {
        return Code.of(
                "%s;",
                DocumentSchema.shardsOf(holder, counter)
                        .map(shards -> Call.COMMIT
                                .dot("countInShard")
                                .call(ref, Ts.string(shards.path().collectionId()), Ts.number(shards.count()), by))
                        .orElseGet(() -> Call.COMMIT
                                .dot(holder.path().isSingleDocument() ? "countInto" : "count")
                                .call(ref, Ts.strings(counter.segments()), by)));
    }
}
