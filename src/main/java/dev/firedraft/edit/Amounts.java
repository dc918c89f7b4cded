package dev.firedraft.edit;

import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assumptions;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Database;
import dev.firedraft.model.Field;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one traversal of every number and formula. */
record Amounts(UnaryOperator<Amount> change) {

    static Model rewrite(Model model, UnaryOperator<Amount> change) {
        Amounts amounts = new Amounts(change);
        Assumptions assumptions = model.assumptions();
        Database database = model.database();
        return Parts.patterns(Parts.collections(model, amounts::collection), amounts::pattern)
                .withVariables(amounts.variables(model.variables()))
                .withScenarios(Lists.map(
                        model.scenarios(),
                        scenario -> new Scenario(scenario.name(), amounts.variables(scenario.overrides()))))
                .withDatabase(database.withDailyBackups(amounts.amount(database.dailyBackups()))
                        .withWeeklyBackups(amounts.amount(database.weeklyBackups())))
                .withAssumptions(assumptions
                        .withPeakFactor(amounts.amount(assumptions.peakFactor()))
                        .withSkew(amounts.amount(assumptions.skew()))
                        .withHotDocumentWrites(amounts.amount(assumptions.hotDocumentWrites())))
                .withPrices(Parts.entries(model.prices(), rate -> rate, change))
                .withBudget(amounts.amount(model.budget()));
    }

    private List<Variable> variables(List<Variable> variables) {
        return Lists.map(variables, variable -> new Variable(variable.name(), change.apply(variable.value())));
    }

    private CollectionDef collection(CollectionDef collection) {
        IdScheme id = collection.id();
        return Parts.fields(collection, (path, field) -> field.withEstimates(estimates(field.estimates())))
                .withCount(spread(collection.count()))
                .withId(id instanceof IdScheme.Sized sized ? new IdScheme.Sized(spread(sized.size())) : id)
                .withFanOut(Parts.ifPresent(
                        collection.fanOut(), old -> old.withAudience((Step.Query) step(old.audience()))));
    }

    private Field.Estimates estimates(Field.Estimates old) {
        return new Field.Estimates(
                spread(old.size()),
                spread(old.keySize()),
                spread(old.length()),
                amount(old.distinct()),
                spread(old.perTarget()),
                Parts.entries(old.shares(), value -> value, change),
                old.examples());
    }

    private AccessPattern pattern(AccessPattern pattern) {
        return Parts.steps(pattern, this::step)
                .withPerDay(amount(pattern.perDay()))
                .withParams(Lists.map(
                        pattern.params(), list -> new AccessPattern.ListParameter(list.name(), spread(list.length()))));
    }

    private Step step(Step old) {
        Step step = old.withTimes(amount(old.common().times()));
        return step.match(
                get -> get.withListen(listen(get.listen())),
                query -> query.withLimit(amount(query.limit()))
                        .withLimitToLast(amount(query.limitToLast()))
                        .withOffset(amount(query.offset()))
                        .withNear(Parts.ifPresent(query.near(), near -> near.withKm(change.apply(near.km()))))
                        .withListen(listen(query.listen()))
                        .withReturns(spread(query.returns())),
                write -> write,
                atomic -> atomic,
                effect -> effect);
    }

    private Step.@Nullable Listen listen(Step.@Nullable Listen listen) {
        return listen == null
                ? null
                : new Step.Listen(amount(listen.minutes()), amount(listen.changes()), amount(listen.reconnects()));
    }

    private Spread spread(Spread spread) {
        return new Spread(
                amount(spread.typical()),
                spread.worst() instanceof Spread.Estimate worst
                        ? new Spread.Estimate(change.apply(worst.max()))
                        : spread.worst(),
                amount(spread.growthPerDay()),
                spread.min());
    }

    private @Nullable Amount amount(@Nullable Amount amount) {
        return Parts.ifPresent(amount, change);
    }
}
