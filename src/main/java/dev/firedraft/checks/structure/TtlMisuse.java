package dev.firedraft.checks.structure;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.Cleanup;
import dev.firedraft.refactor.Expiry;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.structure.ExpireLater;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A TTL policy that deletes documents as they are written, or that leaves their subcollections behind. */
public final class TtlMisuse implements Check {

    /** A step has no word for the present, so a parameter says it by its name. */
    private static final Pattern NOW = Pattern.compile("(?i)now|(server|current|request)_?(time|timestamp)");

    @Override
    public List<Advice> find(Analysis analysis) {
        Usages usages = new Usages(analysis);
        List<Advice> found = new ArrayList<>();
        for (CollectionDef collection : analysis.catalog().collections()) {
            Expiry.fieldOf(analysis.model(), collection).ifPresent(expiry -> {
                expiresAtOnce(usages, collection, expiry).ifPresent(found::add);
                leavesOrphans(usages, collection).ifPresent(found::add);
            });
        }
        return found;
    }

    private static Optional<Advice> expiresAtOnce(Usages usages, CollectionDef collection, PlacedField expiry) {
        List<StepRef> stating = Lists.filter(
                usages.steps(collection),
                ref -> stated(ref, expiry.path())
                        .filter(value -> isPast(usages, ref, value))
                        .isPresent());
        Optional<String> declared = declaredAsNow(usages, collection, expiry);
        if (declared.isEmpty() && stating.isEmpty()) {
            return Optional.empty();
        }
        // A time that only a later write sets is also a way to ask for a delete.
        boolean fromTheStart = (declared.isPresent()
                        && !expiry.field().optional()
                        && !expiry.field().nullable())
                || Lists.any(
                        declared.isPresent() ? usages.steps(collection) : stating,
                        ref -> Steps.creates(ref.step())
                                && ((Step.Write) ref.step()).namedFields().contains(expiry.path()));
        String id = collection.collectionId();
        Finding finding = FindingType.TTL_MISUSE.at(
                fromTheStart ? Severity.WARNING : Severity.NOTE,
                Place.of(collection.path(), expiry.path()),
                "Documents of " + id + " expire as " + (fromTheStart ? "they are" : "soon as " + expiry.path() + " is")
                        + " written",
                "TTL deletes a document once the time in " + expiry.path() + " has passed, as a rule within a day, and "
                        + declared.orElseGet(() -> stating.get(0).who() + " writes a time that has already come")
                        + ". To keep them longer, put the TTL on a field that holds the time of expiry.");
        return Optional.of(Advice.checked(usages, finding, new ExpireLater(collection, expiry.path(), stating)));
    }

    private static Optional<String> declaredAsNow(Usages usages, CollectionDef collection, PlacedField expiry) {
        if (expiry.field().serverTime()) {
            return Optional.of("that field takes the server's time of the write");
        }
        CopyOf copy = expiry.field().copyOf();
        Optional<CollectionDef> source = copy != null
                ? usages.links().sourceOf(collection, copy)
                : Optional.ofNullable(collection.fanOut()).map(FanOut::from).flatMap(usages.catalog()::document);
        FieldPath original = copy != null ? copy.field() : expiry.path();
        return source.filter(holder -> holder.has(original, Field::serverTime))
                .map(holder -> "that field is a copy of " + holder.collectionId() + "." + original
                        + ", which takes the server's time");
    }

    private static Optional<Value> stated(StepRef ref, FieldPath path) {
        return ref.step() instanceof Step.Write write
                ? Lists.firstFound(write.values(), assignment -> within(assignment, path))
                : Optional.empty();
    }

    /** What an assignment to the field, or to a map round it, puts there. */
    private static Optional<Value> within(Assignment assignment, FieldPath path) {
        if (!path.startsWith(assignment.field())) {
            return Optional.empty();
        }
        Optional<Value> value = Optional.of(assignment.value());
        for (String key : path.after(assignment.field())) {
            value = value.flatMap(outer -> outer instanceof Value.MapOf map
                    ? Optional.ofNullable(map.entries().get(key))
                    : Optional.empty());
        }
        return value;
    }

    private static boolean isPast(Usages usages, StepRef ref, Value value) {
        if (value instanceof Value.StepResult result) {
            return ref.named(result.stepId()).stream()
                    .flatMap(read -> usages.catalog().touchedBy(read.step()).stream())
                    .anyMatch(source -> source.has(result.field(), Field::serverTime));
        }
        return value instanceof Value.Parameter parameter
                && NOW.matcher(parameter.name()).matches();
    }

    /** What a pattern's delete leaves behind as well is told once, by {@link OrphanedSubcollection}. */
    private static Optional<Advice> leavesOrphans(Usages usages, CollectionDef parent) {
        List<CollectionDef> left = Lists.filter(
                Orphans.lasting(usages, parent),
                child -> Lists.none(Orphans.deletes(usages, parent), delete -> Orphans.isLeftBy(delete, child)));
        if (left.isEmpty()) {
            return Optional.empty();
        }
        Orphans orphans = Orphans.of(usages.analysis(), parent, left);
        double daily = Usage.sum(
                        usages.analysis().workload().on(parent.path()),
                        charge -> charge.cause() == Charge.Cause.TTL ? charge.typical() : Usage.NONE)
                .deletes();
        Finding finding = FindingType.TTL_MISUSE.at(
                Place.of(parent.path()),
                "The TTL of " + parent.collectionId() + " leaves " + orphans.names() + " behind",
                "TTL deletes a document but not its subcollections. Each expiry leaves " + orphans.describe(daily)
                        + " Give them a TTL of their own, or delete them in a trigger, which an expiry sets off as any delete does.");
        return Optional.of(Advice.of(finding, new Cleanup.OnExpiry(parent, left)));
    }
}
