package dev.firedraft.ui.inspector.pattern;

import dev.firedraft.analysis.amount.Defaults;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Clause;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.chart.CostCurve;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.ValueText;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.patterns.PatternActions;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/** One access pattern: who runs it, how often, its steps, and what it all comes to. */
public final class PatternForm {
    private final Form form;
    private final Lens<AccessPattern> pattern;

    public PatternForm(Form form, int index) {
        this.form = form;
        pattern = Lens.item(form.root().part(Model::patterns, Model::withPatterns), index);
    }

    public Node build() {
        Lens<Actor> actor = pattern.part(AccessPattern::actor, AccessPattern::withActor);
        Lens<Optional<Amount>> perDay = pattern.optional(AccessPattern::perDay, AccessPattern::withPerDay);
        return Frames.page(
                Frames.head(
                        Frames.kind(
                                "Access pattern",
                                Views.icon(
                                        Feather.COPY,
                                        "Duplicate",
                                        () -> PatternActions.duplicate(form.session(), name())),
                                Views.icon(
                                        Feather.TRASH_2,
                                        "Delete",
                                        () -> PatternActions.delete(form.session(), name()))),
                        Frames.title(TextBox.onEnter(form, "Pattern name", this::name, Codec.NAME, this::rename)),
                        Frames.description(
                                form, pattern.part(AccessPattern::description, AccessPattern::withDescription))),
                Row.of(
                        Views.stacked(
                                "Who", Pickers.one(form, "Who", actor, () -> actors(actor.get()), PatternForm::who)),
                        Views.stacked(
                                "Calls a day",
                                AmountBoxes.optional(
                                                form,
                                                "Calls a day",
                                                perDay,
                                                () -> AmountBoxes.assumed(Defaults.CALLS_PER_DAY))
                                        .plain())),
                form.onlyIf(
                        () -> actor.get() instanceof Actor.WithClaims, () -> claims(actor.as(Actor.WithClaims.class))),
                figures(),
                new StepCards(form, pattern, this::estimate).build(),
                form.onlyIf(
                        () -> !pattern.get().params().isEmpty()
                                || !undeclaredLists().isEmpty(),
                        () -> form.section("Lists that the caller passes", true, () -> "", this::lists)),
                Frames.working(form, true, () -> estimate().map(form.analysis()::cost), "How it adds up"),
                form.onlyIf(() -> !pattern.get().steps().isEmpty(), this::costCurve));
    }

    private Node costCurve() {
        CostCurve curve = new CostCurve();
        form.watch(() -> curve.show(form.analysis(), CostCurve.ofPattern(name())));
        return curve;
    }

    private String name() {
        return pattern.get().name();
    }

    private void rename(String name) {
        form.rename(
                "Rename the access pattern",
                PatternEdits.rename(form.model(), name(), name),
                new Selection.OfPattern(name()),
                new Selection.OfPattern(name));
    }

    private Optional<PatternEstimate> estimate() {
        return form.analysis().pattern(name());
    }

    private static List<Actor> actors(Actor current) {
        return Lists.append(
                List.<Actor>of(Actor.Plain.values()),
                current instanceof Actor.WithClaims
                        ? current
                        : new Actor.WithClaims(Map.of("admin", new Value.Bool(true))));
    }

    private static String who(Actor actor) {
        if (!(actor instanceof Actor.Plain plain)) {
            return "User with claims";
        }
        return switch (plain) {
            case USER -> "Signed-in user";
            case ANONYMOUS -> "Not signed in";
            case SERVER -> "Server";
        };
    }

    private Node claims(Lens<Actor.WithClaims> actor) {
        Lens<Value> claims = actor.seenAs(
                user -> new Value.MapOf(user.claims()), map -> new Actor.WithClaims(((Value.MapOf) map).entries()));
        return Row.labelled(
                "Claims",
                TextBox.live(form, "Claims", claims, new ValueText(false, false, ValueText.Outline.MAP).codec())
                        .prompt(() -> "role: editor")
                        .styled("code")
                        .wide());
    }

    private Node figures() {
        Supplier<Optional<Usage>> call = () -> estimate().map(PatternEstimate::perCall);
        Supplier<Usage> known = () -> call.get().orElse(Usage.NONE);
        BooleanSupplier writes = () -> known.get().writes() + known.get().deletes() > 0;
        return Frames.tiles(
                Frames.tile(
                        form,
                        () -> call.get().map(usage -> usage.compact(Metric.READS)),
                        () -> perCall(known.get().reads(), "read")),
                Frames.tile(
                        form,
                        () -> call.get()
                                .map(usage -> writes.getAsBoolean()
                                        ? usage.of(Metric.WRITES)
                                                .plus(usage.of(Metric.DELETES))
                                                .shown(Figures::compact)
                                        : usage.of(Metric.SENT_BYTES).asBytes()),
                        () -> writes.getAsBoolean() ? changes(known.get()) : "sent"),
                Frames.tile(form, () -> estimate().map(form.analysis()::cost).map(Cost::shown), () -> "a month"));
    }

    private static String changes(Usage usage) {
        if (usage.deletes() == 0) {
            return perCall(usage.writes(), "write");
        }
        return usage.writes() == 0 ? perCall(usage.deletes(), "delete") : "writes and deletes";
    }

    private static String perCall(double count, String singular) {
        return singular + (count == 1 ? "" : "s") + " a call";
    }

    /** The parameters that a filter or a write uses as a list, and whose length the pattern does not state. */
    private List<String> undeclaredLists() {
        List<String> declared = Lists.map(pattern.get().params(), AccessPattern.ListParameter::name);
        return pattern.get().allSteps().stream()
                .flatMap(PatternForm::listValues)
                .flatMap(value -> value instanceof Value.Parameter list ? Stream.of(list.name()) : Stream.empty())
                .filter(name -> !declared.contains(name))
                .distinct()
                .toList();
    }

    private static Stream<Value> listValues(Step step) {
        if (step instanceof Step.Query query) {
            return Clause.comparisons(query.where())
                    .filter(clause -> clause.operator().takesList())
                    .map(Clause.Compare::value);
        }
        return step instanceof Step.Write write
                ? write.values().stream().filter(WriteRows::takesList).map(Assignment::value)
                : Stream.empty();
    }

    /** A list is declared by stating its length, and no longer declared once nothing about it is stated. */
    private Node lists() {
        Lens<List<AccessPattern.ListParameter>> params = pattern.part(AccessPattern::params, AccessPattern::withParams);
        Supplier<List<String>> names = () -> Stream.concat(
                        params.get().stream().map(AccessPattern.ListParameter::name), undeclaredLists().stream())
                .sorted()
                .toList();
        return form.each(names, name -> {
            Lens<Spread> length = params.part(
                    all -> all.stream()
                            .filter(list -> list.name().equals(name))
                            .map(AccessPattern.ListParameter::length)
                            .findFirst()
                            .orElse(Spread.NONE),
                    (all, spread) -> {
                        int at = Lists.map(all, AccessPattern.ListParameter::name)
                                .indexOf(name);
                        List<AccessPattern.ListParameter> others = at < 0 ? all : Lists.remove(all, at);
                        return spread.equals(Spread.NONE)
                                ? others
                                : Lists.insert(
                                        others,
                                        at < 0 ? all.size() : at,
                                        new AccessPattern.ListParameter(name, spread));
                    });
            return AmountBoxes.spread(
                    form, "$" + name, "Length of " + name, length, () -> AmountBoxes.assumed(Defaults.LENGTH));
        });
    }
}
