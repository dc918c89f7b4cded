package dev.firedraft.ui.inspector.access;

import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.Blank;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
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
import dev.firedraft.ui.inspector.parts.PathBoxes;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The wildcards of a grant that are filled from another document or from a claim. */
record SourceRows(Form form, Supplier<GrantChoices> choices) {
    Node build(Extras extras, Lens<Narrowed> grant) {
        Lens<Map<String, Grant.Source>> sources = grant.part(Narrowed::sources, Narrowed::withSources);
        VBox rows = form.each(() -> sources.get().keySet().stream().sorted().toList(), name -> {
            Lens<Optional<Grant.Source>> entry = Lens.entry(sources, name);
            Lens<Grant.Source> source = Lens.present(entry);
            VBox editor = form.when(
                    () -> source.get().document() == null,
                    ofClaim -> ofClaim ? claim(name, source) : field(name, source));
            return extras.removable("", "What fills " + name, Views.grow(editor), () -> entry.with(Optional.empty()));
        });
        extras.offerEach(() -> choices.get().unfilled(grant.get()).stream().flatMap(blank -> {
            Function<Grant.Source, Runnable> fill =
                    source -> () -> form.set("Fill a wildcard", Lens.entry(sources, blank.name()), Optional.of(source));
            Optional<Grant.Source> ofCaller = Lists.firstFound(
                    Lists.filter(choices.get().lookups(), CallerKey::isIn), document -> likeliest(document, blank));
            return Stream.concat(
                    ofCaller.stream()
                            .map(source -> Menus.item(
                                    "Field of another document that fills {" + blank.name() + "}", fill.apply(source))),
                    Stream.of(Menus.item(
                            "Claim that fills {" + blank.name() + "}",
                            fill.apply(new Grant.Source(null, FieldPath.of(blank.name()))))));
        }));
        return rows;
    }

    private Optional<Grant.Source> likeliest(PathTemplate document, Blank blank) {
        return Lists.firstFound(
                        form.collectionsAt(document),
                        holder -> blank.holderIn(holder, form.catalog()).flatMap(FieldOrWildcard::field))
                .or(() -> choices.get().testsOn(document).fields().stream().findFirst())
                .map(field -> new Grant.Source(document, field));
    }

    private Node claim(String name, Lens<Grant.Source> source) {
        Lens<String> claim =
                source.seenAs(old -> old.field().first(), typed -> new Grant.Source(null, FieldPath.of(typed)));
        return lead(
                name,
                Views.label("claim", "muted"),
                TextBox.live(form, "Claim that fills " + name, claim, Codec.NAME)
                        .styled("code")
                        .snug());
    }

    private Node field(String name, Lens<Grant.Source> source) {
        Lens<PathTemplate> document = source.part(
                old -> requireNonNull(old.document()), (old, typed) -> new Grant.Source(typed, old.field()));
        Lens<FieldPath> field =
                source.part(Grant.Source::field, (old, chosen) -> new Grant.Source(old.document(), chosen));
        return Views.column(
                lead(
                        name,
                        Pickers.field(
                                form,
                                "Field that fills " + name,
                                field,
                                () -> choices.get().testsOn(document.get()).fields()),
                        Views.label("of", "muted")),
                Row.of(PathBoxes.document(
                                form,
                                "Document that fills " + name,
                                document,
                                () -> choices.get().lookups())
                        .wide()));
    }

    private static Node lead(String name, Node first, Node second) {
        return Views.flow(Views.label("with", "muted"), Views.label(name + " =", "code", "small"), first, second);
    }
}
