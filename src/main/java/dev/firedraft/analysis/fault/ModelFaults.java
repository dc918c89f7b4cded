package dev.firedraft.analysis.fault;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.finding.Finding;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import java.util.List;

/** The faults of a half-finished model. None of them stops the analysis, which goes on with stated defaults. */
public final class ModelFaults {
    private ModelFaults() {}

    public static List<Finding> in(Analysis analysis) {
        Faults faults = new Faults(analysis);
        SettingFaults.check(analysis.model(), faults);
        DatabaseFaults.check(analysis.model().database(), faults);
        faults.unique(
                analysis.model().collections(),
                collection -> collection.path().shape(),
                collection -> Place.of(collection.path()),
                collection -> "Two collections have the path " + collection.path());
        analysis.model().collections().forEach(collection -> CollectionFaults.check(collection, faults));
        faults.unique(
                analysis.model().patterns(),
                AccessPattern::name,
                Place::of,
                pattern -> "Two access patterns are named " + pattern.name());
        analysis.patterns().forEach(pattern -> PatternFaults.check(pattern, faults));
        return Lists.concat(faults.found(), analysis.indexes().findings());
    }
}
