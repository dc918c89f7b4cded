package dev.firedraft.verify.project;

import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.result.Counts;
import java.util.List;
import java.util.stream.IntStream;

/** What came of some requests: the documents and aggregates returned, in order, and the counts. */
public record Answer(List<Document> documents, List<Datum> figures, Counts counts) {
    public static final Answer NONE = new Answer(List.of(), List.of(), Counts.NONE);
    private static final double ROUNDING = 1e-9;

    static Answer of(List<Document> documents) {
        return new Answer(documents, List.of(), new Counts(Math.max(1, documents.size()), 0, 0));
    }

    /** No sample collection has the thousand documents that would cost a second read. */
    static Answer ofFigures(List<Datum> figures) {
        return new Answer(List.of(), figures, new Counts(1, 0, 0));
    }

    static Answer ofWrites(List<Write> writes) {
        int deletes =
                (int) writes.stream().filter(Write.Delete.class::isInstance).count();
        return new Answer(List.of(), List.of(), new Counts(0, writes.size() - deletes, deletes));
    }

    public Answer plus(Answer other) {
        return new Answer(
                Lists.concat(documents, other.documents),
                Lists.concat(figures, other.figures),
                counts.plus(other.counts));
    }

    /** Documents are compared by path, since only the server knows its own timestamps. */
    public boolean agreesWith(Answer other) {
        return counts.equals(other.counts)
                && Lists.map(documents, Document::path).equals(Lists.map(other.documents, Document::path))
                && figures.size() == other.figures.size()
                && IntStream.range(0, figures.size()).allMatch(at -> near(figures.get(at), other.figures.get(at)));
    }

    private static boolean near(Datum a, Datum b) {
        return Math.abs(a.number() - b.number()) <= ROUNDING * Math.max(1, Math.abs(a.number()));
    }
}
