package dev.firedraft.refactor.workload.copy;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/**
 * A get of the document that an earlier result points at.
 *
 * @param via what of {@code holder} does the pointing
 */
public record Join(StepRef get, StepRef source, CollectionDef holder, FieldOrWildcard via, CollectionDef target) {
    public static Optional<Join> of(Analysis analysis, StepRef get) {
        if (!(get.step() instanceof Step.Get step) || get.collections().isEmpty()) {
            return Optional.empty();
        }
        CollectionDef target = get.collection(analysis);
        int last = target.path().segments().size() - 1;
        Value id = Steps.idAt(step, last);
        Optional<StepRef> read = get.named(id instanceof Value.StepResult result ? result.stepId() : get.forEach());
        StepRef source =
                read.filter(one -> one.reads() && one.collections().size() == 1).orElse(null);
        if (source == null) {
            return Optional.empty();
        }
        CollectionDef holder = source.collection(analysis);
        boolean unbound = step.path().namesDocuments() && Steps.isUnbound(step, last);
        Optional<FieldOrWildcard> via = id instanceof Value.StepResult result
                ? stated(analysis, holder, result.field(), target)
                : onlyReference(analysis, holder, target).filter(any -> unbound);
        return via.map(name -> new Join(get, source, holder, name, target));
    }

    /** What the pattern shows or takes of the target; every field where it does not say. */
    public List<FieldPath> shown() {
        List<FieldPath> named =
                get.uses().isEmpty() ? Lists.map(target.allFields(), field -> FieldPath.of(field.name())) : get.uses();
        return Lists.filter(Lists.union(named, get.passedOn()), field -> !field.isDocumentName());
    }

    /** Whether the document is read in order to change it, which no copy can stand in for. */
    public static boolean isForUpdate(StepRef get) {
        return get.isInTransaction()
                || Lists.any(get.others(), other -> other.writes() && get.sharesDocumentWith(other));
    }

    private static Optional<FieldOrWildcard> stated(
            Analysis analysis, CollectionDef holder, FieldPath field, CollectionDef target) {
        if (!field.isDocumentName()) {
            return holder.field(field)
                    .filter(found -> found.type() == FieldType.STRING || found.type() == FieldType.REFERENCE)
                    .filter(found -> found.target()
                            .flatMap(analysis.catalog()::document)
                            .orElse(target)
                            .equals(target))
                    .map(found -> FieldOrWildcard.of(field));
        }
        boolean sharesId = holder.id() instanceof IdScheme.References id
                ? analysis.catalog().document(id.target()).equals(Optional.of(target))
                : holder.id() instanceof IdScheme.Uid
                        && target.id() instanceof IdScheme.Uid
                        && target.path().depth() == 1
                        && !holder.equals(target);
        return Optional.of(FieldOrWildcard.idOf(holder.path())).filter(id -> sharesId && id.existsIn(holder));
    }

    private static Optional<FieldOrWildcard> onlyReference(
            Analysis analysis, CollectionDef holder, CollectionDef target) {
        List<FieldOrWildcard> vias = analysis.links().to(target, Link.Reference.class).stream()
                .filter(reference -> reference.holder().path().equals(holder.path()))
                .flatMap(reference ->
                        stated(analysis, holder, requireNonNullElse(reference.field(), FieldPath.DOCUMENT_NAME), target)
                                .stream())
                .toList();
        return vias.size() == 1 ? Optional.of(vias.get(0)) : Optional.empty();
    }
}
