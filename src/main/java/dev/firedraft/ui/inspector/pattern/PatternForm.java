package dev.firedraft.ui.inspector.pattern;

import static dev.firedraft.ui.inspector.parts.Frames.tile;

import dev.firedraft.amount.Defaults;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.AccessPattern.ListParameter;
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
import dev.firedraft.ui.inspector.parts.AssignmentRows;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.parts.PathBoxes;
import dev.firedraft.ui.patterns.PatternActions;
import dev.firedraft.ui.session.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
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
        Node duplicate = Views.icon(Feather.COPY, "Duplicate", () -> PatternActions.duplicate(form.session(), name()));
        Node delete = Views.icon(Feather.TRASH_2, "Delete", () -> PatternActions.delete(form.session(), name()));
        Lens<String> description = pattern.part(AccessPattern::description, AccessPattern::withDescription);
        TextBox<?> calls =
                AmountBoxes.optional(form, "Calls a day", perDay, () -> AmountBoxes.assumed(Defaults.CALLS_PER_DAY));
        MenuButton who = Pickers.one(form, "Who", actor, () -> actors(actor.get()), PatternForm::who);
        return Frames.page(
                Frames.head(
                        Frames.kind("Access pattern", duplicate, delete),
                        Frames.title(TextBox.wrapping(form, "Pattern name", this::name, Codec.NAME, this::rename)),
                        Frames.description(form, description)),
                Views.column(Row.filled("Who", who), Row.filled("Calls a day", calls.plain())),
                form.onlyIf(
                        () -> actor.get() instanceof Actor.WithClaims, () -> claims(actor.as(Actor.WithClaims.class))),
                form.onlyIf(() -> actor.get().isServer() || pattern.get().onDelete() != null, this::trigger),
                figures(),
                new StepCards(form, pattern, this::estimate).build(),
                form.onlyIf(
                        () -> !pattern.get().params().isEmpty()
                                || !undeclaredLists().isEmpty(),
                        () -> form.section("Lists that the caller passes", true, () -> "", this::lists)),
                Frames.working(form, true, () -> estimate().map(form.analysis()::cost), "How it adds up"),
                form.onlyIf(() -> !pattern.get().steps().isEmpty(), this::costCurve));
    }

    private Node trigger() {
        Lens<Optional<PathTemplate>> deleted = pattern.optional(AccessPattern::onDelete, AccessPattern::withOnDelete);
        Supplier<List<Optional<PathTemplate>>> choices =
                () -> Lists.insert(Lists.map(PathBoxes.documents(form), Optional::of), 0, Optional.empty());
        return Row.labelled(
                "Runs",
                Pickers.one(
                        form,
                        "Runs",
                        deleted,
                        choices,
                        path -> path.map(one -> "on each delete of " + one).orElse("when it is called")));
    }

    private Node costCurve() {
        CostCurve curve = new CostCurve();
        form.watch(() -> curve.show(
                form.analysis(),
                CostCurve.ofPattern(name()),
                Optional.ofNullable(pattern.get().perDay()).map(Amount::text).orElse("")));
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

    private List<Actor> actors(Actor current) {
        List<Actor> all = new ArrayList<>(List.of(Actor.Plain.values()));
        form.model().roles().forEach(role -> all.add(new Actor.InRole(role.name())));
        all.add(
                current instanceof Actor.WithClaims
                        ? current
                        : new Actor.WithClaims(Map.of("admin", new Value.Bool(true))));
        return all;
    }

    private static String who(Actor actor) {
        return actor.match(
                plain -> switch (plain) {
                    case USER -> "Signed-in user";
                    case ANONYMOUS -> "Not signed in";
                    case SERVER -> "Server";
                },
                claims -> "User with claims",
                role -> "Role " + role.role());
    }

    private Node claims(Lens<Actor.WithClaims> actor) {
        Lens<Value> claims = actor.seenAs(
                user -> new Value.MapOf(user.claims()), map -> new Actor.WithClaims(((Value.MapOf) map).entries()));
        Codec<Value> codec = new ValueText(false, false, ValueText.Outline.MAP).codec();
        TextBox<Value> box = TextBox.live(form, "Claims", claims, codec).prompt(() -> "role: editor");
        return Row.labelled("Claims", box.code());
    }

    private Node figures() {
        Supplier<Optional<Usage>> call = () -> estimate().map(PatternEstimate::perCall);
        Supplier<Usage> known = () -> call.get().orElse(Usage.NONE);
        BooleanSupplier writes = () -> known.get().writes() + known.get().deletes() > 0;
        Supplier<Optional<String>> reads = () -> call.get().map(usage -> usage.compact(Metric.READS));
        Function<Usage, String> second = usage -> writes.getAsBoolean()
                ? usage.of(Metric.WRITES).plus(usage.of(Metric.DELETES)).shown(Figures::compact)
                : usage.of(Metric.SENT_BYTES).asBytes();
        return Frames.tiles(
                tile(form, reads, () -> perCall(known.get().reads(), "read")),
                tile(form, () -> call.get().map(second), () -> writes.getAsBoolean() ? changes(known.get()) : "sent"),
                tile(
                        form,
                        "a month",
                        () -> estimate().map(form.analysis()::cost).map(Cost::shown)));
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
        List<String> declared = Lists.map(pattern.get().params(), ListParameter::name);
        List<Value> lists = Lists.flatMap(pattern.get().allSteps(), PatternForm::listValues);
        List<String> used = Lists.map(Lists.ofType(lists, Value.Parameter.class), Value.Parameter::name);
        return Lists.distinct(Lists.filter(used, name -> !declared.contains(name)));
    }

    private static List<Value> listValues(Step step) {
        return step.match(
                get -> List.of(),
                query -> Clause.comparisons(query.where())
                        .filter(clause -> clause.operator().takesList())
                        .map(Clause.Compare::value)
                        .toList(),
                write -> Lists.map(Lists.filter(write.values(), AssignmentRows::takesList), Assignment::value),
                atomic -> List.of(),
                effect -> List.of());
    }

    /** A list is declared by stating its length, and no longer declared once nothing about it is stated. */
    private Node lists() {
        Lens<List<ListParameter>> params = pattern.part(AccessPattern::params, AccessPattern::withParams);
        Supplier<List<String>> names = () -> Lists.sorted(
                Lists.concat(Lists.map(params.get(), ListParameter::name), undeclaredLists()), String::compareTo);
        return form.each(names, name -> {
            Lens<Spread> length =
                    params.part(all -> lengthOf(all, name), (all, spread) -> withLength(all, name, spread));
            return AmountBoxes.spread(
                    form, "$" + name, "Length of " + name, length, () -> AmountBoxes.assumed(Defaults.LENGTH));
        });
    }

    private static Spread lengthOf(List<ListParameter> all, String name) {
        int at = Lists.map(all, ListParameter::name).indexOf(name);
        return at < 0 ? Spread.NONE : all.get(at).length();
    }

    private static List<ListParameter> withLength(List<ListParameter> all, String name, Spread length) {
        int at = Lists.map(all, ListParameter::name).indexOf(name);
        List<ListParameter> others = at < 0 ? all : Lists.remove(all, at);
        return length.equals(Spread.NONE)
                ? others
                : Lists.insert(others, at < 0 ? all.size() : at, new ListParameter(name, length));
    }
}
