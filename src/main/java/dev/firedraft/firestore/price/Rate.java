package dev.firedraft.firestore.price;

/** One price, in US dollars for {@link #per} units. */
public enum Rate {
    READS(100_000, "reads"),
    WRITES(100_000, "writes"),
    DELETES(100_000, "deletes"),
    STORAGE(1, "GiB-month"),
    NETWORK(1, "GiB"),
    READ_UNITS(1_000_000, "read units"),
    WRITE_UNITS(1_000_000, "write units"),
    REALTIME_UNITS(1_000_000, "real-time units"),
    ENTERPRISE_STORAGE(1, "GiB-month"),
    TRIGGERS(1_000_000, "invocations"),
    POINT_IN_TIME_RECOVERY(1, "GiB-month"),
    BACKUPS(1, "GiB-month");

    private final int per;
    private final String unit;

    Rate(int per, String unit) {
        this.per = per;
        this.unit = unit;
    }

    public int per() {
        return per;
    }

    public boolean isEnterprise() {
        return this == READ_UNITS || this == WRITE_UNITS || this == REALTIME_UNITS || this == ENTERPRISE_STORAGE;
    }

    public String unit() {
        return unit;
    }
}
