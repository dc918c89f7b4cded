package dev.firedraft.sample;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Spread;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up the values of one document's fields. */
public final class FieldValues {
    /** The bytes that one field, and one document, may take, so that seeding stays quick. */
    static final int FIELD_ROOM = 20_000;

    static final int MOST_ELEMENTS = 50;
    private static final int DOCUMENT_ROOM = 200_000;
    private static final int MOST_DISTINCT = 4;
    private static final int TRIES = 12;
    /** A sentence, for a string that states no size. */
    private static final int UNSTATED_ROOM = 60;

    private static final Pattern ID = FieldName.ending("id|uid|by");
    private static final Pattern RARELY_TRUE =
            FieldName.ending("sold_out|archived|deleted|banned|blocked|hidden|flagged|verified|pinned|requested");

    private final DocumentGenerator generator;
    private final RandomValues randomValues;
    private final Values values;
    private final CollectionDef collection;
    private final DocumentPath path;
    private final Dataset data;
    private final DocumentGenerator.Wishes wishes;

    /** So that nobody follows themselves, and no list names somebody twice. */
    private final Set<Datum> named = new HashSet<>();

    FieldValues(
            DocumentGenerator generator,
            CollectionDef collection,
            DocumentPath path,
            Dataset data,
            DocumentGenerator.Wishes wishes) {
        this.generator = generator;
        this.collection = collection;
        this.path = path;
        this.data = data;
        this.wishes = wishes;
        randomValues = generator.randomValues();
        values = generator.schema().values();
    }

    public Datum of(FieldPath at, Field field) {
        return value(at, field, FIELD_ROOM);
    }

    /** A value that fits the field and is none of these; empty where there seems to be none. */
    public Optional<Datum> other(FieldPath at, Field field, List<Datum> taken) {
        Field plain = field.withDerived(null);
        Stream<Datum> random = Stream.concat(
                Stream.generate(() -> of(at, plain)).limit(TRIES),
                Stream.generate(() -> of(at, plain.withExamples(List.of())))
                        .limit(field.examples().isEmpty() ? 0 : TRIES));
        List<Datum> near = Lists.concat(
                Conformance.enumOf(field),
                Lists.flatMap(
                        taken,
                        one -> one.isNumber() ? List.of(one.nudged(1), one.nudged(-1)) : List.of(one.nudged(1))));
        return Stream.concat(random, near.stream())
                .filter(value ->
                        Lists.none(taken, value::sameAs) && Conformance.fits(field, value) && isFree(at, field, value))
                .findFirst();
    }

    Datum.MapOf document(List<Field> fields) {
        return members(FieldPath::of, fields, Math.min(FIELD_ROOM, DOCUMENT_ROOM / Math.max(1, fields.size())));
    }

    private Datum.MapOf members(Function<String, FieldPath> pathOf, List<Field> fields, int roomEach) {
        Map<String, Datum> entries = new HashMap<>();
        List<FieldPath> idParts = collection.idFields();
        for (Field field : fields) {
            FieldPath at = pathOf.apply(field.name());
            boolean needed = wishes.complete() || field.derived() != null || idParts.contains(at);
            if (needed || !field.optional() || !randomValues.oneIn(3)) {
                boolean isNull = !needed && Conformance.isNullable(field) && randomValues.oneIn(5);
                entries.put(field.name(), isNull ? Datum.Special.NULL : value(at, field, roomEach));
            }
        }
        return new Datum.MapOf(entries);
    }

    private Datum value(FieldPath at, Field field, int room) {
        Datum value = anyValue(at, field, room);
        for (int tried = 0; tried < TRIES && !isFree(at, field, value); tried++) {
            value = anyValue(at, field, room);
        }
        return value;
    }

    /** A unique value is nobody else's, and can be an id. */
    private boolean isFree(FieldPath at, Field field, Datum value) {
        return !field.is(Flag.UNIQUE)
                || !Claims.canBeUnique(field)
                || (value.asId().filter(DocumentPath::isId).isPresent()
                        && !UniqueValues.isTaken(path, at, value, data));
    }

