package dev.firedraft.refactor.structure.extract;

import static java.util.Objects.requireNonNull;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Variants;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.Cleanup;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.ParentIds;
import dev.firedraft.refactor.Steps;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The whole declaration of the collection that a field becomes, with the fields that its queries need beside the data. */
final class RowCollection {
    final NewDocuments rows;
    private final Set<String> taken = new HashSet<>();
    private final Map<FieldPath, Field> copies = new LinkedHashMap<>();

    /** Whether parents are found through it, so that each document names its own. */
    final boolean isSearched;

    /** The field that keeps an array's order; null where there is none to keep. */
    final @Nullable String order;

    final CollectionDef bare;
    final ParentIds parentIds;

    RowCollection(NewDocuments rows) {
        this.rows = rows;
        List<Step.Query> searches = searches(rows);
        isSearched = rows.atRoot || !searches.isEmpty();
        List<Field> fields = new ArrayList<>();
        if (rows.key != null && !rows.key.equals(rows.value)) {
            fields.add(Field.of(rows.key, FieldType.STRING)
                    .withSize(rows.field.keySize())
                    .with(Flag.IMMUTABLE));
        }
        Optional<Field> clock = Lists.first(
                rows.data, field -> field.type() == FieldType.TIMESTAMP && !field.optional() && field.indexed());
        List<FieldPath> queried = Lists.distinct(Lists.flatMap(searches, Steps::queried));
        List<String> searchedBy = Lists.found(
                Lists.filter(queried, rows::holds),
                used -> Optional.ofNullable(rows.spot(used).inner()).map(FieldPath::first));
        boolean exempt = rows.is(field -> !field.indexed());
        for (Field field : rows.data) {
            boolean needed = field.name().equals(rows.key)
                    || searchedBy.contains(field.name())
                    || (rows.form == NewDocuments.Form.ELEMENTS && clock.equals(Optional.of(field)));
            fields.add(field.with(Flag.UNINDEXED, !needed && (!field.indexed() || exempt))
                    .with(Flag.IMMUTABLE, field.immutable() || field.name().equals(rows.key)));
        }
        fields.forEach(field -> taken.add(field.name()));
        taken.addAll(rows.parent.path().wildcards());
        order = rows.form == NewDocuments.Form.ELEMENTS
                ? clock.map(Field::name).orElseGet(() -> free("addedAt"))
                : null;
        if (order != null && clock.isEmpty()) {
            fields.add(Field.of(order, FieldType.TIMESTAMP).with(Flag.IMMUTABLE).with(Flag.SERVER_TIME));
        }
        bare = CollectionDef.at(rows.path)
                .withDescription(rows.field.description())
                .withCount(count())
                .withValidate(rows.parent.validate())
                .withFields(List.copyOf(fields));
        // A relation has the fields and the owners that it would have had under its parent.
        Access access = rows.parent
                .access()
                .with(Operation.LIST, Grants.of(rows.parent, Operation.GET, Operation.LIST))
                .with(Operation.CREATE, Grants.of(rows.parent, Operation.CREATE, Operation.UPDATE));
        parentIds = new ParentIds(rows.usages, bare.withPath(underParent()).withAccess(access));
        taken.addAll(parentIds.names().values());
        for (FieldPath used : Lists.filter(queried, each -> !rows.holds(each))) {
            rows.parent.field(used).ifPresent(source -> copies.put(used, copyOf(used, source)));
        }
    }

    /** The queries, of patterns and of fan-outs, that pick parents by what the field holds. */
    static List<Step.Query> searches(NewDocuments rows) {
        List<Step.Query> audiences = Lists.map(
                rows.usages.feedsAddressedBy(rows.parent),
                feed -> requireNonNull(feed.fanOut()).audience());
        return Lists.filter(Lists.concat(rows.usages.queries(rows.parent), audiences), rows::isSearchedBy);
    }

    /** What the delete of a parent leaves behind. */
    List<Cleanup.Leftover> leftovers() {
        return List.of(new Cleanup.Leftover(rows.path, rows.atRoot ? parentId() : null, List.of()));
    }

    CollectionDef declared(Access access) {
        CollectionDef whole = isSearched ? parentIds.addedTo(bare) : bare;
        List<String> unique = rows.key == null ? List.of() : List.of(rows.key);
        if (rows.atRoot) {
            unique = unique.isEmpty() ? unique : Lists.insert(unique, 0, parentId());
            whole = whole.withCount(inAll());
        }
        return whole.withFields(Lists.concat(whole.fields(), List.copyOf(copies.values())))
                .withId(unique.isEmpty() ? new IdScheme.Auto() : new IdScheme.FromFields(unique))
                .withAccess(access);
    }

    /** The field that holds the id of the parent itself. */
    String parentId() {
        return parentIds.name(rows.parent.path().segments().size() - 1);
    }

    /** Where a field that a search names is to be found now. */
    FieldPath searched(FieldPath used) {
        return rows.holds(used)
                ? rows.inner(used)
                : FieldPath.of(requireNonNull(copies.get(used)).name());
    }

    List<FieldPath> copied() {
        return List.copyOf(copies.keySet());
    }

    private PathTemplate underParent() {
        return rows.parent.path().child(rows.id(), "{?}");
    }

    private Spread inAll() {
        List<CollectionDef> both =
                List.of(rows.parent, CollectionDef.at(underParent()).withCount(count()));
        Model model = rows.usages.model().withPatterns(List.of()).withCollections(both);
        return AmountArithmetic.inAll(Analysis.of(model, ""), underParent());
    }

    /** Variants count as equally common, so a field of one is in that share of the parents. */
    private Spread count() {
        List<Variants.Case> cases = rows.parent.cases();
        boolean common = rows.parent.variants() == null
                || Field.find(rows.parent.fields(), rows.source.first()).isPresent();
        if (rows.form == NewDocuments.Form.WHOLE && common) {
            return Spread.NONE;
        }
        Spread length = AmountArithmetic.unenforced(rows.length());
        Spread all = length.worst() == null && rows.grows() ? length.withWorst(new Spread.Unbounded()) : length;
        return common ? all : AmountArithmetic.share(all, Amount.of(cases.size()));
    }

    private Field copyOf(FieldPath used, Field source) {
        FieldOrWildcard via =
                rows.atRoot ? FieldOrWildcard.field(parentId()) : FieldOrWildcard.idOf(rows.parent.path());
        boolean optional =
                source.optional() || source.serverOnly() || used.segments().size() > 1;
        return source.withName(free(used.last()))
                .withDescription("")
                .withCopyOf(new CopyOf(via, used, source.immutable() ? CopyOf.Sync.SNAPSHOT : CopyOf.Sync.TRIGGER))
                .with(Flag.OPTIONAL, optional)
                .withPerTarget(Spread.NONE)
                .withDerived(null)
                .with(Lifecycle.class, null)
                .with(Constraint.Range.class, null)
                .without(Flag.IMMUTABLE, Flag.SERVER_TIME, Flag.UNINDEXED, Flag.TTL, Flag.UNIQUE);
    }

    private String free(String wanted) {
        String name = Names.unique(wanted, taken::contains);
        taken.add(name);
        return name;
    }
}
