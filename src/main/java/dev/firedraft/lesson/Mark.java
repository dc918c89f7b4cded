package dev.firedraft.lesson;

import dev.firedraft.support.Lists;
import java.util.List;

/**
 * How a design stands against one goal.
 *
 * @param notes its present figure, or what is in the way
 */
public record Mark(String goal, boolean met, List<String> notes) {
    static Mark unless(String goal, List<String> obstacles) {
        return new Mark(goal, obstacles.isEmpty(), obstacles);
    }

    public static boolean allMet(List<Mark> marks) {
        return Lists.all(marks, Mark::met);
    }
}
