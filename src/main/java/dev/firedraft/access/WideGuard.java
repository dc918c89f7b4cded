package dev.firedraft.access;

import dev.firedraft.edit.Names;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Place;
import dev.firedraft.model.WideMatch;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A sound one of the model's {@code matches}, with its grants resolved. */
public record WideGuard(PathTemplate path, Map<Operation, List<Permit>> permits) {

    static List<WideGuard> allOf(Schema schema, CustomRules customRules, List<Finding> findings) {
        List<WideGuard> guards = new ArrayList<>();
        for (WideMatch match : schema.model().matches()) {
            List<Finding> faults = new ArrayList<>();
            faultOf(match.path())
                    .ifPresentOrElse(
                            fault -> faults.add(FindingType.INVALID_GRANT.at(
                                    Place.MODEL, "The match " + match.path() + " lets nobody through", fault)),
                            () -> guards.add(new WideGuard(
                                    match.path(),
                                    new GrantResolver(match.asCollection(), schema, customRules)
                                            .resolve(List.of(), faults))));
            faults.forEach(
                    fault -> findings.add(FindingType.INVALID_GRANT.at(Place.MODEL, fault.title(), fault.detail())));
        }
        return guards;
    }

    private static Optional<String> faultOf(PathTemplate path) {
        List<String> segments = path.segments();
        int recursive = Collections.frequency(segments, WideMatch.ANY_DEPTH);
        if (recursive > 1) {
            return Optional.of("Firestore takes one ** in a path.");
        }
        if (recursive == 0 && !(path.namesDocuments() && Lists.any(path.wildcardPositions(), at -> at % 2 == 0))) {
            return Optional.of(
                    "A match needs **, or documents under a wildcard in the place of a collection's id. Grant access to one collection in that collection.");
        }
        if (segments.size() + 3 > Limits.RULE_PATH_SEGMENTS
                || path.wildcards().size() + recursive + 1 > Limits.RULE_PATH_VARIABLES) {
            return Optional.of("Its path has more segments or wildcards than Firestore takes in a match.");
        }
        return Lists.first(
                        segments,
                        segment -> PathTemplate.isWildcard(segment)
                                ? !Terms.isIdentifier(PathTemplate.wildcardName(segment))
                                        || MatchPaths.RESERVED.contains(PathTemplate.wildcardName(segment))
                                        || Collections.frequency(segments, segment) > 1
                                : !segment.equals(WideMatch.ANY_DEPTH) && !Terms.isPlainSegment(segment))
                .map(segment -> "Rules cannot have " + Json.quote(segment)
                        + " in the path of a match. Use plain ids, and a name of its own for each wildcard.");
    }

    /** As the rules spell it. */
    public List<String> matchPath() {
        String rest = "{" + Names.unique("document", path.wildcards()::contains) + "=**}";
        return Lists.map(path.segments(), segment -> segment.equals(WideMatch.ANY_DEPTH) ? rest : segment);
    }

    /** With its roles written out, to be judged beside the hand-written rules. */
    Declaration declaration() {
        List<Declaration> allows = new ArrayList<>();
        permits.forEach((operation, ways) -> {
            ConditionWriter writer = ConditionWriter.at(
                    Terms.STORED,
                    at -> Terms.name(MatchPaths.variable(path.segments().get(at))));
            allows.add(Declaration.Allow.of(
                    Set.of(operation),
                    Terms.any(Lists.map(ways, way -> Terms.all(Lists.map(way.conditions(), writer::write))))));
        });
        return new Declaration.Match(0, "", matchPath(), allows);
    }
}
