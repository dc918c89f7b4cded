package dev.firedraft.ui.diagram.gesture;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.geometry.Alignment;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.diagram.paint.Look;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.command.CommandControls;
import dev.firedraft.ui.diagram.edit.FieldActions;
import dev.firedraft.ui.diagram.edit.Tools;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.diagram.view.CanvasSurface;
import dev.firedraft.ui.diagram.view.Sheet;
import dev.firedraft.ui.theme.Fonts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import org.apache.commons.text.WordUtils;

/** The context menus: of a field, of cards and notes, and of the empty sheet. */
public final class ContextMenus {
    private final Tools tools;
    private final Board board;
    private final Sheet sheet;
    private final ObservableValue<Look> look;
    private final ContextMenu menu = new ContextMenu();
    private Function<Place, List<MenuItem>> moreItems = place -> List.of();

    public ContextMenus(Tools tools, Sheet sheet, ObservableValue<Look> look) {
        this.tools = tools;
        this.board = tools.board();
        this.sheet = sheet;
        this.look = look;
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setStyle(Fonts.styleFor(text));
        item.setOnAction(event -> action.run());
        return item;
    }

    public void setMoreItems(Function<Place, List<MenuItem>> more) {
        moreItems = more;
    }

    boolean isShowing() {
        return menu.isShowing();
    }

    void hide() {
        menu.hide();
    }

    /** For what is selected, at a point of the diagram. */
    void show(Point at) {
        Optional<FieldRef> field = board.selectedField();
        menu.getItems()
                .setAll(
                        field.isPresent()
                                ? ofField(field.get())
                                : board.selected().isEmpty() ? ofSheet(at) : ofItems(at));
        Point inWindow = tools.camera().viewport().toWindow(at);
        Point2D onScreen = sheet.localToScreen(inWindow.x(), inWindow.y());
        menu.show(sheet, onScreen.getX(), onScreen.getY());
    }

    private List<MenuItem> ofSheet(Point at) {
        return List.of(
                keyed("Add Collection", "C", () -> tools.naming().addCollection(at)),
                keyed("Add Note", "N", () -> tools.naming().addNote(at)),
                new SeparatorMenuItem(),
                keyed("Paste", "Shortcut+V", () -> tools.clipping().paste(at)),
                keyed("Select All", "Shortcut+A", tools::selectAll),
                new SeparatorMenuItem(),
                item("Arrange", tools.arranger()::arrange),
                keyed("Fit", "0", tools.camera()::fit));
    }

    private List<MenuItem> ofItems(Point at) {
        List<MenuItem> items = new ArrayList<>();
        Optional<Card> sole = board.soleCard().filter(card -> board.selected().size() == 1);
        if (board.selected().size() == 1) {
            items.add(keyed(sole.isPresent() ? "Rename" : "Edit", "F2", tools.naming()::rename));
        } else {
            items.add(submenu(
                    "Align",
                    Alignment.values(),
                    kind -> item(kind.label(), () -> tools.cards().align(kind))));
        }
        sole.ifPresent(card -> {
            items.add(keyed("Add Field", "F", tools.typing()::addToSelection));
            items.add(keyed("Add Subcollection", "S", tools.naming()::addSubcollection));
            items.add(keyed("Move Under…", "M", tools::pickParent));
            if (card.path().depth() > 1) {
                items.add(item("Move to the Root", () -> tools.cards().moveUnder(card, null)));
            }
        });
        if (!board.selectedCards().isEmpty()) {
            items.add(submenu("Colour", Layout.Colour.values(), this::colour));
            boolean collapsed = Lists.all(board.selectedCards(), Card::collapsed);
            items.add(keyed(collapsed ? "Expand" : "Collapse", "E", tools.cards()::toggleCollapsed));
        }
        sole.ifPresent(card -> CommandControls.addGroup(items, moreItems.apply(Place.of(card.path()))));
        items.addAll(editing(at));
        return items;
    }

    private List<MenuItem> ofField(FieldRef ref) {
        FieldActions fields = tools.fields();
        List<MenuItem> items = new ArrayList<>(List.of(
                keyed("Rename", "F2", tools.naming()::rename),
                submenu("Type", FieldType.values(), type -> item(Words.of(type), () -> fields.retype(ref, type))),
                keyed("Add Field Below", "F", tools.typing()::addToSelection),
                keyed("Refer To…", "R", tools::pickReference)));
        if (ref.find(board.model()).flatMap(Field::target).isPresent()) {
            items.add(item("Remove Reference", () -> fields.unrefer(ref)));
        }
        items.add(new Menu(
                "Move",
                null,
                keyed("Up", "Alt+Up", () -> fields.shift(ref, Side.TOP)),
                keyed("Down", "Alt+Down", () -> fields.shift(ref, Side.BOTTOM)),
                keyed("Into the Map Above", "Alt+Right", () -> fields.shift(ref, Side.RIGHT)),
                keyed("Out of Its Map", "Alt+Left", () -> fields.shift(ref, Side.LEFT))));
        CommandControls.addGroup(items, moreItems.apply(Place.of(ref.collection(), ref.path())));
        items.addAll(editing(tools.camera().visible().centre()));
        return items;
    }

    private List<MenuItem> editing(Point at) {
        return List.of(
                new SeparatorMenuItem(),
                keyed("Cut", "Shortcut+X", tools::cut),
                keyed("Copy", "Shortcut+C", tools.clipping()::copy),
                keyed("Paste", "Shortcut+V", () -> tools.clipping().paste(at)),
                keyed("Duplicate", "Shortcut+D", tools.clipping()::duplicate),
                keyed("Delete", "Delete", tools.deletion()::deleteSelection));
    }

    private MenuItem colour(Layout.Colour colour) {
        boolean inherited = colour == Layout.Colour.AUTO;
        String name = inherited ? "Automatic" : WordUtils.capitalize(Words.of(colour));
        MenuItem item = item(name, () -> tools.cards().colour(colour));
        Color fill = CanvasSurface.colour(look.getValue().palette().ink(colour));
        item.setGraphic(new Circle(6, inherited ? Color.TRANSPARENT : fill));
        return item;
    }

    /** The key is only shown: a menu that belongs to no control does not register it, and {@link Keys} acts on it. */
    private static MenuItem keyed(String text, String key, Runnable action) {
        MenuItem item = item(text, action);
        item.setAccelerator(KeyCombination.valueOf(key));
        return item;
    }

    private static <T> Menu submenu(String text, T[] choices, Function<T, MenuItem> item) {
        return new Menu(text, null, Stream.of(choices).map(item).toArray(MenuItem[]::new));
    }
}
