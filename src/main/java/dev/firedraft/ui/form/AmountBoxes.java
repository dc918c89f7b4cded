package dev.firedraft.ui.form;

import dev.firedraft.amount.FormulaException;
import dev.firedraft.amount.Values;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;

/** Boxes for amounts and spreads. Each shows what its formula comes to, or why it comes to nothing. */
public final class AmountBoxes {
    private static final Pattern LAST_NAME = Pattern.compile(Variable.NAME.pattern() + "$");

    private AmountBoxes() {}

    public static TextBox<Amount> required(Form form, String name, Lens<Amount> lens) {
        return dressed(form, TextBox.liveWrapping(form, name, lens, Codec.AMOUNT), Optional::of, lens, form::values);
    }

    /** A variable's own value, whatever scenario is chosen. It may be negative, and must not be defined through itself. */
    public static TextBox<Amount> definition(Form form, String name, Supplier<String> variable, Lens<Amount> lens) {
        TextBox<Amount> box = TextBox.liveWrapping(form, name, lens, Codec.AMOUNT);
        return dressed(form, box, Optional::of, lens, () -> new Values(form.model(), ""))
                .doubting(typed -> {
                    Values values = new Values(lens.with(typed), "");
                    Optional<String> cycle = values.cycleThrough(variable.get());
                    return values.faultOf(variable.get())
                            .map(own -> noValue(cycle.orElse(own)))
                            .orElse("");
                });
    }

    /** An empty box states nothing, and says what is assumed in its place. */
    public static TextBox<Optional<Amount>> optional(
            Form form, String name, Lens<Optional<Amount>> lens, Supplier<String> assumed) {
        return dressed(
                        form,
                        TextBox.liveWrapping(form, name, lens, Codec.AMOUNT.orNothing()),
                        amount -> amount,
                        lens,
                        form::values)
                .prompt(assumed);
    }

    public static String assumed(double value) {
        return Figures.number(value) + " assumed";
    }

    /** The typical value, and rows for the worst case and the growth once they are stated. */
    public static Node spread(Form form, String label, String name, Lens<Spread> lens, Supplier<String> assumed) {
        return spread(form, label, name, lens, assumed, false);
    }

    /** With {@code hasMin}, for a size or a length, it also offers a minimum that the rules enforce. */
    public static Node spread(
            Form form, String label, String name, Lens<Spread> lens, Supplier<String> assumed, boolean hasMin) {
        Node typical = optional(form, name, lens.optional(Spread::typical, Spread::withTypical), assumed)
                .wide();
        Extras extras = new Extras(form);
        Node more = beyondTypical(form, extras, name, lens, hasMin);
        MenuButton add = extras.menu("+ max");
        add.setAccessibleText("Add to " + name);
        form.watch(() -> add.setText(lens.get().worst() == null ? "+ max" : "+ more"));
        return Views.column(Row.labelled(label, typical, add), more);
    }

    public static Node spread(Form form, String name, Lens<Spread> lens, int assumed) {
        return spread(form, name, name, lens, () -> assumed(assumed));
    }

    /** For a spread whose row is there only while it states something, and which must not vanish under the typist. */
    public static Node statedSpread(Form form, String label, String name, Lens<Spread> lens) {
        Lens<Spread> kept = lens.seenAs(spread -> spread, spread -> {
            if (spread.equals(Spread.NONE)) {
                throw new EditRefused("Enter a number or a formula, or remove the row.");
            }
            return spread;
        });
        return spread(form, label, name, kept, () -> "");
    }

