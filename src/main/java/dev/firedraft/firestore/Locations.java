package dev.firedraft.firestore;

import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;

/** Where a database can be, from https://docs.cloud.google.com/firestore/native/docs/locations in 2026-08. */
public final class Locations {
    private static final List<String> MULTI_REGIONS = List.of("eur3", "nam5", "nam7");

    private static final List<String> REGIONS = List.of("""
            africa-south1 asia-east1 asia-east2 asia-northeast1 asia-northeast2 asia-northeast3 asia-south1
            asia-south2 asia-southeast1 asia-southeast2 asia-southeast3 australia-southeast1
            australia-southeast2 europe-central2 europe-north1 europe-north2 europe-southwest1 europe-west1
            europe-west2 europe-west3 europe-west4 europe-west6 europe-west8 europe-west9 europe-west10
            europe-west12 me-central1 me-central2 me-west1 northamerica-northeast1 northamerica-northeast2
            northamerica-south1 southamerica-east1 southamerica-west1 us-central1 us-east1 us-east4 us-east5
            us-south1 us-west1 us-west2 us-west3 us-west4""".split("\\s+"));

    public static final List<String> ALL = Lists.concat(MULTI_REGIONS, REGIONS);

    private Locations() {}

    /** The region for functions that is nearest to a database; empty for a location that is not known. */
    public static Optional<String> functionsRegion(String location) {
        if (MULTI_REGIONS.contains(location)) {
            return Optional.of(location.startsWith("eur") ? "europe-west1" : "us-central1");
        }
        return Optional.of(location).filter(Locations::isRegion);
    }

    public static boolean isRegion(String location) {
        return REGIONS.contains(location);
    }
}
