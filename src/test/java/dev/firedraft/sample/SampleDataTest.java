package dev.firedraft.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.ClientCodec;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.Model;
import dev.firedraft.testing.RandomModels;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SampleDataTest {
    static Stream<Samples.Sample> samples() {
        return Samples.all().stream();
    }

    private static Model sample(String id) {
        return samples()
                .filter(sample -> sample.id().equals(id))
                .findFirst()
                .orElseThrow()
                .model();
    }

    private static List<Document> at(Dataset data, String path) {
        return data.matching(PathTemplate.parse(path));
    }

    private static Datum field(Document document, String name) {
        return document.get(FieldPath.of(name)).orElseThrow();
    }

    @Test
    void everySampleIsSeededWithoutGapsAndTheSameEachTime() {
        samples().forEach(sample -> {
            SampleData seed = SampleData.of(sample.model());
            assertThat(seed.gaps()).as(sample.id()).isEmpty();
            assertThat(seed.size()).isGreaterThan(50);
            assertThat(SampleData.of(sample.model()).data().writesTo(seed.data()))
                    .isEmpty();
        });
    }

    @Test
    void referencesCopiesCountersAndFeedsAgree() {
        Dataset data = SampleData.of(sample("social-blog")).data();
        assertThat(at(data, "posts/{id}")).isNotEmpty().allSatisfy(post -> {
            String authorId = field(post, "authorId").asId().orElseThrow();
            assertThat(field(post, "authorName"))
                    .isEqualTo(field(at(data, "users/" + authorId).get(0), "name"));
            assertThat(field(post, "likeCount").number())
                    .isEqualTo(at(data, post.path() + "/likes/{id}").size());
            assertThat(at(data, post.path() + "/viewCountShards/{id}")).hasSize(5);
            long followers = at(data, "follows/{id}").stream()
                    .filter(follow -> follow.path().id().endsWith("_" + authorId))
                    .count();
            assertThat(at(data, "users/{id}/feed/" + post.path().id())).hasSize((int) followers + 1);
        });
    }

    @Test
    void aModelThatIsWrongInManyWaysStillGivesASeed() {
        long documents = LongStream.range(0, 60)
                .map(seed -> SampleData.of(RandomModels.of(seed)).size())
                .sum();
        assertThat(documents).isPositive();
    }

    @Test
    @NeedsEmulator
    void theEmulatorHoldsWhatWasSeeded() throws Exception {
        TestEmulator.Project project = TestEmulator.newProject();
        SampleData seed = SampleUpload.toEmulator(sample("shop"), project.address(), project.id());
        List<Document> stored = project.as(Caller.OWNER).collection("orders").get().get().getDocuments().stream()
                .map(snapshot -> ClientCodec.documentOf(snapshot).orElseThrow())
                .toList();
        assertThat(seed.gaps()).isEmpty();
        assertThat(stored).isNotEmpty().isEqualTo(at(seed.data(), "orders/{id}"));
    }
}
