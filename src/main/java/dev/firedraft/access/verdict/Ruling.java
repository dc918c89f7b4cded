package dev.firedraft.access.verdict;

import dev.firedraft.access.Permit;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on a step, with how an honest client gets it through: what Verify must arrange to run it.
 *
 * @param operation what the rules take the step for, which for a set is a create or an update; null where none apply
 * @param permit the first grant that can let it through; null where none can, or none is needed
 */
public record Ruling(
        StepAccess access,
        @Nullable Operation operation,
        @Nullable Permit permit) {
    static final Ruling NOT_APPLICABLE = new Ruling(StepAccess.NOT_APPLICABLE, null, null);

    StepAccess.Verdict verdict() {
        return access.verdict();
    }

    Ruling withAccess(StepAccess changed) {
        return new Ruling(changed, operation, permit);
    }

    /** A step that needs this and more: the less favourable verdict, with the look-ups of both. */
    Ruling and(Ruling more) {
        StepAccess worse = more.verdict().compareTo(verdict()) > 0 ? more.access : access;
        return new Ruling(
                new StepAccess(
                        worse.verdict(),
                        worse.reason(),
                        Lists.distinct(Lists.concat(access.lookups(), more.access.lookups())),
                        access.lookupsAssumed() || more.access.lookupsAssumed(),
                        access.perId().and(more.access.perId()),
                        List.of()),
                operation == null ? more.operation : operation,
                permit == null ? more.permit : permit);
    }

    /** This, or else another way through: the more favourable, and this on a tie. */
    Ruling or(Supplier<Ruling> otherwise) {
        Ruling other = verdict() == StepAccess.Verdict.ALLOWED ? this : otherwise.get();
        return other.verdict() != StepAccess.Verdict.NOT_APPLICABLE
                        && other.verdict().compareTo(verdict()) < 0
                ? other
                : this;
    }

    static Ruling denied(Operation operation, String reason) {
        return new Ruling(new StepAccess(StepAccess.Verdict.DENIED, reason, List.of()), operation, null);
    }

    /** Allowed, after the rules have read these documents. */
    static Ruling reading(List<PathTemplate> lookups) {
        return new Ruling(new StepAccess(StepAccess.Verdict.ALLOWED, "", lookups), null, null);
    }

    /** Matches add up: the more favourable verdict, with the look-ups of both, since Firestore does not say which it tries first. */
    Ruling beside(Ruling other) {
        if (other.verdict() == StepAccess.Verdict.NOT_APPLICABLE || verdict() == StepAccess.Verdict.NOT_APPLICABLE) {
            return this;
        }
        Ruling better = or(() -> other);
        List<PathTemplate> both = Lists.union(access.lookups(), other.access.lookups());
        return better.withAccess(better.access
                .withLookups(both)
                .withLookupsAssumed(access.lookupsAssumed()
                        || other.access.lookupsAssumed()
                        || both.size() > better.access.lookups().size()));
    }
}
