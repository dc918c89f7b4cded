package dev.firedraft.verify.project;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import java.util.List;

/** One call to Firestore. */
public sealed interface Request {
    /** What a database that holds this data must answer. */
    Answer answerFrom(Dataset data);

    default List<Write> writes() {
        return List.of();
    }

    sealed interface Read extends Request {}

    record Get(DocumentPath path) implements Read {
        @Override
        public Answer answerFrom(Dataset data) {
            return Answer.of(data.get(path).stream().toList());
        }
    }

    record Find(Search search) implements Read {
        @Override
        public Answer answerFrom(Dataset data) {
            List<Document> found = search.documentsIn(data);
            return search.aggregate().isEmpty() ? Answer.of(found) : Answer.ofFigures(search.figures(found));
        }
    }

    /** With reads it is a transaction, and without them a batch. */
    record Commit(List<Read> reads, @Override List<Write> writes) implements Request {
        public static Commit of(List<Write> writes) {
            return new Commit(List.of(), writes);
        }

        @Override
        public Answer answerFrom(Dataset data) {
            return reads.stream()
                    .map(read -> read.answerFrom(data))
                    .reduce(Answer.NONE, Answer::plus)
                    .plus(Answer.ofWrites(writes));
        }
    }
}
