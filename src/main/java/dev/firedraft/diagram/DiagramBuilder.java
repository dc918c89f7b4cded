package dev.firedraft.diagram;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Makes the diagram of each new state of a model, quickly. It remembers where it has put the cards that have no saved
 * position, so that they stay there through edits and undos without the model being changed.
 */
public final class DiagramBuilder {
    private static final int ROUTES_AT_ONCE = 40;
    private static final int ROUTED_AT_ONCE_AMONG = 60;
    private static final List<Layout.Colour> FAMILY_COLOURS = List.of(
            Layout.Colour.GREEN, Layout.Colour.AMBER, Layout.Colour.BLUE, Layout.Colour.PURPLE, Layout.Colour.TEAL);

    private final Map<PathTemplate, Point> guesses = new HashMap<>();
    private Folds earlierFolds = Folds.NONE;

    /** Whether the model brings several collections, no positions, and nothing that is already on the diagram. */
    public static boolean needsArranging(Model model, Diagram earlier) {
        return model.collections().size() > 1
                && Lists.none(
                        model.collections(),
                        collection -> model.layout().cards().containsKey(collection.path())
                                || earlier.card(collection.path()).isPresent())
                && renamed(model, earlier).size() < model.collections().size();
    }

    /** Forgets every other position, and takes those of this diagram for the cards that have none saved. */
    public void startFrom(Diagram arranged) {
        guesses.clear();
        earlierFolds = Folds.NONE;
        arranged.cards().forEach(card -> guesses.put(card.path(), card.box().corner()));
    }

    /** Lines may be left provisional: see {@link Diagram#settled}. */
    public Diagram draft(Model model, Folds folds, Diagram earlier) {
        Catalog catalog = new Catalog(model);
        List<Layout.Note> written = model.layout().notes();
        List<Sticky> notes = IntStream.range(0, written.size())
                .mapToObj(i -> Sticky.of(i, written.get(i)))
                .toList();
        List<Card> cards = placed(cards(model, catalog, folds, earlier), notes, model, catalog, earlier);
        earlierFolds = folds;
        Diagram bare = new Diagram(cards, notes, List.of());
        int effort = cards.size() <= ROUTED_AT_ONCE_AMONG ? ROUTES_AT_ONCE : 0;
        return bare.withLines(new Wiring(bare).lines(Edge.allOf(catalog), earlier, effort));
    }

    private List<Card> cards(Model model, Catalog catalog, Folds folds, Diagram earlier) {
        Map<String, Layout.Colour> families = new HashMap<>();
        Map<PathTemplate, Card> cards = new LinkedHashMap<>();
        for (CollectionDef collection : model.collections()) {
            PathTemplate path = collection.path();
            Layout.Colour next = FAMILY_COLOURS.get(families.size() % FAMILY_COLOURS.size());
            Layout.Colour family = families.computeIfAbsent(path.segments().get(0), root -> next);
            Layout.Colour colour =
                    chosenColour(collection, model.layout(), catalog).orElse(family);
            Layout.Card saved = model.layout().cards().get(path);
            boolean collapsed = saved != null && saved.collapsed();
            Set<FieldPath> open = folds.openIn(path);
            int gap = folds.gapIn(path);
            Card unchanged = earlier.card(path)
                    .filter(card -> card.collection().equals(collection))
                    .filter(card -> card.colour() == colour && card.collapsed() == collapsed)
                    .filter(card -> open.equals(earlierFolds.openIn(path)) && gap == earlierFolds.gapIn(path))
                    .orElse(null);
            cards.putIfAbsent(path, unchanged != null ? unchanged : Card.of(collection, colour, collapsed, open, gap));
        }
        return List.copyOf(cards.values());
    }

    private static Optional<Layout.Colour> chosenColour(CollectionDef collection, Layout layout, Catalog catalog) {
        return Optional.ofNullable(layout.cards().get(collection.path()))
                .map(Layout.Card::colour)
                .filter(colour -> colour != Layout.Colour.AUTO)
                .or(() -> catalog.parent(collection).flatMap(parent -> chosenColour(parent, layout, catalog)));
    }

    private List<Card> placed(List<Card> cards, List<Sticky> notes, Model model, Catalog catalog, Diagram earlier) {
        Map<PathTemplate, Card> renamed = renamed(model, earlier);
        renamed.forEach((path, card) ->
                guesses.put(path, guesses.getOrDefault(card.path(), card.box().corner())));
        Map<PathTemplate, Card> placed = new HashMap<>();
        FreeSpace free = new FreeSpace(Lists.map(notes, Sticky::box));
        List<Card> unplaced = new ArrayList<>();
        for (Card card : cards) {
            Layout.Card saved = model.layout().cards().get(card.path());
            boolean known = earlier.card(card.path()).isPresent() || renamed.containsKey(card.path());
            Point corner = saved != null ? new Point(saved.x(), saved.y()) : known ? guesses.get(card.path()) : null;
            if (corner == null) {
                unplaced.add(card);
            } else {
                placed.put(card.path(), card.at(corner));
                free.take(card.box().at(corner));
            }
        }
        unplaced.sort(Comparator.comparingInt(card -> card.path().depth()));
        for (Card card : unplaced) {
            Optional<Card> parent = catalog.parent(card.collection()).map(above -> placed.get(above.path()));
            Box box = Optional.ofNullable(guesses.get(card.path()))
                    .map(card.box()::at)
                    .filter(free::isFree)
                    .or(() -> parent.map(above -> free.under(above.box(), card.box())))
                    .orElseGet(() -> free.anywhere(card.box()));
            guesses.put(card.path(), box.corner());
            placed.put(card.path(), card.at(box.corner()));
            free.take(box);
        }
        return Lists.map(cards, card -> requireNonNull(placed.get(card.path())));
    }

    /** For each collection that was renamed since the earlier diagram, the card that it had. */
    private static Map<PathTemplate, Card> renamed(Model model, Diagram earlier) {
        Map<PathTemplate, Card> renamed = new HashMap<>();
        if (model.collections().size() == earlier.cards().size()) {
            Set<PathTemplate> paths =
                    model.collections().stream().map(CollectionDef::path).collect(toSet());
            for (int i = 0; i < model.collections().size(); i++) {
                CollectionDef collection = model.collections().get(i);
                Card before = earlier.cards().get(i);
                if (!paths.contains(before.path())
                        && earlier.card(collection.path()).isEmpty()
                        && before.path().depth() == collection.path().depth()
                        && Lists.map(before.collection().fields(), Field::name)
                                .equals(Lists.map(collection.fields(), Field::name))) {
                    renamed.put(collection.path(), before);
                }
            }
        }
        return renamed;
    }
}
