package dev.firedraft.ui.inspector.access;
import dev.firedraft.support.NotYet;

import static dev.firedraft.ui.form.Views.column;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Extras;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.FieldChoices;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.parts.PathBoxes;
import dev.firedraft.ui.inspector.parts.ValueBoxes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.VBox;

/**
 * The rows for one grant of any kind.
 *
 * @param tested the document whose fields the grant tests
 */
record GrantEditor(Form form, Supplier<List<CollectionDef>> tested, Supplier<PathTemplate> guarded) {

    /** One grant of each kind, filled in with the likeliest field. */
    List<Grant> starts() {
        PathTemplate other = guarded.get()
                .parentDocument()
                .or(() -> lookups().stream().findFirst())
                .orElse(guarded.get());
        PathTemplate mine = lookups().stream()
                .filter(path -> path.lastSegment().equals(CallerKey.TEXT)
                        && !path.collection().equals(guarded.get().collection()))
                .findFirst()
                .orElse(other);
        List<Grant> all = new ArrayList<>(List.of(new Grant.Anyone(), new Grant.SignedIn()));
        all.addAll(fieldTests());
        all.add(new Grant.Claim("admin", new Value.Bool(true)));
        all.add(new Grant.Exists(mine));
        all.add(new Grant.OnDocument(other, on(() -> other).fieldTests().get(0)));
        all.add(new Grant.All(List.of(new Grant.SignedIn(), fieldTests().get(0))));
        all.add(new Grant.Custom("false"));
        return all;
    }

    /** Where {@code onlyUpdates} holds, the grant can be limited to some fields. */
    Node build(Lens<Grant> whole, BooleanSupplier onlyUpdates) {
        Lens<Grant> grant = whole.part(
                GrantEditor::unlimited,
                (old, inner) -> old instanceof Grant.OnlyFields limited
                        ? new Grant.OnlyFields(inner, limited.fields())
                        : inner);
        Lens<List<FieldPath>> fields = whole.part(
                old -> old instanceof Grant.OnlyFields limited ? limited.fields() : List.of(),
                (old, list) -> list.isEmpty() ? unlimited(old) : new Grant.OnlyFields(unlimited(old), list));
        return column(
                choice(grant, this::starts),
                form.onlyIf(
                        () -> onlyUpdates.getAsBoolean() || whole.get() instanceof Grant.OnlyFields,
                        () -> Row.filled(
                                "Limited to",
                                Pickers.fields(form, "Fields that it may change", fields, this::fields))));
    }

    private static Grant unlimited(Grant grant) {
        return grant instanceof Grant.OnlyFields limited ? limited.grant() : grant;
    }

    private Node choice(Lens<Grant> grant, Supplier<List<Grant>> starts) {
        return column(
                Row.of(Views.grow(Pickers.kind(form, "Kind of grant", grant, starts, GrantText::kind))),
                form.when(() -> grant.get().getClass(), kind -> details(grant)));
    }

    private List<Grant> fieldTests() {
        List<FieldPath> enumerable =
                FieldChoices.where(tested.get(), one -> !one.allowed().isEmpty() || one.type() == FieldType.BOOLEAN);
        FieldPath compared =
                Lists.concat(enumerable, fields()).stream().findFirst().orElse(FieldPath.of("status"));
        return List.of(
                new Grant.Owner(FieldChoices.idHolders(tested.get()).stream()
                        .findFirst()
                        .orElse(FieldOrWildcard.field("ownerId"))),
                new Grant.Member(lists().stream().findFirst().orElse(FieldPath.of("members"))),
                new Grant.FieldMatch(compared, ValueBoxes.example(FieldChoices.find(tested.get(), compared))));
    }

    private List<FieldPath> fields() {
        return FieldChoices.all(tested.get());
    }

    private List<FieldPath> lists() {
        return FieldChoices.where(
                tested.get(), field -> field.type() == FieldType.ARRAY || field.type() == FieldType.MAP);
    }

    /** The documents that a rule can find: by the wildcards of the guarded path, and last by the caller's uid. */
    private List<PathTemplate> lookups() {
        List<String> known = guarded.get().wildcards();
        return PathBoxes.documents(form).stream()
                .flatMap(path -> path.isSingleDocument()
                        ? Stream.of(path)
                        : Stream.of(path, path.collection().child(CallerKey.TEXT)))
                .filter(path -> known.containsAll(path.wildcards()) && !path.equals(guarded.get()))
                .toList();
    }

    private GrantEditor on(Supplier<PathTemplate> document) {
        return new GrantEditor(form, () -> form.collectionsAt(document.get()), guarded);
    }

