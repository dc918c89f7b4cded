package dev.firedraft.ui.window;

import static java.util.stream.Collectors.toSet;

import dev.firedraft.model.Scenario;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.command.Command;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.command.Section;
import dev.firedraft.ui.diagram.DiagramPane;
import dev.firedraft.ui.findings.OtherScenarios;
import dev.firedraft.ui.fixes.RefactorMenu;
import dev.firedraft.ui.form.Focus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.InspectorPane;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.outline.OutlinePane;
import dev.firedraft.ui.outline.OutlineViewModel;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.workbench.Workbench;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The panes round an open model, and the ways from one to another. None is made before it is first needed. */
final class Workspace {
    static final String DIAGRAM = "Diagram";
    static final String PATTERNS = "Access patterns";
    static final String CODE = "Code";
    static final String RULES = "Rules";
    static final String INDEXES = "Indexes";
    static final String ESTIMATES = "Estimates";
    static final String COMPARE = "Compare";
    static final String FINDINGS = "Findings";
    static final String VERIFY = "Verify";
    static final String RECORD = "Record";

    /** What is stored, what is asked of it, who may ask, and what it costs. */
    private static final List<List<String>> CENTRE_GROUPS = List.of(
            List.of(DIAGRAM, "Data"),
            List.of(PATTERNS, "Run", CODE),
            List.of("Access", RULES),
            List.of(ESTIMATES, INDEXES, COMPARE));

    private static final PseudoClass OPENING = PseudoClass.getPseudoClass("opening");

    private static final double LESSON_WIDTH = 380;
    private static final double VERIFY_HEIGHT = 340;

    private final Workbench bench;
    private final Session session;

    final OtherScenarios otherScenarios;
    final Tabs centre = new Tabs("centre-tabs", CENTRE_GROUPS);
    final Tabs bottom = new Tabs("bottom-tabs", List.of(List.of(FINDINGS, VERIFY, RECORD)));
    private final TabPane sideTabs = Views.styled(new TabPane(), "side-tabs");
    private final Dock left;
    private final Dock right;
    private final Dock below;
    private final Lazy<DiagramPane> diagram;
    private final Lazy<InspectorPane> inspector;
    private final Lazy<OutlinePane> outline;
    private final Lazy<Region> view = new Lazy<>(this::build);

    Workspace(Workbench bench) {
        this.bench = bench;
        session = bench.session();

        otherScenarios = new OtherScenarios(session);
        diagram = new Lazy<>(() -> {
            DiagramPane pane = new DiagramPane(session, bench.appearance());
            pane.setMoreMenuItems(place -> List.of(new RefactorMenu(bench).menuAt(place)));
            return pane;
        });
        inspector = new Lazy<>(() -> new InspectorPane(session));
        outline = new Lazy<>(() -> new OutlinePane(
                new OutlineViewModel(session, this::goTo),
                bench.commands(),
                bench.commands().named(ViewCommands.GO_TO)));
        sideTabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        left = new Dock(bench, "Outline", Side.LEFT, 250);
        right = new Dock(bench, "Inspector", Side.RIGHT, 342);
        below = new Dock(bench, "Bottom Panel", Side.BOTTOM, 204);
        bottom.selected().subscribe(tab -> below.widenTo(tab.equals(FINDINGS) ? 0 : VERIFY_HEIGHT));
        session.onOpen(() -> {
            if (bench.file().openProperty().get()) {
                showDiagram();
            }
        });
    }

    /** Once every tab has been added, so that the menu and the numbers follow the strip. */
    void addTabCommands() {
        List<String> names = centre.names();
        for (String name : names) {
            Command show = bench.add(Section.TABS, name, () -> showTab(name));
            // Zero fits the diagram, so a tenth tab has no key.
            if (names.indexOf(name) < 9) {
                show.keys("Shortcut+" + (names.indexOf(name) + 1));
            }
        }
        bottom.names().forEach(name -> bench.add(Section.BOTTOM_TABS, name, () -> showTab(name)));
    }

    Region view() {
        return view.get();
    }

    DiagramPane diagram() {
        return diagram.get();
    }

    DiagramPane showDiagram() {
        centre.focus(DIAGRAM);
        return diagram();
    }

    /** Puts a lesson in front of the outline; with none, the outline has the panel to itself again. */
    void showLesson(@Nullable Region lesson) {
        // Built first, because building fills the panel.
        view();
        sideTabs.getTabs().forEach(tab -> tab.setContent(null));
        left.widenTo(lesson == null ? 0 : LESSON_WIDTH);
        if (lesson == null) {
            left.setContent(outline.get());
        } else {
            left.setContent(sideTabs);
            sideTabs.getTabs().setAll(new Tab("Learn", lesson), new Tab("Outline", outline.get()));
            sideTabs.getSelectionModel().selectFirst();
            left.show();
        }
    }

