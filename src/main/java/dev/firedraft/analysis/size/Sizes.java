package dev.firedraft.analysis.size;

import dev.firedraft.access.Policy;
import dev.firedraft.access.Uids;
import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Guesses;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Links;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** The bytes of names, values and documents, as Firestore counts them. An optional field counts as present. */
public final class Sizes {
    private static final int LONGEST_NUMBER = 19;
    /** Copies of copies, and ids taken from ids, are followed this far, which also ends a cycle. */
    private static final int MAX_HOPS = 6;

    /** Some bytes, and whether a default went into them. */
    public record Measure(Extent bytes, boolean assumed) {
        static Measure exactly(int bytes) {
            return new Measure(Extent.exactly(bytes), false);
        }

        static Measure assuming(int bytes) {
            return new Measure(Extent.exactly(bytes), true);
        }

        static Measure anyOf(List<Measure> cases) {
            return new Measure(Extent.anyOf(Lists.map(cases, Measure::bytes)), Lists.any(cases, Measure::assumed));
        }

        Measure plus(Measure other) {
            return new Measure(bytes.plus(other.bytes), assumed || other.assumed);
        }

        Measure plus(int more) {
            return new Measure(bytes.plus(more), assumed);
        }

        Measure times(Measure count) {
            return new Measure(bytes.times(count.bytes), assumed || count.assumed);
        }

        Measure atLeast(int floor) {
            return new Measure(bytes.atLeast(floor), assumed);
        }
    }

    private final Catalog catalog;
    private final Links links;
    private final Uids uids;
    private final Values values;
    private final Population population;
    private final Map<PathTemplate, DocumentSize> documents = new ConcurrentHashMap<>();
    /** By identity, since advice also asks what a changed collection would weigh. */
    private final Map<CollectionDef, List<Shape>> shapes = Collections.synchronizedMap(new IdentityHashMap<>());

    public Sizes(Policy policy, Values values, Population population) {
        catalog = policy.schema().stored();
        links = policy.schema().links();
        uids = policy.uids();
        this.values = values;
        this.population = population;
    }

    /** With variants, the mean of their typical sizes and the largest of their worst. */
    public DocumentSize document(CollectionDef collection) {
        return documents.computeIfAbsent(collection.path(), path -> measure(collection));
    }

    public Extent name(PathTemplate document) {
        return name(document, 0).bytes();
    }

    /** A field's value without its name. */
    public Measure value(CollectionDef holder, Field field) {
        return value(holder, field, 0);
    }

    /** Elements of an array, or entries of a map whose keys are data. */
    public Extent length(Field field) {
        return values.of(ExampleSizes.of(field).length(), Extent.exactly(Defaults.LENGTH));
    }

    /** The same for a field of a collection, with the guess where it states none. */
    public Extent length(CollectionDef holder, FieldPath path, Field field) {
        return length(field)
                .restingOn(
                        values.states(ExampleSizes.of(field).length())
                                ? Guesses.NONE
                                : lengthGuess(Place.of(holder.path(), path), field));
    }

    /** One key of a map whose keys are data. */
    public Extent key(Field map) {
        return values.of(map.keySize(), Extent.exactly(Defaults.KEY_BYTES)).plus(StorageSize.TERMINATOR);
    }

    /** A copy that states no size or members of its own is as large as its source. */
    Field shaped(CollectionDef holder, Field field) {
        return copied(holder, field)
                .map(origin -> withImpliedSize(origin.collection(), origin.field()))
                .orElseGet(() -> withImpliedSize(holder, field));
    }

    List<Shape> shapes(CollectionDef collection) {
        return shapes.computeIfAbsent(collection, Shape::allOf);
    }

