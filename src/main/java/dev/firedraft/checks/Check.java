package dev.firedraft.checks;

import dev.firedraft.analysis.Analysis;
import java.util.List;

/** Looks for one kind of finding, and pairs each with its fixes. */
public interface Check {
    List<Advice> find(Analysis analysis);
}