    private Datum anyValue(FieldPath at, Field field, int room) {
        if (field.derived() != null && field.type().isNumber()) {
            return Operands.suited(Datum.Whole.ZERO, field);
        }
        List<Datum> allowed = Conformance.enumOf(field);
        if (field.type() == FieldType.ARRAY || field.type() == FieldType.MAP) {
            return example(at, field)
                    .orElseGet(() -> field.type() == FieldType.MAP ? map(at, field, room) : array(at, field, room));
        }
        if (!allowed.isEmpty()) {
            if (field.shares().isEmpty() && field.constraint(Lifecycle.class).isEmpty()) {
                return example(at, field).orElseGet(() -> randomValues.pick(allowed));
            }
            return wishes.complete() ? randomValues.pick(allowed) : byShare(at, field, allowed);
        }
        if (!field.oneOf().isEmpty()) {
            return example(at, field).orElseGet(() -> value(at, randomValues.pick(field.oneOf()), room));
        }
        return pointer(at, field)
                .or(() -> asked(at, field))
                .or(() -> example(at, field))
                .orElseGet(() -> recurring(at, field, room));
    }

    /** An array or a map of ids must point at documents that exist, which no example does. */
    private Optional<Datum> example(FieldPath at, Field field) {
        boolean points = field.type() != FieldType.STRING
                && !field.examples().isEmpty()
                && (field.target().isPresent() || generator.hints().holdsUid(collection, at));
        return points ? Optional.empty() : new Examples(collection, at, field).next(path, data, randomValues);
    }

    /** Each value that has a share occurs once first, so that a query for a rare one finds something. */
    private Datum byShare(FieldPath at, Field field, List<Datum> allowed) {
        List<OptionalDouble> stated = Lists.map(
                allowed, value -> values.of(field.shares().get(value.asId().orElse(Double.toString(value.number())))));
        double rest = Math.max(
                        0,
                        1
                                - stated.stream()
                                        .mapToDouble(share -> share.orElse(0))
                                        .sum())
                / Math.max(1, stated.stream().filter(OptionalDouble::isEmpty).count());
        List<Double> shares = Lists.map(stated, share -> share.orElse(rest));
        Set<Datum> seen = Set.copyOf(Lists.found(data.matching(collection.path()), document -> document.get(at)));
        for (int i = 0; i < allowed.size(); i++) {
            if (shares.get(i) > 0
                    && !seen.contains(allowed.get(i))
                    && PlacedField.allOf(collection).contains(new PlacedField(at, field))) {
                return allowed.get(i);
            }
        }
        double left = shares.stream().mapToDouble(share -> share).sum() * randomValues.below(1_000_000) / 1e6;
        int chosen = 0;
        while (chosen < allowed.size() - 1 && left >= shares.get(chosen)) {
            left -= shares.get(chosen++);
        }
        return allowed.get(chosen);
    }

    private Datum array(FieldPath at, Field field, int room) {
        Field element = field.element();
        // Only an Enterprise emulator stores an array in an array, and an empty one fits the model on any.
        int length = element.type() == FieldType.ARRAY ? 0 : length(field, room);
        Field pointing = element.withReferences(field.target().orElse(null))
                .withDistinct(element.distinct() == null ? field.distinct() : element.distinct());
        named.clear();
        Supplier<Datum> any = () -> value(at, pointing, room / Math.max(1, length));
        List<Datum> distinct =
                Stream.generate(any).limit(length * 3L).distinct().limit(length).toList();
        long lacking = Math.max(0, Math.min(length, Conformance.leastOf(field)) - distinct.size());
        return new Datum.ListOf(
                Lists.concat(distinct, Stream.generate(any).limit(lacking).toList()));
    }

