package dev.firedraft.ui.inspector.access;

import dev.firedraft.edit.Blank;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.IdHolders;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.AssignmentRows;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.parts.PathBoxes;
import dev.firedraft.ui.inspector.parts.ValueBoxes;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;

/** The rows for one grant of any kind. */
record GrantEditor(Form form, Supplier<GrantChoices> choices) {
    /** What a grant may say beside who. What it says already is shown in any scope. */
    enum Scope {
        WHO,
        /** Also what a write must set. */
        WRITE,
        /** Also which fields may change. */
        UPDATE
    }

    /** An item for each grant that is ready as it is, and then for each kind. */
    List<MenuItem> offers(Consumer<Grant> add) {
        return Lists.concat(
                Lists.map(choices.get().ready(), grant -> Menus.item(GrantText.of(grant), () -> add.accept(grant))),
                kinds(add));
    }

    /** An item for each kind of grant. One that would start with a fault says what it lacks, and cannot be chosen. */
    List<MenuItem> kinds(Consumer<Grant> add) {
        GrantChoices known = choices.get();
        return Lists.map(known.starts(), start -> {
            Optional<String> lack = known.lack(start);
            String text = GrantText.kind(start)
                    + lack.map(what -> " (needs " + what + ")").orElse("");
            return Menus.disabled(Menus.item(text, () -> add.accept(start)), lack.isPresent());
        });
    }

    Node build(Lens<Grant> whole, Supplier<Scope> scope) {
        Lens<Narrowed> grant = whole.seenAs(Narrowed::of, Narrowed::grant);
        Lens<Grant> who =
                grant.part(Narrowed::who, (old, chosen) -> choices.get().filled(old.withWho(chosen)));
        Lens<List<FieldPath>> fields = grant.part(Narrowed::fields, Narrowed::withFields);
        GrantEditor inner =
                new GrantEditor(form, () -> choices.get().knowing(grant.get().bound()));
        Supplier<List<Grant>> starts = () -> Lists.map(
                Lists.filter(
                        choices.get().starts(),
                        start -> choices.get().lack(start).isEmpty()),
                start -> Narrowed.of(start).who());
        Extras extras = new Extras(form);
        Node menu = extras.menu("+ with or sets");
        return Views.column(
                inner.choice(who, starts, () -> choices.get().tests()),
                bindings(extras, grant),
                new SourceRows(form, choices).build(extras, grant),
                sets(extras, grant.part(Narrowed::sets, Narrowed::withSets), () -> scope.get() != Scope.WHO),
                form.onlyIf(
                        () -> scope.get() == Scope.UPDATE || !fields.get().isEmpty(),
                        () -> Row.filled("Limited to", limit(fields))),
                form.onlyIf(
                        () -> scope.get() != Scope.WHO
                                || !choices.get().unfilled(grant.get()).isEmpty(),
                        () -> Frames.left(menu)));
    }

    private Node bindings(Extras extras, Lens<Narrowed> grant) {
        Lens<Map<String, FieldOrWildcard>> bindings = grant.part(Narrowed::with, Narrowed::withBindings);
        Supplier<List<FieldOrWildcard>> holders =
                () -> IdHolders.in(choices.get().guarded());
        VBox rows = form.each(() -> bindings.get().keySet().stream().sorted().toList(), wildcard -> {
            Lens<Optional<FieldOrWildcard>> bound = Lens.entry(bindings, wildcard);
            Node holder = Pickers.one(
                    form, "What fills " + wildcard, Lens.present(bound), holders, FieldOrWildcard::toString);
            Node editor = Views.flow(
                    Views.label("with", "muted"),
                    Views.label(wildcard + " =", "code", "small"),
                    Views.styled(holder, "code"));
            return extras.removable("", "What fills " + wildcard, editor, () -> bound.with(Optional.empty()));
        });
        Supplier<List<Blank>> unfilled = () -> choices.get().unfilled(grant.get());
        extras.offerEach(() -> unfilled.get().stream()
                .flatMap(blank -> choices
                        .get()
                        .holderOf(blank)
                        .or(() -> holders.get().stream().findFirst())
                        .map(holder -> Menus.item("Field that fills {" + blank.name() + "}", () -> {
                            form.set("Fill a wildcard", Lens.entry(bindings, blank.name()), Optional.of(holder));
                            Focus.last(rows, "What fills " + blank.name());
                        }))
                        .stream()));
        Supplier<String> lack = () -> Lists.join(
                unfilled.get(), blank -> "The path has no {" + blank.name() + "}, so a field has to fill it.", "\n");
        return form.group(rows, form.label(lack, "problem", "small", "wrap"));
    }

