package dev.firedraft.verify.pattern;

import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.verify.project.Request;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * One call of a pattern, with every value chosen.
 *
 * @param start what the database holds before it
 * @param gaps a sentence for each step that it leaves out, or that changes nothing
 * @param notes a sentence for each step that changes only some of the fields that it names
 * @param doubts how far it is from a call that the model allows, on the sample data as it is, that finds something
 */
public record PatternCall(
        Caller caller,
        Dataset start,
        Map<String, Datum> parameters,
        List<Line> lines,
        List<String> gaps,
        List<String> notes,
        int doubts) {
    /** A call that is refused tells more than one that leaves the step out. */
    public static final Comparator<PatternCall> FULLEST_FIRST =
            Comparator.comparingInt((PatternCall call) -> call.gaps().size()).thenComparingInt(PatternCall::doubts);

    public boolean goesWell() {
        return doubts == 0 && gaps.isEmpty();
    }

    /** A request, and the position of the step that it comes from. */
    public record Line(int position, Request request) {}
}