    private Datum map(FieldPath at, Field field, int room) {
        List<Field> known = DocumentSchema.stored(field.fields());
        Map<String, Datum> entries = new HashMap<>(
                members(at::child, known, room / Math.max(1, known.size())).entries());
        if (Conformance.hasOpenKeys(field)) {
            int length = length(field, room);
            Field value = DocumentSchema.entryOf(field);
            Extent keySize = extent(field.keySize(), Defaults.KEY_BYTES, 100).atLeast(1);
            for (int i = entries.size();
                    i < length || (i < length * TRIES && entries.size() < Conformance.leastOf(field));
                    i++) {
                String key = generator.hints().holdsUid(collection, at)
                        ? randomValues.pick(generator.users())
                        : randomValues.id(around(keySize, field.keySize()));
                entries.putIfAbsent(key, value(at.child(CallerKey.TEXT), value, room / length));
            }
        }
        return new Datum.MapOf(entries);
    }

    private int length(Field field, int room) {
        return around(
                extent(field.length(), Defaults.LENGTH, Math.max(1, Math.min(MOST_ELEMENTS, room / 32))),
                field.length());
    }

    private int around(Extent extent, Spread stated) {
        return (int) Math.max(
                randomValues.around(extent), Math.min(FIELD_ROOM, Objects.requireNonNullElse(stated.min(), 0L)));
    }

    /** A uid, an id of the document's own path, or the id or reference of another document. */
    private Optional<Datum> pointer(FieldPath at, Field field) {
        Integer parent = DocumentSchema.parentIds(collection).get(new PlacedField(at, field));
        if (parent != null) {
            return Optional.of(DocumentSchema.parentId(field, parent, path)).filter(id -> Conformance.fits(field, id));
        }
        int wildcard = new FieldOrWildcard.Wildcard(field.name()).positionIn(collection.path());
        if (wildcard >= 0
                && field.type() == FieldType.STRING
                && !collection.idFields().contains(at)) {
            return Optional.<Datum>of(new Datum.Text(path.segments().get(wildcard)))
                    .filter(id -> Conformance.fits(field, id));
        }
        List<Datum> pointers = field.target()
                .flatMap(generator.schema().catalog()::document)
                .map(target -> pointers(target, field))
                .orElse(List.of());
        if (pointers.isEmpty() && generator.hints().holdsUid(collection, at)) {
            pointers = Lists.map(randomValues.shuffled(generator.users()), Datum.Text::new);
        }
        List<Datum> fitting = Lists.filter(pointers, one -> Conformance.fits(field, one));
        return Lists.first(fitting, named::add).or(() -> fitting.stream().findFirst());
    }

    /** The favoured documents first, and then all in any order. */
    private List<Datum> pointers(CollectionDef target, Field field) {
        boolean byPath = field.type() == FieldType.REFERENCE;
        PathTemplate within = byPath ? target.path() : Relations.reachable(target.path(), path.segments());
        List<DocumentPath> stored = Lists.map(data.matching(within), Document::path);
        List<DocumentPath> all = Lists.filter(
                stored, one -> !one.equals(path) && generator.schema().holds(target, one));
        return Lists.map(
                Lists.concat(Lists.filter(all, wishes.favoured()::contains), randomValues.shuffled(all)),
                one -> byPath ? new Datum.Pointer(one) : new Datum.Text(Relations.idOf(one, target.path())));
    }

    /** Half the time a value that some query or grant asks for, or one next to it. */
    private Optional<Datum> asked(FieldPath at, Field field) {
        List<Datum> asked = generator.hints().askedOf(collection, at).stream()
                .flatMap(value -> Operands.literal(value, field).stream())
                .flatMap(value -> value instanceof Datum.Text
                        ? Stream.of(value)
                        : Stream.of(value, value, value.nudged(1), value.nudged(-1)))
                .filter(value -> value != Datum.Special.NULL && Conformance.fits(field, value))
                .toList();
        return asked.isEmpty() || randomValues.oneIn(2) ? Optional.empty() : Optional.of(randomValues.pick(asked));
    }

