package dev.firedraft.ui.diagram;

import static java.util.Objects.requireNonNull;

import dev.firedraft.diagram.Detail;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.figures.Heat;
import dev.firedraft.diagram.figures.Narration;
import dev.firedraft.diagram.geometry.Alignment;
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
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.theme.Appearance;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.ObjectBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/** The diagram of the session's model, and the commands that the window's menus give it. */
public final class DiagramPane extends Region {
    private static final String STYLES =
            requireNonNull(DiagramPane.class.getResource("diagram.css")).toExternalForm();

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
        getStyleClass().add("diagram");
        getStylesheets().add(STYLES);
        getChildren().addAll(sheet, welcome, strip, bar, minimap, tools.editor());
        // Unmanaged, so that repainting one of them does not lay the whole window out again.
        List.of(sheet, minimap, tools.editor()).forEach(layer -> layer.setManaged(false));
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
        setMinSize(0, 0);
        setPrefSize(camera.window().width(), camera.window().height());

        sheet.setAccessibleRole(AccessibleRole.TEXT);
        sheet.setAccessibleRoleDescription("diagram");
        sheet.setAccessibleHelp(
                "Arrow keys move between cards, Enter goes into a card's fields, C adds a collection, and the menu key lists the rest.");
        sheet.accessibleTextProperty().bind(Bindings.createStringBinding(this::spoken, look, board.diagramProperty()));

        session.modelProperty()
                .addListener((property, before, now) -> tools.arranger().modelChanged());
        session.openingsProperty()
                .addListener((property, before, now) -> tools.arranger().open());
        session.selectionProperty().addListener((property, before, now) -> followSelection());
        tools.arranger().open();
        followSelection();
    }

    /** Asks for its name in a free place near the middle of the view; Enter adds it and goes on to its fields. */
    public void addCollection() {
        afterTyping(tools.naming()::addCollection);
    }

    public void addSubcollection() {
        afterTyping(tools.naming()::addSubcollection);
    }

    public void addNote() {
        afterTyping(tools.naming()::addNote);
    }

    public void cut() {
        afterTyping(tools::cut);
    }

    public void copy() {
        afterTyping(tools.clipping()::copy);
    }

    public void paste() {
        afterTyping(tools.clipping()::paste);
    }

    public void duplicate() {
        afterTyping(tools.clipping()::duplicate);
    }

    public void deleteSelection() {
        afterTyping(tools.deletion()::deleteSelection);
    }

    public void selectAll() {
        afterTyping(tools::selectAll);
    }

    public void rename() {
        afterTyping(tools.naming()::rename);
    }

    public void zoomIn() {
        camera.zoomIn();
    }

    public void zoomOut() {
        camera.zoomOut();
    }

    public void zoomToActual() {
        camera.zoomTo(1);
    }

    public void fit() {
        camera.fit();
    }

    public void arrange() {
        afterTyping(tools.arranger()::arrange);
    }

    public void align(Alignment kind) {
        afterTyping(() -> tools.cards().align(kind));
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
    public void addMenuItems(Function<Place, List<MenuItem>> contributor) {
        menus.addContributor(contributor);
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
        camera.resize(
                width,
                height,
                roomy
                        ? new Box(minimap.getLayoutX(), minimap.getLayoutY(), minimap.getWidth(), minimap.getHeight())
                                .grown(MARGIN)
                        : new Box(width, height, 0, 0));
    }

    private Region welcome() {
        Label title = new Label("Draw your first collection");
        title.getStyleClass().add("title");
        Label how = new Label(
                "Double-click anywhere, or press C. Type its name, then its fields, with Enter after each.\nOr paste a sample JSON document to start from its fields and sizes.");
        how.setWrapText(true);
        VBox box = new VBox(title, how);
        box.getStyleClass().add("welcome");
        box.setMouseTransparent(true);
        box.visibleProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> board.model().collections().isEmpty()
                                && board.model().layout().notes().isEmpty()
                                && !tools.editor().openProperty().get(),
                        board.session().modelProperty(),
                        tools.editor().openProperty()));
        return box;
    }

    private void afterTyping(Runnable command) {
        tools.editor().finish();
        command.run();
    }

    private void followSelection() {
        if (board.followSelection()) {
            board.diagram()
                    .boundsOf(Lists.map(
                            List.copyOf(Looks.spotlight(board.session()).cards()), Item.OfCard::new))
                    .ifPresent(camera::revealWhole);
            board.selectedBox()
                    .ifPresent(
                            Detail.at(camera.zoom()) == Detail.FULL ? camera::revealClearly : camera::revealReadably);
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
                .or(() -> board.diagram().notes().stream()
                        .filter(note -> board.selected().contains(note.item()))
                        .findFirst()
                        .map(narration::of))
                .orElseGet(narration::whole);
    }
}
