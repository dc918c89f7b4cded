package dev.firedraft.live.deploy;

import dev.firedraft.export.repo.GroupField;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.FieldOverride.Single;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.live.api.BuildState;
import dev.firedraft.live.api.FieldUpdate;
import dev.firedraft.live.api.FieldUpdate.Indexing;
import dev.firedraft.live.api.FieldUpdate.Ttl;
import dev.firedraft.live.api.LiveField;
import dev.firedraft.live.api.LiveFields;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans the changes of field overrides. Each index in one, and its TTL policy, is added, kept or pruned by itself. */
final class FieldDifference {
    private final LiveFields live;
    private final List<CompositeIndex> composites;
    private final Map<GroupField, FieldOverride> wanted = new LinkedHashMap<>();
    /** The Enterprise edition has no single-field indexes, only TTL policies. */
    private final boolean indexesFields;

    private final boolean prune;
    private final PlanDraft draft;

    FieldDifference(LiveFields live, IndexSet needed, Edition edition, boolean prune, PlanDraft draft) {
        this.live = live;
        this.composites = needed.indexes();
        this.indexesFields = edition == Edition.STANDARD;
        this.prune = prune;
        this.draft = draft;
        needed.overrides().forEach(override -> wanted.putIfAbsent(GroupField.of(override), override));
    }

    void plan() {
        wanted.forEach((field, override) -> planWanted(live.get(field), override));
        live.listed().values().stream()
                .filter(now -> !wanted.containsKey(now.field()) && !now.field().equals(GroupField.DATABASE_DEFAULT))
                .forEach(this::planOther);
    }

    private void planWanted(LiveField now, FieldOverride override) {
        GroupField field = now.field();
        Ttl ttl = ttl(now, override.expires());
        if (!indexesFields) {
            addTtl(now, ttl);
            return;
        }
        List<Single> own = now.indexes();
        List<Single> others = without(own == null ? inheritedFromOutside(field) : own, override.indexes());
        List<Single> next = override.indexes();
        if (!prune && !others.isEmpty()) {
            draft.kept.add("the indexes of " + field + ": " + PlanStep.ChangeField.words(others));
            next = Lists.concat(next, others);
        }
        next = Lists.distinct(next);
        List<Single> lost = without(live.effective(field), next);
        if (own != null && lost.isEmpty() && !gains(field, next)) {
            addTtl(now, ttl);
        } else if (gains(field, next) || (own == null && !next.isEmpty() && hasOverriddenAncestor(field))) {
            // What it gains has to be built, and what it inherits made its own, before anything is taken away.
            LiveField widened = widen(now, next);
            if (lost.isEmpty()) {
                addTtl(widened, ttl);
            } else {
                addRemoval(widened, new FieldUpdate(field, Indexing.OWN, next, ttl), lost);
            }
        } else if (!lost.isEmpty() && (prune || mayHaveReplacement(field))) {
            addRemoval(now, new FieldUpdate(field, Indexing.OWN, next, ttl), lost);
        } else {
            draft.changes.add(step(now, new FieldUpdate(field, Indexing.OWN, next, ttl), lost));
        }
    }

    private void planOther(LiveField now) {
        List<Single> own = indexesFields ? now.indexes() : null;
        if (own != null && !prune) {
            draft.kept.add("the override of " + now.field() + ": "
                    + (own.isEmpty() ? "not indexed" : PlanStep.ChangeField.words(own)));
            if (!own.containsAll(FieldOverride.AUTOMATIC)) {
                draft.warnings.add("The kept override of " + now.field()
                        + " takes automatic indexes away, so a query on that field can fail.");
            }
        }
        GroupField field = now.field();
        Ttl ttl = ttl(now, false);
        List<Single> next = inheritedOncePruned(field);
        if ((own != null && prune) || now.reverting()) {
            draft.inherited.add(new FieldOverride(field.group(), field.path(), null, next));
        }
        FieldUpdate inherit = new FieldUpdate(field, Indexing.INHERIT, List.of(), ttl);
        if (own == null || !prune) {
            addTtl(now, ttl);
        } else if (own.isEmpty()) {
            // Ending an exemption only adds indexes, which may themselves replace others.
            draft.changes.add(step(now, inherit, List.of()));
        } else {
            addRemoval(gains(field, next) ? widen(now, next) : now, inherit, without(own, next));
        }
    }

