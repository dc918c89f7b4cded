package dev.firedraft.analysis.fault;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.StepEstimate;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The faults of a half-finished model. None of them stops the analysis, which goes on with stated defaults. */
public final class ModelFaults {
    private ModelFaults() {}

    public static List<Finding> in(Analysis analysis) {
        return in(analysis, at -> analysis.patterns().get(at).steps());
    }

    /** Without those that only the traffic shows. */
    public static List<Finding> withoutFigures(Analysis analysis) {
        return in(analysis, at -> List.of());
    }

    private static List<Finding> in(Analysis analysis, IntFunction<List<StepEstimate>> estimates) {
        Model model = analysis.model();
        Faults faults = new Faults(analysis, new ArrayList<>(), Place.MODEL);
        SettingFaults.check(model, faults);
        faults.unique(
                model.collections(),
                collection -> collection.path().shape(),
                collection -> Place.of(collection.path()),
                collection -> "Two collections have the path " + collection.path());
        model.collections().forEach(one -> CollectionFaults.check(one, faults.at(Place.of(one.path()))));
        faults.unique(
                model.patterns(), AccessPattern::name, Place::of, one -> "Two access patterns are named " + one.name());
        for (int at = 0; at < model.patterns().size(); at++) {
            AccessPattern pattern = model.patterns().get(at);
            PatternFaults.check(pattern, estimates.apply(at), faults.at(Place.of(pattern)));
        }
        return Lists.concat(faults.found(), analysis.indexes().findings());
    }
}
