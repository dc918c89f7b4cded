package dev.firedraft.advice;

import dev.firedraft.advice.structure.StructureMoves;
import dev.firedraft.advice.structure.StructureRules;
import dev.firedraft.advice.workload.WorkloadMoves;
import dev.firedraft.advice.workload.WorkloadRules;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Place;
import java.util.List;
import java.util.stream.Stream;

/** Runs every rule. */
public final class Advisor {
    private static final List<Rule> RULES = Stream.of(
                    StructureRules.ALL,
                    WorkloadRules.ALL,
                    List.<Rule>of(
                            new UnindexedQuery(),
                            new DeniedQuery(),
                            new ClientCounter(),
                            new OverBudget(),
                            new UnverifiedPrice(),
                            new UnknownLocation()))
            .flatMap(List::stream)
            .toList();

    private Advisor() {}

    public static List<Advice> on(Analysis analysis) {
        return Lists.flatMap(RULES, rule -> rule.find(analysis));
    }

    /** The main refactorings that can be made at a place, whether or not anything is wrong there. */
    public static List<Refactoring> movesAt(Analysis analysis, Place place) {
        return Stream.concat(StructureMoves.at(analysis, place).stream(), WorkloadMoves.at(analysis, place).stream())
                .toList();
    }
}
