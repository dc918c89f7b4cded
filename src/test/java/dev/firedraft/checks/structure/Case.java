package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.checks.FixContract;
import dev.firedraft.cli.Run;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One rule on one model. */
public record Case(String rule, String members) {
    public Model model() {
        return Models.of(members);
    }
    /** The same model with one piece of its text changed. */
    public Case with(String old, String changed) {
        assertThat(members).contains(old);
        return new Case(rule, members.replace(old, changed));
    }

    public List<Finding> findings() {
        return Review.of(model(), "").findings().stream()
                .filter(finding -> finding.rule().equals(rule))
                .toList();
    }

    public Finding finding() {
        List<Finding> found = findings();
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    public List<String> offers() {
        return Lists.map(Review.of(model(), "").fixesFor(finding()), Refactoring::title);
    }

    public void assertQuiet() {
        assertThat(findings()).isEmpty();
    }
    /** Every fix that is offered, held to the contract. */
    public List<Fixed> fixes() {
        return Lists.map(FixContract.assertKept(model(), rule), Fixed::new);
    }

    public Fixed fix() {
        return fixes().get(0);
    }

    public void assertFixedByCommand(Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("in.firedraft.json"), Models.text(members));
        Path out = folder.resolve("out.firedraft.json");
        Run run = Run.of("fix", file, "--rule", rule, "--out", out);
        assertThat(run.exit()).as(run.err()).isZero();
        assertThat(Run.of("check", file).out()).contains("[" + rule + "]");
        Run check = Run.of("check", out);
        assertThat(check.out()).doesNotContain("[" + rule + "]");
        assertThat(check.exit()).as(check.out()).isZero();
    }
}
