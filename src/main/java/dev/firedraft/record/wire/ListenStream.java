package dev.firedraft.record.wire;

import com.google.common.base.Stopwatch;
import com.google.firestore.v1.Document;
import com.google.firestore.v1.ListenRequest;
import com.google.firestore.v1.ListenResponse;
import com.google.firestore.v1.Target;
import com.google.firestore.v1.TargetChange;
import com.google.protobuf.Message;
import dev.firedraft.support.Lists;
import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A stream of listeners. The web SDK also makes its single reads so, and stops each as soon as it has its answer. */
final class ListenStream implements Conversation {
    private static final Duration LONGER_THAN_A_READ = Duration.ofSeconds(2);

    private final Sender sender;
    private final Consumer<Observed> observer;
    private final Map<Integer, Watched> targets = new LinkedHashMap<>();

    private static final class Watched {
        final List<Observed.Asked> asked;
        final List<Document> found = new ArrayList<>();
        final Stopwatch sinceAnswer = Stopwatch.createUnstarted();

        Watched(List<Observed.Asked> asked) {
            this.asked = asked;
        }
    }

    ListenStream(Sender sender, Consumer<Observed> observer) {
        this.sender = sender;
        this.observer = observer;
    }

    @Override
    public void request(Message message) {
        ListenRequest request = (ListenRequest) message;
        Target target = request.getAddTarget();
        if (request.hasAddTarget()) {
            targets.put(
                    target.getTargetId(),
                    new Watched(
                            target.hasQuery()
                                    ? List.of(new Observed.Query(
                                            target.getQuery().getParent(),
                                            target.getQuery().getStructuredQuery(),
                                            List.of()))
                                    : Lists.map(target.getDocuments().getDocumentsList(), Observed.Get::new)));
        } else {
            Optional.ofNullable(targets.remove(request.getRemoveTarget())).ifPresent(this::stop);
        }
    }

    @Override
    public void response(Message message) {
        ListenResponse response = (ListenResponse) message;
        for (Watched watched : watching(response.getDocumentChange().getTargetIdsList())) {
            if (watched.sinceAnswer.isRunning()) {
                heard(watched, List.of(response.getDocumentChange().getDocument()));
            } else {
                watched.found.add(response.getDocumentChange().getDocument());
            }
        }
        TargetChange change = response.getTargetChange();
        if (change.getTargetChangeType() == TargetChange.TargetChangeType.CURRENT) {
            watching(change.getTargetIdsList()).forEach(this::answer);
        } else if (change.getCause().getCode() == Status.Code.PERMISSION_DENIED.value()) {
            change.getTargetIdsList().stream()
                    .filter(id -> targets.remove(id) != null)
                    .forEach(id -> observer.accept(new Observed.Refused()));
        }
    }

    private List<Watched> watching(List<Integer> ids) {
        return Lists.found(ids, id -> Optional.ofNullable(targets.get(id)));
    }

    private void answer(Watched watched) {
        if (!watched.sinceAnswer.isRunning()) {
            watched.sinceAnswer.start();
            watched.asked.forEach(asked -> observer.accept(new Observed.Read(
                    sender,
                    asked,
                    Lists.filter(
                            watched.found,
                            document -> !(asked instanceof Observed.Get get)
                                    || get.name().equals(document.getName())),
                    true,
                    false)));
            watched.found.clear();
        }
    }

    private void heard(Watched watched, List<Document> changed) {
        Lists.take(watched.asked, 1).forEach(asked -> observer.accept(new Observed.Heard(sender, asked, changed)));
    }

    private void stop(Watched watched) {
        answer(watched);
        if (watched.sinceAnswer.elapsed().compareTo(LONGER_THAN_A_READ) > 0) {
            heard(watched, List.of());
        }
    }

    @Override
    public void end(Status.Code status) {
        targets.values()
                .forEach(
                        status == Status.Code.PERMISSION_DENIED
                                ? watched -> observer.accept(new Observed.Refused())
                                : this::stop);
        targets.clear();
    }
}
