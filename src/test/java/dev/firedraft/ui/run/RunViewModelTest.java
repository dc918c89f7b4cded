package dev.firedraft.ui.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.model.Actor;
import dev.firedraft.run.Event;
import dev.firedraft.run.Persona;
import dev.firedraft.run.Run;
import dev.firedraft.run.Sandbox;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RunViewModelTest {
    @Test
    void aPublishedPostIsCopiedToEachFollowerOfTheMostFollowedUser() throws IOException, FileProblem {
        Path lesson = Path.of("src/main/resources/dev/firedraft/lessons/09-pull-or-push/solution.firedraft.json");
        Sandbox sandbox = Sandbox.of(
                ModelFiles.parse("lesson", Files.readAllBytes(lesson)).model());
        Dataset data = sandbox.sample().data();
        Run first = sandbox.run("Publish a post", new Persona(Actor.Plain.USER, null), Map.of(), data)
                .orElseThrow();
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
