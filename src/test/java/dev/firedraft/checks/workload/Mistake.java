package dev.firedraft.checks.workload;

import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.Steps;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Ways to spoil a well-designed model, each of which a rule should find. */
enum Mistake {
    NO_LIMITS(
            "unlimited-query",
            model -> queries(
                    model, query -> query.withLimit(null).withLimitToLast(null).withReturns(Spread.NONE))),
    OFFSETS(
            "offset-paging",
            model -> queries(model, query -> query.withOffset(Amount.of(40)).withCursor(false))),
    COUNTING(
            "count-by-reading",
            model -> queries(
                    model,
                    query -> Step.Query.of(query.path())
                            .withScope(query.scope())
                            .withWhere(query.where())
                            .withUses(Steps.ID_ALONE)
                            .withCommon(query.common()))),
    NO_COMMITS(
            "non-atomic-write",
            model -> Parts.patterns(
                    model,
                    pattern -> pattern.withSteps(pattern.allSteps().stream()
                            .filter(step -> !(step instanceof Step.Atomic))
                            .flatMap(step -> step instanceof Step.Write write
                                            && write.kind() == Step.WriteKind.UPDATE
                                            && write.common().forEach().isEmpty()
                                    ? Stream.of(Step.Get.of(write.path()).withCommon(write.common()), step)
                                    : Stream.of(step))
                            .toList()))),
    ALL_SYNCED(
            "costly-sync",
            model -> Parts.collections(
                    model,
                    collection -> Parts.fields(collection, (path, field) -> {
                        CopyOf copy = field.copyOf();
                        return copy == null
                                ? field.withPerTarget(field.references() == null ? Spread.NONE : Spread.of(2_000))
                                : field.withCopyOf(new CopyOf(copy.via(), copy.field(), CopyOf.Sync.TRIGGER));
                    }))),
    GETS_IN_A_LOOP(
            "n-plus-one", model -> Parts.patterns(model, pattern -> followingReferences(new Catalog(model), pattern))),
    BUSY("hot-document", model -> traffic(model, 5_000)),
    BUSIER("sequential-hotspot", model -> traffic(model, 20_000)),
    BULK(
            "transaction-limit",
            model -> Parts.patterns(
                    model,
                    pattern -> pattern.withActor(Actor.Plain.SERVER)
                            .withSteps(Lists.map(
                                    pattern.steps(),
                                    step -> step instanceof Step.Write write
                                                    && write.kind() == Step.WriteKind.CREATE
                                                    && write.common().bindings().isEmpty()
                                            ? new Step.Atomic(
                                                    Step.AtomicKind.BATCH,
                                                    List.of(step.withCommon(
                                                            step.common().withTimes(Amount.of(30_000)))),
                                                    Step.Common.NONE)
                                            : step))));

    final String rule;

    @SuppressWarnings("ImmutableEnumChecker")
    final UnaryOperator<Model> spoil;

    Mistake(String rule, UnaryOperator<Model> spoil) {
        this.rule = rule;
        this.spoil = spoil;
    }

    private static Model queries(Model model, UnaryOperator<Step.Query> change) {
        return Parts.patterns(
                model,
                pattern -> Parts.steps(pattern, step -> step instanceof Step.Query query ? change.apply(query) : step));
    }

    private static Model traffic(Model model, long factor) {
        return Parts.patterns(
                model, pattern -> pattern.withPerDay(AmountArithmetic.times(pattern.perDay(), Amount.of(factor))));
    }

    private static AccessPattern followingReferences(Catalog catalog, AccessPattern pattern) {
        if (!(pattern.steps().get(0) instanceof Step.Query query)) {
            return pattern;
        }
        Stream<Step> gets = catalog.queriedBy(query).get(0).fields().stream()
                .flatMap(field -> Stream.ofNullable(field.references())
                        .map(target -> Step.Get.of(target)
                                .withBindings(Steps.bind(
                                        Map.of(), target, new Value.StepResult("list", FieldPath.of(field.name()))))
                                .withForEach("list")));
        return pattern.withSteps(
                Stream.concat(Stream.of(query.withCommon(query.common().withId("list"))), gets)
                        .toList());
    }
}
