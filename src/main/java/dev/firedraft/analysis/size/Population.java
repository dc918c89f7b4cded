package dev.firedraft.analysis.size;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.amount.Guess;
import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Figures;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** How many documents each collection holds. */
public final class Population {
    private final Catalog catalog;
    private final Values values;
    private final Map<PathTemplate, Extent> grown;
    private final Map<PathTemplate, Claims> claims = new HashMap<>();
    private final Map<PathTemplate, Extent> totals = new ConcurrentHashMap<>();

    public Population(Schema schema, Values values) {
        this(schema, values, Map.of());
    }

    /** On a later day. {@code grown} has the documents in all of each collection that the patterns' writes fill. */
    public Population(Schema schema, Values values, Map<PathTemplate, Extent> grown) {
        catalog = schema.stored();
        this.values = values;
        this.grown = grown;
        for (Claims some : schema.claims()) {
            if (schema.catalog().document(some.path()).isEmpty()) {
                claims.put(some.path(), some);
            }
        }
    }

    /** The unique field whose values the documents at a path claim. */
    public Optional<Claims> claimsAt(PathTemplate path) {
        return Optional.ofNullable(claims.get(path));
    }

    /** Under one parent document, or in all at the root. */
    public Extent perParent(CollectionDef collection) {
        PathTemplate path = collection.path();
        Claims claimed = claims.get(path);
        if (claimed != null) {
            return perParent(claimed.holder());
        }
        Extent stated = values.of(collection.count(), assumed(path));
        Extent total = grown.get(path);
        if (total == null) {
            return stated;
        }
        double most =
                path.isSingleDocument() ? 1 : values.worstOf(collection.count()).orElse(Double.POSITIVE_INFINITY);
        Extent each = total.per(path.parentDocument().map(this::inAll).orElse(Extent.ONE))
                .atMost(Math.max(most, stated.typical()));
        return new Extent(each.typical(), Math.max(each.typical(), stated.max()), each.guesses());
    }

    public double documents(CollectionDef collection) {
        return inAll(collection.path()).typical();
    }

    /** In the whole database. One parent may be at its worst, but not all of them: only the root's worst case counts. */
    public Extent inAll(PathTemplate path) {
        Extent total = totals.get(path);
        if (total == null) {
            Extent each = perParent(path);
            total = path.parentDocument()
                    .map(parent -> inAll(parent).times(each.mean()))
                    .orElse(each);
            totals.put(path, total);
        }
        return total;
    }

    /** The documents of a collection that lie under one document {@code depth} levels from the root. */
    public Extent under(PathTemplate path, int depth) {
        Extent each = perParent(path);
        return path.parentDocument()
                .filter(parent -> parent.depth() > depth)
                .map(parent -> under(parent, depth).times(each))
                .orElse(each);
    }

    /**
     * How many documents of {@code holder} point at one of {@code target} through a field. Where both lie under one
     * document, as tasks and projects lie under an organisation, only the holders there can.
     */
    public Extent pointingAtOne(CollectionDef holder, Field field, CollectionDef target) {
        int shared = holder.path().sharedDepth(target.path());
        Place place = Place.of(holder.path(), FieldPath.of(field.name()));
        double length =
                values.of(field.length(), Extent.exactly(Defaults.LENGTH)).typical();
        Extent assumed = Extent.guessed(length, place, Guess.Input.LENGTH, Figures.count(length, "element"));
        Extent pointers = field.type() == FieldType.ARRAY
                ? values.of(field.length(), assumed).mean()
                : Extent.ONE;
        Extent even = meanUnder(holder.path(), shared)
                .times(pointers.per(meanUnder(target.path(), shared)).atMost(1));
        return values.of(perTarget(field), even);
    }

    /** The mean of {@link #under}, where the depth 0 is the whole database. */
    public Extent meanUnder(PathTemplate path, int depth) {
        return (depth == 0 ? inAll(path) : under(path, depth)).mean();
    }

    /** An array may state it on itself or on its element. */
    public static Spread perTarget(Field field) {
        return field.perTarget().equals(Spread.NONE) && field.type() == FieldType.ARRAY
                ? field.element().perTarget()
                : field.perTarget();
    }

    private Extent perParent(PathTemplate path) {
        return catalog.document(path)
                .filter(found -> found.path().isSingleDocument() == path.isSingleDocument())
                .map(this::perParent)
                .orElseGet(() -> assumed(path));
    }

    private static Extent assumed(PathTemplate path) {
        if (path.isSingleDocument()) {
            return Extent.ONE;
        }
        int count = path.depth() == 1 ? Defaults.ROOT_DOCUMENTS : Defaults.DOCUMENTS_PER_PARENT;
        String documents = Figures.count(count, "document") + (path.depth() == 1 ? "" : " for each parent");
        return Extent.guessed(count, Place.of(path), Guess.Input.COUNT, documents);
    }
}
