package dev.firedraft.ui.run;

import java.nio.file.Path;
import dev.firedraft.run.Run;
import dev.firedraft.support.Lists;
import static org.assertj.core.api.Assertions.assertThat;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import dev.firedraft.files.FileProblem;
import java.util.Collections;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.run.Sandbox;
import dev.firedraft.model.Actor;
import java.util.Map;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.document.Dataset;
import java.util.stream.Collectors;
import dev.firedraft.run.Event;
import dev.firedraft.run.Persona;
import java.nio.file.Files;
class RunViewModelTest {
    @Test
    void aPublishedPostIsCopiedToEachFollowerOfTheMostFollowedUser() throws IOException, FileProblem {
        Path lesson = Path.of("src/main/resources/dev/firedraft/lessons/09-pull-or-push/solution.firedraft.json");
        Sandbox sandbox = Sandbox.of(ModelFiles.parse("lesson", Files.readAllBytes(lesson)).model());
        Dataset data = sandbox.sample().data();
        Run first = sandbox.run("Publish a post", new Persona(Actor.Plain.USER, null), Map.of(), data).orElseThrow();
        long followers = Collections.max(data.group("follows")
                .collect(Collectors.groupingBy(follow -> follow.get(FieldPath.of("followedId")), Collectors.counting()))
                .values());

        Run shown = RunViewModel.widestFanOut(sandbox, first, Map.of(), data);

        assertThat(followers).isGreaterThan(2);
        assertThat(Lists.flatMap(shown.events(), Event::changes))
                .filteredOn(change -> change.path().collectionId().equals("feed"))
                .hasSize((int) followers);
    }
}
