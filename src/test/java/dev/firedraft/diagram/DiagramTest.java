package dev.firedraft.diagram;

import static dev.firedraft.diagram.Blog.COMMENTS;
import static dev.firedraft.diagram.Blog.FEED;
import static dev.firedraft.diagram.Blog.LIKES;
import static dev.firedraft.diagram.Blog.POSTS;
import static dev.firedraft.diagram.Blog.STATS;
import static dev.firedraft.diagram.Blog.USERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.firedraft.bench.LargeModels;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.route.Port;
import dev.firedraft.diagram.route.Route;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagramTest {
    private final Diagram blog = Diagram.of(Blog.placed());

    private static Card card(Diagram diagram, PathTemplate path) {
        return diagram.card(path).orElseThrow();
    }

    private static Line line(Diagram diagram, Edge.Kind kind) {
        return diagram.lines().stream()
                .filter(line -> line.edge().kind() == kind)
                .findFirst()
                .orElseThrow();
    }

    private static void assertApart(Diagram diagram) {
        List<Box> boxes = List.copyOf(diagram.boxes().values());
        for (int i = 0; i < boxes.size(); i++) {
            assertThat(boxes.subList(0, i)).noneMatch(boxes.get(i)::overlaps);
        }
    }

    private static void assertWellRouted(Diagram diagram) {
        for (Line line : diagram.lines()) {
            Route route = line.route();
            assertThat(route.segments()).allMatch(segment -> segment.width() == 0 || segment.height() == 0);
            assertThat(diagram.boxes().values()).as(line.edge().toString()).noneMatch(route::crosses);
            Ports ports = Ports.of(
                    line.edge(),
                    diagram.cardAt(line.edge().from()),
                    diagram.cardAt(line.edge().to()));
            assertThat(ports.starts()).extracting(Port::at).contains(route.start());
            assertThat(ports.ends()).extracting(Port::at).contains(route.end());
        }
    }

    @Test
    void rowsSayTypeAndWhatIsSpecial() {
        assertThat(card(blog, POSTS).rows())
                .extracting(CardRow::name, CardRow::type, row -> Lists.map(row.badges(), Badge::text))
                .containsExactly(
                        tuple("title", "string", List.of()),
                        tuple("content", "string", List.of("not indexed")),
                        tuple("authorId", "→ users", List.of()),
                        tuple("likeCount", "integer", List.of("count")),
                        tuple("createdAt", "timestamp", List.of()));
        assertThat(card(blog, COMMENTS).subtitle()).isEqualTo("posts/…/{commentId}");
    }

    @Test
    void anOpenMapShowsItsMembers() {
        Diagram open = new DiagramBuilder()
                .draft(Blog.placed(), Folds.NONE.opening(USERS, FieldPath.of("address")), Diagram.EMPTY);
        assertThat(card(open, USERS).rows())
                .extracting(row -> row.path().toString())
                .containsExactly("name", "photoURL", "address", "address.city", "address.zip", "followers");
        assertThat(card(blog, USERS).rowShowing(FieldPath.of("address", "zip"))).hasValue(2);
    }

    @Test
    void everyRelationHasALineExceptACountOfOwnChildren() {
        assertThat(blog.lines())
                .extracting(
                        line -> line.edge().kind(),
                        line -> line.edge().from().card(),
                        line -> line.edge().to().card())
                .containsExactlyInAnyOrder(
                        tuple(Edge.Kind.PARENT, USERS, FEED),
                        tuple(Edge.Kind.PARENT, POSTS, COMMENTS),
                        tuple(Edge.Kind.PARENT, POSTS, LIKES),
                        tuple(Edge.Kind.REFERENCE, POSTS, USERS),
                        tuple(Edge.Kind.REFERENCE, COMMENTS, USERS),
                        tuple(Edge.Kind.COPY, USERS, COMMENTS),
                        tuple(Edge.Kind.FAN_OUT, POSTS, FEED),
                        tuple(Edge.Kind.COUNTER, POSTS, STATS));
    }

    @Test
    void aReferenceInsideItemsOrValuesLeavesTheRowThatHoldsItOnce() {
        Model shop = Models.of("""
                "collections": [
                  {"path": "products/{productId}"},
                  {"path": "orders/{orderId}", "fields": [
                    {"name": "lines", "type": "array", "items": {"type": "map", "fields": [
                      {"name": "product", "type": "string", "references": "products/{productId}"},
                      {"name": "gift", "type": "string", "references": "products/{productId}"}]}},
                    {"name": "bySlot", "type": "map", "values": {"type": "string", "references": "products/{productId}"}},
                    {"name": "seen", "type": "array", "items": {"type": "string", "references": "products/{productId}"}},
                    {"name": "tags", "type": "array", "items": {"type": "string"}}]}]
                """);
        assertThat(Diagram.of(shop).lines())
                .extracting(line -> line.edge().from().field() + " to "
                        + line.edge().to().card().collectionId())
                .containsExactlyInAnyOrder("lines to products", "bySlot to products", "seen to products");
    }

    @Test
    void aCopyRunsFromTheRowOfItsOriginalToItsOwn() {
        Route route = line(blog, Edge.Kind.COPY).route();
        assertThat(route.start().y()).isCloseTo(Card.HEADER + 0.5 * Card.ROW, within(1.0));
        assertThat(route.end().y()).isCloseTo(380 + Card.HEADER + 2.5 * Card.ROW, within(1.0));
    }

    @Test
    void aCollapsedCardTakesItsLinesAtTheHeader() {
        Diagram collapsed = Diagram.of(LayoutEdits.collapse(Blog.placed(), COMMENTS, true));
        assertThat(card(collapsed, COMMENTS).box().height()).isEqualTo(Card.HEADER + Card.FOOTER);
        assertThat(line(collapsed, Edge.Kind.COPY).route().end().y()).isBetween(380.0, 380 + Card.HEADER);
    }

    @Test
    void childrenTakeTheColourOfTheirParent() {
        Diagram coloured = Diagram.of(LayoutEdits.colour(Blog.placed(), POSTS, Layout.Colour.RED));
        assertThat(card(coloured, LIKES).colour()).isEqualTo(Layout.Colour.RED);
        assertThat(card(coloured, FEED).colour())
                .isEqualTo(card(coloured, USERS).colour());
    }

    @ParameterizedTest
    @CsvSource({"12, 1.6", "40, 1.6", "120, 1.6", "120, 0.6"})
    void arrangementIsNearTheShapeAskedForWithParentsAboveAndLinesRoundCards(int collections, double aspect) {
        Diagram diagram = Diagram.arranged(LargeModels.of(collections, 10, 0), aspect);
        Box all = diagram.bounds().orElseThrow();
        assertThat(all.width() / all.height()).isBetween(aspect / 1.8, aspect * 1.8);
        assertThat(diagram.lines())
                .filteredOn(line -> line.edge().kind() == Edge.Kind.PARENT)
                .isNotEmpty()
                .allMatch(line -> diagram.cardAt(line.edge().from()).box().bottom()
                        < diagram.cardAt(line.edge().to()).box().y());
        assertApart(diagram);
        assertWellRouted(diagram);
    }

    @Test
    void manyChildrenWrapOntoSeveralRows() {
        Model model = CollectionEdits.add(Model.named("Wide"), null, "users").model();
        for (int i = 0; i < 40; i++) {
            model = CollectionEdits.add(model, USERS, "child" + i).model();
        }
        Diagram diagram = Diagram.of(model);
        Box all = diagram.bounds().orElseThrow();
        assertThat(all.width() / all.height()).isBetween(0.8, 3.2);
        assertWellRouted(diagram);
    }

    @Test
    void anyModelIsDrawnWithNothingOverlapping() {
        for (long seed = 0; seed < 40; seed++) {
            Diagram diagram = Diagram.of(RandomModels.of(seed).withLayout(Layout.EMPTY));
            assertApart(diagram);
            assertWellRouted(diagram);
        }
    }

    @Test
    void linesKeepGoingRoundCardsThroughAnyRunOfMoves() {
        Random random = new Random(7);
        Model model = LargeModels.of(14, 8, 0);
        Diagram diagram = Diagram.of(model);
        model = Placement.pinned(model, diagram);
        DiagramBuilder drafter = new DiagramBuilder();
        for (int move = 0; move < 60; move++) {
            Card card = diagram.cards().get(random.nextInt(14));
            Box wanted = card.box().at(new Point(random.nextInt(2000), random.nextInt(1200)));
            Box free =
                    new FreeSpace(diagram.without(Set.of(card.item())).boxes().values()).near(wanted);
            model = Placement.moved(model, Map.of(card.item(), free.corner()));
            diagram = drafter.draft(model, Folds.NONE, diagram).settled();
            assertWellRouted(diagram);
        }
    }

    @Test
    void cardsWithoutAPositionStayPutThroughAdditionsRenamesAndUndo() {
        Model model = Blog.model();
        Diagram first = Diagram.of(model);
        DiagramBuilder drafter = new DiagramBuilder();
        drafter.startFrom(first);

        CollectionEdits.Placed child =
                CollectionEdits.add(CollectionEdits.add(model, null, "tags").model(), POSTS, "edits");
        Diagram grown = drafter.draft(child.model(), Folds.NONE, first);
        assertThat(grown.boxes()).containsAllEntriesOf(first.boxes());
        assertThat(card(grown, child.path()).box().y())
                .isGreaterThan(card(grown, POSTS).box().bottom());
        assertApart(grown);

        CollectionEdits.Placed renamed = CollectionEdits.rename(child.model(), POSTS, "articles");
        Diagram afterRename = drafter.draft(renamed.model(), Folds.NONE, grown);
        assertThat(afterRename.boxes().values())
                .extracting(Box::corner)
                .containsExactlyElementsOf(
                        grown.boxes().values().stream().map(Box::corner).toList());

        Diagram dragged = drafter.draft(LayoutEdits.move(model, USERS, -900, -900), Folds.NONE, afterRename);
        assertThat(drafter.draft(model, Folds.NONE, dragged).boxes()).isEqualTo(first.boxes());
    }

    @Test
    void aDraggedCardTakesItsLinesRoundTheOthers() {
        Set<Item> users = Set.of(new Item.OfCard(USERS));
        Diagram carried = new Lift(blog, users).movedBy(new Point(1300, 400));
        assertThat(carried.cards()).extracting(card -> card.box().corner()).containsExactly(new Point(1300, 400));
        assertThat(carried.lines())
                .hasSize(4)
                .allSatisfy(
                        line -> assertThat(blog.without(users).boxes().values()).noneMatch(line.route()::crosses));
    }

    @Test
    void aCardThatGrowsPushesDownOnlyWhatItWouldCover() {
        Model model = Blog.placed();
        for (int i = 0; i < 12; i++) {
            model = FieldEdits.add(model, FieldRef.top(USERS), Field.of("f" + i, FieldType.STRING));
        }
        Diagram roomy = Diagram.of(Placement.withRoom(model, blog, USERS, Set.of()));
        assertApart(roomy);
        assertThat(roomy.cards())
                .filteredOn(card -> !card.box()
                        .corner()
                        .equals(card(blog, card.path()).box().corner()))
                .extracting(Card::path)
                .containsExactly(FEED);
    }

    @Test
    void aCollectionWithAFaultyPathStillHasACard() {
        PathTemplate faulty = PathTemplate.parse("/oops");
        Model model = Blog.model();
        assertThat(Diagram.of(model.withCollections(Lists.append(model.collections(), CollectionDef.at(faulty))))
                        .card(faulty))
                .isPresent();
    }

    @Test
    void hitsRowsHandlesAndLines() {
        Card users = card(blog, USERS);
        Line parent = line(blog, Edge.Kind.PARENT);
        Point third = new Point(30, Card.HEADER + 2.5 * Card.ROW);
        assertThat(Hit.at(blog, third, 1, Set.of())).isEqualTo(new Hit.OnRow(users, 2, false));
        assertThat(Hit.at(blog, third.plus(190, 0), 1, Set.of())).isEqualTo(new Hit.OnRow(users, 2, true));
        assertThat(Hit.at(blog, third, 0.3, Set.of())).isEqualTo(new Hit.Body(users));
        assertThat(Hit.at(blog, Handle.SUBCOLLECTION.on(users).centre(), 1, Set.of()))
                .isEqualTo(new Hit.OnHandle(users, Handle.SUBCOLLECTION));
        assertThat(Hit.at(blog, parent.route().end().plus(5, -20), 1, Set.of())).isEqualTo(new Hit.OnLine(parent));
        assertThat(Hit.at(blog, parent.route().end().plus(-7, -20), 1, Set.of()))
                .isEqualTo(new Hit.Nothing());
    }
}
