package dev.firedraft.code.functions;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.GuardCharges;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Generated;
import dev.firedraft.code.source.Sdk;
import dev.firedraft.code.source.SourceFile;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TsFile;
import dev.firedraft.firestore.Locations;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Database;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Markers;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The files of the {@code functions} target. */
public final class FunctionsCode {
    private static final List<String> RUNTIME = List.of(
            "cascades.ts",
            "copies.ts",
            "counters.ts",
            "documents.ts",
            "edits.ts",
            "events.ts",
            "feeds.ts",
            "markers.ts",
            "progress.ts",
            "searches.ts");
    /** The most that a function which handles events may take. */
    private static final int TIMEOUT_SECONDS = 540;

    private FunctionsCode() {}

    public static Generated of(Analysis analysis) {
        Schema schema = analysis.schema();
        Handlers handlers = new Handlers(analysis);
        Lists.flatMap(schema.catalog().collections(), schema::derivedWrites).forEach(handlers::add);
        schema.cascades().forEach(handlers::add);
        List<SourceFile> files = new ArrayList<>(List.of(handlers.file(), settings(schema)));
        RUNTIME.forEach(name -> files.add(SourceFile.shipped(name, FunctionsCode.class, name)));
        files.addAll(Sdk.ADMIN.support());
        return new Generated(List.copyOf(files), Lists.concat(handlers.leftOut(), Unkept.in(schema)));
    }

    /** One trigger with its imports; or why it has no code, as a comment. */
    public static String of(Analysis analysis, DerivedWrite write) {
        Handlers handlers = new Handlers(analysis);
        handlers.add(write);
        return write.events().isEmpty()
                ? comment("Clients " + write.job() + ", so it needs no trigger.")
                : text(handlers);
    }

    /** The same for a pattern that has {@code onDelete}. */
    public static String of(Analysis analysis, AccessPattern cascade) {
        Handlers handlers = new Handlers(analysis);
        analysis.schema().cascade(cascade).ifPresent(handlers::add);
        return Unkept.notACascade(analysis.schema(), cascade)
                .map(FunctionsCode::comment)
                .orElseGet(() -> text(handlers));
    }

    private static String text(Handlers handlers) {
        return handlers.leftOut().isEmpty()
                ? handlers.file().text()
                : comment(handlers.leftOut().get(0));
    }

    private static String comment(String text) {
        return Ts.documented(text, Code.none()).text();
    }

    private static SourceFile settings(Schema schema) {
        Database database = schema.model().database();
        List<Code> options = new ArrayList<>(List.of(Ts.member("database", Ts.string(database.id()))));
        Locations.functionsRegion(database.location())
                .ifPresent(region -> options.add(Ts.member("region", Ts.string(region))));
        options.add(Ts.member("retry", Code.of("true")));
        options.add(Ts.member("timeoutSeconds", Ts.number(TIMEOUT_SECONDS)));
        TsFile file = new TsFile("settings.ts", Set.of());
        file.add(setting("OPTIONS", "What every trigger is deployed with.", Ts.object(options)));
        file.add(setting("PAGE_SIZE", "The most documents in one query or commit.", Ts.number(GuardCharges.PAGE_SIZE)));
        file.add(setting(
                "MARKERS",
                "Where counters note the events that they have counted, and a long run how far it got.",
                Ts.object(List.of(
                        Ts.member(
                                "collection",
                                Ts.string(
                                        Markers.beside(schema.catalog()).path().collectionId())),
                        Ts.member("idLength", Ts.number(StorageSize.AUTO_ID)),
                        Ts.member("field", Ts.string(Markers.FIELD)),
                        Ts.member("days", Ts.number(Markers.DAYS))))));
        return file.build();
    }

    private static Code setting(String name, String description, Code value) {
        return Ts.documented(description, Code.of("export %s", Ts.constant(Code.of(name), value)));
    }
}
