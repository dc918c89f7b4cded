package dev.firedraft.code.functions;

import com.google.common.base.Suppliers;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.TriggerLoops;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.SourceFile;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TsFile;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.schema.Cascade;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes {@code index.ts}: for each trigger its job, and a function for each kind of event that runs it. */
final class Handlers {
    /** A function's name has up to 62 characters, which leaves room for its event and a number. */
    private static final int LONGEST_NAME = 50;
    /** What Eventarc reads as part of a pattern, and has no way to escape. */
    private static final Pattern PATTERN_SYNTAX = Pattern.compile("[*{}=]");

    private final TsFile file = new TsFile("index.ts", Set.of());
    private final Analysis analysis;
    private final Supplier<DocumentGenerator> generator;
    private final List<Link> endless;
    /** In lower case, as Cloud Run has them. */
    private final Set<String> taken = new HashSet<>();

    private final List<String> leftOut = new ArrayList<>();

    Handlers(Analysis analysis) {
        this.analysis = analysis;
        generator = Suppliers.memoize(
                () -> new DocumentGenerator(new DocumentSchema(analysis.schema(), analysis.values())));
        endless = Lists.map(
                Lists.flatMap(TriggerLoops.certain(analysis.schema()), TriggerLoops.Loop::hops),
                TriggerLoops.Hop::link);
    }

    SourceFile file() {
        return file.build();
    }

    List<String> leftOut() {
        return List.copyOf(leftOut);
    }

    /** Adds nothing for one that clients make. */
    void add(DerivedWrite write) {
        write.events()
                .ifPresent(events -> add(
                        write.source(),
                        events,
                        write.job(),
                        write.job()
                                .replace(
                                        write.holder().path().toString(),
                                        write.holder().collectionId()),
                        places -> {
                            if (isEndless(write)) {
                                throw new LeftOut("it would set itself off without end");
                            }
                            return write.match(
                                    counting -> CounterJob.of(places, analysis.schema(), counting),
                                    syncing -> CopyJob.of(places, syncing),
                                    feeding -> FeedJob.of(places, analysis, generator.get(), feeding));
                        }));
    }

    void add(Cascade cascade) {
        add(
                cascade.source(),
                Set.of(FanOut.Event.DELETE),
                cascade.job(),
                "clean up after " + cascade.source().collectionId(),
                places -> CascadeJob.of(places, cascade));
    }

    private void add(
            CollectionDef source, Set<FanOut.Event> events, String job, String words, Function<Places, Code> writer) {
        // On a file of its own, so that one which fails leaves no imports behind.
        TsFile own = new TsFile("", Set.of());
        Places places = new Places(own, analysis.catalog());
        String document;
        Code work;
        try {
            LeftOut.unless(!events.isEmpty(), "it runs on no event");
            document = pattern(source.path());
            work = writer.apply(places);
        } catch (LeftOut none) {
            leftOut.add("The trigger on " + source.path() + " to " + job + " has no code, since " + none.getMessage()
                    + ".");
            return;
        }
        List<Code> others = places.among(source);
        if (!others.isEmpty()) {
            work = own.value("./events.js", "except").call(Ts.array(others), work);
        }
        file.absorb(own);
        String name = name(words);
        String description = "On " + Lists.join(List.copyOf(EnumSet.copyOf(events)), Words::of, ", ") + " of "
                + source.path() + ": " + job + ".";
        if (events.size() == 1 || events.size() == FanOut.Event.values().length) {
            file.add(Ts.documented(
                    description,
                    exported(name, events.size() == 1 ? on(events.iterator().next()) : "Write", document, work)));
            return;
        }
        // One function for all writes would also run, and be billed, on the third kind.
        Code shared = new Code.Text(name);
        file.add(Ts.documented(description, Ts.constant(shared, work)));
        for (FanOut.Event event : EnumSet.copyOf(events)) {
            file.add(exported(unique(name + "On" + on(event)), on(event), document, shared));
        }
    }

    private Code exported(String name, String on, String document, Code job) {
        return Code.of(
                "export %s",
                Ts.constant(
                        new Code.Text(name),
                        file.value("./events.js", "on" + on).call(Ts.string(document), job)));
    }

    private static String on(FanOut.Event event) {
        return StringUtils.capitalize(Words.of(event));
    }

    /** Cloud Functions takes only English letters and digits. Each name starts with a verb, so none hides an import. */
    private String name(String words) {
        return unique(StringUtils.left(Identifiers.camel(words.replaceAll("[^A-Za-z0-9]+", " ")), LONGEST_NAME));
    }

    private String unique(String wanted) {
        return Names.unique(wanted, name -> !taken.add(name.toLowerCase(Locale.ROOT)));
    }

    private static String pattern(PathTemplate path) {
        Identifiers wildcards = new Identifiers();
        return Lists.join(
                path.segments(),
                segment -> {
                    if (PathTemplate.isWildcard(segment)) {
                        String name = PathTemplate.wildcardName(segment);
                        return "{"
                                + wildcards
                                        .take(name.matches("[A-Za-z]\\w*") ? name : "id")
                                        .text() + "}";
                    }
                    if (PATTERN_SYNTAX.matcher(segment).find()) {
                        throw new LeftOut("a trigger's path cannot have *, =, { or } in an id");
                    }
                    return segment;
                },
                "/");
    }

    /** An entry's id is made from its source's, so a feed that leads back to itself is endless whatever its ids are said to be. */
    private boolean isEndless(DerivedWrite write) {
        return write.match(
                counting -> Lists.any(counting.counters(), endless::contains),
                syncing -> false,
                feeding -> Stream.iterate(Optional.of(feeding.source()), Optional::isPresent, this::fedFrom)
                        .limit(analysis.catalog().collections().size())
                        .anyMatch(source -> source.orElseThrow()
                                .path()
                                .equals(feeding.holder().path())));
    }

    private Optional<CollectionDef> fedFrom(Optional<CollectionDef> feed) {
        return feed.map(CollectionDef::fanOut).map(FanOut::from).flatMap(analysis.catalog()::document);
    }
}
