package dev.firedraft.code.functions;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.GuardCharges;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.Feeds;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.FeedFields;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The job of a fan-out's trigger, which writes what {@link Feeds} says. */
final class FeedJob {
    private static final Code RECIPIENT = Code.of("recipient");

    private final Places places;
    private final Feeds feeds;
    private final Audience audience;
    private final FeedFields fields;
    private final CollectionDef source;
    private final CollectionDef holder;
    private final List<Code> copies = new ArrayList<>();
    private final List<Code> names = new ArrayList<>();

    private FeedJob(Places places, Analysis analysis, DocumentGenerator generator, DerivedWrite.Feeding feeding) {
        this.places = places;
        source = feeding.source();
        holder = feeding.holder();
        feeds = new Feeds(generator, new Link.Feed(holder, feeding.fanOut(), source));
        audience = new Audience(places, analysis, feeds);
        fields = new FeedFields(feeding, analysis.links());
    }

    static Code of(Places places, Analysis analysis, DocumentGenerator generator, DerivedWrite.Feeding feeding) {
        return new FeedJob(places, analysis, generator, feeding).job(feeding.fanOut());
    }

    private Code job(FanOut fanOut) {
        List<Code> spec = new ArrayList<>(
                List.of(Ts.member("audience", audience.search()), Ts.member("recipient", audience.recipient())));
        if (fanOut.includeSelf()) {
            spec.add(Ts.member("author", Places.lambda(audience.author(), Places.SOURCE)));
        }
        List<Code> path = IntStream.range(0, holder.path().segments().size())
                .mapToObj(this::segment)
                .toList();
        spec.add(Ts.member("entry", Places.lambda(places.helper("paths").call(path), Places.SOURCE, RECIPIENT)));
        Map<String, Datum> initial = fields.initial();
        Lists.filter(DocumentSchema.stored(holder.allFields()), field -> !initial.containsKey(field.name()))
                .forEach(this::fill);
        spec.add(Ts.member("copies", Ts.array(copies)));
        if (!names.isEmpty()) {
            spec.add(Ts.member("names", Places.lambda(Ts.object(names), Places.SOURCE, RECIPIENT, Places.DB)));
        }
        if (!fields.lookups().isEmpty()) {
            spec.add(Ts.member("lookups", Ts.array(Lists.map(fields.lookups(), this::lookup))));
        }
        if (!initial.isEmpty()) {
            spec.add(Ts.member(
                    "initial",
                    Ts.object(Lists.map(
                            List.copyOf(initial.entrySet()),
                            first -> Ts.member(first.getKey(), places.literal(first.getValue()))))));
        }
        if (fanOut.chunkSize() != null) {
            spec.add(Ts.member("chunkSize", Ts.number((double) GuardCharges.chunkOf(fanOut))));
        }
        return places.file().value("./feeds.js", "feeding").call(Ts.object(spec));
    }

    private Code segment(int at) {
        PathTemplate path = holder.path();
        if (!path.isWildcardAt(at)) {
            return Ts.string(path.segments().get(at));
        }
        if (at == feeds.readerPosition()) {
            return RECIPIENT;
        }
        if (at < path.segments().size() - 1) {
            return audience.named(FieldOrWildcard.at(path, at).name());
        }
        Code own = places.idAt(Places.SOURCE, source.path().segments().size() - 1);
        return feeds.readerPosition() < 0 ? Code.of("`${%s}_${%s}`", RECIPIENT, own) : own;
    }

    private void fill(Field field) {
        FieldPath at = FieldPath.of(field.name());
        Optional<Link.Copy> copy =
                Lists.first(fields.copies(), one -> one.field().equals(at));
        if (copy.isPresent()) {
            copy.filter(fields::isOfSource).ifPresent(own -> copies.add(copied(own)));
        } else if (field.derived() == null && source.has(at)) {
            copies.add(CopyJob.copy(holder, at, at, false));
        } else {
            Optional<Code> name = name(field);
            name.ifPresent(value -> names.add(Ts.member(field.name(), value)));
            if (name.isEmpty()
                    && !field.optional()
                    && Field.find(holder.commonFields(), field.name()).isPresent()) {
                throw new LeftOut("nothing says what " + at
                        + " is in a new entry: make it optional or a copy, or give the source a field of that name");
            }
        }
    }

    /** The value of a field that names the recipient, the source or a document above the source. */
    private Optional<Code> name(Field field) {
        int reader = feeds.readerPosition();
        boolean repeatsReader = reader >= 0
                && field.type() == FieldType.STRING
                && FieldOrWildcard.at(holder.path(), reader).name().equals(field.name());
        if (repeatsReader || (reader < 0 && feeds.holdsReader(field))) {
            return Optional.of(RECIPIENT);
        }
        PathTemplate target = field.references();
        return IntStream.rangeClosed(1, source.path().depth())
                .mapToObj(source.path()::atDepth)
                .filter(above -> field.type() == FieldType.STRING || field.type() == FieldType.REFERENCE)
                .filter(above -> target == null
                        ? above.lastSegment().equals("{" + field.name() + "}")
                        : target.shape().equals(above.shape()))
                .findFirst()
                .map(above -> places.pointer(Places.SOURCE, above, field));
    }

    private Code lookup(List<Link.Copy> same) {
        return Ts.object(List.of(
                Ts.member("original", CopyJob.original(places, same.get(0), Code.of("entry"))),
                Ts.member("copies", Ts.array(Lists.map(same, this::copied)))));
    }

    private Code copied(Link.Copy copy) {
        return CopyJob.copy(holder, copy.field(), copy.copyOf().field(), false);
    }
}
