package dev.firedraft.importer.repo;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.importer.repo.shape.WriteChecks;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.condition.RuleStatements;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The collections that rules and indexes name: by a match, by a look-up, as a parent, or by their id alone. */
final class FoundPaths {
    static final int MAX_COLLECTIONS = 1_000;
    /** An export cannot give a wildcard one of these names. */
    private static final Set<String> RESERVED = Set.of("request", "resource", "database", "before", "after");

    private final Map<String, PathTemplate> byShape = new LinkedHashMap<>();
    private final Map<String, String> wildcardsByShape = new HashMap<>();
    private final Set<String> assumedAtRoot = new LinkedHashSet<>();

    FoundPaths(RuleStatements rules, IndexSet indexes) {
        List<List<String>> matched = Lists.flatMap(
                rules.blocks(),
                block -> block.statements().isEmpty()
                        ? List.of(block.path())
                        : Lists.map(block.statements(), Statement::path));
        Lists.filter(matched, path -> Lists.none(path, MatchPaths::isRecursive)).forEach(this::add);
        Set<String> groups = new LinkedHashSet<>();
        for (List<String> path : matched) {
            List<String> fixed = path.stream()
                    .takeWhile(segment -> !MatchPaths.isRecursive(segment))
                    .toList();
            int size = fixed.size();
            add(
                    size % 2 == 0
                            ? fixed
                            : PathTemplate.isWildcard(fixed.get(size - 1))
                                    ? fixed.subList(0, size - 1)
                                    : Lists.append(fixed, KnownTerms.ANY_ID));
            if (path.size() >= size + 3) {
                groups.add(path.get(path.size() - 2));
            }
        }
        for (Statement statement : rules.statements()) {
            if (statement.collection().isPresent()) {
                addExcluded(statement);
            }
            Lists.distinct(Lists.found(statement.meaning().flatten(), KnownTerms::documents))
                    .forEach(this::addUnlessCovered);
        }
        for (PathTemplate path : List.copyOf(byShape.values())) {
            for (int depth = path.depth() - 1; depth > 0; depth--) {
                addUnlessCovered(path.atDepth(depth));
            }
        }
        indexes.indexes().forEach(index -> groups.add(index.collectionGroup()));
        indexes.overrides().forEach(override -> groups.add(override.collectionGroup()));
        byShape.values().forEach(path -> groups.remove(path.collectionId()));
        for (String id : groups) {
            if (KnownTerms.isId(Terms.string(id))) {
                add(List.of(id, KnownTerms.ANY_ID));
                assumedAtRoot.add(id);
            }
        }
    }

    /** In the order of the rules, with each parent before its children. Past the limit, not all are listed. */
    List<PathTemplate> paths() {
        Set<PathTemplate> ordered = new LinkedHashSet<>();
        for (PathTemplate path : byShape.values()) {
            for (int depth = 1; depth <= path.depth(); depth++) {
                Optional.ofNullable(byShape.get(path.atDepth(depth).shape())).ifPresent(ordered::add);
            }
        }
        return List.copyOf(ordered);
    }

    /** The ids that only an index or a group's match names, neither of which says where the collection lies. */
    List<String> assumedAtRoot() {
        return List.copyOf(assumedAtRoot);
    }

    private void addExcluded(Statement statement) {
        for (List<Term> sides : Lists.found(statement.meaning().joinedBy("&&"), WriteChecks::excludesId)) {
            int position = KnownTerms.position(sides.get(0)).orElseThrow();
            add(Lists.replace(statement.path(), position, sides.get(1).text()));
        }
    }

    private void addUnlessCovered(PathTemplate path) {
        if (byShape.values().stream().noneMatch(known -> Regions.contains(known, path))) {
            add(path.filled(name -> KnownTerms.ANY_ID).segments());
        }
    }

    private void add(List<String> written) {
        if (byShape.size() > MAX_COLLECTIONS || KnownTerms.documents(written).isEmpty()) {
            return;
        }
        List<String> segments = new ArrayList<>();
        for (String segment : written) {
            segments.add(PathTemplate.isWildcard(segment) ? wildcard(segments, MatchPaths.variable(segment)) : segment);
        }
        PathTemplate path = new PathTemplate(segments);
        byShape.putIfAbsent(path.shape(), path);
    }

    /** The first name that the rules give to this place serves every path through it. */
    private String wildcard(List<String> above, String written) {
        return wildcardsByShape.computeIfAbsent(new PathTemplate(above).shape(), shape -> {
            String name = written.matches("[A-Za-z]\\w*") && !RESERVED.contains(written)
                    ? written
                    : Names.idOf(above.get(above.size() - 1));
            return "{" + Names.unique(name, taken -> above.contains("{" + taken + "}")) + "}";
        });
    }
}
