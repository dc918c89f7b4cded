package dev.firedraft.ui.run;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.rules.eval.Decision;
import dev.firedraft.run.Event;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.sandbox.Controls;
import dev.firedraft.ui.sandbox.DatumWords;
import dev.firedraft.ui.sandbox.SandboxState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** One stage of a run: what is asked and, once it has happened, what came back or changed. */
record StageCard(SandboxState state, DocumentSchema schema, Stage stage) {
    private static final int MOST_ROWS = 25;

    Node build(boolean happened) {
        Event first = stage.first();
        Label badge = Nodes.firmLabel(
                switch (first.sender()) {
                    case APP -> "Step " + (first.position() + 1);
                    case TRIGGER -> "Triggers";
                    case SETUP -> "First";
                },
                "chip",
                first.sender() == Event.Sender.APP ? "accent" : "warning");
        HBox head = Views.styled(
                Views.line(
                        badge,
                        Views.grow(
                                Views.label(asked(), "wrap", first.sender() == Event.Sender.APP ? "code" : "plain"))),
                "head");
        VBox card =
                Views.styled(Nodes.vbox("stage", head), happened ? "happened" : "waiting", Words.of(first.sender()));
        if (happened) {
            Nodes.append(head, outcome());
            card.getChildren().addAll(rows());
        }
        return card;
    }

    private String asked() {
        Event first = stage.first();
        List<Change> changes = changes();
        return switch (first.sender()) {
            case SETUP -> "The sample data is changed to suit this caller and this call. That is not billed.";
            case APP ->
                DatumWords.brief(RequestWords.of(first.request(), changes))
                        + (stage.events().size() == 1
                                ? ""
                                : ", and " + (stage.events().size() - 1) + " more like it");
            case TRIGGER ->
                changes.isEmpty()
                        ? "They find nothing to change."
                        : StringUtils.capitalize(String.join("; ", Lists.distinct(Lists.map(changes, this::purpose))))
                                + ".";
        };
    }

    private String purpose(Change change) {
        String id = change.path().collectionId();
        Optional<CollectionDef> holder = schema.collectionOf(change.path());
        if (holder.filter(found -> found.fanOut() != null && change.operation() != Operation.UPDATE)
                .isPresent()) {
            return change.after() == null ? "take it out of each reader's " + id : "copy it into each reader's " + id;
        }
        return holder.filter(found -> Lists.any(
                                        found.allFields(),
                                        field -> field.derived() != null && change.alters(FieldPath.of(field.name()))))
                                .isPresent()
                        || holder.isEmpty()
                ? "count it in " + id
                : "bring the copies in " + id + " up to date";
    }

    private List<Change> changes() {
        return Lists.flatMap(stage.events(), Event::changes);
    }

    private Node outcome() {
        if (Lists.any(stage.events(), event -> !event.refusal().isEmpty())) {
            return Nodes.firmLabel("refused", "chip", "danger");
        }
        boolean unsure = Lists.any(
                stage.events(),
                event -> event.judgement() != null && event.judgement().answer() == Decision.Answer.UNKNOWN);
        return Nodes.firmLabel(
                stage.first().sender() == Event.Sender.SETUP
                        ? ""
                        : stage.billed().brief() + (unsure ? " · rules unknown" : ""),
                "cost");
    }

    private List<Node> rows() {
        List<Document> found =
                Lists.flatMap(stage.events(), event -> event.answer().documents());
        List<Datum> figures =
                Lists.flatMap(stage.events(), event -> event.answer().figures());
        List<Node> rows = new ArrayList<>();
        Lists.take(found, MOST_ROWS)
                .forEach(document ->
                        rows.add(row("read", "neutral", document.path(), DatumWords.title(schema, document))));
        figures.forEach(figure -> rows.add(Views.label("It comes to " + DatumWords.of(figure) + ".")));
        Lists.take(changes(), MOST_ROWS).forEach(change -> rows.add(changed(change)));
        int more = Math.max(0, found.size() - MOST_ROWS) + Math.max(0, changes().size() - MOST_ROWS);
        List<String> refusals = Lists.filter(Lists.map(stage.events(), Event::refusal), reason -> !reason.isEmpty());
        if (more > 0 || (rows.isEmpty() && refusals.isEmpty() && stage.first().sender() == Event.Sender.APP)) {
            rows.add(Views.hint(more > 0 ? "And " + more + " more." : "Nothing is found, which still costs a read."));
        }
        refusals.forEach(reason -> rows.add(Views.label(DatumWords.brief(reason), "problem", "wrap")));
        List<PathTemplate> lookups = Lists.flatMap(
                stage.events(),
                event -> event.judgement() == null
                        ? List.of()
                        : event.judgement().lookups());
        if (!lookups.isEmpty()) {
            rows.add(Views.hint("The rules read "
                    + DatumWords.brief(Lists.join(Lists.take(Lists.distinct(lookups), 4), PathTemplate::toString, ", "))
                    + ", which adds " + Figures.count(lookups.size(), "read") + "."));
        }
        return rows;
    }

    private Node changed(Change change) {
        Document before = change.before();
        Document after = change.after();
        if (before == null || after == null) {
            Document only = before == null ? after : before;
            Node row = row(
                    after == null ? "deleted" : "created",
                    after == null ? "danger" : "success",
                    change.path(),
                    only == null ? "" : DatumWords.title(schema, only));
            return after != null
                            && !after.data().entries().isEmpty()
                            && stage.first().sender() == Event.Sender.APP
                    ? Views.column(row, differences(Document.empty(change.path()), after))
                    : row;
        }
        return Views.column(row("updated", "accent", change.path(), ""), differences(before, after));
    }

    private Node differences(Document before, Document after) {
        Map<String, Datum> both = new HashMap<>(before.data().entries());
        both.putAll(after.data().entries());
        VBox lines = Nodes.vbox("differences");
        for (String key : DatumWords.keys(both, DatumWords.fieldsOf(schema, after))) {
            FieldPath field = FieldPath.of(key);
            if (before.differsIn(field, after)) {
                HBox line = Views.line(Nodes.firmLabel(key, "code", "muted"));
                before.get(field)
                        .ifPresent(old -> Nodes.append(
                                line, Views.label(DatumWords.of(old), "code", "was"), Nodes.firmLabel("→", "muted")));
                Nodes.append(
                        line, Views.label(after.get(field).map(DatumWords::of).orElse("removed"), "code", "is"));
                lines.getChildren().add(line);
            }
        }
        return lines.getChildren().isEmpty()
                ? Nodes.vbox("differences", Views.hint("It had those values already."))
                : lines;
    }

    private Node row(String what, String style, DocumentPath path, String title) {
        String under = path.parent()
                .map(parent -> DatumWords.title(schema, stage.first().after().getOrEmpty(parent)))
                .orElse("");
        Label words = Views.grow(Views.label(
                under.isEmpty() ? title : StringUtils.abbreviate(under, 30) + (title.isEmpty() ? "" : " › " + title),
                "muted"));
        words.setPrefWidth(0);
        return Views.line(
                Nodes.firmLabel(what, "chip", "what", style),
                Controls.link(DatumWords.brief(path.toString()), () -> state.open(path)),
                words);
    }
}
