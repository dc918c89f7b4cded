package dev.firedraft.code.patterns;

import static java.util.Objects.requireNonNull;

import dev.firedraft.access.CopyCheck;
import dev.firedraft.access.IdTerm;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Ts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes the copies of one written document from their sources.
 *
 * @param ownIds the id at each position of its path
 * @param fields what one of its fields is known to hold
 */
record CopyCode(Call call, CollectionDef holder, IntFunction<Code> ownIds, Function<FieldPath, Optional<Held>> fields) {
    /** What reads a copy from its source, unless the commit has been told of that document. */
    static final Code.Text READ = new Code.Text("commit.copy");

    /**
     * A field's value in the code.
     *
     * @param sure whether the compiler knows its type, and that it is there
     */
    record Held(Code code, Field field, boolean sure) {
        Code asId(Library library) {
            return sure && field.type() == FieldType.STRING
                    ? code
                    : library.values("idOf").call(code);
        }
    }

    static List<CopyCheck> checksOf(Call call, CollectionDef holder) {
        return call.analysis
                .policy()
                .guardAt(holder.path())
                .map(guard -> guard.ties().copies())
                .orElse(List.of());
    }

    /** Whether the app has to be asked: never where the pattern has read the source, and always where the caller may not read it. */
    Optional<Boolean> isOptional(CopyCheck check) {
        return Lists.any(call.results, result -> result.collections().contains(check.original()))
                ? Optional.empty()
                : Optional.of(call.mayGet(check.original()));
    }

    static String advice(CopyCheck check, PlacedField copy) {
        return "A copy of " + requireNonNull(copy.field().copyOf()).field() + " of "
                + check.original().path() + ". Left out, it costs a read.";
    }

    /**
     * Empty where the document does not say which the source is.
     *
     * @param element the array's element that holds the copy, for one that lies in an array
     */
    Optional<Code> read(CopyCheck check, PlacedField copy, @Nullable Code element) {
        List<Code> ids = new ArrayList<>();
        Set<Code> unsure = new LinkedHashSet<>();
        for (int at : check.original().path().wildcardPositions()) {
            IdTerm id = check.source().segments().get(at);
            Optional<Held> held = id.source()
                    .flatMap(field -> element != null && check.inElement().contains(at)
                            ? inElement(check, element, field)
                            : fields.apply(field));
            if (id instanceof IdTerm.Segment own) {
                ids.add(ownIds.apply(own.index()));
            } else if (held.isEmpty()) {
                return Optional.empty();
            } else {
                Code code = held.get().code();
                ids.add(
                        id instanceof IdTerm.ReferenceId reference
                                ? call.library.idAt(
                                        held.get().sure()
                                                ? code
                                                : call.library
                                                        .values("required")
                                                        .call(
                                                                Code.of(
                                                                        "%s[0]",
                                                                        call.library
                                                                                .values("referencesIn")
                                                                                .call(code)),
                                                                Ts.string("a reference")),
                                        reference.index())
                                : held.get().asId(call.library));
                held.filter(one -> !one.sure()).ifPresent(one -> unsure.add(Code.of("%s == null", code)));
            }
        }
        Code source = call.document(check.original(), ids);
        Code read = Ts.awaited(Code.of("%s<%s>", READ, call.types.of(copy.field()))
                .call(
                        unsure.isEmpty()
                                ? source
                                : Code.of("%s ? undefined : %s", new Code.Chain(List.copyOf(unsure), " || "), source),
                        Ts.strings(requireNonNull(copy.field().copyOf()).field().segments())));
        return Optional.of(copy.field().nullable() && !copy.field().optional() ? Code.of("(%s) ?? null", read) : read);
    }

    private static Optional<Held> inElement(CopyCheck check, Code element, FieldPath field) {
        return Field.find(requireNonNull(check.array()).field().element().fields(), field.first())
                .map(member -> new Held(element.dot(member.name()), member, !member.optional() && !member.nullable()));
    }
}