    private Node sets(Extras extras, Lens<List<Assignment>> values, BooleanSupplier offered) {
        Supplier<List<FieldPath>> settable = () -> !offered.getAsBoolean()
                        && values.get().isEmpty()
                ? List.of()
                : Lists.sorted(
                        FieldChoices.where(
                                choices.get().guarded(),
                                field -> !field.serverOnly()
                                        && !field.isSharded()
                                        && !(ValueBoxes.example(Optional.of(written(field))) instanceof Value.Null)),
                        Comparator.comparing(path -> choices.get()
                                .tests()
                                .find(path)
                                .filter(Field::optional)
                                .isEmpty()));
        return new AssignmentRows(
                        form, () -> choices.get().guarded(), settable, this::assignment, () -> List.of(CallerKey.TEXT))
                .build(extras, "sets", "Value that it must write", values);
    }

    /** A field that points at users gets the caller. */
    private Assignment assignment(FieldPath path) {
        Optional<Field> field = choices.get().tests().find(path);
        boolean user = field.filter(known -> written(known).type() == FieldType.STRING)
                .flatMap(Field::target)
                .flatMap(form.catalog()::document)
                .filter(target -> IdHolders.isKeyedByUid(target, form.catalog()))
                .isPresent();
        return new Assignment(
                path,
                field.filter(known -> known.type() == FieldType.ARRAY).isPresent()
                        ? Transform.ARRAY_UNION
                        : Transform.SET,
                user ? new Value.Caller() : ValueBoxes.example(field.map(GrantEditor::written)));
    }

    private static Field written(Field field) {
        return field.type() == FieldType.ARRAY ? field.element() : field;
    }

    private Node choice(Lens<Grant> grant, Supplier<List<Grant>> starts, Supplier<FieldTests> tests) {
        Supplier<String> kind = () -> GrantText.kind(grant.get());
        Supplier<List<Grant>> kinds =
                () -> Lists.map(starts.get(), start -> GrantText.kind(start).equals(kind.get()) ? grant.get() : start);
        return Views.column(
                Row.of(Views.grow(Pickers.one(form, "Kind of grant", grant, kinds, GrantText::kind))),
                form.when(() -> List.of(grant.get().getClass(), kind.get()), chosen -> details(grant, tests)));
    }

    private Node details(Lens<Grant> grant, Supplier<FieldTests> tests) {
        Lens<FieldOrWildcard> holder = grant.as(Grant.Owner.class).seenAs(Grant.Owner::holder, Grant.Owner::new);
        Lens<FieldPath> members = grant.as(Grant.Member.class).seenAs(Grant.Member::field, Grant.Member::new);
        Lens<String> expression = grant.as(Grant.Custom.class).seenAs(Grant.Custom::expression, Grant.Custom::new);
        Lens<String> roleName = grant.as(Grant.HasRole.class).seenAs(Grant.HasRole::name, Grant.HasRole::new);
        MatchRows matches = new MatchRows(form, choices);
        return grant.get()
                .match(
                        anyone -> Views.hint("Also those who are not signed in."),
                        signedIn -> Views.hint("Anyone who has an account, even an anonymous one."),
                        owner -> Row.labelled(
                                "Uid is in",
                                Pickers.holder(
                                        form,
                                        "Holder of the uid",
                                        holder,
                                        () -> tests.get().owners())),
                        member -> Row.filled(
                                "Uid is in",
                                Pickers.field(
                                        form,
                                        "List of members",
                                        members,
                                        () -> tests.get().lists())),
                        claim -> matches.claim(grant.as(Grant.Claim.class)),
                        field -> matches.field(grant.as(Grant.FieldMatch.class), tests),
                        exists -> document(
                                grant.as(Grant.Exists.class).seenAs(Grant.Exists::document, Grant.Exists::new)),
                        other -> onDocument(grant.as(Grant.OnDocument.class)),
                        all -> several("+ and", grant.as(Grant.All.class).seenAs(Grant.All::grants, Grant.All::new)),
                        custom -> Views.column(
                                Row.of(TextBox.lines(form, "Rules expression", expression, 2)
                                        .code()),
                                Views.hint("It stands in the rules as it is written.")),
                        limited -> part(grant),
                        account -> account.emailDomain().isEmpty()
                                ? Views.hint("Signed in, and not anonymously.")
                                : domain(grant.as(Grant.Account.class)),
                        role -> Row.of(Pickers.name(
                                form, "Role", roleName, () -> choices.get().roles())),
                        any -> several("+ or", grant.as(Grant.Any.class).seenAs(Grant.Any::grants, Grant.Any::new)),
                        not -> part(grant.as(Grant.Not.class).seenAs(Grant.Not::grant, Grant.Not::new)),
                        with -> part(grant),
                        sets -> part(grant),
                        incoming -> matches.incoming(grant.as(Grant.Incoming.class)),
                        unchanged -> Row.filled(
                                "Keeps",
                                Pickers.fields(
                                        form,
                                        "Fields that stay unchanged",
                                        grant.as(Grant.Unchanged.class)
                                                .seenAs(Grant.Unchanged::fields, Grant.Unchanged::new),
                                        () -> tests.get().fields())));
    }

