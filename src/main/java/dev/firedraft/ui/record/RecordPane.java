package dev.firedraft.ui.record;

import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.record.SeenRequest;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.form.WrappingCell;
import dev.firedraft.ui.nodes.Nodes;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The requests of a running app as they arrive, with those that lack an index on top. */
public final class RecordPane extends BorderPane {
    private final RecordViewModel record;
    private final ListView<SeenRequest> list = new ListView<>();

    public RecordPane(RecordViewModel record) {
        this.record = record;
        Nodes.style(this, "record", "record.css");
        getStylesheets().add(Nodes.sheet(Notice.class, "dialog.css"));
        list.setItems(record.requests);
        list.setAccessibleText("Recorded requests");
        list.setCellFactory(view -> new RequestCell());
        list.getSelectionModel()
                .selectedItemProperty()
                .addListener((property, before, now) -> Optional.ofNullable(now).ifPresent(record::light));
        list.setPlaceholder(Views.styled(
                Nodes.remark(
                        "Record stands between your app and an emulator. It learns the app's access patterns and fields, and shows each query that lacks an index in this model."),
                "record-empty"));
        setTop(new VBox(bar(), connection(), Views.styled(Notice.list(record.notices), "record-notices")));
        setCenter(list);
        setMinSize(0, 0);
    }

    @Override
    public void requestFocus() {
        list.requestFocus();
    }

    private HBox bar() {
        Label status = Views.grow(Views.label("", "pane-title"));
        status.textProperty().bind(record.status);
        Button clear = button("Clear", record::clear);
        clear.disableProperty().bind(record.running.or(record.status.isEmpty()));
        Button review = button("Add to Model…", record::review);
        review.disableProperty().bind(Bindings.isEmpty(record.requests));
        Button run = button("", () -> {
            if (record.running.get()) {
                record.stop();
            } else {
                record.start();
            }
        });
        run.textProperty().bind(record.running.map(running -> running ? "Stop" : "Record"));
        return Nodes.hbox("pane-bar", status, clear, review, run);
    }

    private Node connection() {
        HBox before = Nodes.hbox(
                "record-line",
                Nodes.firmLabel("Emulator", "muted"),
                box("Emulator to record", "HOST:PORT, or empty to start a private one", record.emulator));
        Label address = Nodes.firmLabel("", "pane-title");
        address.textProperty().bind(record.address);
        TextField screen = box("Screen's name", "Name a screen, press Enter, and click through it", record.screen);
        screen.setOnAction(event -> record.nameScreen());
        HBox during = Nodes.hbox(
                "record-line",
                Nodes.firmLabel("Point the app at", "muted"),
                address,
                Views.firm(Views.link("Copy", () -> Nodes.copyToClipboard(record.address.get()))),
                screen);
        before.disableProperty().bind(record.running);
        record.address.subscribe(listening -> {
            Views.show(before, listening.isEmpty());
            Views.show(during, !listening.isEmpty());
        });
        return new VBox(before, during);
    }

    private static TextField box(String name, String prompt, StringProperty text) {
        TextField box = Views.grow(new TextField());
        box.setAccessibleText(name);
        box.setPromptText(prompt);
        box.textProperty().bindBidirectional(text);
        return box;
    }

    private static Button button(String text, Runnable action) {
        Button button = Views.firm(new Button(text));
        button.setOnAction(event -> action.run());
        return button;
    }

    private static final class RequestCell extends WrappingCell<SeenRequest> {
        private final Label runs = Nodes.firmLabel("", "record-runs", "muted");
        private final Label step = Views.label("", "wrap");
        private final Label detail = Nodes.remark("");
        private final Label fault = Nodes.firmLabel("", "chip", "danger");
        private final Label cost = Nodes.firmLabel("", "record-cost");

        RequestCell() {
            Nodes.append(Views.styled(line(), "record-line"), runs, Views.grow(new VBox(step, detail)), fault, cost);
        }

        @Override
        protected void show(SeenRequest request) {
            runs.setText(Figures.number((double) request.runs()) + " ×");
            step.setText(request.line() + (request.byServer() ? " (server)" : ""));
            fault.setText(request.refusal().isEmpty() ? "Missing index" : "Invalid");
            detail.setText(request.remark()
                    + Lists.join(request.missing().indexes(), CompositeIndex::describe, "; ")
                    + Lists.join(
                            request.missing().overrides(),
                            one -> " " + one.collectionGroup() + "." + one.field(),
                            ";"));
            Stream.of(fault, detail)
                    .forEach(part -> Views.show(part, !detail.getText().isEmpty()));
            cost.setText(
                    request.writes() > 0
                            ? Figures.count((double) request.writes(), "write")
                            : Figures.count((double) request.reads(), "read"));
            setAccessibleText(String.join(" ", runs.getText(), step.getText(), detail.getText(), cost.getText()));
        }
    }
}
