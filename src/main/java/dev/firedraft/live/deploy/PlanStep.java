package dev.firedraft.live.deploy;

import dev.firedraft.export.repo.GroupField;
import dev.firedraft.export.repo.PlannedFile;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.live.api.FieldUpdate;
import dev.firedraft.live.api.LiveField;
import dev.firedraft.live.api.LiveIndex;
import dev.firedraft.live.api.RulesApi;
import dev.firedraft.live.api.Ruleset;
import dev.firedraft.support.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One step of a plan, which is applied whole or not at all. */
public sealed interface PlanStep {
    /** What it does, as an order without a full stop. */
    String describe();

    /** What it destroys or breaks, in whole sentences. */
    default List<String> cautions() {
        return List.of();
    }

    /** Whether something that is live now is lost by it. */
    default boolean takesAway() {
        return !cautions().isEmpty();
    }

    /**
     * Puts other rules in force.
     *
     * @param live null where the database has none
     * @param restored the stored ruleset that has this text; null where the text is to be uploaded
     * @param attachmentPoint what ties an upload to a named database; empty for none
     */
    record Rules(
            @Nullable Ruleset live,
            String text,
            @Nullable String restored,
            List<String> cautions,
            String attachmentPoint)
            implements PlanStep {
        Rules(@Nullable Ruleset live, String text, @Nullable String restored, List<String> cautions) {
            this(live, text, restored, cautions, "");
        }

        Rules attachedTo(String point) {
            return new Rules(live, text, restored, cautions, point);
        }

        @Override
        public String describe() {
            if (restored != null) {
                return "Restore the ruleset " + restored;
            }
            return live == null ? "Release the first rules" : "Replace the live rules";
        }

        public String diff() {
            return new PlannedFile(
                            Path.of(RulesApi.FILE_NAME), RulesApi.FILE_NAME, live == null ? null : live.text(), text)
                    .diff();
        }
    }

    record CreateIndex(CompositeIndex index) implements PlanStep {
        @Override
        public String describe() {
            return "Create the index " + index.describe();
        }
    }

    /** {@code broken} is an index that the model needs and whose build failed; the next step creates it again. */
    record DeleteIndex(LiveIndex index, boolean broken) implements PlanStep {
        @Override
        public boolean takesAway() {
            return true;
        }

        @Override
        public String describe() {
            return "Delete the " + (broken ? "failed " : "") + index.describe();
        }

        @Override
        public List<String> cautions() {
            return index.unique() ? List.of("Firestore will no longer keep these values unique.") : List.of();
        }
    }

    /**
     * Changes a field's override, its TTL policy, or both.
     *
     * @param before the field as the plan expects to find it
     * @param lost the indexes that it has, its own or inherited, and will not have
     */
    record ChangeField(FieldUpdate update, LiveField before, List<FieldOverride.Single> lost) implements PlanStep {
        @Override
        public String describe() {
            GroupField field = update.field();
            String indexing = switch (update.indexing()) {
                case KEEP -> "";
                case INHERIT -> "Remove the override of " + field;
                case OWN ->
                    update.indexes().isEmpty()
                            ? "Exempt " + field + " from indexing"
                            : "Index " + field + " " + words(update.indexes());
            };
            if (update.ttl() == FieldUpdate.Ttl.KEEP) {
                return indexing;
            }
            String turn = update.ttl() == FieldUpdate.Ttl.ON ? "on" : "off";
            return indexing.isEmpty()
                    ? "Turn " + turn + " the TTL policy on " + field
                    : indexing + ", and turn " + turn + " its TTL policy";
        }

        @Override
        public boolean takesAway() {
            return update.indexing() == FieldUpdate.Indexing.INHERIT
                    || update.ttl() == FieldUpdate.Ttl.OFF
                    || !cautions().isEmpty();
        }

        public boolean deletesData() {
            return update.ttl() == FieldUpdate.Ttl.ON;
        }

        @Override
        public List<String> cautions() {
            List<String> cautions = new ArrayList<>();
            if (deletesData()) {
                cautions.add(
                        "This deletes data. Firestore will delete, for good, every document in any collection named "
                                + update.field().group() + " whose "
                                + update.field().path()
                                + " is in the past, starting with those that are there now.");
            }
            if (!lost.isEmpty()) {
                cautions.add(
                        update.indexing() == FieldUpdate.Indexing.OWN
                                        && update.indexes().isEmpty()
                                ? "Queries that rely on the field's own indexes will fail."
                                : "Queries that need it " + words(lost) + " will fail.");
            }
            return cautions;
        }

        /** {@code ASC, DESC, ASC across the group}. */
        static String words(List<FieldOverride.Single> indexes) {
            return Lists.join(
                    indexes,
                    single -> switch (single.mode()) {
                                case ASCENDING -> "ASC";
                                case DESCENDING -> "DESC";
                                case CONTAINS -> "CONTAINS";
                            }
                            + (single.scope() == QueryScope.COLLECTION_GROUP ? " across the group" : ""),
                    ", ");
        }
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Rules, R> ifRules,
            Function<CreateIndex, R> ifCreateIndex,
            Function<DeleteIndex, R> ifDeleteIndex,
            Function<ChangeField, R> ifChangeField) {
        if (this instanceof Rules it) {
            return ifRules.apply(it);
        }
        if (this instanceof CreateIndex it) {
            return ifCreateIndex.apply(it);
        }
        if (this instanceof DeleteIndex it) {
            return ifDeleteIndex.apply(it);
        }
        return ifChangeField.apply((ChangeField) this);
    }
}
