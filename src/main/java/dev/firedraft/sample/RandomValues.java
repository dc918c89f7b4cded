package dev.firedraft.sample;

import com.google.protobuf.ByteString;
import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.document.Datum;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Seeded choices. It reads no clock and no network. */
public final class RandomValues {
    private static final String ID_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    static final Instant PAST = Instant.parse("2025-01-01T00:00:00Z");

    /** No TTL policy deletes a sample. */
    private static final Instant FUTURE = Instant.parse("2099-01-01T00:00:00Z");

    static final int SECONDS_A_YEAR = 365 * 86_400;

    private final Random random = new Random(0);

    /** What follows depends only on this text, and not on what was made before. */
    public void restart(String seed) {
        // Neighbouring seeds start a Random on nearly the same numbers.
        random.setSeed(new SplittableRandom(seed.hashCode()).nextLong());
    }

    public int below(int bound) {
        return random.nextInt(bound);
    }

    public boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    public <T> List<T> shuffled(Collection<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    public String id(int length) {
        StringBuilder id = new StringBuilder();
        while (id.length() < length) {
            id.append(ID_CHARACTERS.charAt(below(ID_CHARACTERS.length())));
        }
        return id.toString();
    }

    /** Within a quarter of the typical value, and no more than the worst. */
    int around(Extent extent) {
        int typical = (int) Math.round(extent.typical());
        int spread = extent.max() > extent.typical() ? typical / 4 + (typical > 1 ? 1 : 0) : 0;
        return (int) Math.min(Math.floor(extent.max()), typical - spread + (double) below(2 * spread + 1));
    }

    Instant time(boolean ahead) {
        return (ahead ? FUTURE : PAST).plusSeconds(below(SECONDS_A_YEAR));
    }

    /** In one town, since a point anywhere on the globe is most likely at sea. */
    Datum point() {
        return new Datum.Point((387_100 + below(800)) / 1e4, (-92_000 + below(800)) / 1e4);
    }

    Datum bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return new Datum.Bytes(ByteString.copyFrom(bytes));
    }

    Datum vector(int dimension) {
        return new Datum.Vector(Stream.generate(() -> random.nextDouble() * 2 - 1)
                .limit(dimension)
                .toList());
    }
}
