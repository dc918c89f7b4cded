package dev.firedraft.record;

import com.google.common.cache.CacheBuilder;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.database.DataKeys;
import dev.firedraft.model.CallerKey;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The ids that have passed lately, so that one that is used as a map's key does not pass for a field's name. */
final class KnownIds {
    /** What stands for a key that is data. */
    static final String ANY_KEY = "key";

    private static final int MOST = 10_000;

    private final Set<String> ids = Collections.newSetFromMap(CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MOST)
            .<String, Boolean>build()
            .asMap());

    void add(String id) {
        ids.add(id);
    }

    void addAll(PathTemplate path) {
        for (int at = 1; at < path.segments().size(); at += 2) {
            ids.add(path.segments().get(at));
        }
    }

    boolean has(String key) {
        return ids.contains(key);
    }

    /** With the caller's uid as {@code $uid}, and no other id or value in it. */
    FieldPath withoutData(FieldPath field, String uid) {
        List<String> keys = field.segments();
        return new FieldPath(IntStream.range(0, keys.size())
                .mapToObj(at -> {
                    String key = keys.get(at);
                    return at > 0 && key.equals(uid)
                            ? CallerKey.TEXT
                            : (at > 0 && has(key)) || DataKeys.looksLikeData(key) ? ANY_KEY : key;
                })
                .toList());
    }
}
