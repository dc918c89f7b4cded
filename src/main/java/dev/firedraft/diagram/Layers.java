package dev.firedraft.diagram;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.alg.layered.options.LayeringStrategy;
import org.eclipse.elk.alg.layered.options.OrderingStrategy;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Alignment;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** ELK's layered algorithm on plain boxes. Only its positions are used, since lines must follow later drags too. */
final class Layers {
    /** From one box to another, by their places in the list. */
    record Arc(int from, int to) {}

    static {
        // ELK can copy its options' default values only once this has registered their types.
        LayoutMetaDataService.getInstance();
    }

    private Layers() {}

    /** Arcs point down, with at most {@code widest} boxes side by side. */
    static List<Box> downwards(List<Box> boxes, Collection<Arc> arcs, int widest) {
        ElkNode graph = graph(Direction.DOWN, FreeSpace.GAP_ACROSS, FreeSpace.GAP_DOWN, widest);
        graph.setProperty(LayeredOptions.CONSIDER_MODEL_ORDER_STRATEGY, OrderingStrategy.NODES_AND_EDGES);
        return run(graph, boxes, arcs, Alignment.TOP, widest);
    }

    /** Arcs point right, with at most {@code tallest} boxes above each other. */
    static List<Box> rightwards(List<Box> boxes, Collection<Arc> arcs, int tallest) {
        return run(graph(Direction.RIGHT, 60, Arrangement.FAMILY_GAP, tallest), boxes, arcs, Alignment.LEFT, tallest);
    }

    private static ElkNode graph(Direction direction, double withinLayer, double betweenLayers, int layerSize) {
        ElkNode graph = ElkGraphUtil.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, direction);
        graph.setProperty(LayeredOptions.MERGE_EDGES, true);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE, withinLayer);
        graph.setProperty(LayeredOptions.SPACING_COMPONENT_COMPONENT, Arrangement.FAMILY_GAP);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, betweenLayers);
        graph.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
        graph.setProperty(LayeredOptions.LAYERING_COFFMAN_GRAHAM_LAYER_BOUND, layerSize);
        return graph;
    }

    private static List<Box> run(
            ElkNode graph, List<Box> boxes, Collection<Arc> arcs, Alignment alignment, int layerSize) {
        List<ElkNode> nodes = new ArrayList<>();
        for (Box box : boxes) {
            ElkNode node = ElkGraphUtil.createNode(graph);
            node.setDimensions(box.width(), box.height());
            node.setProperty(LayeredOptions.ALIGNMENT, alignment);
            nodes.add(node);
        }
        arcs.forEach(arc -> ElkGraphUtil.createSimpleEdge(nodes.get(arc.from), nodes.get(arc.to)));
        boolean crowded = arcs.stream().collect(groupingBy(Arc::from, counting())).values().stream()
                .anyMatch(count -> count > layerSize);
        if (crowded) {
            graph.setProperty(LayeredOptions.LAYERING_STRATEGY, LayeringStrategy.COFFMAN_GRAHAM);
        }
        new LayeredLayoutProvider().layout(graph, new NullElkProgressMonitor());
        return Lists.map(nodes, node -> new Box(node.getX(), node.getY(), node.getWidth(), node.getHeight()));
    }
}
