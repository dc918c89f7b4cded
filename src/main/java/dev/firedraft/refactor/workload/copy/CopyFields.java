package dev.firedraft.refactor.workload.copy;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.access.Policy;
import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.Phrases;
import dev.firedraft.refactor.Readers;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Denormalises: copies fields of a referenced document into the one that points at it.
 *
 * @param join the get that the copies make needless; null where no pattern follows the reference
 */
public record CopyFields(
        CollectionDef holder,
        FieldOrWildcard via,
        CollectionDef target,
        List<FieldPath> fields,
        CopyOf.Sync sync,
        @Nullable Join join)
        implements CheckedRefactoring {
    /** A synced copy shows what the get did, so it comes first unless syncing is needless or dear. */
    public static List<CheckedRefactoring> bothWays(Analysis analysis, Join join) {
        Function<CopyOf.Sync, CheckedRefactoring> copying =
                sync -> new CopyFields(join.holder(), join.via(), join.target(), join.shown(), sync, join);
        if (Lists.all(join.shown(), path -> join.target().has(path, Field::immutable))) {
            return List.of(copying.apply(CopyOf.Sync.SNAPSHOT));
        }
        FieldPath any = join.shown().get(0);
        Link.Copy copy =
                new Link.Copy(join.holder(), any, new CopyOf(join.via(), any, CopyOf.Sync.TRIGGER), join.target());
        List<CopyOf.Sync> order = isCostlyToSync(analysis.reach().copies(copy))
                ? List.of(CopyOf.Sync.SNAPSHOT, CopyOf.Sync.TRIGGER)
                : List.of(CopyOf.Sync.TRIGGER, CopyOf.Sync.SNAPSHOT);
        return Lists.map(order, copying);
    }

    /** Thousands as a rule, or many thousands at worst. */
    public static boolean isCostlyToSync(Extent copies) {
        return copies.typical() >= 1_000 || copies.max() >= 5_000;
    }

    @Override
    public String title() {
        return "Copy " + Phrases.fields(fields) + " into " + holder.collectionId()
                + (isSynced() ? ", kept in sync" : ", as a snapshot");
    }

    @Override
    public void check(Usages usages) {
        require(!fields.isEmpty(), "It only asks whether the document exists.");
        for (FieldPath path : fields) {
            Field original = original(path);
            require(!original.isSharded(), path + " is a sharded counter, whose total is in no document.");
            require(
                    isSynced() || original.derived() == null,
                    path + " is a counter, and a snapshot of it would never move.");
        }
        require(
                isSynced() || join == null || Steps.listen(join.get().step()) == null,
                "The pattern listens for changes, and a snapshot has none.");
        require(
                !isSynced() || via.field().stream().noneMatch(this::isExempt),
                via + " is not indexed, so a trigger could not find the copies by it.");
    }

    /** Copies that are there already show nothing new. */
    @Override
    public boolean widensReading(Usages usages) {
        return Lists.any(fields, path -> existing(holder, path).isEmpty())
                && !Readers.alreadySee(usages, holder, target, Operation.GET);
    }

    private List<PlacedField> existing(CollectionDef in, FieldPath path) {
        return PlacedField.matching(in, field -> new CopyOf(via, path, sync).equals(field.copyOf()));
    }
    /** Whether the rules can work out where the source is, which under a parent they may not. */
    private boolean canBeChecked(CollectionDef into, Field copy) {
        Model pair = Model.named("")
                .withCollections(
                        Lists.union(List.of(into.withFields(Lists.append(into.fields(), copy))), List.of(target)));
        return target.path().depth() == 1
                || Lists.none(
                        new Policy(new Schema(pair)).findings(),
                        finding -> finding.type() == FindingType.UNCHECKED_COPY
                                && finding.place().equals(Place.of(into.path(), FieldPath.of(copy.name()))));
    }

    @Override
    public Outcome rewrite(Usages usages) {
        Notes notes = new Notes();
        CollectionDef changed = Parts.fields(
                holder,
                (path, field) ->
                        via.is(path) && field.references() == null ? field.withReferences(target.path()) : field);
        Map<FieldPath, FieldPath> copies = new LinkedHashMap<>();
        for (FieldPath path : fields) {
            List<PlacedField> existing = existing(changed, path);
            if (existing.isEmpty()) {
                Field copy = copyOf(usages, path, changed, notes);
                changed = changed.withFields(Lists.append(changed.fields(), copy));
                copies.put(path, FieldPath.of(copy.name()));
            } else {
                copies.put(path, existing.get(0).path());
            }
        }
        String into = holder.collectionId();
        notes.note(
                "Fill the copies in the " + into
                        + " that are stored already. Whoever creates one fills them from then on; a read that this takes is not counted unless you add it as a step.");
        notes.note(
                isSynced()
                        ? "Generate and deploy the trigger that rewrites the copies when a document of "
                                + target.collectionId() + " changes. Until it has run, they are stale."
                        : "A snapshot keeps the value that it was made with, whatever becomes of "
                                + target.collectionId() + ".");
        if (usages.analysis().workload().on(holder.path()).stream()
                .anyMatch(charge -> Lists.any(charge.fields(), via::is))) {
            notes.note(
                    "When " + via
                            + " changes, the copies have to be filled again: in the same write, or by a server where only servers fill them.");
        }
        Model model = CollectionEdits.put(usages.model(), changed);
        return notes.on(join == null ? model : join.get().replacePattern(model, withoutGet(join, copies)));
    }

    private Field copyOf(Usages usages, FieldPath path, CollectionDef into, Notes notes) {
        Field original = original(path);
        String pointer = via.match(FieldPath::last, FieldOrWildcard.Wildcard::name);
        String name = Names.unique(
                pointer.replaceFirst("(?<=.)(Id|ID|Uid|Ref|_id)$", "") + StringUtils.capitalize(path.last()),
                into::hasField);
        String id = holder.collectionId();
        String shown = target.collectionId() + "." + path;
        if (widensReading(usages)) {
            notes.exposure("Whoever can read " + id + " now sees " + shown + ", as " + name + ".");
        }
        Field copy = Readers.replica(original).withName(name).withCopyOf(new CopyOf(via, path, sync));
        // What servers write can change between a client's read and its write, and the rules would then refuse the
        // copy.
        boolean guarded = original.serverOnly()
                || original.derived() != null
                || original.serverTime()
                || !canBeChecked(into, copy);
        if (guarded) {
            notes.note(
                    "No client may choose " + shown + ", so a server fills " + name + " once the document is created.");
        } else if (!holder.access().of(Operation.CREATE).isEmpty()) {
            notes.note("A client that creates a document of " + id + " fills " + name + " itself, and the rules read "
                    + shown + " to compare it. That read is counted.");
        }
        boolean mayPointNowhere = via.field()
                .flatMap(holder::field)
                .filter(field -> field.optional() || field.nullable())
                .isPresent();
        boolean inEveryTarget = Field.find(target.commonFields(), path.first())
                .filter(top -> !top.optional())
                .isPresent();
        return copy.with(Flag.SERVER_ONLY, guarded)
                .with(Flag.OPTIONAL, original.optional() || guarded || mayPointNowhere || !inEveryTarget);
    }

    private AccessPattern withoutGet(Join gone, Map<FieldPath, FieldPath> copies) {
        Step source = gone.source().step();
        String from = source.id();
        String old = gone.get().id();
        FieldPath pointer = via.field().orElse(FieldPath.DOCUMENT_NAME);
        List<FieldPath> uses = Steps.uses(source);
        Step showing =
                uses.isEmpty() ? source : Steps.withUses(source, Lists.union(uses, List.copyOf(copies.values())));
        if (Steps.listen(source) == null) {
            showing = Steps.withListen(showing, Steps.listen(gone.get().step()));
        }
        AccessPattern pattern =
                StepEdits.splice(gone.source().patternWith(showing), gone.get().position(), List.of());
        return old.isEmpty()
                ? pattern
                : Parts.redirect(pattern, old, from, field -> copies.getOrDefault(field, pointer));
    }

    private Field original(FieldPath path) {
        return target.field(path)
                .orElseThrow(() -> new EditRefused(target.collectionId() + " has no field " + path + "."));
    }

    /** The members of a map share its exemption. */
    private boolean isExempt(FieldPath path) {
        return holder.has(path, field -> !field.indexed())
                || path.parent().filter(this::isExempt).isPresent();
    }

    private boolean isSynced() {
        return sync == CopyOf.Sync.TRIGGER;
    }
}
