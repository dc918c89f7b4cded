package dev.firedraft.ui.inspector.model;

import static dev.firedraft.ui.form.Views.column;
import static dev.firedraft.ui.form.Views.hint;

import dev.firedraft.amount.Defaults;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.cost.Price;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.Locations;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assumptions;
import dev.firedraft.model.Database;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;
import dev.firedraft.support.Figures;
import dev.firedraft.ui.form.AmountBoxes;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The model as a whole, shown while nothing is selected. */
public final class ModelForm {
    private final Form form;
    private final Lens<Model> model;

    public ModelForm(Form form) {
        this.form = form;
        model = form.root();
    }

    public Node build() {
        VariableRows variables = new VariableRows(form);
        KeptIndexRows kept = new KeptIndexRows(form);
        return Frames.page(
                Frames.head(
                        Frames.kind("Model"),
                        Frames.title(TextBox.liveWrapping(
                                form, "Model name", model.part(Model::name, Model::withName), Codec.NAME)),
                        Frames.description(form, model.part(Model::description, Model::withDescription))),
                Frames.tiles(
                        figure(analysis -> analysis.daily().compact(Metric.READS), "reads a day"),
                        figure(analysis -> analysis.stored().asBytes(), "stored"),
                        figure(analysis -> analysis.bill().shownTotal(), "a month")),
                counted("Variables", true, Model::variables, variables::variables),
                counted("Scenarios", false, Model::scenarios, variables::scenarios),
                counted("Roles", false, Model::roles, () -> new RoleRows(form).build()),
                counted("Matches", false, Model::matches, () -> new WideMatchRows(form).build()),
                form.section("Database", false, () -> model.get().database().location(), this::database),
                form.section("Budget and assumptions", false, () -> "", this::assumptions),
                counted("Prices", false, all -> all.prices().keySet(), this::prices),
                counted("Indexes kept by hand", false, all -> all.keptIndexes().indexes(), kept::indexes),
                counted(
                        "Field overrides kept by hand",
                        false,
                        all -> all.keptIndexes().overrides(),
                        kept::overrides),
                form.section("Rules file", false, () -> rulesFile().get(), this::keptRules),
                form.section("Custom rules", false, this::ruleLines, this::customRules),
                counted("Waivers", false, Model::waivers, () -> new WaiverRows(form).build()));
    }

    private Node figure(Function<Analysis, String> figure, String caption) {
        return Frames.tile(form, caption, () -> Optional.of(figure.apply(form.analysis())));
    }

    private Node counted(String title, boolean open, Function<Model, Collection<?>> items, Supplier<Node> content) {
        return form.section(title, open, () -> Frames.howMany(items.apply(model.get())), content);
    }

    private Node database() {
        Lens<Database> database = model.part(Model::database, Model::withDatabase);
        TextBox<String> id =
                defaulted("Database id", database.part(Database::id, Database::withId), Database.DEFAULT.id());
        TextBox<String> location = defaulted(
                "Location", database.part(Database::location, Database::withLocation), Database.DEFAULT.location());
        Lens<Edition> edition = database.part(Database::edition, Database::withEdition);
        Lens<Boolean> recovery = database.part(Database::pointInTimeRecovery, Database::withPointInTimeRecovery);
        TextBox<String> schema =
                TextBox.live(form, "Schema of the file", model.part(Model::schema, Model::withSchema), Codec.NAME);
        return column(
                Row.labelled("Id", id.code()),
                Row.filled("Edition", Pickers.word(form, "Edition", edition)),
                Row.labelled(
                        "Location", location.suggesting(text -> Locations.ALL).code()),
                hint("For how many days each backup is kept."),
                amount("Daily", database.optional(Database::dailyBackups, Database::withDailyBackups), "no backups"),
                amount("Weekly", database.optional(Database::weeklyBackups, Database::withWeeklyBackups), "no backups"),
                Pickers.check(form, "Point-in-time recovery", recovery),
                Row.labelled(
                        "File schema",
                        schema.prompt(() -> "for text editors; optional").wide()));
    }

    private TextBox<String> defaulted(String name, Lens<String> lens, String usual) {
        Codec<String> codec = new Codec<>(text -> text, text -> text.isBlank() ? usual : text.strip());
        return TextBox.onEnter(form, name, lens, codec);
    }

