package dev.firedraft.firestore.price;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What Cloud Run charges for triggers of the default size, 0.167 vCPU and 256 MiB, whose runs take the least time that
 * it bills. The prices are those of tier 1, from https://cloud.google.com/run/pricing in 2026-12.
 */
public final class TriggerRuns {
    public static final String RUN = "100 ms a run, at 0.167 vCPU and 256 MiB";

    /** One thing that is billed: how much of it a run takes, its price, and how much is free each month. */
    private record Resource(double perRun, double usd, double free) {}

    private static final double SECONDS = 0.1;
    private static final List<Resource> RESOURCES = List.of(
            new Resource(1, 0.40 / 1_000_000, 2_000_000),
            new Resource(0.167 * SECONDS, 0.000024, 180_000),
            new Resource(0.25 * SECONDS, 0.0000025, 360_000));

    private TriggerRuns() {}

    public static double usd(double runs) {
        return sum(resource -> runs * resource.perRun * resource.usd);
    }

    /** What the free requests, vCPU-seconds and GiB-seconds take off a month of so many runs. */
    public static double freeUsd(double runs) {
        return sum(resource -> Math.min(runs * resource.perRun, resource.free) * resource.usd);
    }

    private static double sum(ToDoubleFunction<Resource> usd) {
        return RESOURCES.stream().mapToDouble(usd).sum();
    }
}
