package dev.firedraft.verify.probe;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Counters;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.oracle.HonestWriter;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.project.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A client, new to the sample data, and one document for it to work on.
 *
 * @param who the client in words
 * @param document in {@code data}, unless it is about to be created
 */
record Fixture(
        Oracle oracle,
        CollectionDef collection,
        Grant grant,
        String who,
        Client client,
        Document document,
        Dataset data) {
    HonestWriter author() {
        return new HonestWriter(oracle, collection, data);
    }

    HeldGrants grants() {
        return new HeldGrants(oracle.generator().schema(), client, data);
    }

    /** The document as an honest client creates it. */
    Document sent() {
        return author().sent(document, false);
    }

    /** With the counters that must move along. */
    Request commit(Write write) {
        return Request.Commit.of(new Counters(oracle.generator().schema()).completed(List.of(write), data));
    }

    Request edit(Edit edit) {
        return commit(Write.update(document.path(), edit));
    }

    /** The query with the filters that this client's grant calls for. */
    Search search() {
        List<Criterion> where = new ArrayList<>();
        for (Grant test : HeldGrants.testsOf(grant)) {
            test.testedField()
                    .map(client::resolve)
                    .ifPresent(field -> document.get(field)
                            .ifPresent(value -> where.add(
                                    value instanceof Datum.ListOf list
                                                    && !list.values().isEmpty()
                                            ? new Criterion.Compare(
                                                    field,
                                                    Operator.ARRAY_CONTAINS,
                                                    list.values()
                                                            .get(list.values().size() - 1))
                                            : new Criterion.Compare(field, Operator.EQUAL, value))));
        }
        return Search.of(document.path().collection(), where.stream().distinct().toList())
                .withLimit(1);
    }

    Probe probe(@Nullable FieldPath field, String deed, Request request) {
        return new Probe(
                new Place(collection.path(), field, null),
                who + " " + deed,
                data,
                client,
                request,
                oracle.of(client, request, data));
    }
}
