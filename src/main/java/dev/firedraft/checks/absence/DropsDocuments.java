package dev.firedraft.checks.absence;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Clause;
import dev.firedraft.refactor.AskedQuery;
import dev.firedraft.refactor.Usages;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A query that silently leaves out the documents which lack a field. */
public final class DropsDocuments implements Check {
    private static final int REASONS_NAMED = 3;

    private record Drop(Need need, Gap gap) {}

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        return Lists.flatMap(
                AskedQuery.allIn(analysis),
                asked -> Lists.map(List.copyOf(drops(usages, asked).values()), drops -> advice(usages, asked, drops)));
    }

    private static Map<FieldPath, List<Drop>> drops(Usages usages, AskedQuery asked) {
        Map<FieldPath, List<Drop>> byField = new LinkedHashMap<>();
        List<DocumentShape> shapes = DocumentShape.allOf(asked.read());
        for (List<Clause.Compare> branch : asked.branches()) {
            for (Need need : Need.allOf(asked.query(), branch)) {
                // A field that no document has is a dangling reference.
                if (Lists.none(shapes, shape -> shape.field(need.field()).isPresent())) {
                    continue;
                }
                for (Gap gap : Lists.flatMap(shapes, shape -> need.gapsIn(shape, branch))) {
                    if (need.kind() == Need.Kind.NULL
                            || Lists.none(branch, filter -> States.fill(usages, filter, gap))) {
                        byField.computeIfAbsent(need.field(), field -> new ArrayList<>())
                                .add(new Drop(need, gap));
                    }
                }
            }
        }
        return byField;
    }

    private static Advice advice(Usages usages, AskedQuery asked, List<Drop> drops) {
        Need need = Collections.min(Lists.map(drops, Drop::need), Comparator.comparing(Need::kind));
        List<Gap> gaps = Lists.distinct(Lists.map(drops, Drop::gap));
        // A range seldom wants documents without a value, and a server may fill its field within moments.
        boolean likelyMeant = need.kind() == Need.Kind.RANGE
                || (need.kind() != Need.Kind.NULL && Lists.all(gaps, gap -> gap.kind() == Gap.Kind.SERVER_ONLY));
        Finding finding = FindingType.DROPS_DOCUMENTS.at(
                likelyMeant ? Severity.NOTE : Severity.WARNING,
                asked.placeOf(need.field()),
                asked.who() + " leaves out the " + asked.query().path().collectionId() + " that have no "
                        + need.field(),
                cause(need) + ", and " + reasons(gaps) + ". " + remedy(need, gaps));
        boolean nullable = need.kind() != Need.Kind.EXCLUSION && need.kind() != Need.Kind.AGGREGATION;
        return Advice.checked(
                usages,
                finding,
                likelyMeant ? List.of() : List.of(new AlwaysWrite(need.field(), gaps, asked.read(), nullable)));
    }

    private static String cause(Need need) {
        return switch (need.kind()) {
            case NULL -> "A filter for null matches a stored null but not an absent field";
            case EXCLUSION -> "!= and not-in match only documents that have the field";
            case SORT -> "A sort returns only documents that have the field";
            case IMPLIED_SORT ->
                "An inequality in one branch of an OR sorts the whole query, so every branch returns only documents that have the field";
            case AGGREGATION ->
                "Figures asked for in one query all leave out a document that lacks the field of any of them";
            case RANGE -> "A range matches only documents that have the field";
        };
    }

    private static String reasons(List<Gap> gaps) {
        List<String> reasons = Lists.distinct(Lists.map(gaps, Gap::reason));
        return String.join(", and ", reasons.subList(0, Math.min(REASONS_NAMED, reasons.size())))
                + (reasons.size() > REASONS_NAMED ? ", among others" : "");
    }

    private static String remedy(Need need, List<Gap> gaps) {
        String narrow = Lists.firstFound(
                        gaps,
                        gap -> Optional.ofNullable(gap.shape().collection().variants())
                                .filter(variants -> gap.kind() == Gap.Kind.UNDECLARED))
                .map(variants -> "If only some variants are wanted, filter by " + variants.by() + ". ")
                .orElse("");
        return narrow
                + switch (need.kind()) {
                    case NULL, SORT, IMPLIED_SORT ->
                        "To get them all, write the field in every document, as null where it has no value.";
                    case EXCLUSION, RANGE ->
                        "To get them all, give every document a value; null does not match either.";
                    case AGGREGATION ->
                        "To take them all in, give every document a value, or ask for each figure apart.";
                };
    }
}
