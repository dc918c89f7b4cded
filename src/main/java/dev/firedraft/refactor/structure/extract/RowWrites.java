package dev.firedraft.refactor.structure.extract;

import dev.firedraft.edit.Names;
import dev.firedraft.edit.Wildcards;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.Cleanup;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Rewrites one pattern's writes of the parent, for a field that becomes documents. */
final class RowWrites {
    private final NewDocuments rows;
    private final RowCollection collection;
    private final RowGrants grants;
    private final AccessPattern pattern;
    private final UnaryOperator<String> ids;
    private final Notes notes;

    /** An unbound wildcard is the same in every step, so each document that the pattern creates needs one of its own. */
    private final Set<String> newIds = new HashSet<>();

    RowWrites(
            RowCollection collection, RowGrants grants, AccessPattern pattern, UnaryOperator<String> ids, Notes notes) {
        rows = collection.rows;
        this.collection = collection;
        this.grants = grants;
        this.pattern = pattern;
        this.ids = ids;
        this.notes = notes;
    }

    Optional<Steps.Splice> splice(StepRef ref, Step.Write write) {
        if (write.kind() == Step.WriteKind.DELETE) {
            return ref.isClient()
                    ? Optional.empty()
                    : Optional.of(new Steps.Splice(
                            List.of(), List.of(write), Cleanup.after(write, collection.leftovers(), ids)));
        }
        List<RowChanges.Change> changes = RowChanges.of(rows, pattern, write);
        addNotes(ref, write, changes);
        List<Step> added = Lists.map(changes, change -> step(write, change));
        Step.Write rest = Steps.without(write, rows::holds);
        if (Steps.creates(write)) {
            boolean later = ref.isClient() && grants.createsAfterParent() && !added.isEmpty();
            if (later) {
                notes.note(ref.who() + " writes " + rows.id()
                        + " after the commit that creates their parent, since the rules read that parent.");
            }
            return Optional.of(
                    later
                            ? new Steps.Splice(List.of(), List.of(rest), added)
                            : Steps.Splice.of(Lists.insert(added, 0, rest)));
        }
        boolean needless = rest.namedFields().isEmpty()
                && !write.namedFields().isEmpty()
                && ref.dependents().isEmpty();
        List<Step> clearing =
                RowChanges.replaces(rows, write) ? Cleanup.after(write, collection.leftovers(), ids) : List.of();
        return Optional.of(new Steps.Splice(clearing, needless ? added : Lists.insert(added, 0, rest), List.of()));
    }

    private Step step(Step.Write parent, RowChanges.Change change) {
        PathTemplate under = parent.path().child(rows.id());
        boolean isNew = change.kind() == Step.WriteKind.CREATE && (rows.atRoot || change.key() == null);
        PathTemplate declared = isNew ? withNewId(under) : rows.path;
        PathTemplate path = Steps.documentIn(under, declared);
        Map<String, Value> bindings = Steps.bind(parent.common().bindings(), path, rows.atRoot ? null : change.key());
        Step.Common common = new Step.Common("", change.times(), "", bindings);
        Step.Write write = new Step.Write(change.kind(), path, change.fields(), change.values(), common);
        if (change.kind() != Step.WriteKind.DELETE
                && change.kind() != Step.WriteKind.UPDATE
                && rows.form != NewDocuments.Form.WHOLE) {
            Value key = change.key();
            if (rows.key != null && key != null) {
                write = Steps.setting(write, rows.key, key);
            }
            write = collection.isSearched ? collection.parentIds.stating(write, pattern.actor()) : write;
            List<FieldPath> named = write.namedFields();
            write = write.withFields(rows.data.stream()
                    .filter(field -> !named.isEmpty() && !field.serverOnly())
                    .map(field -> FieldPath.of(field.name()))
                    .filter(field -> !named.contains(field))
                    .toList());
        }
        return rows.atRoot ? write.withPath(declared).withBindings(Map.of()) : write;
    }

    private PathTemplate withNewId(PathTemplate under) {
        if (rows.path.isSingleDocument()) {
            return rows.path;
        }
        String name = Names.unique(
                FieldOrWildcard.idOf(rows.path).name(),
                taken -> newIds.contains(taken) || under.wildcards().contains(taken));
        newIds.add(name);
        return rows.path.collection().child(Wildcards.braced(name));
    }

    private void addNotes(StepRef ref, Step.Write write, List<RowChanges.Change> changes) {
        if (rows.form == NewDocuments.Form.WHOLE) {
            return;
        }
        if (!Steps.creates(write) && write.namedFields().isEmpty()) {
            notes.note(ref.who() + " does not say which fields it changes, and is taken to leave " + rows.source
                    + " alone.");
        } else if (!Steps.creates(write) && Lists.any(write.fields(), rows.source::startsWith)) {
            notes.note(ref.who() + " does not say how it changes " + rows.source + ", and is taken to add one.");
        }
        if (Lists.any(changes, change -> change.kind() == Step.WriteKind.DELETE) && (rows.key == null || rows.atRoot)) {
            notes.note(ref.who() + " now removes one of " + rows.id() + " by its id, and not by its value.");
        }
        if (rows.form == NewDocuments.Form.ELEMENTS
                && !Steps.creates(write)
                && Lists.any(changes, change -> change.kind() == Step.WriteKind.CREATE)) {
            notes.note("Adding a value that " + rows.id() + " already holds "
                    + (rows.key == null ? "makes a second document" : "fails") + ", where arrayUnion did nothing.");
        }
    }
}
