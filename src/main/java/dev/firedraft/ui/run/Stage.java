package dev.firedraft.ui.run;

import dev.firedraft.run.Event;
import dev.firedraft.run.Run;
import dev.firedraft.verify.result.Counts;
import java.util.ArrayList;
import java.util.List;

/**
 * The events of a run that are shown, and stepped over, as one: all that a step sends, or all that its triggers do.
 *
 * @param end how many of the run's events have happened after it
 */
record Stage(List<Event> events, int end) {
    static List<Stage> allOf(Run run) {
        List<Stage> stages = new ArrayList<>();
        List<Event> all = run.events();
        int start = 0;
        for (int at = 1; at <= all.size(); at++) {
            if (at == all.size()
                    || all.get(at).position() != all.get(start).position()
                    || all.get(at).sender() != all.get(start).sender()) {
                stages.add(new Stage(all.subList(start, at), at));
                start = at;
            }
        }
        return stages;
    }

    Event first() {
        return events.get(0);
    }

    Counts billed() {
        return events.stream().map(Event::billed).reduce(Counts.NONE, Counts::plus);
    }
}