    /** A field that states how many values occur draws from a few, so that a filter on it finds several documents. */
    private Datum recurring(FieldPath at, Field field, int room) {
        double distinct = values.of(field.distinct()).orElse(Double.POSITIVE_INFINITY);
        if (Double.isInfinite(distinct)
                || field.is(Flag.UNIQUE)
                || collection.idFields().contains(at)) {
            return scalar(at, field, room);
        }
        int slot = randomValues.below((int) Math.max(1, Math.min(MOST_DISTINCT, distinct)));
        String resume = randomValues.id(8);
        randomValues.restart(collection.path() + " " + at + " " + slot);
        Datum value = scalar(at, field, room);
        randomValues.restart(resume);
        return value;
    }

    private Datum scalar(FieldPath at, Field field, int room) {
        return switch (field.type()) {
            case INTEGER ->
                Ranges.within(
                        field,
                        new Datum.Whole(
                                field.is(Flag.UNIQUE)
                                        ? 1L + randomValues.below(1_000_000)
                                        : new Quantities(randomValues).whole(generator.nameOf(collection, at))),
                        randomValues);
            case DOUBLE ->
                Ranges.within(
                        field,
                        new Datum.Real(new Quantities(randomValues).real(generator.nameOf(collection, at))),
                        randomValues);
            case BOOLEAN ->
                new Datum.Bool(
                        randomValues.oneIn(generator.nameOf(collection, at).has(RARELY_TRUE) ? 4 : 2));
            case TIMESTAMP -> Ranges.within(field, new Datum.Time(randomValues.time(field.ttl())), randomValues);
            case GEOPOINT -> randomValues.point();
            case BYTES -> randomValues.bytes(around(extent(field.size(), Defaults.BLOB_BYTES, room), field.size()));
            case REFERENCE -> new Datum.Pointer(anywhereIn(field.references()));
            case VECTOR ->
                randomValues.vector((int) extent(field.length(), Defaults.VECTOR_DIMENSION, Limits.VECTOR_DIMENSIONS)
                        .atLeast(1)
                        .typical());
            case STRING, ARRAY, MAP, ONE_OF -> text(at, field, room);
        };
    }

    private DocumentPath anywhereIn(@Nullable PathTemplate target) {
        PathTemplate document = target == null || target.fault().isPresent() ? PathTemplate.parse("elsewhere") : target;
        return new DocumentPath((document.namesDocuments() ? document : document.child("{id}"))
                .filled(name -> randomValues.id(StorageSize.AUTO_ID))
                .segments());
    }

    /** Where no text is found that the field takes, the sample's gaps say so. */
    private Datum text(FieldPath at, Field field, int room) {
        Extent size = extent(field.size(), Defaults.STRING_BYTES, room);
        FieldName name = nameOf(at);
        boolean isId = field.references() != null || collection.idFields().contains(at) || name.has(ID);
        int bytes = around(isId || field.is(Flag.UNIQUE) ? size.atLeast(1).atMost(100) : size, field.size());
        int most = field.size().equals(Spread.NONE) ? Math.min(room, UNSTATED_ROOM) : (int) size.max();
        String words = isId ? randomValues.id(bytes) : generator.texts().of(name, bytes, most);
        String text = isFree(at, field, new Datum.Text(words)) ? words : randomValues.id(bytes);
        Datum usual = new Datum.Text(
                text.length() < Conformance.leastOf(field) ? text + randomValues.id(bytes - text.length()) : text);
        return field.patterns().isEmpty() || Conformance.fits(field, usual)
                ? usual
                : new MatchingTexts(randomValues).of(field, bytes).orElse(usual);
    }

    /** The name in a document that is keyed by a uid is a person's, whatever its collection is called. */
    private FieldName nameOf(FieldPath at) {
        boolean person = at.equals(FieldPath.of("name")) && generator.hints().isUserKey(collection.path());
        return generator.nameOf(collection, person ? FieldPath.of("fullName") : at);
    }

    private Extent extent(Spread spread, int assumed, int most) {
        return values.of(spread, new Extent(assumed, assumed * 2.0)).atMost((double)
                Math.max(0, Math.min(most, spread.limit().orElse(most))));
    }
}
