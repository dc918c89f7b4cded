package dev.firedraft.ui.patterns;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.firedraft.analysis.amount.Extent;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.model.Actor;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Words;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.DoubleBinding;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.collections.transformation.SortedList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;

/** Every access pattern with who runs it, how often, what it costs, and whether indexes and rules serve it. */
public final class PatternsPane extends StackPane {
    /** What a chip says; the more it needs attention, the later it sorts. */
    private enum Standing {
        NONE("", ""),
        AUTOMATIC("automatic", "plain"),
        COMPOSITE("composite", "accent"),
        SERVER("server", "plain"),
        ALLOWED("allowed", "success"),
        SCAN("scan", "warning"),
        UNKNOWN("unknown", "warning"),
        INVALID("invalid", "danger"),
        DENIED("denied", "danger");

        private final String text;
        private final String tone;

        Standing(String text, String tone) {
            this.text = text;
            this.tone = tone;
        }
    }

    private final Session session;
    private final ObservableList<PatternEstimate> patterns = FXCollections.observableArrayList();
    private final TableView<PatternEstimate> table = new TableView<>();
    private final DoubleProperty em = new SimpleDoubleProperty();
    private boolean following;

    /** {@code more} are added to the context menu. */
    public PatternsPane(Session session, List<Command> more) {
        this.session = session;
        getStyleClass().add("patterns");
        getStylesheets()
                .add(requireNonNull(PatternsPane.class.getResource("patterns.css"))
                        .toExternalForm());
        SortedList<PatternEstimate> sorted = new SortedList<>(patterns);
        sorted.comparatorProperty().bind(table.comparatorProperty());
        table.setItems(sorted);
        table.getStyleClass().addAll(Tweaks.EDGE_TO_EDGE, Styles.DENSE);
        table.setAccessibleText("Access patterns");

        table.setPlaceholder(emptyState());
        table.setContextMenu(menu(more));
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.DELETE || event.getCode() == KeyCode.BACK_SPACE) {
                withSelected(PatternActions::delete);
                event.consume();
            }
        });
        Label ruler = new Label();
        Views.show(ruler, false);
        em.bind(ruler.fontProperty().map(Font::getSize));
        addColumns();
        table.getSelectionModel().selectedItemProperty().addListener((property, before, chosen) -> {
            if (!following && chosen != null) {
                session.select(new Selection.OfPattern(chosen.pattern().name()).within(session.model()));
            }
        });
        Reviews.whileShowing(
                session,
                this,
                review -> follow(() -> patterns.setAll(review.analysis().patterns())));
        session.selectionProperty().subscribe(selection -> {
            int before = table.getSelectionModel().getSelectedIndex();
            follow(() -> {});
            int row = table.getSelectionModel().getSelectedIndex();
            if (row >= 0 && row != before) {
                table.scrollTo(Math.max(0, row - 2));
            }
        });
        getChildren().addAll(ruler, table);
    }

    /** Widths are in em, and the name takes the room that the other columns leave. */
    private void addColumns() {
        TableColumn<PatternEstimate, String> name =
                column("Access pattern", 0, each -> each.pattern().name(), Labeled::setText);
        name.setComparator(String.CASE_INSENSITIVE_ORDER);
        column("Who", 6.3, each -> who(each.pattern().actor()), Labeled::setText);
        figure("A day", 4.6, PatternEstimate::calls);
        figure("Reads", 4.8, each -> each.perCall().of(Metric.READS));
        column("Writes", 5, PatternEstimate::perCall, (cell, usage) -> cell.setText(writes(usage)), Tweaks.ALIGN_RIGHT)
                .setComparator(Comparator.comparingDouble(usage -> usage.writes() + usage.deletes()));
        column(
                        "A month",
                        6.8,
                        each -> session.review().analysis().cost(each),
                        (cell, cost) -> cell.setText(cost.monthlyUsd() == 0 ? "–" : cost.shown()),
                        Tweaks.ALIGN_RIGHT)
                .setComparator(Comparator.comparingDouble(Cost::monthlyUsd));
        column("Index", 6.5, this::index, PatternsPane::chip);
        column("Rules", 6, PatternsPane::rules, PatternsPane::chip);
        DoubleBinding left = table.widthProperty().subtract(em.multiply(1));
        for (TableColumn<PatternEstimate, ?> other :
                table.getColumns().subList(1, table.getColumns().size())) {
            left = left.subtract(other.widthProperty());
        }
        name.prefWidthProperty().bind(Bindings.max(em.multiply(10), left));
    }

    private void figure(String title, double width, Function<PatternEstimate, Extent> value) {
        column(
                        title,
                        width,
                        value,
                        (cell, figure) -> cell.setText(figure.typical() == 0 ? "–" : figure.shown(Figures::compact)),
                        Tweaks.ALIGN_RIGHT)
                .setComparator(Comparator.comparingDouble(Extent::typical));
    }

    private <T> TableColumn<PatternEstimate, T> column(
            String title,
            double width,
            Function<PatternEstimate, T> value,
            BiConsumer<Labeled, T> show,
            String... styles) {
        TableColumn<PatternEstimate, T> column = new TableColumn<>(title);
        column.prefWidthProperty().bind(em.multiply(width));
        column.getStyleClass().addAll(styles);
        column.setResizable(false);
        column.setReorderable(false);
        column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(value.apply(row.getValue())));
        column.setCellFactory(owner -> {
            TableCell<PatternEstimate, T> cell = new TableCell<>() {
                @Override
                protected void updateItem(T item, boolean empty) {
                    super.updateItem(item, empty);
                    setText(null);
                    setGraphic(null);
                    if (!empty && item != null) {
                        show.accept(this, item);
                    }
                }
            };
            return Views.legible(cell, cell.textProperty());
        });
        table.getColumns().add(column);
        return column;
    }

    private static String who(Actor actor) {
        return actor instanceof Actor.Plain plain ? Words.of(plain) : "claims";
    }

    /** {@code 2}, or with deletes {@code 2 + 1 D}. */
    private static String writes(Usage usage) {
        return Stream.of(
                        usage.writes() > 0 ? usage.compact(Metric.WRITES) : "",
                        usage.deletes() > 0 ? usage.compact(Metric.DELETES) + " D" : "")
                .filter(part -> !part.isEmpty())
                .reduce((first, second) -> first + " + " + second)
                .orElse("–");
    }

    private static void chip(Labeled cell, Standing standing) {
        cell.setAccessibleText(standing.text);
        cell.setGraphic(standing == Standing.NONE ? null : Views.label(standing.text, "chip", standing.tone));
    }

    private Standing index(PatternEstimate pattern) {
        return pattern.steps().stream()
                .map(StepEstimate::query)
                .filter(Objects::nonNull)
                .map(plan -> {
                    if (plan.refusal() != null) {
                        return Standing.INVALID;
                    }
                    if (plan.scansOnEnterprise() && session.review().analysis().edition() == Edition.ENTERPRISE) {
                        return Standing.SCAN;
                    }
                    return plan.indexes().isEmpty() ? Standing.AUTOMATIC : Standing.COMPOSITE;
                })
                .max(Comparator.naturalOrder())
                .orElse(Standing.NONE);
    }

    private static Standing rules(PatternEstimate pattern) {
        return switch (pattern.verdict()) {
            case ALLOWED -> Standing.ALLOWED;
            case UNKNOWN -> Standing.UNKNOWN;
            case DENIED -> Standing.DENIED;
            case NOT_APPLICABLE -> pattern.pattern().actor().isServer() ? Standing.SERVER : Standing.NONE;
        };
    }

    /** Makes a change to the table, and then gives it the session's selection without sending that back. */
    private void follow(Runnable change) {
        following = true;
        try {
            change.run();
            table.getItems().stream()
                    .filter(each -> session.selection()
                            .equals(new Selection.OfPattern(each.pattern().name())))
                    .findFirst()
                    .ifPresentOrElse(table.getSelectionModel()::select, table.getSelectionModel()::clearSelection);
        } finally {
            following = false;
        }
    }

    private ContextMenu menu(List<Command> more) {
        ContextMenu menu = new ContextMenu(
                Menus.item("Duplicate", () -> withSelected(PatternActions::duplicate)),
                Menus.item("Delete", () -> withSelected(PatternActions::delete)));
        more.forEach(command -> menu.getItems().add(Menus.item(command.name(), command::run)));
        menu.getItems()
                .forEach(item -> item.disableProperty()
                        .bind(table.getSelectionModel().selectedItemProperty().isNull()));
        menu.getItems().add(0, Menus.item("Add an access pattern", () -> PatternActions.add(session)));
        return menu;
    }

    private void withSelected(BiConsumer<Session, String> action) {
        if (session.selection() instanceof Selection.OfPattern pattern) {
            action.accept(session, pattern.name());
        }
    }

    private Node emptyState() {
        Button add = Views.styled(new Button("Add an access pattern"), Styles.ACCENT);
        add.setOnAction(event -> PatternActions.add(session));
        return Views.styled(
                new VBox(
                        Views.label("No access patterns yet", "empty-title"),
                        Views.label(
                                "Add one for each screen or job, and list what it reads and writes. The bill, the indexes"
                                        + " and the check of the rules follow from them.",
                                "empty-text",
                                "wrap"),
                        add),
                "empty");
    }
}
