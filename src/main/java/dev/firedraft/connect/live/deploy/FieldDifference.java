package dev.firedraft.connect.live.deploy;

import dev.firedraft.connect.live.api.BuildState;
import dev.firedraft.connect.live.api.FieldUpdate;
import dev.firedraft.connect.live.api.FieldUpdate.Indexing;
import dev.firedraft.connect.live.api.FieldUpdate.Ttl;
import dev.firedraft.connect.live.api.GroupField;
import dev.firedraft.connect.live.api.LiveField;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.FieldOverride.Single;
import dev.firedraft.lists.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Plans the changes of field overrides. Each index in one, and its TTL policy, is added, kept or pruned by itself. */
final class FieldDifference {
    private final Map<GroupField, LiveField> live;
    private final Map<GroupField, FieldOverride> wanted = new LinkedHashMap<>();
    /** The Enterprise edition has no single-field indexes, only TTL policies. */
    private final boolean indexesFields;

    private final boolean prune;
    private final PlanDraft draft;

    FieldDifference(
            Map<GroupField, LiveField> live,
            List<FieldOverride> needed,
            Edition edition,
            boolean prune,
            PlanDraft draft) {
        this.live = live;
        this.indexesFields = edition == Edition.STANDARD;
        this.prune = prune;
        this.draft = draft;
        needed.forEach(override -> wanted.putIfAbsent(GroupField.of(override), override));
    }

    void plan() {
        wanted.forEach((field, override) -> planWanted(live.getOrDefault(field, LiveField.plain(field)), override));
        live.values().stream()
                .filter(now -> !wanted.containsKey(now.field()) && !now.field().equals(GroupField.DATABASE_DEFAULT))
                .forEach(this::planOther);
    }

    private void planWanted(LiveField now, FieldOverride override) {
        GroupField field = now.field();
        Ttl ttl = ttl(now, expires(override));
        if (!indexesFields) {
            add(now, Indexing.KEEP, List.of(), ttl);
            return;
        }
        List<Single> own = now.indexes();
        List<Single> others = without(own == null ? inheritedFromOutside(field) : own, override.indexes());
        List<Single> next = override.indexes();
        if (!prune && !others.isEmpty()) {
            draft.kept().add("the indexes of " + field + ": " + PlanStep.ChangeField.words(others));
            next = Lists.concat(next, others);
        }
        boolean settled =
                own != null && Set.copyOf(own).equals(Set.copyOf(next)) && now.indexState() != BuildState.FAILED;
        add(
                now,
                settled ? Indexing.KEEP : Indexing.OWN,
                next.stream().distinct().toList(),
                ttl);
    }

    private void planOther(LiveField now) {
        List<Single> own = indexesFields ? now.indexes() : null;
        if (own != null && !prune) {
            draft.kept()
                    .add("the override of " + now.field() + ": "
                            + (own.isEmpty() ? "not indexed" : PlanStep.ChangeField.words(own)));
            if (!own.containsAll(FieldOverride.AUTOMATIC)) {
                draft.warnings()
                        .add("The kept override of " + now.field()
                                + " takes automatic indexes away, so a query on that field can fail.");
            }
        }
        add(now, own != null && prune ? Indexing.INHERIT : Indexing.KEEP, List.of(), ttl(now, false));
    }

    private Ttl ttl(LiveField now, boolean expires) {
        GroupField field = now.field();
        if (expires) {
            if (now.ttlOffset().isEmpty()) {
                return now.ttl() == null || now.ttl() == BuildState.FAILED ? Ttl.ON : Ttl.KEEP;
            }
            // Setting the policy again would drop the offset, and delete documents sooner than its owner meant.
            draft.warnings()
                    .add("The live TTL policy on " + field + " deletes documents " + now.ttlOffset()
                            + " after that time, which a model cannot state. It is left as it is.");
            return Ttl.KEEP;
        }
        if (now.ttl() == null) {
            return Ttl.KEEP;
        }
        if (prune) {
            return Ttl.OFF;
        }
        draft.kept().add("the TTL policy on " + field + ", which goes on deleting documents");
        wanted.values().stream()
                .filter(other -> expires(other) && other.collectionGroup().equals(field.group()))
                .forEach(other -> draft.block(
                        "Firestore allows one TTL policy for " + field.group() + ". The live one is on " + field.path()
                                + ", and the model's is on " + other.field() + ".",
                        DeployPlan.Remedy.PRUNE));
        return Ttl.KEEP;
    }

    private void add(LiveField now, Indexing indexing, List<Single> next, Ttl ttl) {
        if (indexing == Indexing.KEEP && ttl == Ttl.KEEP) {
            return;
        }
        GroupField field = now.field();
        List<Single> lost = switch (indexing) {
            case KEEP -> List.of();
            case OWN -> without(effective(field), next);
            case INHERIT -> without(effective(field), FieldOverride.AUTOMATIC);
        };
        draft.checkGroup(field.group());
        field.path()
                .fault()
                .ifPresent(fault -> draft.block(
                        "Firestore would refuse the override of " + field + ": " + fault + ".",
                        DeployPlan.Remedy.CHANGE_THE_MODEL));
        draft.changes().add(new PlanStep.ChangeField(new FieldUpdate(field, indexing, next, ttl), now.indexes(), lost));
    }

    /** The indexes that a field has now, its own or inherited. */
    private List<Single> effective(GroupField field) {
        return holder(field).map(LiveField::indexes).orElse(FieldOverride.AUTOMATIC);
    }

    /** What a field inherits from an override that is not the model's. A new override would silently end these. */
    private List<Single> inheritedFromOutside(GroupField field) {
        List<Single> ours = holder(field)
                .map(holder -> wanted.get(holder.field()))
                .map(FieldOverride::indexes)
                .orElse(List.of());
        return without(without(effective(field), FieldOverride.AUTOMATIC), ours);
    }

    /** The field itself or its nearest ancestor that has indexes of its own. */
    private Optional<LiveField> holder(GroupField field) {
        return Optional.ofNullable(live.get(field))
                .filter(now -> now.indexes() != null)
                .or(() -> field.ancestor().flatMap(this::holder));
    }

    static boolean expires(FieldOverride override) {
        return Boolean.TRUE.equals(override.ttl());
    }

    private static List<Single> without(List<Single> all, List<Single> some) {
        return all.stream().filter(single -> !some.contains(single)).toList();
    }
}
