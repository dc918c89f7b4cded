package dev.firedraft.ui.access;

import static java.util.Objects.requireNonNull;

import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Views;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkShape;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** A life cycle as states and arrows, with who makes each move. */
final class StateDiagram extends Pane {
    private static final double WIDEST_LABEL = 190;
    private static final double ARROW = 7;

    private record Move(Value from, Value to, String who) {}

    private final Map<Value, Label> states = new LinkedHashMap<>();
    private final Map<Move, Label> moves = new LinkedHashMap<>();

    StateDiagram(CollectionDef collection, Field field) {
        Lifecycle cycle = field.constraint(Lifecycle.class).orElseThrow();
        List<Move> all = Lists.flatMap(
                cycle.transitions(),
                move -> Lists.map(move.from(), from -> new Move(from, move.to(), who(collection, move))));
        for (Value state : Lists.union(
                Lists.concat(cycle.start(), field.allowed()),
                Lists.flatMap(all, move -> List.of(move.from(), move.to())))) {
            states.put(
                    state,
                    Views.label(
                            AccessMatrix.plain(state),
                            "state",
                            cycle.start().contains(state)
                                    ? "start"
                                    : Lists.none(all, move -> move.from().equals(state)) ? "end" : "between"));
        }
        all.forEach(move -> moves.put(move, Views.label(move.who(), "move", "wrap")));
        getChildren().addAll(states.values());
        getChildren().addAll(moves.values());
        getChildren().forEach(label -> label.setManaged(false));
    }

    private static String who(CollectionDef collection, Lifecycle.Transition move) {
        return move.by().isEmpty()
                ? "a server"
                : Lists.join(
                        Lists.flatMap(move.by(), CellWords::ways),
                        way -> {
                            Grant caller = CellWords.callerOf(way, collection.path());
                            String rest = CellWords.of(way, caller);
                            return way.unlimited() instanceof Grant.Owner
                                    ? GrantWords.of(way)
                                    : CellWords.nameOf(caller) + (rest.equals("yes") ? "" : ", " + rest);
                        },
                        "\nor ");
    }

    /** Once it is in a scene, where its labels have their fonts. */
    void arrange() {
        applyCss();
        LayoutMetaDataService.getInstance();
        ElkNode graph = ElkGraphUtil.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, 6.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_LABEL, 6.0);
        graph.setProperty(LayeredOptions.SPACING_EDGE_EDGE, 16.0);
        graph.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
        Map<Value, ElkNode> nodes = new HashMap<>();
        Map<Label, ElkShape> shapes = new HashMap<>();
        states.forEach((state, label) -> {
            nodes.put(state, ElkGraphUtil.createNode(graph));
            shapes.put(label, requireNonNull(nodes.get(state)));
        });
        List<ElkEdge> edges = new ArrayList<>();
        moves.forEach((move, label) -> {
            edges.add(ElkGraphUtil.createSimpleEdge(nodes.get(move.from()), nodes.get(move.to())));
            shapes.put(label, ElkGraphUtil.createLabel(move.who(), edges.get(edges.size() - 1)));
        });
        shapes.forEach((label, shape) -> {
            double width = Math.ceil(Math.min(WIDEST_LABEL, label.prefWidth(-1)));
            shape.setDimensions(width, Math.ceil(label.prefHeight(width)));
        });
        new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
        shapes.forEach((label, shape) -> label.resizeRelocate(
                Math.rint(shape.getX()), Math.rint(shape.getY()), shape.getWidth(), shape.getHeight()));
        edges.forEach(edge -> edge.getSections().forEach(this::draw));
        setMinSize(graph.getWidth(), graph.getHeight());
        setMaxSize(graph.getWidth(), graph.getHeight());
    }

    private void draw(ElkEdgeSection section) {
        Polyline line = new Polyline(section.getStartX(), section.getStartY());
        section.getBendPoints().forEach(bend -> line.getPoints().addAll(bend.getX(), bend.getY()));
        List<Double> points = line.getPoints();
        Point2D end = new Point2D(section.getEndX(), section.getEndY());
        Point2D back = new Point2D(points.get(points.size() - 2), points.get(points.size() - 1))
                .subtract(end)
                .normalize()
                .multiply(ARROW);
        line.getPoints().addAll(end.getX(), end.getY());
        Point2D base = end.add(back);
        Polygon head = new Polygon(
                end.getX(),
                end.getY(),
                base.getX() - back.getY() / 2,
                base.getY() + back.getX() / 2,
                base.getX() + back.getY() / 2,
                base.getY() - back.getX() / 2);
        getChildren().addAll(0, List.of(Views.styled(line, "arrow-line"), Views.styled(head, "arrow-head")));
    }
}
