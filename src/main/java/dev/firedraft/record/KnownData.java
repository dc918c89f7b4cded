package dev.firedraft.record;

import com.google.common.cache.CacheBuilder;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import com.google.firestore.v1.StructuredQuery;
import com.google.firestore.v1.Value;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.database.DataKeys;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The ids and texts that have passed, so that one which stands as a key or as a collection's id is not taken for a name. */
final class KnownData {
    private static final int MOST_MAPS = 10_000;
    private static final int MOST_KEYS = 100;
    private static final int LONGEST_TEXT = 64;

    /** Collections whose documents are named after other parts of the design. */
    private static final Pattern NAMED_DOCUMENTS =
            Pattern.compile("(?i)(counter|count|stat|setting|config|preference|sequence)s?|meta(data)?");

    /** Fields whose values are. */
    private static final Pattern NAMED_VALUES =
            Pattern.compile("(?i)(sort|order|group|then)_?by|type|kind|field|collection");

    /** What may join an id to a name. A hyphen may also be inside the id. */
    private static final List<String> JOINERS = List.of("_:", "_:-");

    // Filters take the same room however much passes, and forget nothing. They err rarely, and only by hiding a name.
    private final BloomFilter<String> ids = filter();
    private final BloomFilter<String> texts = filter();

    /** By the map's own name. */
    private final Map<String, Set<String>> keys = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MOST_MAPS)
            .<String, Set<String>>build()
            .asMap();

    private final Set<List<String>> designed = new HashSet<>();
    private final Catalog design;

    KnownData(Catalog design) {
        this.design = design;
        Lists.flatMap(design.collections(), PlacedField::allOf).forEach(field -> {
            List<String> path = field.path().segments();
            designed.add(path.subList(Math.max(0, path.size() - 2), path.size()));
        });
    }

    private static BloomFilter<String> filter() {
        return BloomFilter.create(Funnels.unencodedCharsFunnel(), 500_000, 1e-4);
    }

    void addCaller(String uid) {
        ids.put(uid);
    }

    void addIds(PathTemplate path) {
        List<String> segments = path.segments();
        for (int at = 1; at < segments.size(); at += 2) {
            if (!NAMED_DOCUMENTS.matcher(segments.get(at - 1)).matches()) {
                ids.put(segments.get(at));
            }
        }
    }

    /** @param name that of the field which holds it */
    void addValue(String name, Value value) {
        String text = value.getStringValue();
        // Tests often fill a field with its own name.
        if (!text.isEmpty()
                && text.length() <= LONGEST_TEXT
                && !text.equals(name)
                && !NAMED_VALUES.matcher(name).matches()) {
            texts.put(text);
        }
        if (value.hasReferenceValue()) {
            addIds(StepMaker.inDatabase(value.getReferenceValue()));
        }
        value.getArrayValue().getValuesList().forEach(element -> addValue(name, element));
        value.getMapValue().getFieldsMap().forEach((key, member) -> {
            addKey(name, key);
            addValue(key, member);
        });
    }

    void addFilter(StructuredQuery.Filter filter) {
        filter.getCompositeFilter().getFiltersList().forEach(this::addFilter);
        addValue(
                filter.getFieldFilter().getField().getFieldPath(),
                filter.getFieldFilter().getValue());
    }

    void addKey(String map, String key) {
        Set<String> known = keys.computeIfAbsent(map, any -> new HashSet<>());
        if (known.size() < MOST_KEYS) {
            known.add(key);
        }
    }

    /** An id may also be a part of the word, as in {@code acme_invoices}. */
    private boolean isData(String word) {
        return DataKeys.looksLikeData(word)
                || ((ids.mightContain(word) || texts.mightContain(word)) && !CommonNames.has(word))
                || JOINERS.stream()
                        .flatMap(joiners -> Stream.of(StringUtils.split(word, joiners)))
                        .anyMatch(part ->
                                part.length() < word.length() && ids.mightContain(part) && !CommonNames.has(part));
    }

    boolean isField(String name) {
        return designed.contains(List.of(name)) || !isData(name);
    }

    /** The keys of one map are all of a kind, so one that is data gives the others away. */
    boolean isMember(String map, String key) {
        return designed.contains(List.of(map, key))
                || (!isData(key)
                        && keys.getOrDefault(map, Set.of()).stream()
                                .noneMatch(other -> isData(other) && !designed.contains(List.of(map, other))));
    }

    boolean isCollection(String id) {
        return !design.group(id).isEmpty() || !(isData(id) || StringUtils.containsAny(id, '{', '}'));
    }
}
