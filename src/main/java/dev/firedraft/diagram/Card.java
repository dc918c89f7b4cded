package dev.firedraft.diagram;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.text.TextMeasure;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Layout;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A collection as it is drawn: a header, a row for each field, and a gauge. Its size follows from the model alone, so
 * nothing shifts when figures arrive.
 *
 * @param colour never {@code AUTO}
 * @param gap the row before which one row's room is left empty; or {@link #NO_GAP}
 */
public record Card(
        CollectionDef collection, Box box, Layout.Colour colour, boolean collapsed, List<CardRow> rows, int gap) {
    public static final double HEADER = 50;
    public static final double ROW = 23;
    public static final double FOOTER = 30;
    public static final double PADDING = 12;
    public static final int NO_GAP = Integer.MAX_VALUE;

    /** The size of a card with no fields. */
    public static final Box BLANK = new Box(0, 0, 240, HEADER + ROW + FOOTER);

    private static final double WIDEST = 360;
    private static final double WIDTH_STEP = 20;
    private static final double COUNT_WIDTH = 56;

    /** A card at the origin. */
    static Card of(CollectionDef collection, Layout.Colour colour, boolean collapsed, Set<FieldPath> open, int gap) {
        List<CardRow> all = CardRow.allOf(collection, open);
        double wanted = Math.max(
                TextMeasure.ESTIMATE.width(titleOf(collection.path()), TextStyle.TITLE) + COUNT_WIDTH,
                all.stream().mapToDouble(CardRow::width).max().orElse(0));
        double width =
                Math.min(WIDEST, Math.max(BLANK.width(), Math.ceil((wanted + 2 * PADDING) / WIDTH_STEP) * WIDTH_STEP));
        List<CardRow> rows = collapsed ? List.of() : all;
        int room = rows.isEmpty() && !collapsed ? 0 : gap;
        double height = HEADER + ROW * (rows.size() + (room == NO_GAP ? 0 : 1)) + FOOTER;
        return new Card(collection, new Box(0, 0, width, height), colour, collapsed, rows, room);
    }

    /** {@code comments}, or {@code meta/stats} for one fixed document. */
    public static String titleOf(PathTemplate path) {
        return path.collectionId() + (path.isSingleDocument() ? "/" + path.lastSegment() : "");
    }

    public PathTemplate path() {
        return collection.path();
    }

    /** The id of the root collection that it is, or lies under. */
    String root() {
        return path().segments().get(0);
    }

    public Item item() {
        return new Item.OfCard(path());
    }

    public String title() {
        return titleOf(path());
    }

    /** {@code users/{userId}}, or {@code posts/…/{commentId}} further down. */
    public String subtitle() {
        return path().depth() == 1 ? path().toString() : root() + "/…/" + path().lastSegment();
    }

    public Card at(Point corner) {
        return new Card(collection, box.at(corner), colour, collapsed, rows, gap);
    }

    /** The box that this card would have, not collapsed, with these contents. */
    public Box boxShowing(CollectionDef changed, Set<FieldPath> open) {
        return of(changed, colour, false, open, NO_GAP).box.at(box.corner());
    }

    public Box header() {
        return box.withHeight(HEADER);
    }

    public Box footer() {
        return new Box(box.x(), box.bottom() - FOOTER, box.width(), FOOTER);
    }

    public Box rowBox(int index) {
        return slot(index < gap ? index : index + 1);
    }

    /** The room of the row that is this far down, counting the gap as one. */
    public Box slot(int index) {
        return new Box(box.x(), box.y() + HEADER + index * ROW, box.width(), ROW);
    }

    /** The row of a field or, if it is folded away, of the map that hides it. */
    public OptionalInt rowShowing(@Nullable FieldPath field) {
        for (int index = rows.size() - 1; field != null && index >= 0; index--) {
            if (field.startsWith(rows.get(index).path())) {
                return OptionalInt.of(index);
            }
        }
        return OptionalInt.empty();
    }

    /** The row that shows a field, else the header. */
    public Box boxOf(@Nullable FieldPath field) {
        OptionalInt index = rowShowing(field);
        return index.isPresent() ? rowBox(index.getAsInt()) : header();
    }
}
