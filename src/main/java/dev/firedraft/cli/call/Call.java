package dev.firedraft.cli.call;

import dev.firedraft.files.FileProblem;
import dev.firedraft.model.Model;
import java.nio.file.Path;

/** What every command gets from the call that runs it. */
public interface Call {
    Terminal terminal();

    Surroundings surroundings();

    Model model(Path file) throws FileProblem;
}
