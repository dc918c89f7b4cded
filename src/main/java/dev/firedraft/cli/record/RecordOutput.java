package dev.firedraft.cli.record;

import dev.firedraft.cli.call.Exit;
import dev.firedraft.diff.Comparison;
import dev.firedraft.export.estimate.ComparisonOutput;
import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.firestore.Edition;
import dev.firedraft.record.RecordedDrift;
import dev.firedraft.record.Recording;
import dev.firedraft.record.SeenRequest;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a recording has found, as text and as JSON.
 *
 * @param indexFile null where no index check was asked for
 * @param drift null without a model, as the comparison is
 */
record RecordOutput(
        Recording.Traffic traffic,
        Edition edition,
        @Nullable Path indexFile,
        List<String> notes,
        @Nullable RecordedDrift drift,
        @Nullable Comparison comparison) {
    private List<SeenRequest> faulty() {
        return Lists.filter(
                traffic.requests(),
                request -> !request.refusal().isEmpty() || (indexFile != null && request.lacksIndex()));
    }

    /** Why nothing can be said of the indexes; empty where it can. */
    private Optional<String> doubt() {
        if (!traffic.unread().isEmpty()) {
            return Optional.of("Some traffic was passed on unread: " + String.join(", ", traffic.unread()) + ".");
        }
        return Optional.of("No request came through. Make the app use FIRESTORE_EMULATOR_HOST, and no fixed address.")
                .filter(any -> traffic.runs() + traffic.refused() == 0);
    }

    int exit() {
        return indexFile == null
                ? Exit.FINE
                : Lists.any(faulty(), request -> request.isRefusedBy(edition))
                        ? Exit.FAULT
                        : doubt().isPresent() ? Exit.UNUSABLE : Exit.FINE;
    }

    String text() {
        List<String> parts = new ArrayList<>(List.of("Recorded " + traffic.summary() + "."
                + Lists.join(
                        traffic.requests(),
                        request -> "\n" + StringUtils.leftPad(Figures.number((double) request.runs()), 7) + " × "
                                + request.line() + (request.byServer() ? "  (server)" : ""),
                        "")));
        List<String> remarks = Lists.concat(drift == null ? List.of() : drift.notes(), notes);
        if (!remarks.isEmpty()) {
            parts.add(String.join("\n", remarks));
        }
        if (comparison != null) {
            parts.add(ComparisonOutput.text(comparison).strip());
        }
        faulty().forEach(request -> parts.add(fault(request)));
        doubt().ifPresent(parts::add);
        if (indexFile != null && faulty().isEmpty()) {
            parts.add(
                    doubt().isPresent()
                            ? "The indexes could not be checked."
                            : indexFile + " serves every query that ran.");
        }
        return String.join("\n\n", parts);
    }

    private String fault(SeenRequest request) {
        String heading = (request.isRefusedBy(edition) ? "Production would refuse: " : "This runs as a scan: ")
                + request.line() + "\n";
        return heading
                + (!request.remark().isEmpty()
                        ? request.remark()
                        : "Add to \""
                                + (request.missing().indexes().isEmpty()
                                        ? "fieldOverrides"
                                        : request.missing().overrides().isEmpty()
                                                ? "indexes"
                                                : "indexes\" and \"fieldOverrides")
                                + "\" in " + indexFile + ":\n" + String.join(",\n", request.entriesToAdd()));
    }

    Json json() {
        return Json.object()
                .putObjects("requests", traffic.requests(), RecordOutput::json)
                .putObjects(
                        "missingIndexes",
                        faulty(),
                        request -> json(request)
                                .putText("refusal", request.remark())
                                .put("indexes", Json.array(request.missing().indexes(), IndexFileText::json))
                                .put(
                                        "fieldOverrides",
                                        Json.array(request.missing().overrides(), IndexFileText::json)))
                .put("refused", traffic.refused())
                .putStrings("unread", traffic.unread())
                .putStrings("notes", notes)
                .putPresent(
                        "uncovered", drift, known -> Json.array(known.uncovered(), request -> Json.of(request.line())))
                .putPresent("neverRan", drift, known -> Json.array(known.neverRan(), Json::of))
                .putPresent("disagreements", drift, known -> Json.array(known.disagreements(), Json::of))
                .putPresent("comparison", comparison, ComparisonOutput::json)
                .build();
    }

    private static Json.Members json(SeenRequest request) {
        return Json.object()
                .put("step", request.line())
                .put("server", request.byServer())
                .put("runs", request.runs())
                .put("reads", request.reads())
                .put("writes", request.writes());
    }
}
