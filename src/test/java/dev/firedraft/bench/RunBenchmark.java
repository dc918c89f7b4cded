package dev.firedraft.bench;

import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.run.Persona;
import dev.firedraft.run.Run;
import dev.firedraft.run.Sandbox;
import dev.firedraft.support.Lists;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Times Run and Try a request on every pattern of every sample, against a frame. It exits with 1 where the slowest takes longer. */
public final class RunBenchmark {
    private static final double FRAME_MILLIS = 1000.0 / 60;
    private static final int WARM_UP = 15;
    private static final int TURNS = 9;

    private RunBenchmark() {}

    public static void main(String[] arguments) {
        Map<String, Runnable> runs = new LinkedHashMap<>();
        Map<String, Runnable> tries = new LinkedHashMap<>();
        for (Samples.Sample sample : Samples.all()) {
            Sandbox sandbox = Sandbox.of(sample.model());
            Dataset data = sandbox.sample().data();
            for (AccessPattern pattern : sample.model().patterns()) {
                String name = sample.id() + ": " + pattern.name();
                runs.put(name, () -> sandbox.run(pattern.name(), Persona.of(pattern), Map.of(), data));
                Run run = sandbox.run(pattern.name(), Persona.of(pattern), Map.of(), data)
                        .orElseThrow();
                Lists.first(run.events(), event -> event.judgement() != null)
                        .ifPresent(event -> tries.put(
                                name,
                                () -> sandbox.judge(sandbox.personas().get(0), event.request(), data)
                                        .reason()));
            }
        }
        System.exit(Math.max(report("Run", runs), report("Try", tries)) > 1 ? 1 : 0);
    }

    private static double report(String what, Map<String, Runnable> cases) {
        IntStream.range(0, WARM_UP).forEach(turn -> cases.values().forEach(Runnable::run));
        List<Map.Entry<String, Double>> timed = cases.entrySet().stream()
                .map(one -> Map.entry(one.getKey(), median(one.getValue())))
                .sorted(Map.Entry.comparingByValue())
                .toList();
        Map.Entry<String, Double> slowest = timed.get(timed.size() - 1);
        System.out.printf(
                Locale.ROOT,
                "%s, %d patterns: median %.2f frames, slowest %.2f (%s); %d take over a frame%n",
                what,
                timed.size(),
                timed.get(timed.size() / 2).getValue() / FRAME_MILLIS,
                slowest.getValue() / FRAME_MILLIS,
                slowest.getKey(),
                timed.stream().filter(one -> one.getValue() > FRAME_MILLIS).count());
        return slowest.getValue() / FRAME_MILLIS;
    }

    /** In milliseconds of the processor's time, which other work on the machine does not add to. */
    private static double median(Runnable work) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        return IntStream.range(0, TURNS)
                .mapToDouble(turn -> {
                    long start = clock.getCurrentThreadCpuTime();
                    work.run();
                    return (clock.getCurrentThreadCpuTime() - start) / 1e6;
                })
                .sorted()
                .toArray()[TURNS / 2];
    }
}
