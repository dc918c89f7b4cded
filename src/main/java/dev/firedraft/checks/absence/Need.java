package dev.firedraft.checks.absence;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Field;
import dev.firedraft.model.Near;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A part of a query that a document passes only if it has a field. */
record Need(FieldPath field, Kind kind) {
    /** From the least likely to be meant. */
    enum Kind {
        NULL,
        EXCLUSION,
        SORT,
        /** Firestore sorts by the field of every inequality, even one in another branch of an OR. */
        IMPLIED_SORT,
        /** Figures that are asked for together are taken over the documents that have all their fields. */
        AGGREGATION,
        RANGE;

        boolean isFilter() {
            return this == NULL || this == EXCLUSION || this == RANGE;
        }
    }

    /** Those of one branch of a query. */
    static List<Need> allOf(Step.Query query, List<Clause.Compare> branch) {
        List<Need> needs = new ArrayList<>();
        for (Clause.Compare filter : Lists.filter(branch, filter -> !Filters.asksForValue(filter))) {
            Kind inequality = Filters.excludes(filter) ? Kind.EXCLUSION : Kind.RANGE;
            needs.add(new Need(filter.field(), Filters.asksForNull(filter) ? Kind.NULL : inequality));
        }
        query.orderBy().forEach(order -> needs.add(new Need(order.field(), Kind.SORT)));
        Clause.comparisons(query.where())
                .filter(filter -> filter.operator().isRange())
                .forEach(filter -> needs.add(new Need(filter.field(), Kind.IMPLIED_SORT)));
        List<Optional<FieldPath>> figures =
                Lists.distinct(Lists.map(query.aggregate(), figure -> Optional.ofNullable(figure.field())));
        if (figures.size() > 1) {
            figures.forEach(figure -> figure.ifPresent(field -> needs.add(new Need(field, Kind.AGGREGATION))));
        }
        // What has no place is near nothing.
        Near near = query.near();
        return Lists.filter(needs, need -> near == null || !need.field.equals(near.field()));
    }

    /** Why documents of a shape that the rest of the branch lets through can fail this need. */
    List<Gap> gapsIn(DocumentShape shape, List<Clause.Compare> branch) {
        // A filter that is in doubt has a finding of its own, which a sort need not repeat.
        List<FieldPath> present = Lists.map(
                Lists.filter(branch, filter -> !kind.isFilter() || Filters.asksForValue(filter)),
                Clause.Compare::field);
        if (!Lists.all(branch, shape::hasValueFor) || Lists.any(present, shape::neverHas)) {
            return List.of();
        }
        return Lists.filter(shape.gaps(field), gap -> Lists.none(present, gap::isClosedBy) && !isMeant(gap));
    }

    private boolean isMeant(Gap gap) {
        return switch (gap.kind()) {
            // A sort or a range on a key is the usual way to ask for the documents that have it.
            case KEY -> kind != Kind.NULL && kind != Kind.EXCLUSION;
            case SERVER_ONLY -> kind == Kind.RANGE;
            // Such a field is null where the app means null, and absent where it does not.
            case OPTIONAL ->
                kind == Kind.NULL
                        && gap.shape().field(field).filter(Field::nullable).isPresent();
            case NULL_MAP, UNDECLARED -> false;
        };
    }
}
