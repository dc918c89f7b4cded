package dev.firedraft.review;

import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.MissingIndex;
import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.JsonLayout;
import java.util.List;
import java.util.stream.Stream;

/** The queries of a model that somebody's index file does not serve. */
public final class IndexFileCheck {
    private IndexFileCheck() {}

    public static List<Finding> of(Analysis analysis, IndexSet file, String fileName) {
        return Lists.map(MissingIndex.in(file, analysis.indexes()), gap -> {
            Stream<String> indexes = gap.entries().indexes().stream()
                    .map(index -> "Add to \"indexes\":\n" + JsonLayout.compact(IndexFileText.json(index)));
            Stream<String> overrides = gap.entries().overrides().stream()
                    .map(override -> "Add to \"fieldOverrides\", in the place of any entry for that field:\n"
                            + JsonLayout.compact(IndexFileText.json(override)));
            return FindingType.MISSING_INDEX.at(
                    gap.demand().place(),
                    fileName + " does not serve the query of "
                            + gap.demand().shape().collectionId() + " in "
                            + gap.demand().requester(),
                    Stream.concat(indexes, overrides).collect(joining("\n")));
        });
    }
}