    private DocumentSize measure(CollectionDef collection) {
        Measure measured = name(collection.path(), 0);
        String assumed = "an id of " + StorageSize.AUTO_ID + " bytes in its path";
        Guesses id =
                measured.assumed() ? Guesses.of(Place.of(collection.path()), Guess.Input.ID, assumed) : Guesses.NONE;
        Extent name = measured.bytes().restingOn(id);
        List<Shape> shapes = shapes(collection);
        Map<String, DocumentSize.Part> parts = new LinkedHashMap<>();
        List<Extent> totals = new ArrayList<>();
        for (Shape shape : shapes) {
            Extent total = name.plus(StorageSize.DOCUMENT_OVERHEAD);
            for (Field field : shape.fields()) {
                Measure measure = named(collection, field, 0);
                Extent bytes = measure.bytes()
                        .restingOn(
                                measure.assumed()
                                        ? guess(collection, FieldPath.of(field.name()), field)
                                        : Guesses.NONE);
                total = total.plus(bytes);
                Extent share = new Extent(bytes.typical() / shapes.size(), bytes.max(), bytes.guesses());
                parts.merge(field.name(), new DocumentSize.Part(field.name(), share), DocumentSize.Part::and);
            }
            totals.add(total);
        }
        return new DocumentSize(Extent.anyOf(totals), name, List.copyOf(parts.values()));
    }

    /** What to state about a field whose size is assumed. */
    private Guesses guess(CollectionDef collection, FieldPath path, Field field) {
        Place place = Place.of(collection.path(), path);
        boolean counted = field.type() == FieldType.ARRAY || field.values() != null;
        if (counted && !values.states(shaped(collection, field).length())) {
            return lengthGuess(place, shaped(collection, field));
        }
        String inside = counted || field.type() == FieldType.MAP || field.type() == FieldType.ONE_OF
                ? " for all that is in it"
                : "";
        int overhead = field.type() == FieldType.STRING ? StorageSize.TERMINATOR : 0;
        String bytes = Figures.bytes(value(collection, field).bytes().typical() - overhead);
        return Guesses.of(
                place, field.type() == FieldType.VECTOR ? Guess.Input.LENGTH : Guess.Input.SIZE, bytes + inside);
    }

    private Guesses lengthGuess(Place place, Field field) {
        return Guesses.of(place, Guess.Input.LENGTH, Figures.count(length(field).typical(), "element"));
    }

    private Measure name(PathTemplate document, int hops) {
        Measure above = document.parentDocument()
                .map(parent -> name(parent, hops))
                .orElse(Measure.exactly(StorageSize.NAME_OVERHEAD));
        return above.plus(id(document, hops))
                .plus(StorageSize.string(document.collectionId()) + StorageSize.TERMINATOR);
    }

    private Measure id(PathTemplate document, int hops) {
        if (document.isSingleDocument()) {
            return Measure.exactly(StorageSize.utf8(document.lastSegment()));
        }
        return catalog.document(document)
                .filter(collection -> hops < MAX_HOPS)
                .map(collection -> id(collection, hops + 1))
                .orElse(unstatedId(document));
    }

    private Measure id(CollectionDef collection, int hops) {
        Optional<Claims> claims = population.claimsAt(collection.path());
        if (claims.isPresent()) {
            return claimed(claims.get(), hops);
        }
        Measure made = Measure.exactly(uids.isKeyedByUser(collection.path()) ? StorageSize.UID : StorageSize.AUTO_ID);
        return collection
                .id()
                .match(
                        auto -> made,
                        uid -> made,
                        sequential ->
                                new Measure(population.perParent(collection).map(Sizes::digits), false),
                        sized -> stated(sized.size(), unstatedId(collection.path())),
                        other -> id(other.target(), hops),
                        from -> from.fields().isEmpty() ? made : joined(collection, from.fields(), hops));
    }

    private Measure unstatedId(PathTemplate document) {
        return uids.isKeyedByUser(document) ? Measure.exactly(StorageSize.UID) : Measure.assuming(StorageSize.AUTO_ID);
    }

    private static double digits(double count) {
        return Math.min(LONGEST_NUMBER, Math.floor(Math.log10(Math.max(1, count))) + 1);
    }