    /** In the centre or in the bottom panel. */
    void showTab(String name) {
        if (bottom.names().contains(name)) {
            below.show();
            bottom.focus(name);
        } else {
            centre.focus(name);
        }
    }

    List<Command> scenarios() {
        StringProperty chosen = session.scenarioProperty();
        List<String> names = Lists.insert(Lists.map(session.model().scenarios(), Scenario::name), 0, "");
        List<Command> choices = Lists.map(names, name -> {
            Command choice = new Command(OtherScenarios.labelOf(name), () -> chosen.set(name));
            return choice.ticked(new SimpleBooleanProperty(chosen.get().equals(name)));
        });
        return Lists.append(choices, new Command("Edit Scenarios…", () -> centre.focus(ESTIMATES)));
    }

    /** Selects something, and brings up the pane that shows it. */
    void goTo(Selection wanted) {
        Selection selection = wanted.within(session.model());
        session.select(selection);
        if (selection.collections().isEmpty()) {
            right.show();
        } else if (selection instanceof Selection.OfField) {
            showDiagram();
        } else {
            showDiagram().reveal(selection.collections().get(0));
        }
    }

    void editInInspector(String controlName) {
        right.show();
        view().applyCss();
        Focus.last(inspector.get().getContent(), controlName);
    }

    /** Moves the keyboard on through the outline, the tab, the bottom panel and the inspector. */
    void focusPane(int step) {
        record Stop(Node pane, Runnable focus) {}
        List<Stop> stops = Stream.of(
                        new Stop(left, this::focusSide),
                        new Stop(centre, centre::focusContent),
                        new Stop(below, bottom::focusContent),
                        new Stop(right, () -> Focus.first(inspector.get().getContent())))
                .filter(stop -> stop.pane().isVisible())
                .toList();
        Node focused = view().getScene().getFocusOwner();
        Set<Node> around =
                Stream.iterate(focused, Objects::nonNull, Node::getParent).collect(toSet());
        int current = Lists.map(stops, stop -> around.contains(stop.pane())).indexOf(true);
        stops.get(Math.floorMod(current + step, stops.size())).focus().run();
    }

    private void focusSide() {
        if (sideTabs.getParent() == null) {
            outline.get().requestFocus();
        } else {
            sideTabs.requestFocus();
        }
    }

    private Region build() {
        left.setContent(outline.get());
        right.setContent(inspector.get());
        below.setContent(bottom);
        BorderPane middle = new BorderPane(centre, null, null, below, null);
        middle.setMinSize(0, 0);
        BorderPane whole = new BorderPane(middle, null, right, null, left);
        whole.setTop(new VBox(new Toolbar(bench, this, left), divergenceBanner()));
        whole.setMinSize(0, 0);
        whole.getStyleClass().add("workspace");
        session.openingProperty().subscribe(opening -> whole.pseudoClassStateChanged(OPENING, opening));
        // Delete is for the outline and the diagram. From another pane it would take away something out of sight.
        Stream.of(middle, right).forEach(pane -> Nodes.onKeys(pane, () -> {}, KeyCode.DELETE, KeyCode.BACK_SPACE));
        whole.addEventFilter(KeyEvent.KEY_PRESSED, this::renameFromList);
        centre.start();
        bottom.start();
        return whole;
    }

    /** Lists and tables would keep F2 for editing a cell, which none of ours does. */
    private void renameFromList(KeyEvent event) {
        if (event.getCode() == KeyCode.F2
                && (event.getTarget() instanceof ListView || event.getTarget() instanceof TableView)) {
            event.consume();
            bench.commands().named(EditCommands.RENAME).run();
        }
    }

    private Node divergenceBanner() {
        Label text = Views.grow(Views.label("", "wrap"));
        text.textProperty().bind(bench.file().divergenceProperty());
        HBox banner = Nodes.hbox(
                "banner",
                new FontIcon(Feather.ALERT_TRIANGLE),
                text,
                CommandControls.button(bench.commands().named(FileCommands.REVERT)),
                CommandControls.button(bench.commands().named(FileCommands.SAVE), "Save…"));
        bench.file().divergenceProperty().subscribe(divergence -> Views.show(banner, !divergence.isEmpty()));
        return banner;
    }
}
