package dev.firedraft.importer.database;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Which collection a reference, or a string that holds an id, points at. */
public final class Targets {
    private final Map<List<String>, PathTemplate> paths = new LinkedHashMap<>();
    private final Map<List<String>, Set<String>> ids = new LinkedHashMap<>();

    void add(List<String> chain, PathTemplate path, List<String> documentIds) {
        paths.putIfAbsent(chain, path);
        ids.computeIfAbsent(chain, key -> new HashSet<>()).addAll(documentIds);
    }

    Optional<PathTemplate> ofReference(String fullName) {
        List<String> segments = relative(fullName).segments();
        return Optional.ofNullable(paths.get(IntStream.range(0, segments.size())
                .filter(i -> i % 2 == 0)
                .mapToObj(segments::get)
                .toList()));
    }

    /**
     * The shallowest collection in which these are ids. Few of a large collection's ids are sampled, so one that looks
     * generated is enough, and so is a field that is named after the collection and has ids of the same length.
     */
    Optional<PathTemplate> ofIds(String fieldName, List<String> values, Predicate<PathTemplate> eligible) {
        for (Map.Entry<List<String>, PathTemplate> entry : paths.entrySet()) {
            PathTemplate path = entry.getValue();
            if (eligible.test(path) && !path.isSingleDocument() && !values.isEmpty()) {
                Set<String> known = ids.getOrDefault(entry.getKey(), Set.of());
                String wildcard = FieldOrWildcard.idOf(path).name();
                boolean named = fieldName.equalsIgnoreCase(wildcard) || fieldName.equalsIgnoreCase(wildcard + "s");
                Predicate<String> telling = id -> named || (id.length() >= 16 && DataKeys.looksLikeData(id));
                int length = values.get(0).length();
                if (Lists.any(values, telling.and(known::contains))
                        || (named && known.stream().anyMatch(id -> id.length() == length))) {
                    return Optional.of(path);
                }
            }
        }
        return Optional.empty();
    }

    /** {@code users/jeff} for {@code projects/p/databases/d/documents/users/jeff}. */
    public static PathTemplate relative(String fullName) {
        List<String> segments = PathTemplate.parse(fullName).segments();
        return segments.size() <= 5 ? PathTemplate.parse("") : new PathTemplate(segments.subList(5, segments.size()));
    }
}