    private Node domain(Lens<Grant.Account> account) {
        // With no domain it would be another kind of grant, which lets every account through.
        Lens<String> domain = account.seenAs(Grant.Account::emailDomain, typed -> {
            EditRefused.require(!typed.isEmpty(), "Enter a domain, such as example.com.");
            return new Grant.Account(typed);
        });
        return Row.of(
                Views.firm(Views.label("Verified at", "muted")),
                TextBox.live(form, "E-mail domain", domain, Codec.NAME).code());
    }

    private Node onDocument(Lens<Grant.OnDocument> other) {
        Lens<PathTemplate> path = other.part(Grant.OnDocument::document, this::moved);
        Lens<Grant> test =
                other.part(Grant.OnDocument::test, (old, chosen) -> new Grant.OnDocument(old.document(), chosen));
        Supplier<FieldTests> tests = () -> choices.get().testsOn(path.get());
        return Views.column(
                document(path), Frames.inset(choice(test, () -> tests.get().starts(), tests)));
    }

    /** It keeps its test where the other document has that field too. */
    private Grant.OnDocument moved(Grant.OnDocument old, PathTemplate document) {
        boolean lost = old.test()
                .testedField()
                .filter(field -> choices.get().testsOn(document).find(field).isEmpty())
                .isPresent();
        return choices.get()
                .askedOf(document)
                .filter(any -> lost)
                .map(Grant.OnDocument.class::cast)
                .orElse(new Grant.OnDocument(document, old.test()));
    }

    private Node document(Lens<PathTemplate> path) {
        return Row.of(PathBoxes.document(
                        form, "Document to look at", path, () -> choices.get().lookups())
                .wide());
    }

    private Node part(Lens<Grant> grant) {
        return Frames.inset(build(grant, () -> Scope.WHO));
    }

    private Node several(String adder, Lens<List<Grant>> grants) {
        VBox parts = form.rows(grants::get, index -> {
            Node editor = Views.grow(Views.column(part(Lens.item(grants, index))));
            return Views.styled(
                    new Extras(form).removable("", "The condition", editor, () -> {
                        EditRefused.require(grants.get().size() > 1, "A grant needs at least one condition.");
                        return grants.with(Lists.remove(grants.get(), index));
                    }),
                    "tall");
        });
        Consumer<Grant> add = start -> form.change("Add a condition", grants, old -> Lists.append(old, start));
        return Views.column(parts, Frames.left(Menus.adder(adder, () -> offers(add))));
    }

    private MenuButton limit(Lens<List<FieldPath>> fields) {
        MenuButton picker = Pickers.fields(
                form,
                "Fields that it may change",
                fields,
                () -> FieldChoices.all(choices.get().guarded()));
        // The picker's own "none" would read as if no field could change.
        form.watch(() -> picker.setText(fields.get().isEmpty() ? "any field" : picker.getText()));
        return picker;
    }
}
