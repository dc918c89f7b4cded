package dev.firedraft.firestore.price;

/** What one database of a project gets for nothing, from https://docs.cloud.google.com/firestore/quotas. */
public final class FreeTier {
    private FreeTier() {}

    /** Operations and units a day; GiB stored; GiB sent a month. */
    public static double of(Rate rate) {
        return switch (rate) {
            case READS, READ_UNITS, REALTIME_UNITS -> 50_000;
            case WRITES, DELETES -> 20_000;
            case WRITE_UNITS -> 40_000;
            case STORAGE, ENTERPRISE_STORAGE -> 1;
            case NETWORK -> 10;
            case TRIGGERS, POINT_IN_TIME_RECOVERY, BACKUPS -> 0;
        };
    }
}
