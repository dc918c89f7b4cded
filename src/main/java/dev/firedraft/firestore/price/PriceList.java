package dev.firedraft.firestore.price;

import dev.firedraft.firestore.Locations;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;

/** Google's list prices, from the dated data file beside this class. */
public final class PriceList {
    /** The location that has every price, of both editions. */
    public static final String FULLY_PRICED = "us-central1";

    private static final String EVERYWHERE = "any";
    private static final Properties PRICES = load();

    /** US dollars for {@link Rate#per} units, and when Google's page was seen to say so. */
    public record Listed(double usd, String date) {}

    private PriceList() {}

    public static Optional<Listed> find(String location, Rate rate) {
        String suffix = "." + rate.name().toLowerCase(Locale.ROOT);
        return Optional.ofNullable(PRICES.getProperty(location + suffix, PRICES.getProperty(EVERYWHERE + suffix)))
                .map(line -> line.split(" ", 2))
                .map(parts -> new Listed(Double.parseDouble(parts[0]), parts[1]));
    }

    /** The location whose prices are likeliest to be near those of one that has none: a region costs about half as much as a multi-region. */
    public static List<String> standInsFor(String location) {
        return Locations.isRegion(location) ? List.of(FULLY_PRICED) : List.of("nam5", FULLY_PRICED);
    }

    private static Properties load() {
        try (InputStream in = PriceList.class.getResourceAsStream("prices.properties")) {
            Properties prices = new Properties();
            prices.load(in);
            return prices;
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }
}
