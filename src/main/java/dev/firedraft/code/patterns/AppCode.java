package dev.firedraft.code.patterns;

import static java.util.Objects.requireNonNull;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.CollectionNames;
import dev.firedraft.code.source.Generated;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.PathsFile;
import dev.firedraft.code.source.Sdk;
import dev.firedraft.code.source.SourceFile;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TsFile;
import dev.firedraft.code.source.Types;
import dev.firedraft.code.source.TypesFile;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The files of the {@code web} or the {@code admin} target. */
public final class AppCode {
    private static final String FILE = "patterns.ts";
    private final Sdk sdk;
    private final Analysis analysis;
    private final IdentityHashMap<AccessPattern, Code.Text> functions = new IdentityHashMap<>();
    private final List<AccessPattern> patterns;
    private final Set<String> declared = new HashSet<>();
    private final CollectionNames names;
    private final Identifiers typeNames;

    private AppCode(Sdk sdk, Analysis analysis) {
        this.sdk = sdk;
        this.analysis = analysis;
        patterns = Lists.filter(
                analysis.model().patterns(), pattern -> sdkOf(pattern) == sdk && pattern.onDelete() == null);
        Identifiers taken = new Identifiers(Set.of("refs", "geohashOf", "databaseId")::contains);
        patterns.forEach(pattern -> functions.put(pattern, taken.take(Identifiers.camel(pattern.name()))));
        functions.values().forEach(name -> declared.add(name.text()));
        names = new CollectionNames(analysis.catalog(), declared);
        typeNames = new Identifiers(names::isTaken);
    }

    public static Generated of(Sdk sdk, Analysis analysis) {
        return new AppCode(sdk, analysis).files();
    }

    /** The function of one pattern with its imports, for whichever library its actor uses; or why it has none, as a comment. */
    public static String of(Analysis analysis, AccessPattern pattern) {
        AppCode code = new AppCode(sdkOf(pattern), analysis);
        try {
            return Lists.first(code.patterns, pattern::equals)
                    .map(own -> code.function(own).build().text())
                    .orElse("");
        } catch (LeftOut none) {
            return Ts.documented(leftOut(pattern, none), Code.none()).text();
        }
    }

    private static Sdk sdkOf(AccessPattern pattern) {
        return pattern.actor().isServer() ? Sdk.ADMIN : Sdk.WEB;
    }

    private Generated files() {
        // The types and the paths rest on no pattern, so another thread writes them meanwhile.
        CompletableFuture<List<SourceFile>> shapes = CompletableFuture.supplyAsync(() ->
                List.of(TypesFile.of(sdk, analysis.policy(), names), PathsFile.of(sdk, analysis.policy(), names)));
        TsFile all = new TsFile(FILE, declared);
        List<String> leftOut = new ArrayList<>();
        for (AccessPattern pattern : patterns) {
            try {
                all.absorb(function(pattern));
            } catch (LeftOut none) {
                leftOut.add(leftOut(pattern, none));
            }
        }
        List<SourceFile> files = new ArrayList<>(List.of(index(), all.build()));
        files.addAll(shapes.join());
        files.add(SourceFile.shipped("calls.ts", AppCode.class, Words.of(sdk) + ".ts"));
        Stream.of("reads.ts", "commit.ts", "geo.ts")
                .forEach(name -> files.add(SourceFile.shipped(name, AppCode.class, name)));
        return new Generated(Lists.concat(files, sdk.support()), leftOut);
    }

    private TsFile function(AccessPattern pattern) {
        Code.Text name = requireNonNull(functions.get(pattern));
        return PatternFunction.of(
                analysis,
                pattern,
                name,
                () -> new Types(new TsFile(FILE, declared), sdk, analysis.policy(), names, false),
                ending -> typeNames.take(StringUtils.capitalize(name.text()) + ending));
    }

    private static String leftOut(AccessPattern pattern, LeftOut reason) {
        return "The pattern " + Json.quote(pattern.name()) + " has no code, since " + reason.getMessage() + ".";
    }

    private SourceFile index() {
        TsFile index = new TsFile("index.ts", Set.of());
        index.add(new Code.Lines(List.of(
                Code.of("export * from './patterns.js';"),
                Code.of("export * from './types.js';"),
                Code.of("export * as refs from './paths.js';"),
                Code.of("export { geohashOf, type Point } from './geo.js';"),
                Code.of("export type { Found, Page, Totalled, Unsubscribe } from './reads.js';"))));
        index.add(Ts.documented(
                "The database that the model is for.",
                Code.of(
                        "export const databaseId = %s;",
                        Ts.string(analysis.model().database().id()))));
        return index.build();
    }
}
