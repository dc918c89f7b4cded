package dev.firedraft.cli.call;

/** What every command gets from the call that runs it. */
public interface Call {
    Terminal terminal();

    Surroundings surroundings();
}