    private Node assumptions() {
        Lens<Assumptions> all = model.part(Model::assumptions, Model::withAssumptions);
        Lens<Optional<Amount>> peak = all.optional(Assumptions::peakFactor, Assumptions::withPeakFactor);
        Lens<Optional<Amount>> skew = all.optional(Assumptions::skew, Assumptions::withSkew);
        Lens<Optional<Amount>> hot = all.optional(Assumptions::hotDocumentWrites, Assumptions::withHotDocumentWrites);
        Lens<Boolean> freeTier = all.part(Assumptions::freeTier, Assumptions::withFreeTier);
        return column(
                amount("Budget", model.optional(Model::budget, Model::withBudget), "US dollars a month"),
                amount("Peak factor", peak, AmountBoxes.assumed(Defaults.PEAK_FACTOR)),
                hint("The busiest second's traffic, as a multiple of the day's mean."),
                amount("Skew", skew, AmountBoxes.assumed(Defaults.SKEW)),
                hint("The share, from 0 to 1, of a collection's writes that go to its busiest document."),
                amount("Hot above", hot, AmountBoxes.assumed(Defaults.HOT_DOCUMENT_WRITES)),
                hint("The writes a second above which the advisor calls one document hot."),
                Pickers.check(form, "This database has its project's free tier", freeTier),
                Pickers.check(
                        form,
                        "The patterns are all that the app does",
                        all.part(Assumptions::allPatterns, Assumptions::withAllPatterns)),
                hint("Only then is an index or a grant that no pattern uses called needless."));
    }

    private Node amount(String name, Lens<Optional<Amount>> lens, String assumed) {
        return Row.labelled(
                name, AmountBoxes.optional(form, name, lens, () -> assumed).wide());
    }

    private Node prices() {
        VBox rows = column(hint("An empty box takes the list price for the location; a ? marks a stand-in."));
        for (Rate rate : Rate.values()) {
            String name = switch (rate) {
                case STORAGE -> "Storage, a GiB-month";
                case ENTERPRISE_STORAGE -> "Enterprise storage, a GiB-month";
                case NETWORK -> "Network, a GiB";
                case POINT_IN_TIME_RECOVERY -> "Point-in-time recovery, a GiB-month";
                case BACKUPS -> "Backups, a GiB-month";
                default -> Figures.number(rate.per()) + " " + rate.unit();
            };
            Lens<Optional<Amount>> price = Lens.entry(model.part(Model::prices, Model::withPrices), rate);
            Supplier<String> listed = () -> {
                Price found = form.analysis().pricing().price(rate);
                return found.guesses().mark(Figures.price(found.usd()))
                        + (found.caveat().isEmpty() ? "" : " ?");
            };
            TextBox<?> box = AmountBoxes.optional(form, "Price of " + name, price, listed);
            Node label = Views.grow(Views.label(name, "muted", "wrap"));
            rows.getChildren().add(Row.of(label, box.styled("narrow").plain()));
        }
        rows.getChildren()
                .add(form.hint(() -> String.join("\n", form.analysis().bill().caveats())));
        return rows;
    }

    private Lens<String> rulesFile() {
        return model.part(
                all -> all.keptRules() == null ? "" : all.keptRules().path(),
                (all, path) -> all.withKeptRules(path.isEmpty() ? null : KeptRules.named(path)));
    }

    private Node keptRules() {
        return column(
                hint(
                        "Rules that you write by hand, as a path from the model's file. They take the place of all grants and custom rules."),
                Row.labelled(
                        "Path",
                        TextBox.onEnter(form, "Rules file", rulesFile(), new Codec<>(text -> text, String::strip))
                                .prompt(() -> "none: rules are generated")
                                .code()));
    }

    private String ruleLines() {
        String rules = model.get().customRules();
        return rules.isBlank() ? "" : Figures.count((double) rules.lines().count(), "line");
    }

    private Node customRules() {
        Lens<String> rules = model.part(Model::customRules, Model::withCustomRules);
        return column(
                hint("Functions and match blocks, written into the rules as they are. They can widen access."),
                Row.of(TextBox.lines(form, "Text of the custom rules", rules, 4).code()));
    }
}