    private Ttl ttl(LiveField now, boolean expires) {
        GroupField field = now.field();
        if (expires) {
            if (now.ttlOffset().isEmpty()) {
                return now.ttl() == null || now.ttl() == BuildState.FAILED ? Ttl.ON : Ttl.KEEP;
            }
            // Setting the policy again would drop the offset, and delete documents sooner than its owner meant.
            draft.warnings.add("The live TTL policy on " + field + " deletes documents " + now.ttlOffset()
                    + " after that time, which a model cannot state. It is left as it is.");
            return Ttl.KEEP;
        }
        if (now.ttl() == null) {
            return Ttl.KEEP;
        }
        if (prune) {
            return Ttl.OFF;
        }
        draft.kept.add("the TTL policy on " + field + ", which goes on deleting documents");
        wanted.values().stream()
                .filter(other -> other.expires() && other.collectionGroup().equals(field.group()))
                .forEach(other -> draft.block(
                        "Firestore allows one TTL policy for " + field.group() + ". The live one is on " + field.path()
                                + ", and the model's is on " + other.field() + ".",
                        DeployPlan.Remedy.PRUNE));
        return Ttl.KEEP;
    }

    private void addTtl(LiveField now, Ttl ttl) {
        if (ttl != Ttl.KEEP) {
            draft.changes.add(step(now, new FieldUpdate(now.field(), Indexing.KEEP, List.of(), ttl), List.of()));
        }
    }

    /** Gives a field these indexes beside those that it has, and returns it as it then is. */
    private LiveField widen(LiveField now, List<Single> next) {
        GroupField field = now.field();
        List<Single> both = Lists.distinct(
                Lists.concat(next, Lists.filter(live.effective(field), single -> !lacks(field, single))));
        draft.changes.add(step(now, new FieldUpdate(field, Indexing.OWN, both, Ttl.KEEP), List.of()));
        return now.withIndexes(both);
    }

    /** A policy that is to end does not wait with the indexes, since it would go on deleting documents. */
    private void addRemoval(LiveField now, FieldUpdate update, List<Single> lost) {
        boolean ends = update.ttl() == Ttl.OFF;
        addTtl(now, ends ? Ttl.OFF : Ttl.KEEP);
        draft.addAfterBuilds(step(
                now,
                ends ? new FieldUpdate(now.field(), update.indexing(), update.indexes(), Ttl.KEEP) : update,
                lost));
    }

    private PlanStep step(LiveField now, FieldUpdate update, List<Single> lost) {
        GroupField field = now.field();
        draft.checkGroup(field.group());
        field.path()
                .fault()
                .ifPresent(fault -> draft.block(
                        "Firestore would refuse the override of " + field + ": " + fault + ".",
                        DeployPlan.Remedy.CHANGE_THE_MODEL));
        return new PlanStep.ChangeField(update, now, lost);
    }

    private boolean gains(GroupField field, List<Single> next) {
        return Lists.any(next, single -> lacks(field, single));
    }

    private boolean lacks(GroupField field, Single single) {
        return live.state(field, single).orElse(BuildState.FAILED) == BuildState.FAILED;
    }

    /**
     * Whether an index of the model holds the field, or one inside it. Other exemptions do not wait, since one may be
     * what lets a build succeed.
     */
    private boolean mayHaveReplacement(GroupField field) {
        List<GroupField> indexed = Lists.concat(
                Lists.flatMap(composites, GroupField::allOf),
                Lists.map(
                        Lists.filter(
                                List.copyOf(wanted.values()),
                                one -> !one.indexes().isEmpty()),
                        GroupField::of));
        return Lists.any(indexed, one -> one.equals(field) || ancestors(one).anyMatch(field::equals));
    }

    private boolean hasOverriddenAncestor(GroupField field) {
        return ancestors(field)
                .anyMatch(above -> wanted.containsKey(above) || live.get(above).indexes() != null);
    }

    private List<Single> inheritedOncePruned(GroupField field) {
        return ancestors(field)
                .flatMap(above -> Stream.ofNullable(wanted.get(above)))
                .map(FieldOverride::indexes)
                .findFirst()
                .orElse(live.effective(GroupField.DATABASE_DEFAULT));
    }

    /** The nearest first, and within the field's own group. */
    private static Stream<GroupField> ancestors(GroupField field) {
        return Stream.iterate(field.ancestor(), Optional::isPresent, above -> above.flatMap(GroupField::ancestor))
                .flatMap(Optional::stream)
                .filter(above -> !above.equals(GroupField.DATABASE_DEFAULT));
    }

    /** What a field inherits from an override that is not the model's. A new override would silently end these. */
    private List<Single> inheritedFromOutside(GroupField field) {
        List<Single> ours = live.holder(field)
                .map(holder -> wanted.get(holder.field()))
                .map(FieldOverride::indexes)
                .orElse(List.of());
        return without(without(live.effective(field), FieldOverride.AUTOMATIC), ours);
    }

    private static List<Single> without(List<Single> all, List<Single> some) {
        return Lists.filter(all, single -> !some.contains(single));
    }
}