    private Node details(Lens<Grant> grant) {
        Lens<FieldOrWildcard> holder = grant.as(Grant.Owner.class).seenAs(Grant.Owner::holder, Grant.Owner::new);
        Supplier<List<FieldOrWildcard>> holders = () -> FieldChoices.idHolders(tested.get());
        Lens<FieldPath> members = grant.as(Grant.Member.class).seenAs(Grant.Member::field, Grant.Member::new);
        Lens<String> expression = grant.as(Grant.Custom.class).seenAs(Grant.Custom::expression, Grant.Custom::new);
        return grant.get()
                .match(
                        anyone -> Views.hint("Also those who are not signed in."),
                        signedIn -> Views.hint("Anyone who has an account."),
                        owner -> Row.labelled("Uid is in", Pickers.holder(form, "Holder of the uid", holder, holders)),
                        member -> Row.filled("Uid is in", Pickers.field(form, "List of members", members, this::lists)),
                        claim -> claim(grant.as(Grant.Claim.class)),
                        equals -> fieldEquals(grant.as(Grant.FieldMatch.class)),
                        exists -> document(
                                grant.as(Grant.Exists.class).seenAs(Grant.Exists::document, Grant.Exists::new)),
                        other -> onDocument(grant.as(Grant.OnDocument.class)),
                        all -> all(grant.as(Grant.All.class).seenAs(Grant.All::grants, Grant.All::new)),
                        custom -> column(
                                Row.of(TextBox.lines(form, "Rules expression", expression, 2)
                                        .code()),
                                Views.hint("Only Verify can tell what a custom rule allows.")),
                        limited -> build(grant, () -> true), accountCase -> NotYet.handled(), roleCase -> NotYet.handled(), anyCase -> NotYet.handled(), notCase -> NotYet.handled(), withCase -> NotYet.handled(), setsCase -> NotYet.handled());
    }

    private Node onDocument(Lens<Grant.OnDocument> other) {
        Lens<PathTemplate> path =
                other.part(Grant.OnDocument::document, (old, chosen) -> new Grant.OnDocument(chosen, old.test()));
        Lens<Grant> test =
                other.part(Grant.OnDocument::test, (old, chosen) -> new Grant.OnDocument(old.document(), chosen));
        GrantEditor inner = on(path::get);
        return column(document(path), Frames.inset(inner.choice(test, inner::fieldTests)));
    }

    private Node document(Lens<PathTemplate> path) {
        return Row.of(PathBoxes.document(form, "Document to look at", path, this::lookups)
                .wide());
    }

    private Node claim(Lens<Grant.Claim> claim) {
        Lens<String> name = claim.part(Grant.Claim::name, (old, typed) -> new Grant.Claim(typed, old.value()));
        Lens<Value> value = claim.part(Grant.Claim::value, (old, typed) -> new Grant.Claim(old.name(), typed));
        return Row.of(
                TextBox.live(form, "Claim", name, Codec.NAME).code(),
                Views.firm(Views.label("=", "muted")),
                ValueBoxes.literal(form, "Value of the claim", value, Optional::empty)
                        .wide());
    }

    private Node fieldEquals(Lens<Grant.FieldMatch> test) {
        Lens<FieldPath> field = test.part(
                Grant.FieldMatch::field,
                (old, path) -> new Grant.FieldMatch(path, ValueBoxes.example(FieldChoices.find(tested.get(), path))));
        Lens<Value> value =
                test.part(Grant.FieldMatch::value, (old, typed) -> new Grant.FieldMatch(old.field(), typed));
        return Row.of(
                Views.grow(Pickers.field(form, "Tested field", field, this::fields)),
                Views.firm(Views.label("=", "muted")),
                ValueBoxes.literal(
                                form, "Value of the field", value, () -> FieldChoices.find(tested.get(), field.get()))
                        .wide());
    }

    private Node all(Lens<List<Grant>> grants) {
        VBox parts = form.rows(grants::get, index -> {
            Node editor = Views.grow(column(Frames.inset(build(Lens.item(grants, index), () -> false))));
            return new Extras(form).removable("", "The condition", editor, () -> {
                if (grants.get().size() == 1) {
                    throw new EditRefused("A grant needs at least one condition.");
                }
                return grants.with(Lists.remove(grants.get(), index));
            });
        });
        Function<Grant, MenuItem> adding = start -> Menus.item(
                GrantText.kind(start), () -> form.change("Add a condition", grants, old -> Lists.append(old, start)));
        return column(parts, Frames.left(Menus.adder("+ and", () -> Lists.map(starts(), adding))));
    }
}
