package dev.firedraft.ui.diagram.edit;

import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.CardRow;
import dev.firedraft.diagram.Hit;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.diagram.view.Arranger;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.diagram.view.Camera;
import dev.firedraft.ui.diagram.view.Sheet;
import dev.firedraft.ui.session.Session;
import dev.firedraft.ui.theme.Appearance;
import java.util.Optional;

/** Everything that the pointer, the keys and the menus can do to the diagram. */
public record Tools(
        Board board,
        Camera camera,
        Arranger arranger,
        InlineEditor editor,
        Naming naming,
        FieldTyping typing,
        FieldActions fields,
        CardActions cards,
        Clipping clipping,
        Deletion deletion,
        Prompts prompts) {
    public static Tools of(Board board, Camera camera, Sheet sheet, Appearance appearance) {
        Session session = board.session();
        InlineEditor editor = new InlineEditor(camera, sheet, session);
        FieldTyping typing = new FieldTyping(board, session, editor);
        FieldActions fields = new FieldActions(board, session);
        Naming naming = new Naming(board, session, camera, sheet, editor, typing);
        Prompts prompts = new Prompts(sheet, appearance);
        CardActions cards = new CardActions(board, session);
        Clipping clipping = new Clipping(board, session, camera, fields, naming);
        Deletion deletion = new Deletion(board, session, prompts);
        Arranger arranger = new Arranger(board, camera);
        return new Tools(board, camera, arranger, editor, naming, typing, fields, cards, clipping, deletion, prompts);
    }

    public void cut() {
        clipping.copy();
        deletion.deleteSelection();
    }

    public void selectAll() {
        board.select(board.diagram().boxes().keySet());
    }

    /** Asks which collection the selected field refers to. */
    public void pickReference() {
        board.selectedField()
                .ifPresent(field -> prompts.pick(
                        "Refer",
                        "What does " + field.path() + " refer to?",
                        Lists.map(board.diagram().cards(), Card::path),
                        target -> fields.refer(field, target)));
    }

    /** Asks which collection the selected one goes under. */
    public void pickParent() {
        board.soleCard()
                .ifPresent(card -> prompts.pick(
                        "Move",
                        "Move " + card.title() + " under which collection?",
                        cards.possibleParents(card),
                        path -> board.diagram().card(path).ifPresent(parent -> cards.moveUnder(card, parent))));
    }

    /** Opens or closes the selected map, or else collapses or expands the selected cards. */
    public void toggleFold() {
        Optional<Hit.OnRow> map = board.selectedRow().filter(on -> on.row().fold() != CardRow.Fold.NONE);
        map.ifPresentOrElse(on -> fields.toggle(on.card(), on.row()), cards::toggleCollapsed);
    }
}
