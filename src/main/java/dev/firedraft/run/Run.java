package dev.firedraft.run;

import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.result.Counts;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One call of a pattern in memory. It ends at the first event that is refused.
 *
 * @param notes what it left out, as sentences
 */
public record Run(
        AccessPattern pattern,
        Client client,
        Map<String, Datum> parameters,
        Dataset before,
        List<Event> events,
        List<String> notes) {
    /** What the app gets back, in order. */
    public List<Document> returned() {
        return Lists.flatMap(
                Lists.filter(events, event -> event.sender() == Event.Sender.APP),
                event -> event.answer().documents());
    }

    /** What the database holds once so many events have happened. */
    public Dataset after(int count) {
        return count == 0 ? before : events.get(count - 1).after();
    }

    public Counts billed(int count) {
        return events.stream().limit(count).map(Event::billed).reduce(Counts.NONE, Counts::plus);
    }

    public Optional<String> refusal() {
        return Lists.last(events).map(Event::refusal).filter(reason -> !reason.isEmpty());
    }
}
