package dev.firedraft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.cli.call.Surroundings;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.standin.Blog;
import dev.firedraft.live.standin.StandIn;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code deploy} against a stand-in, and checks of every run that it shows no token. */
@SuppressWarnings("NullAway.Init")
abstract class LiveFixture {
    static final String RELEASE = "cloud.firestore";

    @TempDir
    Path folder;

    StandIn google = new StandIn();
    final Map<String, String> variables = new HashMap<>();
    final List<String> questions = new ArrayList<>();
    Optional<String> typed = Optional.empty();
    /** What others do while the plan waits for its answer. */
    Runnable onQuestion = () -> {};

    String members = Blog.MEMBERS;
    String project = StandIn.PROJECT;

    @AfterEach
    void stop() {
        google.close();
    }

    Run deploy(String... options) {
        Path model = folder.resolve("blog.firedraft.json");
        try {
            Files.writeString(model, Models.text(members));
        } catch (IOException unwritable) {
            throw new UncheckedIOException(unwritable);
        }
        Map<String, String> all = new HashMap<>(google.variables());
        all.putAll(variables);
        Run run = Run.in(
                new Surroundings(LiveEnvironment.isolated(all, google::sleep), question -> {
                    questions.add(question);
                    onQuestion.run();
                    return typed;
                }),
                Stream.concat(Stream.of("deploy", model, "--project", project), Stream.of(options))
                        .toArray());
        assertThat(run.out() + run.err())
                .doesNotContain(all.get("GOOGLE_OAUTH_ACCESS_TOKEN"))
                .doesNotContain("Exception");
        return run;
    }

    Run succeeds(String... options) {
        return exits(0, options);
    }

    Run exits(int code, String... options) {
        Run run = deploy(options);
        assertThat(run.exit()).as(run.out() + run.err()).isEqualTo(code);
        return run;
    }

    void expectDeployed() {
        assertThat(google.database().contents()).containsExactlyInAnyOrderElementsOf(Blog.DEPLOYED);
        assertThat(google.rules().inForce(RELEASE)).isEqualTo(Blog.rules(members));
    }
}
