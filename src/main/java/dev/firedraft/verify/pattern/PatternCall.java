package dev.firedraft.verify.pattern;

import dev.firedraft.emulator.Caller;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.verify.project.Request;
import java.util.List;

/**
 * One call of a pattern, with every value chosen.
 *
 * @param start what the database holds before it
 * @param gaps a sentence for each step that it leaves out, or that changes nothing
 * @param notes a sentence for each step that changes only some of the fields that it names
 * @param doubts how far it is from a call that the model allows, on the sample data as it is, that finds something
 */
record PatternCall(Caller caller, Dataset start, List<Line> lines, List<String> gaps, List<String> notes, int doubts) {
    /** A request, and the position of the step that it comes from. */
    record Line(int position, Request request) {}
}
