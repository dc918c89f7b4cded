package dev.firedraft.checks.written;

import dev.firedraft.finding.Finding;
import dev.firedraft.rules.eval.Attempt;

/**
 * A write after which the rules allow what they refused.
 *
 * @param refused the request that the caller is after, before the write
 * @param allowed the same request after it
 */
public record ShownEscalation(Finding finding, Attempt refused, Attempt write, Attempt allowed) {}
