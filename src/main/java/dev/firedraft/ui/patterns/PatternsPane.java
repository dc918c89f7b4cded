package dev.firedraft.ui.patterns;

import static dev.firedraft.ui.form.Views.label;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.cost.Cost;
import dev.firedraft.analysis.workload.Metric;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.firestore.Edition;
import dev.firedraft.model.Actor;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Reviews;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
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
import javafx.scene.text.Font;

/** Every access pattern with who runs it, how often, what it costs, and whether indexes and rules serve it. */
public final class PatternsPane extends StackPane {
    /** What a chip says; the more it needs attention, the later it sorts. */
    private enum Status {
        NONE,
        AUTOMATIC,
        COMPOSITE,
        SERVER,
        ALLOWED,
        SCAN,
        UNKNOWN,
        INVALID,
        DENIED
    }

    private final Session session;
    private final ObservableList<PatternEstimate> patterns = FXCollections.observableArrayList();
    private final TableView<PatternEstimate> table = new TableView<>();
    private final DoubleProperty em = new SimpleDoubleProperty();
    private boolean following;

    /** {@code more} are added to the context menu. */
    public PatternsPane(Session session, List<Command> more) {
        this.session = session;
        Nodes.style(this, "patterns", "patterns.css");
        SortedList<PatternEstimate> sorted = new SortedList<>(patterns);
        sorted.comparatorProperty().bind(table.comparatorProperty());
        table.setItems(sorted);
        table.getStyleClass().addAll(Tweaks.EDGE_TO_EDGE, Styles.DENSE);
        table.setAccessibleText("Access patterns");

        table.setPlaceholder(emptyState());
        table.setContextMenu(menu(more));
        Nodes.onKeys(table, () -> withSelected(PatternActions::delete), KeyCode.DELETE, KeyCode.BACK_SPACE);
        Label ruler = new Label();
        Views.show(ruler, false);
        em.bind(ruler.fontProperty().map(Font::getSize));
        addColumns();
        table.getSelectionModel().selectedItemProperty().addListener((property, before, chosen) -> {
            if (!following && chosen != null) {
                session.select(selectionOf(chosen).within(session.model()));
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
        figure("A day", 4.6, PatternEstimate::calls, PatternsPane::count, Extent::typical);
        figure("Reads", 4.8, each -> each.perCall().of(Metric.READS), PatternsPane::count, Extent::typical);
        figure("Writes", 5, PatternEstimate::perCall, PatternsPane::writes, usage -> usage.writes() + usage.deletes());
        Function<Cost, String> usd = cost -> cost.monthlyUsd() == 0 ? "–" : cost.shown();
        figure("A month", 6.8, each -> session.review().analysis().cost(each), usd, Cost::monthlyUsd);
        column("Index", 6.5, this::index, PatternsPane::chip);
        column("Rules", 6, PatternsPane::rules, PatternsPane::chip);
        DoubleBinding left = table.widthProperty().subtract(em.multiply(1));
        for (TableColumn<PatternEstimate, ?> other :
                table.getColumns().subList(1, table.getColumns().size())) {
            left = left.subtract(other.widthProperty());
        }
        name.prefWidthProperty().bind(Bindings.max(em.multiply(10), left));
    }

    private static String count(Extent count) {
        return count.typical() == 0 ? "–" : count.shown(Figures::compact);
    }

    private <T> void figure(
            String title,
            double width,
            Function<PatternEstimate, T> value,
            Function<T, String> text,
            ToDoubleFunction<T> size) {
        column(title, width, value, (cell, figure) -> cell.setText(text.apply(figure)), Tweaks.ALIGN_RIGHT)
                .setComparator(Comparator.comparingDouble(size));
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
        return actor.match(Words::of, claims -> "claims", Actor.InRole::role);
    }

    /** {@code 2}, or with deletes {@code 2 + 1 D}. */
    private static String writes(Usage usage) {
        String writes = usage.writes() > 0 ? usage.compact(Metric.WRITES) : "–";
        return usage.deletes() > 0
                ? (usage.writes() > 0 ? writes + " + " : "") + usage.compact(Metric.DELETES) + " D"
                : writes;
    }

    private static void chip(Labeled cell, Status status) {
        String tone = switch (status) {
            case NONE, AUTOMATIC, SERVER -> "plain";
            case COMPOSITE -> "accent";
            case ALLOWED -> "success";
            case SCAN, UNKNOWN -> "warning";
            case INVALID, DENIED -> "danger";
        };
        cell.setAccessibleText(status == Status.NONE ? "" : Words.of(status));
        cell.setGraphic(status == Status.NONE ? null : label(Words.of(status), "chip", tone));
    }

    private Status index(PatternEstimate pattern) {
        return pattern.steps().stream()
                .map(StepEstimate::query)
                .filter(Objects::nonNull)
                .map(plan -> {
                    if (plan.refusal() != null) {
                        return Status.INVALID;
                    }
                    if (plan.scansOnEnterprise() && session.review().analysis().edition() == Edition.ENTERPRISE) {
                        return Status.SCAN;
                    }
                    return plan.indexes().isEmpty() ? Status.AUTOMATIC : Status.COMPOSITE;
                })
                .max(Comparator.naturalOrder())
                .orElse(Status.NONE);
    }

    private static Status rules(PatternEstimate pattern) {
        return switch (pattern.verdict()) {
            case ALLOWED -> Status.ALLOWED;
            case UNKNOWN -> Status.UNKNOWN;
            case DENIED -> Status.DENIED;
            case NOT_APPLICABLE -> pattern.pattern().actor().isServer() ? Status.SERVER : Status.NONE;
        };
    }

    /** Makes a change to the table, and then gives it the session's selection without sending that back. */
    private void follow(Runnable change) {
        following = true;
        try {
            change.run();
            Lists.first(table.getItems(), each -> session.selection().equals(selectionOf(each)))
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
        String how = "Add one for each screen or job, and list what it reads and writes. The bill, the indexes"
                + " and the check of the rules follow from them.";
        return Nodes.vbox(
                "empty", label("No access patterns yet", "empty-title"), label(how, "empty-text", "wrap"), add);
    }

    private static Selection selectionOf(PatternEstimate estimate) {
        return new Selection.OfPattern(estimate.pattern().name());
    }
}
