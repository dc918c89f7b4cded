package dev.firedraft.refactor.workload;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.Clause;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Usages;
import java.util.stream.Stream;

/** Lets Firestore pick the ids of a collection. */
public record UseAutoIds(PathTemplate collection) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Use automatic ids";
    }

    @Override
    public void check(Usages usages) {
        for (StepRef ref : usages.visits(usages.collection(collection))) {
            if (ref.step() instanceof Step.Query query) {
                Stream<FieldPath> ordered = Stream.concat(
                        query.orderBy().stream().map(Order::field),
                        Clause.comparisons(query.where())
                                .filter(filter -> filter.operator().isRange())
                                .map(Clause.Compare::field));
                CheckedRefactoring.require(
                        ordered.noneMatch(FieldPath::isDocumentName),
                        ref.who() + " relies on the order of the ids. Sort it by a timestamp first.");
            }
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        return Outcome.of(
                CollectionEdits.update(usages.model(), collection, old -> old.withId(new IdScheme.Auto())),
                "Automatic ids come in no order, and take 20 bytes wherever they are stored. If people need a running number, keep it in a field that is not indexed.");
    }
}