    private Measure joined(CollectionDef collection, List<String> names, int hops) {
        return names.stream()
                .map(name -> collection
                        .field(FieldPath.parse(name))
                        .filter(field -> field.type() == FieldType.STRING)
                        .map(field -> text(withImpliedSize(collection, field), hops))
                        .orElse(Measure.assuming(StorageSize.AUTO_ID)))
                .reduce(Measure.exactly(names.size() - 1), Measure::plus);
    }

    private Measure named(CollectionDef holder, Field field, int hops) {
        return value(holder, field, hops).plus(StorageSize.string(field.name()));
    }

    private Measure value(CollectionDef holder, Field declared, int hops) {
        Optional<Origin> origin = hops < MAX_HOPS ? copied(holder, declared) : Optional.empty();
        if (origin.isPresent()) {
            return value(origin.get().collection(), origin.get().field(), hops + 1);
        }
        Field field = withImpliedSize(holder, declared);
        Measure value = switch (field.type()) {
            case ONE_OF ->
                Measure.anyOf(Lists.map(field.oneOf(), one -> value(holder, one, hops)))
                        .atLeast(StorageSize.NULL);
            case BOOLEAN -> Measure.exactly(StorageSize.BOOLEAN);
            case INTEGER, DOUBLE -> Measure.exactly(StorageSize.NUMBER);
            case TIMESTAMP -> Measure.exactly(StorageSize.TIMESTAMP);
            case GEOPOINT -> Measure.exactly(StorageSize.GEOPOINT);
            case STRING -> text(field, hops).plus(StorageSize.TERMINATOR);
            case BYTES -> stated(field.size(), Measure.assuming(Defaults.BLOB_BYTES));
            case REFERENCE ->
                field.target()
                        .flatMap(catalog::document)
                        .map(target -> name(target.path(), hops))
                        .orElseGet(() -> stated(field.size(), Measure.assuming(Defaults.REFERENCE_BYTES)));
            case VECTOR ->
                stated(field.length(), Measure.assuming(Defaults.VECTOR_DIMENSION))
                        .times(Measure.exactly(StorageSize.VECTOR_DIMENSION));
            case ARRAY -> array(holder, field, hops);
            case MAP -> map(holder, field, hops).atLeast(StorageSize.EMPTY_CONTAINER);
        };
        return field.nullable() ? value.atLeast(StorageSize.NULL) : value;
    }

    /** With the size of a uid or of its examples, wherever it states none. */
    private Field withImpliedSize(CollectionDef holder, Field field) {
        return ExampleSizes.of(withUidSize(holder, field));
    }

    private Field withUidSize(CollectionDef holder, Field field) {
        if (Lists.none(
                List.copyOf(uids.fieldsOf(holder)),
                path -> path.last().equals(field.name()) && holder.field(path).equals(Optional.of(field)))) {
            return field;
        }
        UnaryOperator<Spread> uid =
                size -> size.typical() == null ? size.withTypical(Amount.of(StorageSize.UID)) : size;
        return switch (field.type()) {
            case ARRAY ->
                field.withItems(
                        field.element().withSize(uid.apply(field.element().size())));
            case MAP -> field.withKeySize(uid.apply(field.keySize()));
            default -> field.withSize(uid.apply(field.size()));
        };
    }

    /** An array itself, or the array among the types of a {@code oneOf}. */
    public static Optional<Field> asArray(Field field) {
        return Lists.first(Lists.insert(field.oneOf(), 0, field), one -> one.type() == FieldType.ARRAY);
    }

    /** An array that itself names what it references holds ids of that collection. */
    static Field element(Field array) {
        Field element = array.element();
        return element.references() == null && array.references() != null
                ? element.withReferences(array.references())
                : element;
    }

    /** A mean length under one means that the rest are empty. */
    private Measure array(CollectionDef holder, Field array, int hops) {
        Extent empty = length(array).map(length -> Math.max(0, 1 - length) * StorageSize.EMPTY_CONTAINER);
        return value(holder, element(array), hops).times(count(array)).plus(new Measure(empty, false));
    }

