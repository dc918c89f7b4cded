package dev.firedraft.export.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The diagram as a Mermaid flowchart: a box for each collection, and a line for each parent and link. */
final class Mermaid {
    private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N} ,]");

    private Mermaid() {}

    static String of(Analysis analysis) {
        Catalog catalog = analysis.catalog();
        Map<PathTemplate, String> nodes = new HashMap<>();
        Set<String> lines = new LinkedHashSet<>();
        for (CollectionDef collection : catalog.collections()) {
            String node = "c" + nodes.size();
            nodes.put(collection.path(), node);
            PathTemplate path = collection.path();
            String title = path.collectionId() + (path.isSingleDocument() ? "/" + path.lastSegment() : "");
            String fields = Lists.join(
                    collection.allFields(), field -> "<br>" + text(field.name()) + ": " + Words.of(field.type()), "");
            lines.add(node + "[\"<b>" + text(title) + "</b>" + fields + "\"]");
        }
        Function<CollectionDef, String> node = collection -> requireNonNull(nodes.get(collection.path()));
        catalog.collections()
                .forEach(child -> catalog.parent(child)
                        .ifPresent(parent -> lines.add(node.apply(parent) + " === " + node.apply(child))));
        for (Link link : analysis.links().all()) {
            String holder = node.apply(link.holder());
            lines.add(link.match(
                    reference -> holder
                            + line("-->", Objects.toString(reference.field(), "id"))
                            + node.apply(reference.target()),
                    copy -> node.apply(copy.source())
                            + line("-.->", copy.isSynced() ? "synced copy" : "snapshot")
                            + holder,
                    counter -> node.apply(counter.source())
                            + line("-.->", counter.field().toString())
                            + holder,
                    feed -> node.apply(feed.source()) + line("-.->", "fans out") + holder));
        }
        return lines.stream().map(line -> "  " + line + "\n").collect(joining("", "flowchart TB\n", ""));
    }

    private static String line(String arrow, String label) {
        return " " + arrow + "|\"" + text(label.isBlank() ? "?" : label) + "\"| ";
    }

    /** Every character that Mermaid or Markdown could read is written as its number. */
    private static String text(String plain) {
        return UNSAFE.matcher(plain).replaceAll(match -> "#" + match.group().codePointAt(0) + ";");
    }
}
