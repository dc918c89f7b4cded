package dev.firedraft.diagram;

import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** A word beside a field's name that says what is special about it. */
public record Badge(String text, Tone tone) {
    public enum Tone {
        DANGER,
        DERIVED,
        INFO,
        PLAIN
    }

    /** The most telling first, since a narrow card drops those at the end. */
    static List<Badge> of(Field field) {
        List<Badge> badges = new ArrayList<>();
        if (isUnbounded(field)) {
            badges.add(new Badge("unbounded", Tone.DANGER));
        }
        if (field.copyOf() != null) {
            badges.add(new Badge("copy", Tone.DERIVED));
        }
        Derived derived = field.derived();
        if (derived != null) {
            String kind = derived.summed().isPresent() ? "sum" : "count";
            badges.add(new Badge(derived.shards() == null ? kind : kind + " × " + derived.shards(), Tone.DERIVED));
        }
        if (field.is(Flag.UNIQUE)) {
            badges.add(new Badge("unique", Tone.INFO));
        }
        if (field.ttl()) {
            badges.add(new Badge("TTL", Tone.INFO));
        }
        if (!field.indexed()) {
            badges.add(new Badge("not indexed", Tone.INFO));
        }
        if (field.serverOnly()) {
            badges.add(new Badge("server", Tone.PLAIN));
        }
        return badges;
    }

    private static boolean isUnbounded(Field field) {
        return field.size().worst() instanceof Spread.Unbounded
                || field.length().worst() instanceof Spread.Unbounded
                || Lists.any(field.fields(), Badge::isUnbounded)
                || Lists.any(field.oneOf(), Badge::isUnbounded)
                || (field.items() != null && isUnbounded(field.items()))
                || (field.values() != null && isUnbounded(field.values()));
    }
}
