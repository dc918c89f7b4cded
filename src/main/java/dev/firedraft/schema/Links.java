package dev.firedraft.schema;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Every link of a model that leads somewhere. One that does not is left out here and reported as a finding. */
public final class Links {
    private final Catalog catalog;
    private final List<Link> all = new ArrayList<>();
    private final Map<PathTemplate, List<Link>> byOtherEnd = new HashMap<>();

    public Links(Catalog catalog) {
        this.catalog = catalog;
        for (CollectionDef holder : catalog.collections()) {
            if (holder.id() instanceof IdScheme.References id) {
                catalog.document(id.target())
                        .ifPresent(target -> add(new Link.Reference(holder, null, target), target));
            }
            PlacedField.matching(
                            holder,
                            field -> field.target().isPresent() || field.copyOf() != null || field.derived() != null)
                    .forEach(placed -> addField(holder, placed.path(), placed.field()));
            FanOut fanOut = holder.fanOut();
            if (fanOut != null) {
                catalog.document(fanOut.from()).ifPresent(source -> add(new Link.Feed(holder, fanOut, source), source));
            }
        }
    }

    public List<Link> all() {
        return Collections.unmodifiableList(all);
    }

    /** The links of one kind that point at, copy, count or fan out this collection. */
    public <T extends Link> List<T> to(CollectionDef collection, Class<T> kind) {
        return Lists.map(
                Lists.filter(byOtherEnd.getOrDefault(collection.path(), List.of()), kind::isInstance), kind::cast);
    }

    /** The collection that a copy is taken from, through a field or a {@code {wildcard}} of its holder. */
    public Optional<CollectionDef> sourceOf(CollectionDef holder, CopyOf copy) {
        Optional<Field> sibling = Lists.firstFound(
                ElementCopy.allOf(holder),
                inside -> inside.copyOf().equals(copy) ? inside.sibling() : Optional.empty());
        if (sibling.isPresent()) {
            return sibling.get().target().flatMap(catalog::document);
        }
        Optional<FieldPath> via = copy.via().field();
        if (via.isPresent()) {
            return holder.field(via.get()).flatMap(Field::target).flatMap(catalog::document);
        }
        return catalog.namedBy(holder, copy.via()).flatMap(named -> {
            boolean ancestor = !named.path().equals(holder.path());
            return ancestor && named.field(copy.field()).isPresent()
                    ? Optional.of(named)
                    : sharingIdWith(named, copy.field()).or(() -> ancestor ? Optional.of(named) : Optional.empty());
        });
    }

    /**
     * Whether a document of {@code source} leads to the one document of {@code holder} that counts it: through its
     * {@code via} field, or by lying under that document or, for a summary document, under its parent.
     */
    public boolean reaches(CollectionDef holder, Derived derived, CollectionDef source) {
        FieldOrWildcard via = derived.via();
        if (via != null) {
            return via.existsIn(source);
        }
        Optional<PathTemplate> scope =
                holder.path().isSingleDocument() ? holder.path().parentDocument() : Optional.of(holder.path());
        return scope.map(path -> path.depth() < source.path().depth() && path.isPrefixOf(source.path()))
                .orElse(true);
    }

    private Optional<CollectionDef> sharingIdWith(CollectionDef named, FieldPath wanted) {
        if (named.id() instanceof IdScheme.References id) {
            return catalog.document(id.target());
        }
        // An id that is a uid names the user's document in whichever root collection is keyed the same way.
        return Lists.first(
                catalog.collections(),
                users -> named.id() instanceof IdScheme.Uid
                        && users.id() instanceof IdScheme.Uid
                        && users.path().depth() == 1
                        && !users.path().equals(named.path())
                        && users.field(wanted).isPresent());
    }

    private void addField(CollectionDef holder, FieldPath path, Field field) {
        field.target()
                .flatMap(catalog::document)
                .ifPresent(target -> add(new Link.Reference(holder, path, target), target));
        CopyOf copy = field.copyOf();
        if (copy != null) {
            sourceOf(holder, copy).ifPresent(source -> add(new Link.Copy(holder, path, copy, source), source));
        }
        Derived derived = field.derived();
        if (derived != null) {
            derived.sourcePath()
                    .flatMap(catalog::document)
                    .filter(source -> reaches(holder, derived, source))
                    .ifPresent(source -> add(new Link.Counter(holder, path, derived, source), source));
        }
    }

    private void add(Link link, CollectionDef otherEnd) {
        all.add(link);
        byOtherEnd.computeIfAbsent(otherEnd.path(), path -> new ArrayList<>()).add(link);
    }

    /** The document above whose id a field repeats, as {@code customerId} does under {@code customers}: by its wildcard's name, or by its reference and its own. */
    public static Optional<PathTemplate> ancestorNamedBy(CollectionDef holder, Field field) {
        if (holder.path().depth() == 1 || field.type() == FieldType.ARRAY) {
            return Optional.empty();
        }
        return IntStream.range(1, holder.path().depth())
                .mapToObj(holder.path()::atDepth)
                .filter(above -> above.lastSegment().equals("{" + field.name() + "}")
                        || (field.target()
                                        .filter(target -> target.shape().equals(above.shape()))
                                        .isPresent()
                                && Words.singular(above.collectionId())
                                        .replaceAll("[^\\p{L}\\p{M}\\p{N}]", "")
                                        .equalsIgnoreCase(
                                                field.name().replace("_", "").replaceFirst("(?i)(id|ref)$", ""))))
                .findFirst();
    }
}
