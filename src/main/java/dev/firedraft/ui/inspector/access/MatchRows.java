package dev.firedraft.ui.inspector.access;

import dev.firedraft.edit.Blank;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Codec;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Lens;
import dev.firedraft.ui.form.Pickers;
import dev.firedraft.ui.form.Row;
import dev.firedraft.ui.form.TextBox;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.ValueBoxes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.scene.Node;

/** A field or a claim, with what is asked of it. */
record MatchRows(Form form, Supplier<GrantChoices> choices) {
    Node claim(Lens<Grant.Claim> claim) {
        Lens<String> name = claim.part(Grant.Claim::name, (old, typed) -> new Grant.Claim(typed, old.test()));
        Lens<Match> test = claim.part(Grant.Claim::test, (old, chosen) -> new Grant.Claim(old.name(), chosen));
        Node subject =
                TextBox.live(form, "Claim", name, Codec.NAME).styled("code").snug();
        return row(subject, "claim", test, Optional::empty, () -> likeliest(name.get(), other -> true));
    }

    Node field(Lens<Grant.FieldMatch> grant, Supplier<FieldTests> tests) {
        Lens<FieldPath> path =
                grant.part(Grant.FieldMatch::field, (old, chosen) -> tests.get().testOf(chosen));
        Lens<Match> test =
                grant.part(Grant.FieldMatch::test, (old, chosen) -> new Grant.FieldMatch(old.field(), chosen));
        Node subject =
                Pickers.field(form, "Tested field", path, () -> tests.get().fields());
        Predicate<FieldOrWildcard> another = other -> !(tests.get().own() && other.is(path.get()));
        return row(
                subject,
                "field",
                test,
                () -> tests.get().find(path.get()),
                () -> likeliest(path.get().last(), another));
    }

    Node incoming(Lens<Grant.Incoming> grant) {
        Supplier<FieldTests> tests = () -> choices.get().tests();
        Lens<FieldPath> path = grant.part(
                Grant.Incoming::field,
                (old, chosen) ->
                        new Grant.Incoming(chosen, tests.get().testOf(chosen).test()));
        Lens<Match> test = grant.part(Grant.Incoming::test, (old, chosen) -> new Grant.Incoming(old.field(), chosen));
        Node subject =
                Pickers.field(form, "Written field", path, () -> tests.get().fields());
        return row(
                subject,
                "written field",
                test,
                () -> tests.get().find(path.get()),
                () -> Optional.of(FieldOrWildcard.of(path.get())));
    }

    private Optional<FieldOrWildcard> likeliest(String name, Predicate<FieldOrWildcard> wanted) {
        return choices.get()
                .holderOf(new Blank(name, null))
                .filter(wanted)
                .or(() -> Lists.first(choices.get().comparands(), wanted));
    }

    private Node row(
            Node subject,
            String what,
            Lens<Match> test,
            Supplier<Optional<Field>> field,
            Supplier<Optional<FieldOrWildcard>> other) {
        Supplier<List<Match>> starts = () -> Lists.map(
                Lists.concat(
                        FieldTests.matches(field.get()),
                        other
                                .get()
                                .<Match>map(holder -> field.get()
                                                .filter(known -> known.type() == FieldType.ARRAY)
                                                .isPresent()
                                        ? new Match.Includes(holder)
                                        : new Match.SameAs(holder))
                                .stream()
                                .toList()),
                start -> keeping(test.get(), start));
        Node kind = Views.styled(Pickers.one(form, "Test of the " + what, test, starts, GrantText::operator), "code");
        return Row.of(Views.flow(
                subject,
                kind,
                form.each(
                        () -> test.get() instanceof Match.Absent
                                ? List.of()
                                : List.of(test.get().getClass()),
                        chosen -> operand("Value of the " + what, test, field))));
    }

    /** A change between {@code equals} and {@code in} keeps the value. */
    private static Match keeping(Match old, Match start) {
        if (old instanceof Match.Equals equals && start instanceof Match.In) {
            return new Match.In(List.of(equals.value()));
        }
        if (old instanceof Match.In in
                && start instanceof Match.Equals
                && !in.values().isEmpty()) {
            return new Match.Equals(in.values().get(0));
        }
        return GrantText.operator(old).equals(GrantText.operator(start)) ? old : start;
    }

    private Node operand(String name, Lens<Match> test, Supplier<Optional<Field>> field) {
        Lens<Value> value = test.as(Match.Equals.class).seenAs(Match.Equals::value, Match.Equals::new);
        Lens<Value> element = test.as(Match.Contains.class).seenAs(Match.Contains::value, Match.Contains::new);
        Lens<Value> values = test.as(Match.In.class)
                .seenAs(in -> new Value.ListOf(in.values()), typed -> new Match.In(ValueBoxes.some(typed)));
        Lens<Value> excluded = test.as(Match.NotEquals.class).seenAs(Match.NotEquals::value, Match.NotEquals::new);
        Lens<FieldOrWildcard> other =
                test.part(old -> old.operand().orElseThrow(), (old, chosen) -> Parts.sameAs(old, any -> chosen));
        Function<String, Node> comparand = label -> Views.styled(
                Pickers.one(form, label, other, () -> choices.get().comparands(), FieldOrWildcard::toString), "code");
        return test.get()
                .<Node>match(
                        equals -> ValueBoxes.literal(form, name, value, field).snug(),
                        in -> ValueBoxes.box(
                                        form,
                                        name,
                                        values,
                                        () -> new ValueBoxes.Wanted(field.get(), true, Optional.empty()))
                                .snug(),
                        contains -> ValueBoxes.literal(
                                        form, name, element, () -> field.get().map(Field::element))
                                .snug(),
                        absent -> form.group(),
                        same -> comparand.apply("Same as"),
                        differs ->
                                ValueBoxes.literal(form, name, excluded, field).snug(),
                        includes -> comparand.apply("Included value"));
    }
}
