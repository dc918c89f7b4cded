package dev.firedraft.ui.diagram.edit;

import dev.firedraft.checks.structure.Reparenting;
import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Item;
import dev.firedraft.diagram.Placement;
import dev.firedraft.diagram.geometry.Alignment;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.diagram.view.Board;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Moving, aligning, colouring and collapsing the selected cards. Each is one undo step. */
public record CardActions(Board board, Session session) {

    public void moveBy(Point offset) {
        if (!offset.equals(Point.ORIGIN)) {
            session.edit("Move", model -> shifted(offset));
        }
    }

    /** A run of key presses is one undo step. */
    public void nudge(Side direction, double distance) {
        if (!board.selected().isEmpty()) {
            session.edit("Move", this, model -> shifted(direction.step(distance)));
        }
    }

    public void align(Alignment alignment) {
        if (board.selected().size() < 2) {
            session.say("Select two or more cards to align.");
        } else {
            Map<Item, Point> corners = alignment.apply(board.diagram().boxes(board.selected()));
            session.edit("Align", model -> Placement.moved(board.pinned(), corners));
        }
    }

    public void colour(Layout.Colour colour) {
        changeEach("Colour", (model, path) -> LayoutEdits.colour(model, path, colour));
    }

    /** Collapses the selected cards, or expands them if they all are collapsed. */
    public void toggleCollapsed() {
        if (Lists.all(board.selectedCards(), Card::collapsed)) {
            changeEach("Expand", (model, path) -> board.withRoom(LayoutEdits.collapse(model, path, false), path));
        } else {
            changeEach("Collapse", (model, path) -> LayoutEdits.collapse(model, path, true));
        }
    }

    /** The collections that one can be moved under: not itself, what lies under it, or the parent that it has. */
    public Set<PathTemplate> possibleParents(Card card) {
        Set<PathTemplate> parents =
                new LinkedHashSet<>(Lists.map(board.diagram().cards(), Card::path));
        CollectionEdits.withDescendants(board.model(), card.path()).forEach(parents::remove);
        new Catalog(board.model()).parent(card.collection()).ifPresent(parent -> parents.remove(parent.path()));
        return parents;
    }

    /** With no parent, to the root, where it stays put. Under a parent, it and its subcollections find room below. */
    public void moveUnder(Card card, @Nullable Card parent) {
        session.attempt(() -> {
            Diagram diagram = board.diagram();
            Model model = board.pinned();
            if (parent != null) {
                Set<Item> family =
                        Set.copyOf(Lists.map(CollectionEdits.withDescendants(model, card.path()), Item.OfCard::new));
                Box from = diagram.boundsOf(family).orElse(card.box());
                Box to = diagram.without(family).freeSpace().under(parent.box(), from);
                model = Placement.shifted(model, diagram, family, to.corner().minus(from.corner()));
            }
            CollectionEdits.Placed moved = Reparenting.keepingTotal(
                    model, session.review().analysis(), card.path(), parent == null ? null : parent.path());
            List<String> narrowed = parent == null ? List.of() : queriesAcross(card);
            session.commit("Move collection", moved.model(), Selection.of(moved.path()));
            if (parent != null && !narrowed.isEmpty()) {
                session.say("Queries of " + card.title() + " now read under one document of " + parent.title()
                        + ". Check the filters of " + String.join(", ", narrowed)
                        + ", and make a group query of any that needs them all.");
            }
        });
    }

    /** The patterns that query a collection where it now is, and not as a group. */
    private List<String> queriesAcross(Card card) {
        Catalog catalog = new Catalog(board.model());
        Predicate<Step> readsIt = step -> step instanceof Step.Query query
                && query.scope() == QueryScope.COLLECTION
                && catalog.queriedBy(query).contains(card.collection());
        return board.model().patterns().stream()
                .filter(pattern -> Lists.any(pattern.allSteps(), readsIt))
                .map(pattern -> "“" + pattern.name() + "”")
                .toList();
    }

    private Model shifted(Point offset) {
        return Placement.shifted(board.pinned(), board.diagram(), board.selected(), offset);
    }

    private void changeEach(String label, BiFunction<Model, PathTemplate, Model> change) {
        if (!board.selectedCards().isEmpty()) {
            session.edit(label, unpinned -> {
                Model model = board.pinned();
                for (Card card : board.selectedCards()) {
                    model = change.apply(model, card.path());
                }
                return model;
            });
        }
    }
}
