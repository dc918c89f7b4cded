package dev.firedraft.verify;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexCoverage;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.result.TestResult;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the indexes that the emulator would have liked for some queries against the index file. */
record IndexReport(IndexSet file, List<Search> searches) {
    TestResult check(CompositeIndex wanted) {
        List<FieldPath> fields = Lists.map(wanted.fields(), IndexField::path);
        List<Search> askers = searches.stream()
                .filter(search -> search.collectionId().equals(wanted.collectionGroup())
                        && search.scope() == wanted.scope()
                        && fieldsOf(search).equals(Set.copyOf(fields)))
                .toList();
        if (file.indexes().stream()
                .anyMatch(index ->
                        isOn(index, wanted) && index.withDocumentName().fields().equals(wanted.fields()))) {
            return row(wanted, TestResult.Outcome.PASSED, "");
        }
        Optional<String> served = askers.stream()
                .flatMap(search -> served(wanted, search).stream())
                .findFirst();
        if (served.isPresent()) {
            return row(wanted, TestResult.Outcome.PASSED, served.get());
        }
        return askers.stream().allMatch(IndexReport::isReportedOtherwise)
                ? row(
                        wanted,
                        TestResult.Outcome.NOT_CHECKED,
                        "For an OR, or a sort on a field that is held equal, the emulator asks for another index than production does.")
                : row(
                        wanted,
                        TestResult.Outcome.FAILED,
                        "The emulator asks for this index, and the index file has nothing that serves in its place.");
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
                && named.stream().allMatch(field -> hasSingle(wanted, field))) {
            return Optional.of(
                    named.size() == 1
                            ? "A single-field index serves it."
                            : "Production merges the single-field indexes.");
        }
        List<IndexField> covered = file.indexes().stream()
                .filter(index -> isOn(index, wanted))
                .map(index -> index.withDocumentName().fields())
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

    private static boolean isOn(CompositeIndex index, CompositeIndex wanted) {
        return index.collectionGroup().equals(wanted.collectionGroup()) && index.scope() == wanted.scope();
    }

    private boolean hasSingle(CompositeIndex wanted, IndexField field) {
        return new IndexCoverage(file, Edition.STANDARD)
                .singleFieldIndexes(wanted.collectionGroup(), field.path()).stream()
                        .anyMatch(single -> single.scope() == wanted.scope()
                                && single.mode().equals(field.mode()));
    }

    private static boolean isReportedOtherwise(Search search) {
        return search.where().stream().anyMatch(Criterion.Or.class::isInstance)
                || search.orderBy().stream().anyMatch(order -> heldEqual(search).contains(order.field()));
    }

    private static Set<FieldPath> heldEqual(Search search) {
        return search.comparisons()
                .filter(compare -> !compare.operator().isRange())
                .map(Criterion.Compare::field)
                .collect(Collectors.toSet());
    }

    private static Set<FieldPath> fieldsOf(Search search) {
        return Stream.of(
                        search.comparisons().map(Criterion.Compare::field),
                        search.fullOrder().stream().map(Order::field),
                        search.aggregate().stream().flatMap(figure -> Stream.ofNullable(figure.field())))
                .flatMap(fields -> fields)
                .collect(Collectors.toSet());
    }

    private static TestResult row(CompositeIndex wanted, TestResult.Outcome outcome, String detail) {
        String fields = wanted.withoutImpliedName().fields().stream()
                .map(IndexField::describe)
                .collect(Collectors.joining(", "));
        return TestResult.of(
                        TestResult.Kind.INDEX,
                        Place.MODEL,
                        (wanted.scope() == QueryScope.COLLECTION ? "Index on " : "Group index on ") + fields,
                        outcome,
                        detail)
                .about(wanted.collectionGroup());
    }
}
