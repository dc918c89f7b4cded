package dev.firedraft.sample;

import com.google.protobuf.ByteString;
import dev.firedraft.amount.Extent;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.datafaker.Faker;
import org.jspecify.annotations.Nullable;

/** Seeded choices, and text that looks like what a field's name promises. It reads no clock and no network. */
public final class RandomValues {
    private static final String ID_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final Instant PAST = Instant.parse("2025-01-01T00:00:00Z");

    /** No TTL policy deletes a sample. */
    private static final Instant FUTURE = Instant.parse("2099-01-01T00:00:00Z");

    private static final int SECONDS_A_YEAR = 365 * 86_400;

    /** @param padding what fills it up to its size; null where it keeps the length that it has */
    private record Style(
            Pattern names,
            Function<Faker, String> text,
            @Nullable String padding) {
        Style(String names, Function<Faker, String> text, @Nullable String padding) {
            this(Pattern.compile(names, Pattern.CASE_INSENSITIVE), text, padding);
        }
    }

    private static final Style PROSE = new Style("", faker -> faker.lorem().sentence(), " ");

    /** The first that is found in {@code collection.field} applies. */
    private static final List<Style> STYLES = List.of(
            new Style("e-?mail$", faker -> faker.credentials().username() + "@example.com", null),
            new Style(
                    "(url|uri|link|avatar|photo|image)s?$",
                    faker -> "https://example.com/" + faker.lorem().word() + "/",
                    ""),
            new Style("(token|hash|key|secret|sku)s?$", faker -> "", ""),
            new Style(
                    "(org|compan|team|tenant|brand)[^.]*\\.?name$",
                    faker -> faker.company().name(),
                    null),
            new Style(
                    "(product|item|cart)[^.]*\\.(name|title)$",
                    faker -> faker.commerce().productName(),
                    " "),
            new Style("(project|app)[^.]*\\.?name$", faker -> faker.app().name(), null),
            new Style("(first|given)_?name$", faker -> faker.name().firstName(), null),
            new Style("(last|family|sur)_?name$", faker -> faker.name().lastName(), null),
            new Style("name$", faker -> faker.name().fullName(), null),
            new Style("(title|subject)$", faker -> faker.book().title(), " "),
            new Style("city$", faker -> faker.address().city(), null),
            new Style("country(_?code)?$", faker -> faker.address().countryCode(), null),
            new Style("(street|address)$", faker -> faker.address().streetAddress(), null),
            new Style("(zip|postal|post)_?code$|zip$", faker -> faker.address().zipCode(), null),
            new Style("phone", faker -> faker.numerify("+1 202 555 01##"), null),
            new Style("(version|firmware)$", faker -> faker.numerify("#.##.#"), null),
            new Style("colou?r$", faker -> faker.color().name(), null),
            new Style(
                    "(tag|label|categor(y|ie)|keyword|topic)s?$",
                    faker -> faker.word().noun(),
                    null));

    private final Random random = new Random(0);
    private final Faker faker = new Faker(Locale.US, random);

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

    /** ASCII, of so many bytes or, for something with a length of its own such as a name, near that and within {@code most}. */
    String text(String name, int bytes, int most) {
        Style style =
                Lists.first(STYLES, one -> one.names().matcher(name).find()).orElse(PROSE);
        StringBuilder text = new StringBuilder(style.text().apply(faker).replaceAll("[^ -~]", ""));
        String padding = style.padding();
        if (padding == null && text.length() * 3 >= bytes) {
            return text.substring(0, Math.min(text.length(), most));
        }
        while (text.length() < bytes) {
            text.append("".equals(padding) ? id(bytes) : " " + faker.lorem().sentence());
        }
        return text.substring(0, bytes).replaceFirst(" $", ".");
    }

    long whole(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.matches(".*(price|cents|amount|total).*")) {
            return 99 + 100L * below(200);
        }
        return 1L + below(lower.matches(".*(rating|stars|quantity|priority).*") ? 5 : 100);
    }

    /** In quarters, which add up exactly in any order. */
    double real() {
        return below(400) / 4.0;
    }

    Instant time(boolean ahead) {
        return (ahead ? FUTURE : PAST).plusSeconds(below(SECONDS_A_YEAR));
    }

    Datum point() {
        return new Datum.Point(below(120_000) / 1000.0 - 60, below(360_000) / 1000.0 - 180);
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
