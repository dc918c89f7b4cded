package dev.firedraft.record;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ticker;
import com.google.common.collect.ImmutableList;
import com.google.firestore.v1.Document;
import com.google.firestore.v1.StructuredQuery;
import com.google.firestore.v1.Write;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.line.StepLine;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.record.wire.Observed;
import dev.firedraft.record.wire.Sender;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordingTest {
    private static final String ROOT = "projects/p/databases/(default)/documents";
    private static final Model EMPTY = Model.named("App");

    private static Recording of(Model design) {
        return new Recording(Analysis.of(design, ""), IndexSet.EMPTY, new Ticker() {
            @Override
            public long read() {
                return 0;
            }
        });
    }

    private static Observed get(String uid, String path) {
        return new Observed.Read(
                new Sender(Actor.Plain.USER, uid), new Observed.Get(ROOT + "/" + path), List.of(), true, false);
    }

    private static Observed query(String collection, String field, Document... found) {
        StructuredQuery.Builder query = StructuredQuery.newBuilder();
        query.addFromBuilder().setCollectionId(collection);
        query.getWhereBuilder()
                .getFieldFilterBuilder()
                .setOp(StructuredQuery.FieldFilter.Operator.EQUAL)
                .getFieldBuilder()
                .setFieldPath(field);
        return new Observed.Read(
                new Sender(Actor.Plain.USER, "ann"),
                new Observed.Query(ROOT, query.build(), List.of()),
                List.of(found),
                true,
                false);
    }

    private static Document post(int number) {
        return Document.newBuilder()
                .setName(ROOT + "/posts/p" + number)
                .putFields(
                        "by",
                        com.google.firestore.v1.Value.newBuilder()
                                .setStringValue("u" + number)
                                .build())
                .build();
    }

    private static RecordedDrift drift(Model design, Observed... all) {
        Recording recording = of(design);
        List.of(all).forEach(recording);
        return RecordedDrift.of(
                design, recording.found("App"), recording.traffic().requests());
    }

    @Test
    void whatIsKeptFollowsTheShapesAndNotTheRequests() {
        Recording recording = of(EMPTY);
        Random random = new Random(1);
        for (int at = 0; at < 20_000; at++) {
            recording.accept(
                    random.nextBoolean()
                            ? get(
                                    "u" + random.nextInt(500),
                                    List.of("a", "b", "c").get(random.nextInt(3)) + "/" + at)
                            : query("posts", "by", post(at)));
        }

        assertThat(recording.traffic().requests()).hasSize(4);
        assertThat(recording.traffic().runs()).isEqualTo(20_000);
        assertThat(recording.found("App").model().patterns()).hasSizeLessThanOrEqualTo(4 * 4);
    }

    @Test
    void aGetForEachResultIsALoopAndOneOutOfManyIsNot() {
        Observed feed = query("posts", "by", post(1), post(2), post(3));
        Model loop = drift(EMPTY, feed, get("ann", "users/u1"), get("ann", "users/u2"), get("ann", "users/u3"))
                .drift()
                .merged();
        Model choice = drift(EMPTY, feed, get("ann", "users/u2")).drift().merged();

        assertThat(loop.patterns().get(0).steps())
                .extracting(step -> step.common().forEach())
                .containsExactly("", "postsFound");
        assertThat(Review.of(loop, "").findings())
                .anyMatch(finding -> finding.type().id().equals("n-plus-one"));
        assertThat(choice.patterns().get(0).steps())
                .extracting(step -> step.common().forEach())
                .containsExactly("", "");
    }

    @Test
    void aValueStaysOnlyWhereTheRulesDemandIt() {
        Model design = Models.of("""
            'collections': [{'path': 'posts/{id}', 'fields': [{'name': 'state', 'type': 'string'}], 'access': {'list': {'field': 'state', 'equals': 'live'}}}]""");
        Function<String, Observed> asking = state -> {
            StructuredQuery.Builder query = StructuredQuery.newBuilder();
            query.addFromBuilder().setCollectionId("posts");
            for (String field : List.of("state", "mood")) {
                StructuredQuery.FieldFilter.Builder filter = query.getWhereBuilder()
                        .getCompositeFilterBuilder()
                        .addFiltersBuilder()
                        .getFieldFilterBuilder()
                        .setOp(StructuredQuery.FieldFilter.Operator.EQUAL);
                filter.getFieldBuilder().setFieldPath(field);
                filter.getValueBuilder().setStringValue(state);
            }
            return new Observed.Read(
                    new Sender(Actor.Plain.USER, "ann"),
                    new Observed.Query(ROOT, query.build(), List.of()),
                    List.of(),
                    true,
                    false);
        };
        Model always = drift(design, asking.apply("live"), asking.apply("live"))
                .drift()
                .merged();
        Model sometimes = drift(design, asking.apply("live"), asking.apply("draft"))
                .drift()
                .merged();

        assertThat(StepLine.format(always.patterns().get(0).steps().get(0)))
                .isEqualTo("posts where state == live and mood == $mood");
        assertThat(always.collections().get(0).fields()).extracting(Field::name).containsExactly("state", "mood");
        assertThat(StepLine.format(sometimes.patterns().get(0).steps().get(0)))
                .isEqualTo("posts where state == $state and mood == $mood");
    }

    private static Observed.Commit update(String path, String field) {
        Write.Builder write = Write.newBuilder();
        write.getUpdateBuilder().setName(ROOT + "/" + path);
        write.getUpdateMaskBuilder().addFieldPaths(field);
        return new Observed.Commit(new Sender(Actor.Plain.SERVER, ""), List.of(write.build()), false);
    }

    @Test
    void aQueryForEachResultIsALoop() {
        List<Observed> likes = Lists.map(List.of(1, 2, 3), number -> {
            Observed.Read read = (Observed.Read) query("likes", "postId");
            StructuredQuery.Builder query = ((Observed.Query) read.asked()).query().toBuilder();
            query.getWhereBuilder().getFieldFilterBuilder().getValueBuilder().setStringValue("p" + number);
            return new Observed.Read(
                    read.sender(), new Observed.Query(ROOT, query.build(), List.of()), List.of(), true, false);
        });
        Model model = drift(
                        EMPTY,
                        Lists.insert(likes, 0, query("posts", "by", post(1), post(2), post(3)))
                                .toArray(Observed[]::new))
                .drift()
                .merged();

        assertThat(model.patterns())
                .singleElement()
                .satisfies(pattern -> assertThat(StepLine.format(pattern.steps().get(1)))
                        .isEqualTo("for each postsFound likes where postId == $postsFound.__name__"));
    }

    @Test
    void aKeyThatTurnsOutToBeAnIdLaterStaysOut() {
        RecordedDrift drift = drift(EMPTY, update("posts/p1", "by.carol"), get("ann", "users/carol"));

        assertThat(ModelFiles.text(drift.drift().merged()) + drift.notes())
                .doesNotContain("carol")
                .contains("by.key");
    }

    @Test
    void aMemberStaysANameThoughADocumentHasItAsItsId() {
        com.google.firestore.v1.Value.Builder address = com.google.firestore.v1.Value.newBuilder();
        List.of("city", "zip")
                .forEach(key -> address.getMapValueBuilder().putFields(key, post(1).getFieldsOrThrow("by")));
        Document shop = Document.newBuilder()
                .setName(ROOT + "/shops/s1")
                .putFields("address", address.build())
                .build();
        Model model = drift(EMPTY, get("ann", "settings/city"), query("shops", "address.city", shop))
                .drift()
                .merged();

        assertThat(ModelFiles.text(model)).contains("address.city", "zip").doesNotContain("address.key");
    }

    @Test
    void aStepThatNamesTheCallerOrAnIdCoversItsTraffic() {
        Model design = Models.of("""
            'collections': [{'path': 'users/{userId}', 'fields': []}, {'path': 'pages/{pageId}', 'fields': []}],
            'patterns': [{'name': 'Me', 'steps': [{'get': 'users/$uid'}, {'get': 'pages/home'}]}]""");
        RecordedDrift drift = drift(design, get("ann", "users/ann"), get("ann", "pages/home"));

        assertThat(drift.notes()).isEmpty();
        assertThat(drift.drift().merged()).isEqualTo(design);
    }

    @Test
    void anIdThatIsAKeyOrACollectionStaysOut() {
        RecordedDrift drift = drift(
                EMPTY,
                get("ann", "users/bob"),
                query("posts", "readers.bob"),
                query("posts", "readers.ann"),
                query("bob@example.com", "by"));

        assertThat(ModelFiles.text(drift.drift().merged()) + drift.notes())
                .doesNotContain("bob", "ann")
                .contains("readers.$uid", "readers.key");
    }

    @Test
    void aDesignKeepsItsPatternsAndGainsOnlyWhatTheyLack() {
        Model design = Models.of("""
                'collections': [{'path': 'posts/{slug}', 'fields': [{'name': 'by', 'type': 'integer'}]}, {'path': 'config/site', 'fields': []}],
                'patterns': [{'name': 'Start', 'perDay': 7, 'steps': [{'get': 'config/site'}]}, {'name': 'Remove', 'steps': [{'delete': 'posts/{slug}'}]}]""");
        RecordedDrift drift = drift(design, get("ann", "config/site"), query("posts", "by", post(1)));
        Model merged = drift.drift().merged();

        assertThat(drift.neverRan()).containsExactly("Remove");
        assertThat(drift.uncovered()).extracting(SeenRequest::line).containsExactly("posts where by == $by");
        assertThat(merged.patterns())
                .startsWith(design.patterns().toArray(AccessPattern[]::new))
                .hasSize(3);
        assertThat(merged.patterns().get(2).steps()).hasSize(1);
        assertThat(merged.collections()).hasSize(2);
        assertThat(merged.collections()).isEqualTo(design.collections());
        assertThat(drift.disagreements())
                .containsExactly("posts.by is integer in the model, and string in the documents. The model's is kept.");

        Model guessed = design.withCollections(Lists.map(design.collections(), one -> one.withValidate(false)));
        Model unsized = guessed.withCollections(
                List.of(guessed.collections().get(0).withFields(List.of(Field.of("by", FieldType.STRING)))));
        for (Model imported : List.of(guessed, unsized)) {
            assertThat(drift(imported, query("posts", "by", post(1)))
                            .drift()
                            .merged()
                            .collections()
                            .get(0)
                            .fields())
                    .containsExactly(Field.of("by", FieldType.STRING).withSize(Spread.of(2)));
        }
    }

    private static Observed stores(String path, String fields) throws IOException {
        Write.Builder write = Write.newBuilder();
        com.google.firestore.v1.Value map = valueOf(Json.parseOrMissing(fields.replace('\'', '"')));
        write.getUpdateBuilder()
                .setName(ROOT + "/" + path)
                .putAllFields(map.getMapValue().getFieldsMap());
        return new Observed.Commit(new Sender(Actor.Plain.SERVER, ""), List.of(write.build()), false);
    }

    private static com.google.firestore.v1.Value valueOf(JsonNode node) {
        com.google.firestore.v1.Value.Builder value = com.google.firestore.v1.Value.newBuilder();
        node.properties()
                .forEach(member -> value.getMapValueBuilder().putFields(member.getKey(), valueOf(member.getValue())));
        return node.isObject()
                ? value.build()
                : node.isTextual()
                        ? value.setStringValue(node.asText()).build()
                        : value.setIntegerValue(node.asLong()).build();
    }

    /** All that a recording writes or prints, whichever way round the requests came. */
    private static List<String> shown(Observed... all) {
        return Lists.map(List.of(List.of(all), ImmutableList.copyOf(all).reverse()), order -> {
            Recording recording = of(EMPTY);
            order.forEach(recording);
            RecordedDrift drift = RecordedDrift.of(
                    EMPTY, recording.found("App"), recording.traffic().requests());
            return ModelFiles.text(drift.drift().merged())
                    + drift.notes()
                    + recording.found("App").notes()
                    + Lists.map(recording.traffic().requests(), request -> request.line() + request.entriesToAdd());
        });
    }

    @Test
    void aShortWordThatPassedAsAnIdOrAValueIsNoCollection() throws IOException {
        assertThat(shown(
                        stores("chats/alice/bob/first", "{'text': 'Hello'}"),
                        stores("users/bob", "{}"),
                        stores("chats/alice/zed/first", "{'to': 'zed'}"),
                        stores("boards/main/oslo/first", "{}"),
                        stores("cities/oslo", "{}"),
                        stores("chats/alice/messages/first", "{'kind': 'messages', 'visibility': 'private'}"),
                        stores("chats/alice/private/first", "{}")))
                .allSatisfy(text -> assertThat(text)
                        .doesNotContain("alice", "bob", "zed", "oslo")
                        .contains("/messages/", "/private/", "record again"));
    }

    @Test
    void aShortWordThatPassedAsAnIdOrAValueIsNoKey() throws IOException {
        assertThat(shown(
                        stores(
                                "games/first",
                                "{'title': 'title', 'winner': 'carol', 'bob': 1, 'scores': {'bob': 1, 'dan': 2, 'eve': 3}, 'votes': {'carol': 1}, 'stats': {'views': 1, 'likes': 2}}"),
                        update("games/first", "scores.eve"),
                        update("games/first", "votes.carol"),
                        update("games/first", "bob"),
                        query("games", "bob"),
                        stores("users/bob", "{'sortBy': 'views'}")))
                .allSatisfy(text -> assertThat(text)
                        .doesNotContain("bob", "carol", "dan", "eve")
                        .contains("title", "winner", "scores.key", "votes.key", "views", "likes"));
    }

    @Test
    void anIdIsKnownHoweverManyHavePassedSince() throws IOException {
        Recording recording = of(EMPTY);
        recording.accept(stores("teams/otters", "{}"));
        IntStream.range(0, 12_000).forEach(at -> recording.accept(get("ann", "teams/t" + at)));
        recording.accept(update("games/first", "points.otters"));
        assertThat(ModelFiles.text(recording.found("App").model()))
                .doesNotContain("otters")
                .contains("points.key");
    }

    @Test
    void ordinaryNamesStayThoughTheyPassAsIdsAndValuesToo() throws IOException {
        assertThat(
                        shown(
                                stores("settings/shipyard", "{}"),
                                stores("counters/bands", "{}"),
                                stores("users/admin/profile/email", "{'status': 'published', 'sortBy': 'tonnage'}"),
                                stores(
                                        "bands/first",
                                        "{'email': 'createdAt', 'admin': 1, 'shipyard': 1, 'tonnage': 1, 'createdAt': 1, 'flags': {'published': 1, 'boosted': 1}}")))
                .allSatisfy(text -> assertThat(text)
                        .contains(
                                "bands/",
                                "\"email\"",
                                "\"admin\"",
                                "shipyard",
                                "tonnage",
                                "createdAt",
                                "published",
                                "boosted")
                        .doesNotContain("key"));
    }

    @Test
    void aWordIsHiddenWhereverItStands() throws IOException {
        Write.Builder pointing = Write.newBuilder();
        pointing.getUpdateBuilder()
                .setName(ROOT + "/shifts/first")
                .putFields(
                        "by",
                        com.google.firestore.v1.Value.newBuilder()
                                .setReferenceValue(ROOT + "/users/zelda")
                                .build());
        assertThat(shown(
                        new Observed.Commit(new Sender(Actor.Plain.SERVER, ""), List.of(pointing.build()), false),
                        stores("tenants/siemens", "{'topic': 'divorce'}"),
                        stores("siemens/first", "{}"),
                        stores("tenants/globex-labs", "{}"),
                        stores("globex-labs_invoices/first", "{}"),
                        stores(
                                "usage/first",
                                "{'siemens': 1, 'divorce': 2, 'total': 3, 'errors': 4, 'hours': {'zelda': 5}}")))
                .allSatisfy(text -> assertThat(text)
                        .doesNotContain("siemen", "globex", "divorce", "zelda")
                        .contains("total", "errors", "hours"));
    }

    @Test
    void twoHiddenKeysDoNotMakeAQueryInvalid() {
        StructuredQuery.Builder query = StructuredQuery.newBuilder();
        query.addFromBuilder().setCollectionId("games");
        List.of("score.bob", "score.carol")
                .forEach(field -> query.addOrderByBuilder().getFieldBuilder().setFieldPath(field));
        Recording recording = of(EMPTY);
        recording.accept(get("ann", "users/bob"));
        recording.accept(new Observed.Read(
                new Sender(Actor.Plain.USER, "ann"),
                new Observed.Query(ROOT, query.build(), List.of()),
                List.of(),
                true,
                false));
        assertThat(recording.traffic().requests())
                .extracting(SeenRequest::refusal)
                .containsOnly("");
        assertThat(recording.traffic().requests()).extracting(SeenRequest::line).contains("games order by score.key");
    }

    @Test
    void aGroupOrAnOrderHoldsDataLikeAnyOther() throws IOException {
        assertThat(shown(
                        stores("group/acme", "{'order': 'zebra', 'illnessType': 'melanoma'}"),
                        stores("usage/first", "{'acme': 1, 'zebra': 2, 'melanoma': 3}")))
                .allSatisfy(text -> assertThat(text).doesNotContain("acme", "zebra", "melanoma"));
    }
}
