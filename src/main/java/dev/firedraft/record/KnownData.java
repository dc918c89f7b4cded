package dev.firedraft.record;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Sets;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import com.google.firestore.v1.Value;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.database.DataKeys;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The ids and texts that have passed, so that one which stands as a key or as a collection's id is not taken for a name. */
final class KnownData {
    private static final int MOST_NAMES = 10_000;
    private static final int MOST_KEYS = 100;
    private static final int LONGEST_TEXT = 64;

    /** A collection with no more ids than this may hold named documents, as {@code settings/privacy} is. */
    private static final int NAMED_DOCUMENTS = 5;

    private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}_-]*");
    private static final Pattern PEOPLE = Pattern.compile(
            "(?i).*(user|member|profile|account|customer|player|author|owner|friend|follower|contact|employee|student|patient|admin)s?|people|staff");
    private static final Set<String> USUAL_COLLECTIONS = Set.of(
            "cart", "config", "data", "feed", "history", "inbox", "info", "meta", "private", "profile", "public",
            "state");

    // Filters take the same room however much passes, and forget nothing. They err rarely, and only by hiding a name.
    private final BloomFilter<String> people = filter();
    private final BloomFilter<String> ids = filter();
    private final BloomFilter<String> texts = filter();

    /** By collection id, for as long as all its documents' ids may be names. It is empty once they have turned out not to be. */
    private final Map<String, Set<String>> fewIds = recent();

    private final Set<String> possibleIds = Collections.newSetFromMap(recent());

    /** By the map's own name. */
    private final Map<String, Set<String>> keys = recent();

    private final Set<String> flagMaps = Collections.newSetFromMap(recent());
    private final Set<String> fieldNames = Collections.newSetFromMap(recent());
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

    private static <V> Map<String, V> recent() {
        return CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumSize(MOST_NAMES)
                .<String, V>build()
                .asMap();
    }

    void addCaller(String uid) {
        if (!uid.isEmpty()) {
            people.put(uid);
        }
    }

    void addIds(PathTemplate path) {
        List<String> segments = path.segments();
        for (int at = 1; at < segments.size(); at += 2) {
            addId(segments.get(at - 1), segments.get(at));
        }
    }

    private void addId(String collectionId, String id) {
        Set<String> few = fewIds.get(collectionId);
        if (few != null && few.isEmpty()) {
            ids.put(id);
        } else if (PEOPLE.matcher(collectionId).matches()) {
            people.put(id);
        } else {
            few = fewIds.computeIfAbsent(collectionId, any -> new HashSet<>());
            few.add(id);
            possibleIds.add(id);
            if (few.size() > NAMED_DOCUMENTS
                    || people.mightContain(id)
                    || !WORD.matcher(id).matches()) {
                few.forEach(ids::put);
                few.clear();
            }
        }
    }

    /** Those of a document, or of a part of one. */
    void addFields(Map<String, Value> fields) {
        if (fields.size() > 1 && !areMostlyIds(fields.keySet())) {
            fieldNames.addAll(fields.keySet());
        }
        fields.forEach(this::addValue);
    }

    /** @param name that of the field which holds it */
    void addValue(String name, Value value) {
        String text = value.getStringValue();
        // Tests often fill a field with its own name.
        if (!text.isEmpty() && text.length() <= LONGEST_TEXT && !text.equals(name)) {
            texts.put(text);
        }
        value.getArrayValue().getValuesList().forEach(element -> addValue(name, element));
        Map<String, Value> members = value.getMapValue().getFieldsMap();
        members.forEach((key, member) -> {
            addKey(name, key);
            addValue(key, member);
        });
        if (!members.isEmpty() && members.values().stream().allMatch(Value::hasBooleanValue)) {
            flagMaps.add(name);
        }
    }

    void addKey(String map, String key) {
        Set<String> known = keys.computeIfAbsent(map, any -> new HashSet<>());
        if (known.size() < MOST_KEYS) {
            known.add(key);
        }
    }

    private boolean isId(String word) {
        return people.mightContain(word) || ids.mightContain(word);
    }

    private boolean hasPassed(String word) {
        return isId(word) || possibleIds.contains(word) || texts.mightContain(word);
    }

    private boolean areMostlyIds(Set<String> names) {
        return 2
                        * names.stream()
                                .filter(name -> isId(name) || possibleIds.contains(name))
                                .count()
                > names.size();
    }

    boolean isField(String name) {
        return designed.contains(List.of(name))
                || !(DataKeys.looksLikeData(name)
                        || isId(name)
                        || (possibleIds.contains(name) && !fieldNames.contains(name)));
    }

    /** The keys of one map are all of a kind, so those that are known to be data give the others away. */
    boolean isMember(String map, String key) {
        Set<String> all = Sets.union(keys.getOrDefault(map, Set.of()), Set.of(key));
        long passed = all.stream().filter(this::hasPassed).count();
        return designed.contains(List.of(map, key))
                || !(DataKeys.looksLikeData(key)
                        || 2 * passed > all.size()
                        || (passed > 0
                                && (flagMaps.contains(map) || all.stream().anyMatch(this::isId))));
    }

    /** Whether a programmer chose this id for a collection. One in the plural may also be a counter's id, or the value of a field that says a kind. */
    boolean isCollection(String id, boolean atRoot) {
        if (!design.group(id).isEmpty()) {
            return true;
        }
        if (people.mightContain(id) || DataKeys.looksLikeData(id) || StringUtils.containsAny(id, '{', '}')) {
            return false;
        }
        return !(atRoot ? isId(id) : hasPassed(id))
                || USUAL_COLLECTIONS.contains(id)
                || !Words.singular(id).equals(id);
    }
}
