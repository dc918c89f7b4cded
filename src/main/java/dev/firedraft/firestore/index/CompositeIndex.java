package dev.firedraft.firestore.index;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.Lists;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An entry of {@code indexes} in an index file. Its fields may or may not spell out the closing {@code __name__}. */
@RecordBuilder
public record CompositeIndex(String collectionGroup, QueryScope scope, List<IndexField> fields, Options options)
        implements CompositeIndexBuilder.With {
    /** As the Firebase CLI writes them: by group, scope, fields and options. */
    public static final Comparator<CompositeIndex> FILE_ORDER = FileOrder.INDEXES;

    /** Settings that Firedraft never derives but must not lose. Null is Firestore's default. */
    @RecordBuilder
    @RecordBuilder.Options(addClassRetainedGenerated = true)
    public record Options(
            @Nullable String apiScope,
            @Nullable String density,
            @Nullable Boolean multikey,
            boolean unique) implements CompositeIndexOptionsBuilder.With {
        public static final Options DEFAULT = new Options(null, null, null, false);
    }

    public CompositeIndex {
        fields = List.copyOf(fields);
    }

    public CompositeIndex(String collectionGroup, QueryScope scope, List<IndexField> fields) {
        this(collectionGroup, scope, fields, Options.DEFAULT);
    }

    /**
     * As the Standard edition stores it: with {@code __name__} last, or before a closing vector. It runs the way the
     * final field does, and ascending where that has no direction.
     */
    public CompositeIndex withDocumentName() {
        if (fields.isEmpty() || has(IndexMode.Search.class) || Lists.any(fields, IndexField::isDocumentName)) {
            return this;
        }
        IndexField last = fields.get(fields.size() - 1);
        List<IndexField> whole = new ArrayList<>(fields);
        whole.add(
                fields.size() - (last.mode() instanceof IndexMode.Vector ? 1 : 0),
                new IndexField(FieldPath.DOCUMENT_NAME, last.isOrdered() ? last.mode() : IndexMode.Plain.ASCENDING));
        return withFields(whole);
    }

    /** As a person writes it: {@code __name__} stays only where Firestore would not add the same by itself. */
    public CompositeIndex withoutImpliedName() {
        CompositeIndex bare = withFields(Lists.filter(fields, field -> !field.isDocumentName()));
        return bare.withDocumentName().equals(this) ? bare : this;
    }

    /** The same value for every way of writing one index. */
    public CompositeIndex meaning(Edition edition) {
        boolean standard = edition == Edition.STANDARD;
        // Firestore gives a search index a density of its own choice, so there it tells no two apart.
        boolean defaultDensity = options.density() == null
                || options.density().equals("DENSITY_UNSPECIFIED")
                || has(IndexMode.Search.class);
        Options stated = options.withApiScope(requireNonNullElse(options.apiScope(), "ANY_API"))
                .withDensity(defaultDensity ? (standard ? "SPARSE_ALL" : "DENSE") : options.density())
                .withMultikey(requireNonNullElse(options.multikey(), false));
        return (standard ? withoutImpliedName() : this).withOptions(stated);
    }

    /** The meanings of the indexes that do this one's work, its own first: a unique index serves as a plain one too. */
    public List<CompositeIndex> servedBy(Edition edition) {
        CompositeIndex own = meaning(edition);
        return options.unique() ? List.of(own) : List.of(own, own.withOptions(own.options.withUnique(true)));
    }

    /** Whether it holds some field in this way. */
    public boolean has(Class<? extends IndexMode> mode) {
        return Lists.any(fields, field -> mode.isInstance(field.mode()));
    }

    /** Why production would refuse to create it, as a whole sentence. */
    public Optional<String> refusal(Edition edition) {
        return IndexValidity.refusal(this, edition);
    }

    /** {@code groups (participants CONTAINS, lastUpdated DESC)}. */
    public String describe() {
        return collectionGroup
                + " (" + Lists.join(fields, IndexField::describe, ", ") + ")"
                + (scope == QueryScope.COLLECTION_GROUP ? " across the group" : "")
                + (options.unique() ? ", unique" : "");
    }
}
