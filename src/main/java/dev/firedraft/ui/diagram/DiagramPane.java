package dev.firedraft.ui.diagram;

import dev.firedraft.diagram.Detail;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.figures.Heat;
import dev.firedraft.diagram.figures.Narration;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.paint.Look;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.diagram.edit.Tools;
import dev.firedraft.ui.diagram.gesture.ContextMenus;
import dev.firedraft.ui.diagram.gesture.Keys;
import dev.firedraft.ui.diagram.gesture.Pointer;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.diagram.view.Camera;
import dev.firedraft.ui.diagram.view.Hover;
import dev.firedraft.ui.diagram.view.Looks;
import dev.firedraft.ui.diagram.view.Minimap;
import dev.firedraft.ui.diagram.view.Sheet;
import dev.firedraft.ui.diagram.view.Still;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.nodes.Nodes;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.theme.Appearance;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.ObjectBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The diagram of the session's model, and the commands that the window's menus give it. */
public final class DiagramPane extends Region {
    private static final double MARGIN = 12;

    private final Board board;
    private final Camera camera;
    private final ObjectBinding<Look> look;
    private final Sheet sheet;
    private final Tools tools;
    private final ContextMenus menus;
    private final Region welcome;
    private final ViewBar bar;
    private final Minimap minimap;
    private final PatternStrip strip;

    public DiagramPane(Session session, Appearance appearance) {
        ObjectProperty<Heat> heat = new SimpleObjectProperty<>(Heat.OFF);
        board = new Board(session);
        camera = new Camera(board::diagram, appearance.zoomProperty());
        look = Looks.of(board, heat, appearance.darkProperty());
        sheet = new Sheet(board, camera, look);
        tools = Tools.of(board, camera, sheet, appearance);
        menus = new ContextMenus(tools, sheet, look);
        welcome = welcome();
        bar = new ViewBar(camera, tools.arranger(), heat);
        minimap = new Minimap(board, camera, look);
        strip = new PatternStrip(session);
        new Pointer(tools, sheet, menus, new Hover(board, sheet, this::narration)).install();
        new Keys(tools).install(sheet, this);

        setId("diagram");
        Nodes.style(this, "diagram", "diagram.css");
        getChildren().addAll(sheet, welcome, strip, bar, minimap, tools.editor());
        // Unmanaged, so that repainting one of them does not lay the whole window out again.
        List.of(sheet, minimap, tools.editor()).forEach(layer -> layer.setManaged(false));
        Nodes.clipToBounds(this);
        setMinSize(0, 0);
        setPrefSize(camera.window().width(), camera.window().height());

        sheet.setAccessibleRole(AccessibleRole.TEXT);
        sheet.setAccessibleRoleDescription("diagram");
        sheet.setAccessibleHelp(
                "Arrow keys move between cards, Enter goes into a card's fields, C adds a collection, and the menu key lists the rest.");
        sheet.accessibleTextProperty().bind(Bindings.createStringBinding(this::spoken, look, board.diagramProperty()));

        session.modelProperty()
                .addListener((property, before, now) -> tools.arranger().modelChanged());
        session.onOpen(() -> tools.arranger().open());
        session.selectionProperty().addListener((property, before, now) -> followSelection());
        tools.arranger().open();
        followSelection();
    }

    /** Carries out a command of the window's menus, once what is being typed has been accepted. */
    public void perform(Consumer<Tools> command) {
        tools.editor().finish();
        command.accept(tools);
    }

    public Camera camera() {
        return camera;
    }

    /** Brings a collection's card into view, large enough to read. */
    public void reveal(PathTemplate path) {
        board.diagram().card(path).ifPresent(card -> camera.revealReadably(card.box()));
    }

    /** The whole diagram as it now looks, without the selection. */
    public Still still() {
        return new Still(board.model(), board.diagram(), look.get().unselected());
    }

