package dev.firedraft.record.wire;

import com.google.common.base.Splitter;
import com.google.firestore.v1.BatchGetDocumentsRequest;
import com.google.firestore.v1.BatchGetDocumentsResponse;
import com.google.firestore.v1.Document;
import com.google.firestore.v1.GetDocumentRequest;
import com.google.firestore.v1.ListDocumentsRequest;
import com.google.firestore.v1.ListDocumentsResponse;
import com.google.firestore.v1.RunAggregationQueryRequest;
import com.google.firestore.v1.RunQueryRequest;
import com.google.firestore.v1.RunQueryResponse;
import com.google.firestore.v1.StructuredQuery;
import com.google.protobuf.Int32Value;
import com.google.protobuf.Message;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** A get or a query that is answered once. */
final class ReadCall implements Conversation {
    private static final int LARGEST_PAGE = 300;

    private final Sender sender;
    private final Consumer<Observed> observer;
    private final List<Observed.Asked> asked = new ArrayList<>();
    private final Map<String, Document> found = new LinkedHashMap<>();
    private boolean whole = true;
    private boolean mayBeLocked;
    /** The field that a vector search adds to its results, and that is not stored. */
    private String distance = "";

    ReadCall(Sender sender, Consumer<Observed> observer) {
        this.sender = sender;
        this.observer = observer;
    }

    @Override
    public void request(Message message) {
        if (message instanceof GetDocumentRequest get) {
            ask(new Observed.Get(get.getName()), get.hasMask(), get.hasTransaction());
        } else if (message instanceof BatchGetDocumentsRequest gets) {
            // A client's transaction has no id. Its commit shows what it has read.
            gets.getDocumentsList()
                    .forEach(name -> ask(
                            new Observed.Get(name),
                            gets.hasMask(),
                            gets.hasTransaction()
                                    || gets.hasNewTransaction()
                                    || !sender.actor().isServer()));
        } else if (message instanceof RunQueryRequest run) {
            distance = run.getStructuredQuery().getFindNearest().getDistanceResultField();
            ask(
                    new Observed.Query(run.getParent(), run.getStructuredQuery(), List.of()),
                    run.getStructuredQuery().hasSelect(),
                    run.hasTransaction() || run.hasNewTransaction());
        } else if (message instanceof RunAggregationQueryRequest run) {
            ask(
                    new Observed.Query(
                            run.getParent(),
                            run.getStructuredAggregationQuery().getStructuredQuery(),
                            run.getStructuredAggregationQuery().getAggregationsList()),
                    false,
                    run.hasTransaction() || run.hasNewTransaction());
        } else if (message instanceof ListDocumentsRequest list) {
            ask(
                    new Observed.Query(list.getParent(), queryOf(list), List.of()),
                    list.hasMask() || list.getShowMissing(),
                    list.hasTransaction());
        }
    }

    private void ask(Observed.Asked what, boolean someFields, boolean locks) {
        asked.add(what);
        whole = !someFields;
        mayBeLocked = locks;
    }

    private static StructuredQuery queryOf(ListDocumentsRequest list) {
        StructuredQuery.Builder query = StructuredQuery.newBuilder();
        query.addFromBuilder().setCollectionId(list.getCollectionId());
        for (String order : Splitter.on(',').trimResults().omitEmptyStrings().split(list.getOrderBy())) {
            query.addOrderByBuilder()
                    .setDirection(
                            Strings.CI.endsWith(order, " desc")
                                    ? StructuredQuery.Direction.DESCENDING
                                    : StructuredQuery.Direction.ASCENDING)
                    .getFieldBuilder()
                    .setFieldPath(order.replaceFirst("(?i)\\s+(asc|desc)$", ""));
        }
        // A library that lists a whole collection asks for the largest page, and then for the next.
        return (list.getPageSize() > 0 && list.getPageSize() < LARGEST_PAGE
                        ? query.setLimit(Int32Value.of(list.getPageSize()))
                        : query)
                .build();
    }

    @Override
    public void response(Message message) {
        List<Document> documents = message instanceof Document one
                ? List.of(one)
                : message instanceof BatchGetDocumentsResponse got && got.hasFound()
                        ? List.of(got.getFound())
                        : message instanceof RunQueryResponse got && got.hasDocument()
                                ? List.of(got.getDocument())
                                : message instanceof ListDocumentsResponse page ? page.getDocumentsList() : List.of();
        documents.forEach(document -> found.put(
                document.getName(),
                distance.isEmpty()
                        ? document
                        : document.toBuilder().removeFields(distance).build()));
    }

    /** A query that fails for another reason than the rules has been asked all the same, and needs its index. */
    @Override
    public void end(Status.Code status) {
        for (Observed.Asked one : asked) {
            observer.accept(
                    status == Status.Code.PERMISSION_DENIED
                            ? new Observed.Refused()
                            : new Observed.Read(
                                    sender,
                                    one,
                                    one instanceof Observed.Get get
                                            ? Stream.ofNullable(found.get(get.name()))
                                                    .toList()
                                            : List.copyOf(found.values()),
                                    whole,
                                    mayBeLocked));
        }
        asked.clear();
    }
}
