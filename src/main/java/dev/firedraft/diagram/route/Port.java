package dev.firedraft.diagram.route;

import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.geometry.Side;

/**
 * A point on the side of a box where a route may start or end.
 *
 * @param penalty how long a detour is worth making to use another port
 */
public record Port(Point at, Side side, double penalty) {
    Point outside(double distance) {
        return at.plus(side.step(distance));
    }
}
