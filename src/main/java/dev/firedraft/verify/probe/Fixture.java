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
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.Demand;
import dev.firedraft.verify.oracle.HonestWriter;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.Way;
import dev.firedraft.verify.project.Request;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A client, new to the sample data, and one document for it to work on.
 *
 * @param who the client in words
 * @param document in {@code data}, unless it is about to be created
 */
record Fixture(
        Oracle oracle, CollectionDef collection, Way way, String who, Client client, Document document, Dataset data) {
    HonestWriter author() {
        return new HonestWriter(oracle, collection, data);
    }

    Fixture with(Document changed, Dataset in) {
        return new Fixture(oracle, collection, way, who, client, changed, in);
    }

    /** What its way makes a client write. */
    List<Edit> due() {
        return way.edits(collection, client);
    }

    /** The document as an honest client creates it. */
    Document sent() {
        return author().sent(document, false);
    }

    /** With the counters and the claims that go with it. */
    Request commit(Write write) {
        return Request.Commit.of(oracle.completed(List.of(write), data));
    }

    /** An update with what its way sets, unless these edits say otherwise, and with the copies that go with them. */
    Write.Patch patch(List<Edit> edits) {
        Write.Patch patch = Write.update(document.path());
        for (Edit edit : Lists.concat(due(), edits)) {
            patch = patch.and(edit);
        }
        return author().refilled(document, patch);
    }

    Request edit(Edit... edits) {
        return commit(patch(List.of(edits)));
    }

    Request create(Document sent) {
        return commit(new Write.Put(sent, true));
    }

    boolean allows(Edit edit) {
        return !oracle.of(client, edit(edit), data).forbids();
    }

    /** The query with the filters that this client's grant calls for. */
    Search search() {
        List<FieldPath> tested = Lists.map(
                Lists.concat(
                        Lists.found(way.demands(), Demand::ownField), Lists.flatMap(way.demands(), Demand::pinned)),
                client::resolve);
        List<Criterion> where = Lists.found(tested, field -> document.get(field).map(value -> filter(field, value)));
        return Search.of(document.path().collection(), Lists.distinct(where)).withLimit(1);
    }

    private static Criterion filter(FieldPath field, Datum value) {
        Optional<Datum> member = Lists.last(value.arrayElements());
        return new Criterion.Compare(
                field, member.isPresent() ? Operator.ARRAY_CONTAINS : Operator.EQUAL, member.orElse(value));
    }

    Probe probe(String action, Request request) {
        return probe(null, action, request);
    }

    Probe probe(@Nullable FieldPath field, String action, Request request) {
        Place place = new Place(collection.path(), field, null);
        return new Probe(
                place, who + " " + action, data, client.caller(), request, oracle.of(client, request, data), false);
    }
}