    private static Node beyondTypical(Form form, Extras extras, String name, Lens<Spread> lens, boolean hasMin) {
        Lens<Optional<Spread.Worst>> worst = lens.optional(Spread::worst, Spread::withWorst);
        VBox rows = form.each(
                () -> worst.get().map(Object::getClass).stream().toList(), kind -> worstRow(form, extras, name, worst));
        DoubleSupplier typical = () -> form.values().of(lens.get().typical()).orElse(10);
        LongSupplier guess = () -> (long) Math.ceil(Math.min(1e14, Math.max(1, typical.getAsDouble()) * 10));
        BiConsumer<String, Supplier<Spread.Worst>> offer = (text, value) -> extras.offer(
                text,
                () -> !worst.get()
                        .map(Object::getClass)
                        .equals(Optional.of(value.get().getClass())),
                () -> {
                    form.set("Edit the worst case", worst, Optional.of(value.get()));
                    Focus.first(rows);
                });
        offer.accept("Worst case, as an estimate", () -> new Spread.Estimate(Amount.of(guess.getAsLong())));
        offer.accept("Limit that the rules enforce", () -> new Spread.Limit(guess.getAsLong()));
        offer.accept("No upper bound", Spread.Unbounded::new);
        Node least = extras.rowIfAny(
                "at least",
                "Minimum that the rules enforce",
                lens.optional(Spread::min, Spread::withMin),
                () -> Optional.of(1L).filter(any -> hasMin),
                min -> enforced(form, name + ", at least", min));
        Lens<Optional<Amount>> perDay = lens.optional(Spread::growthPerDay, Spread::withGrowthPerDay);
        Node growth = extras.row("grows by", "Growth a day", perDay, Amount.of(1), daily -> {
            Node box = required(form, name + ", growth a day", daily).wide();
            return Views.grow(Views.line(box, Views.firm(Views.label("a day", "muted"))));
        });
        return Views.styled(form.group(least, rows, growth), "minor");
    }

    private static Node worstRow(Form form, Extras extras, String name, Lens<Optional<Spread.Worst>> stated) {
        Lens<Spread.Worst> worst = Lens.present(stated);
        Lens<Amount> max = worst.as(Spread.Estimate.class).seenAs(Spread.Estimate::max, Spread.Estimate::new);
        Lens<Long> limit = worst.as(Spread.Limit.class).seenAs(Spread.Limit::value, Spread.Limit::new);
        Node editor = worst.get()
                .match(
                        estimate -> required(form, name + ", at most", max).wide(),
                        unbounded -> Views.grow(Views.label("no upper bound")),
                        enforced -> enforced(form, name + ", limit", limit));
        return extras.removable("at most", "Worst case", editor, () -> stated.with(Optional.empty()));
    }

    private static Node enforced(Form form, String name, Lens<Long> bound) {
        return TextBox.liveWrapping(form, name, bound, Codec.WHOLE)
                .styled("code")
                .remark(() -> "enforced")
                .wide();
    }

    private static <T> TextBox<T> dressed(
            Form form, TextBox<T> box, Function<T, Optional<Amount>> amount, Lens<T> lens, Supplier<Values> values) {
        return box.styled("code")
                .doubting(typed ->
                        amount.apply(typed).map(stated -> fault(form, stated)).orElse(""))
                .remark(() -> amount.apply(lens.get())
                        .map(stated -> worth(values.get(), stated))
                        .orElse(""))
                .suggesting(text -> variables(form.model(), text));
    }

    private static String fault(Form form, Amount amount) {
        try {
            form.values().evaluate(amount);
            return "";
        } catch (FormulaException fault) {
            return noValue(fault.reason());
        }
    }

    private static String noValue(String reason) {
        return "This has no value: " + reason + ".";
    }

    private static String worth(Values values, Amount amount) {
        OptionalDouble value = values.of(amount);
        return value.isEmpty() || amount.text().matches("\\d{1,4}(\\.\\d*)?")
                ? ""
                : Figures.compact(value.getAsDouble());
    }

    /** The text so far with each variable in the place of the name that is being typed. */
    private static List<String> variables(Model model, String text) {
        Matcher name = LAST_NAME.matcher(text);
        if (!name.find()) {
            return List.of();
        }
        List<String> names = Lists.map(model.variables(), Variable::name);
        return Lists.map(
                Lists.filter(names, one -> one.startsWith(name.group())), text.substring(0, name.start())::concat);
    }
}
