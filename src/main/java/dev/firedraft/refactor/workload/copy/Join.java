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
import dev.firedraft.refactor.StepRefs;
import dev.firedraft.refactor.Steps;
import dev.firedraft.schema.Link;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A get of the document that an earlier result points at.
 *
 * @param via what of {@code holder} does the pointing
 */
public record Join(StepRef get, StepRef source, CollectionDef holder, FieldOrWildcard via, CollectionDef target) {
    public static Optional<Join> of(Analysis analysis, StepRef get) {
        if (!(get.step() instanceof Step.Get step)
                || get.estimate().collections().isEmpty()) {
            return Optional.empty();
        }
        CollectionDef target = StepRefs.collection(analysis, get);
        int last = target.path().segments().size() - 1;
        Value id = Steps.idAt(step, last);
        return get.named(
                        id instanceof Value.StepResult result
                                ? result.stepId()
                                : step.common().forEach())
                .filter(source ->
                        source.reads() && source.estimate().collections().size() == 1)
                .flatMap(source -> {
                    CollectionDef holder = StepRefs.collection(analysis, source);
                    boolean unbound = step.path().namesDocuments() && Steps.isUnbound(step, last);
                    Optional<FieldOrWildcard> via = id instanceof Value.StepResult result
                            ? stated(analysis, holder, result.field(), target)
                            : onlyReference(analysis, holder, target).filter(any -> unbound);
                    return via.map(name -> new Join(get, source, holder, name, target));
                });
    }

    /** What the pattern shows or takes of the target; every field where it does not say. */
    public List<FieldPath> shown() {
        List<FieldPath> uses = Steps.uses(get.step());
        Stream<FieldPath> named =
                uses.isEmpty() ? target.allFields().stream().map(field -> FieldPath.of(field.name())) : uses.stream();
        return Stream.concat(named, get.dependents().flatMap(later -> later.takes(get).stream()))
                .filter(field -> !field.isDocumentName())
                .distinct()
                .toList();
    }

    /** Whether the document is read in order to change it, which no copy can stand in for. */
    public static boolean isForUpdate(StepRef get) {
        return StepRefs.isInTransaction(get)
                || get.others()
                        .anyMatch(other -> other.step() instanceof Step.Write && StepRefs.sameDocument(get, other));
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