    /** Each time the context menu of a card or a field opens, asks for more items to put in it. */
    public void setMoreMenuItems(Function<Place, List<MenuItem>> contributor) {
        menus.setMoreItems(contributor);
    }

    /** Where a collection's card, or a field's row, is in this pane; empty until the diagram is arranged. */
    public Optional<Bounds> boundsOf(Place place) {
        return Optional.ofNullable(place.collection())
                .flatMap(board.diagram()::card)
                .map(card -> camera.viewport().toWindow(place.field() == null ? card.box() : card.boxOf(place.field())))
                .map(box -> new BoundingBox(box.x(), box.y(), box.width(), box.height()));
    }

    /** Whether cards are still being arranged, or lines routed, off the UI thread. */
    public boolean isBusy() {
        return tools.arranger().busyProperty().get() || !board.diagram().isSettled();
    }

    @Override
    public void requestFocus() {
        sheet.requestFocus();
    }

    Tools tools() {
        return tools;
    }

    @Override
    protected void layoutChildren() {
        double width = getWidth();
        double height = getHeight();

        sheet.resize(width, height);
        tools.editor().resize(width, height);
        for (Region part : List.of(welcome, bar, minimap, strip)) {
            double partWidth = Math.min(part.prefWidth(-1), Math.max(0, width - 2 * MARGIN));
            part.resize(snapSizeX(partWidth), snapSizeY(part.prefHeight(partWidth)));
        }
        welcome.relocate(Math.rint((width - welcome.getWidth()) / 2), Math.rint((height - welcome.getHeight()) / 2.4));
        strip.relocate(MARGIN, MARGIN - 4);
        bar.relocate(MARGIN, height - MARGIN - bar.getHeight());
        boolean roomy = bar.getWidth() + minimap.getWidth() + 3 * MARGIN <= width && 3 * minimap.getHeight() <= height;
        minimap.setHasRoom(roomy);
        minimap.relocate(width - MARGIN - minimap.getWidth(), height - MARGIN - minimap.getHeight());
        Box covered = new Box(minimap.getLayoutX(), minimap.getLayoutY(), minimap.getWidth(), minimap.getHeight());
        camera.resize(width, height, roomy ? covered.grown(MARGIN) : new Box(width, height, 0, 0));
    }

    private Region welcome() {
        Label title = Views.styled(new Label("Draw your first collection"), "title");
        Label how = new Label(
                "Double-click anywhere, or press C. Type its name, then its fields, with Enter after each.\nOr paste a sample JSON document to start from its fields and sizes.");
        how.setWrapText(true);
        VBox box = Nodes.vbox("welcome", title, how);
        box.setMouseTransparent(true);
        ObservableBooleanValue typing = tools.editor().openProperty();
        Callable<Boolean> blank = () -> board.model().collections().isEmpty()
                && board.model().layout().notes().isEmpty()
                && !typing.get();
        box.visibleProperty()
                .bind(Bindings.createBooleanBinding(blank, board.session().modelProperty(), typing));
        return box;
    }

    private void followSelection() {
        if (board.followSelection()) {
            List<PathTemplate> lit =
                    List.copyOf(Looks.spotlight(board.session()).cards());
            board.diagram().boundsOf(Lists.map(lit, Item.OfCard::new)).ifPresent(camera::revealWhole);
            boolean readable = Detail.at(camera.zoom()) == Detail.FULL;
            board.selectedBox().ifPresent(readable ? camera::revealClearly : camera::revealReadably);
        }
    }

    private Narration narration() {
        return new Narration(board.diagram(), look.get().readings());
    }

    private String spoken() {
        Narration narration = narration();
        if (board.selected().size() > 1) {
            return board.selected().size() + " items are selected.";
        }
        return board.selectedRow()
                .map(on -> narration.of(on.card(), on.index()))
                .or(() -> board.soleCard().map(narration::of))
                .or(() -> board.selectedNotes().stream().findFirst().map(narration::of))
                .orElseGet(narration::whole);
    }
}