    private Measure map(CollectionDef holder, Field map, int hops) {
        Measure known = Measure.exactly(0);
        for (Field member : Shape.of(map.fields()).fields()) {
            known = known.plus(named(holder, member, hops));
        }
        // A map that states how many entries it has, and nothing of them, is not empty.
        Field each =
                map.values() == null && map.fields().isEmpty() && !map.length().equals(Spread.NONE)
                        ? Field.of("", FieldType.STRING)
                        : map.values();
        if (each == null) {
            return known;
        }
        Measure key = new Measure(key(map), !values.states(map.keySize()));
        return known.plus(key.plus(value(holder, each, hops)).times(count(map)));
    }

    private Measure count(Field container) {
        return new Measure(length(container), !values.states(container.length()));
    }

    private Measure text(Field field, int hops) {
        List<Value.Text> texts = Lists.ofType(field.allowed(), Value.Text.class);
        PathTemplate target = field.references();
        Measure implied =
                field.constraint(Format.class).map(Sizes::usual).orElse(Measure.assuming(Defaults.STRING_BYTES));
        if (!texts.isEmpty()) {
            implied = new Measure(ofEnum(field, Lists.distinct(texts)), false);
        } else if (target != null) {
            implied = id(target, hops);
        }
        return stated(field.size(), implied);
    }

    private static Measure usual(Format format) {
        return switch (format) {
            case UID -> Measure.exactly(StorageSize.UID);
            case GEOHASH -> Measure.exactly(Defaults.GEOHASH_BYTES);
            case ID -> Measure.assuming(StorageSize.AUTO_ID);
            case EMAIL -> Measure.assuming(Defaults.EMAIL_BYTES);
            case URL -> Measure.assuming(Defaults.URL_BYTES);
        };
    }

    private Extent ofEnum(Field field, List<Value.Text> texts) {
        Extent even = Extent.anyOf(Lists.map(texts, text -> Extent.exactly(StorageSize.utf8(text.value()))));
        if (field.shares().isEmpty()) {
            return even;
        }
        Shares shares = new Shares(field, values);
        double all = texts.stream().mapToDouble(shares::of).sum();
        double bytes = texts.stream()
                .mapToDouble(text -> shares.of(text) * StorageSize.utf8(text.value()))
                .sum();
        return all == 0 ? even : new Extent(bytes / all, even.max());
    }

    /** The id of a claim is the value, and a unique integer has at least as many digits as the count. */
    private Measure claimed(Claims claims, int hops) {
        Field field = shaped(claims.holder(), claims.unique().field());
        if (field.type() == FieldType.STRING) {
            Measure text = text(field, hops);
            return new Measure(
                    text.bytes()
                            .restingOn(
                                    text.assumed()
                                            ? guess(
                                                    claims.holder(),
                                                    claims.unique().path(),
                                                    field)
                                            : Guesses.NONE),
                    false);
        }
        Value most = field.constraint(Constraint.Range.class)
                .map(Constraint.Range::maximum)
                .orElse(null);
        Extent largest = most instanceof Value.Decimal number
                ? Extent.exactly(number.value().doubleValue())
                : population.perParent(claims.holder());
        return new Measure(largest.map(Sizes::digits), false);
    }

    private Measure stated(Spread spread, Measure otherwise) {
        return new Measure(values.of(spread, otherwise.bytes()), otherwise.assumed() && !values.states(spread));
    }

    private record Origin(CollectionDef collection, Field field) {}

    private Optional<Origin> copied(CollectionDef holder, Field field) {
        CopyOf copy = field.copyOf();
        if (copy == null
                || !field.size().equals(Spread.NONE)
                || !field.length().equals(Spread.NONE)
                || !field.fields().isEmpty()) {
            return Optional.empty();
        }
        return links.sourceOf(holder, copy)
                .flatMap(source -> source.field(copy.field())
                        .filter(original -> original.type() == field.type())
                        .map(original -> new Origin(source, original)));
    }
}
