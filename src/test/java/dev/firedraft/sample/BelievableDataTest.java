package dev.firedraft.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class BelievableDataTest {
    private static Dataset seed(String collections) {
        SampleData seed = SampleData.of(Models.of("'collections': [" + collections + "]"));
        assertThat(seed.gaps()).isEmpty();
        return seed.data();
    }

    private static Dataset sample(String id) {
        return SampleData.of(Lists.first(Samples.all(), sample -> sample.id().equals(id))
                        .orElseThrow()
                        .model())
                .data();
    }

    private static List<Document> at(Dataset data, String path) {
        List<Document> documents = data.matching(PathTemplate.parse(path));
        assertThat(documents).isNotEmpty();
        return documents;
    }

    private static Datum field(Document document, String name) {
        return document.get(FieldPath.parse(name)).orElseThrow();
    }

    private static String text(Document document, String name) {
        return ((Datum.Text) field(document, name)).value();
    }

    private static Instant time(Document document, String name) {
        return ((Datum.Time) field(document, name)).value();
    }

    @Test
    void aFieldHoldsAllItsExamplesThatFitAndNothingElse() {
        List<Document> pets = at(seed("""
                {'path': 'pets/{id}', 'count': 100, 'fields': [
                  {'name': 'kind', 'type': 'string', 'size': {'limit': 5}, 'examples': ['dog', 'cat', 'tortoise']},
                  {'name': 'toys', 'type': 'array', 'examples': [['ball', 'rope']]},
                  {'name': 'home', 'type': 'geopoint', 'examples': [[51.5, -0.1]]},
                  {'name': 'bornAt', 'type': 'timestamp', 'examples': ['2020-02-03']}]}"""), "pets/{id}");

        assertThat(pets).map(pet -> text(pet, "kind")).containsOnly("dog", "cat");
        assertThat(pets).allSatisfy(pet -> {
            assertThat(field(pet, "toys").elements()).containsExactly(new Datum.Text("ball"), new Datum.Text("rope"));
            assertThat(field(pet, "home")).isEqualTo(new Datum.Point(51.5, -0.1));
            assertThat(time(pet, "bornAt")).isEqualTo("2020-02-03T00:00:00Z");
        });
    }

    @Test
    void aUniqueFieldUsesEachExampleOnce() {
        Dataset data = seed("""
                {'path': 'a/{id}', 'count': 100, 'fields': [
                  {'name': 'city', 'type': 'string', 'unique': true, 'examples': ['Oslo', 'Lima']}]}""");

        assertThat(at(data, "a/{id}"))
                .map(one -> text(one, "city"))
                .hasSize(24)
                .doesNotHaveDuplicates()
                .contains("Oslo", "Lima");
    }

    @Test
    void theCollectionSaysWhatANameIsOf() {
        Dataset data = seed("""
                {'path': 'berths/{id}', 'fields': [{'name': 'name', 'type': 'string'},
                  {'name': 'rating', 'type': 'double'}, {'name': 'searchName', 'type': 'string'}]},
                {'path': 'patients/{id}', 'fields': [{'name': 'name', 'type': 'string'},
                  {'name': 'email', 'type': 'string'}]}""");

        assertThat(at(data, "berths/{id}")).allSatisfy(berth -> {
            assertThat(text(berth, "name")).endsWith(" Berth");
            assertThat(text(berth, "searchName")).isLowerCase().isEqualToIgnoringCase(text(berth, "name"));
            assertThat(field(berth, "rating").number()).isBetween(1.0, 5.0);
        });
        assertThat(at(data, "patients/{id}"))
                .allSatisfy(patient -> assertThat(text(patient, "email"))
                        .isEqualToIgnoringCase(text(patient, "name").replace(' ', '.') + "@example.com"));
    }

    @Test
    void everyTextOfTheVocabularyCanBeFilledIn() {
        List<String> texts = Lists.flatMap(Vocabulary.BUNDLED.kinds(), Vocabulary.Kind::texts);
        List<String> lists = Pattern.compile("[{](.*?)}")
                .matcher(String.join(" ", texts))
                .results()
                .map(blank -> blank.group(1))
                .distinct()
                .toList();

        assertThat(lists)
                .containsExactlyInAnyOrderElementsOf(Lists.concat(
                        List.copyOf(Vocabulary.BUNDLED.words().keySet()), List.of("collection", "subject", "field")));
    }

    @Test
    void aDocumentHasTheTimesOfTheStatesThatItPassedInTheirOrder() {
        List<Document> parcels = at(seed("""
                {'path': 'parcels/{id}', 'count': 100, 'fields': [
                  {'name': 'status', 'type': 'string', 'enum': ['new', 'arrived', 'shipped', 'lost'], 'start': ['new'],
                   'transitions': [{'from': 'new', 'to': 'shipped'}, {'from': 'shipped', 'to': 'arrived'},
                     {'from': 'shipped', 'to': 'lost', 'fields': ['reason']}]},
                  {'name': 'updatedAt', 'type': 'timestamp'},
                  {'name': 'arrivedAt', 'type': 'timestamp', 'optional': true},
                  {'name': 'shippedAt', 'type': 'timestamp', 'optional': true},
                  {'name': 'reason', 'type': 'string', 'optional': true},
                  {'name': 'createdAt', 'type': 'timestamp'}]}"""), "parcels/{id}");
        Map<String, List<String>> times = Map.of(
                "new", List.of("createdAt", "updatedAt"),
                "shipped", List.of("createdAt", "shippedAt", "updatedAt"),
                "lost", List.of("createdAt", "shippedAt", "updatedAt"),
                "arrived", List.of("createdAt", "shippedAt", "arrivedAt", "updatedAt"));

        assertThat(parcels).map(parcel -> text(parcel, "status")).containsAll(times.keySet());
        assertThat(parcels).allSatisfy(parcel -> {
            List<String> expected = times.get(text(parcel, "status"));
            assertThat(parcel.data().entries().keySet())
                    .filteredOn(key -> key.endsWith("At"))
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(Lists.map(expected, name -> time(parcel, name))).isSorted();
            assertThat(parcel.hasValue(FieldPath.of("reason")))
                    .isEqualTo(text(parcel, "status").equals("lost"));
        });
    }

    @Test
    void aCommentComesAfterItsPostAndItsAuthor() {
        Dataset data = sample("social-blog");

        assertThat(at(data, "posts/{post}/comments/{id}"))
                .allSatisfy(comment -> assertThat(time(comment, "createdAt"))
                        .isAfter(time(data.getOrEmpty(comment.path().parent().orElseThrow()), "createdAt"))
                        .isAfter(time(
                                at(data, "users/" + text(comment, "authorId")).get(0), "createdAt")));
    }

    @Test
    void anOrdersTotalIsTheSumOfItsItems() {
        Dataset data = sample("shop");

        assertThat(at(data, "orders/{id}"))
                .allSatisfy(order -> assertThat(field(order, "totalCents").number())
                        .isEqualTo(at(data, order.path() + "/items/{id}").stream()
                                .mapToDouble(item -> field(item, "priceCents").number()
                                        * field(item, "quantity").number())
                                .sum()));
    }

    @Test
    void messagesComeFromTheGroupsParticipants() {
        Dataset data = sample("group-chat");

        assertThat(at(data, "groups/{group}/messages/{id}")).allSatisfy(message -> {
            Document group = data.getOrEmpty(message.path().parent().orElseThrow());
            assertThat(field(group, "participants").elements())
                    .contains(field(message, "senderId"), field(group, "ownerId"));
        });
    }

    @Test
    void aReviewIsOfAnOrderThatItsRestaurantDelivered() {
        Dataset data = sample("delivery");
        assertThat(at(data, "restaurants/{restaurant}/reviews/{id}"))
                .hasSizeGreaterThan(10)
                .allSatisfy(review -> {
                    Document order = at(data, "orders/" + review.path().id()).get(0);
                    assertThat(text(order, "status")).isEqualTo("delivered");
                    assertThat(text(order, "restaurant"))
                            .isEqualTo(review.path().segments().get(1));
                });
    }

    @Test
    void aFieldPointsAtWhatTheGrantToCreateAccepts() {
        Dataset data = seed("""
   {'path': 'flights/{flightId}', 'count': 100, 'fields': [{'name': 'state', 'type': 'string', 'enum': ['open', 'full', 'gone']}]},
   {'path': 'seats/{id}', 'count': 100, 'fields': [{'name': 'flight', 'type': 'string', 'references': 'flights/{flightId}'}],
    'access': {'create': {'document': 'flights/{flightId}', 'field': 'state', 'equals': 'open', 'with': {'flightId': 'flight'}}}}""");
        assertThat(at(data, "seats/{id}"))
                .hasSize(24)
                .map(seat -> text(at(data, "flights/" + text(seat, "flight")).get(0), "state"))
                .containsOnly("open");
    }

    @Test
    void everyRestaurantHasAnOwner() {
        Dataset data = sample("delivery");
        assertThat(at(data, "restaurants/{id}"))
                .allSatisfy(restaurant -> assertThat(at(data, restaurant.path() + "/staff/{id}"))
                        .map(one -> text(one, "role"))
                        .contains("owner"));
    }
}
