package dev.firedraft.verify;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.result.TestResult;
import dev.firedraft.verify.result.TestResult.Outcome;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds the indexes that the emulator would have liked for some queries against the index file. */
record IndexReport(IndexSet file, List<Search> searches) {
    private static final String REPORTED_OTHERWISE =
            "For an OR, or a sort on a field that is held equal, the emulator asks for another index than production does.";
    private static final String MISSING =
            "The emulator asks for this index, and the index file has nothing that serves in its place.";

    TestResult check(CompositeIndex wanted) {
        List<FieldPath> fields = Lists.map(wanted.fields(), IndexField::path);
        List<Search> queries = searches.stream()
                .filter(search -> search.collectionId().equals(wanted.collectionGroup())
                        && search.scope() == wanted.scope()
                        && fieldsOf(search).equals(Set.copyOf(fields)))
                .toList();
        if (declaredBeside(wanted).contains(wanted.fields())) {
            return row(wanted, Outcome.PASSED, "");
        }
        Optional<String> served = Lists.firstFound(queries, search -> served(wanted, search));
        if (served.isPresent()) {
            return row(wanted, Outcome.PASSED, served.get());
        }
        return Lists.all(queries, IndexReport::isReportedOtherwise)
                ? row(wanted, Outcome.NOT_CHECKED, REPORTED_OTHERWISE)
                : row(wanted, Outcome.FAILED, MISSING);
    }

    /** The fields that are held equal may come in any order, or from several indexes that production merges. */
    private Optional<String> served(CompositeIndex wanted, Search search) {
        Set<FieldPath> equal = heldEqual(search);
        List<IndexField> prefix = wanted.fields().stream()
                .takeWhile(field -> equal.contains(field.path()))
                .toList();
        List<IndexField> sort =
                wanted.fields().subList(prefix.size(), wanted.fields().size());
        List<IndexField> named = wanted.withoutImpliedName().fields();
        if ((named.size() == 1
                        || sort.equals(List.of(new IndexField(FieldPath.DOCUMENT_NAME, IndexMode.Plain.ASCENDING))))
                && Lists.all(named, field -> hasSingle(wanted, field))) {
            return Optional.of(
                    named.size() == 1
                            ? "A single-field index serves it."
                            : "Production merges the single-field indexes.");
        }
        List<IndexField> covered = declaredBeside(wanted).stream()
                .filter(fields -> fields.size() > sort.size()
                        && fields.subList(fields.size() - sort.size(), fields.size())
                                .equals(sort))
                .map(fields -> fields.subList(0, fields.size() - sort.size()))
                .filter(prefix::containsAll)
                .flatMap(List::stream)
                .toList();
        return !prefix.isEmpty() && covered.containsAll(prefix)
                ? Optional.of(
                        "The file has the filtered fields in another order, or in indexes that production merges.")
                : Optional.empty();
    }

    /** The fields of each index that the file has for the same group and scope. */
    private List<List<IndexField>> declaredBeside(CompositeIndex wanted) {
        return file.indexes().stream()
                .filter(index ->
                        index.collectionGroup().equals(wanted.collectionGroup()) && index.scope() == wanted.scope())
                .map(index -> index.withDocumentName().fields())
                .toList();
    }

    private boolean hasSingle(CompositeIndex wanted, IndexField field) {
        IndexCoverage coverage = new IndexCoverage(file, Edition.STANDARD);
        return field.mode() instanceof IndexMode.Plain mode
                && coverage.singleFieldIndexes(wanted.collectionGroup(), field.path())
                        .contains(new FieldOverride.Single(wanted.scope(), mode));
    }

    private static boolean isReportedOtherwise(Search search) {
        return Lists.any(search.where(), Criterion.Or.class::isInstance)
                || Lists.any(search.orderBy(), order -> heldEqual(search).contains(order.field()));
    }

    private static Set<FieldPath> heldEqual(Search search) {
        return search.comparisons()
                .filter(compare -> !compare.operator().isRange())
                .map(Criterion.Compare::field)
                .collect(Collectors.toSet());
    }

    private static Set<FieldPath> fieldsOf(Search search) {
        Set<FieldPath> fields = new HashSet<>(search.aggregatedFields());
        search.comparisons().forEach(compare -> fields.add(compare.field()));
        search.fullOrder().forEach(order -> fields.add(order.field()));
        return fields;
    }

    private static TestResult row(CompositeIndex wanted, Outcome outcome, String detail) {
        String title = (wanted.scope() == QueryScope.COLLECTION ? "Index on " : "Group index on ")
                + Lists.join(wanted.withoutImpliedName().fields(), IndexField::describe, ", ");
        return TestResult.of(TestResult.Kind.INDEX, Place.MODEL, title, outcome, detail)
                .about(wanted.collectionGroup());
    }
}
