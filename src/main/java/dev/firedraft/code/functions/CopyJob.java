package dev.firedraft.code.functions;

import dev.firedraft.analysis.index.Demand;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Step;
import dev.firedraft.model.Variants;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The job of a trigger that syncs copies. */
final class CopyJob {
    private static final Code HOLDER = Code.of("holder");

    private CopyJob() {}

    static Code of(Places places, DerivedWrite.Syncing syncing) {
        CollectionDef holder = syncing.holder();
        Link.Copy first = syncing.copies().get(0);
        List<Code> spec = new ArrayList<>();
        spec.add(Ts.member("search", Places.lambda(Ts.object(search(places, first)), Places.SOURCE, Places.DB)));
        spec.add(Ts.member("shape", places.shape(holder.path())));
        List<Code> others = places.among(holder);
        if (!others.isEmpty()) {
            spec.add(Ts.member("except", Ts.array(others)));
        }
        spec.add(Ts.member("original", original(places, first, HOLDER)));
        spec.add(Ts.member(
                "copies",
                Ts.array(Lists.map(
                        syncing.copies(),
                        copy -> copy(holder, copy.field(), copy.copyOf().field(), true)))));
        return places.file().value("./copies.js", "syncing").call(Ts.object(spec));
    }

    /** The function from a holder to the document that it copies. */
    static Code original(Places places, Link.Copy copy, Code parameter) {
        return Places.lambda(
                places.follow(
                        parameter,
                        copy.holder(),
                        copy.copyOf().via(),
                        copy.source().path()),
                parameter);
    }

    /** @param byVariant whether only the variants that declare the field get it */
    static Code copy(CollectionDef holder, FieldPath field, FieldPath from, boolean byVariant) {
        List<Code> members =
                new ArrayList<>(List.of(Ts.member("field", Places.keys(field)), Ts.member("from", Places.keys(from))));
        if (holder.has(field, Field::optional)) {
            members.add(Ts.member("absent", Ts.string("removed")));
        } else if (holder.has(field, Field::nullable)) {
            members.add(Ts.member("absent", Ts.string("null")));
        }
        Variants variants = holder.variants();
        if (byVariant
                && variants != null
                && Field.find(holder.commonFields(), field.first()).isEmpty()) {
            List<Variants.Case> cases = Lists.filter(
                    variants.cases(),
                    one -> holder.withVariants(null)
                            .withFields(one.fields())
                            .has(field, found -> found.copyOf() != null));
            members.add(Ts.member(
                    "only",
                    Ts.object(List.of(
                            Ts.member("by", Ts.string(variants.by())),
                            Ts.member("cases", Ts.strings(Lists.map(cases, Variants.Case::name)))))));
        }
        return Ts.object(members);
    }

    /** The query that the indexes are derived for, kept under the document that the source and its holders share. */
    private static List<Code> search(Places places, Link.Copy copy) {
        PathTemplate holder = copy.holder().path();
        PathTemplate source = copy.source().path();
        FieldOrWildcard via = copy.copyOf().via();
        int named = via.positionIn(holder);
        int anchor = Places.anchor(source);
        List<Code> known = new ArrayList<>();
        for (int at = 0; at < holder.segments().size(); at++) {
            if (!holder.isWildcardAt(at)) {
                known.add(Ts.string(holder.segments().get(at)));
            } else if (at == named && anchor >= 0) {
                known.add(places.idAt(Places.SOURCE, anchor));
            } else if (at < anchor
                    && Places.shares(holder, source, at)
                    && via.field()
                            .flatMap(copy.holder()::field)
                            .filter(Places::holdsReferences)
                            .isEmpty()) {
                known.add(places.idAt(Places.SOURCE, at));
            } else {
                break;
            }
        }
        if (named >= known.size() && anchor >= 0) {
            throw new LeftOut("no query finds the documents that have one id at " + via
                    + " under every parent: copy through a field that holds that id");
        }
        int collection = holder.segments().size() - 1;
        Optional<Step.Query> indexed = Demand.holdersOf(copy);
        List<Code> search = new ArrayList<>();
        if (indexed.isPresent() ? holder.depth() == 1 : known.size() >= collection) {
            search.add(Ts.member("collection", Ts.array(known.subList(0, collection))));
        } else {
            search.add(Ts.member("group", Ts.string(holder.collectionId())));
            int above = Math.min(known.size(), collection) / 2 * 2;
            if (above > 0) {
                search.add(Ts.member("under", Ts.array(known.subList(0, above))));
            }
        }
        if (indexed.isPresent()) {
            Clause.Compare filter =
                    Clause.comparisons(indexed.get().where()).findFirst().orElseThrow();
            search.add(where(
                    filter.field(),
                    filter.operator(),
                    places.pointer(
                            Places.SOURCE,
                            source,
                            copy.holder().field(filter.field()).orElseThrow())));
        } else if (known.size() > collection) {
            search.add(where(FieldPath.DOCUMENT_NAME, Operator.EQUAL, known.get(collection)));
        }
        return search;
    }

    private static Code where(FieldPath field, Operator operator, Code value) {
        return Ts.member("where", Ts.array(List.of(Audience.test(field, operator, value))));
    }
}
