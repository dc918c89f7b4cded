package dev.firedraft.diagram.figures;

import static java.util.stream.Collectors.joining;

import dev.firedraft.diagram.Badge;
import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.CardRow;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Edge;
import dev.firedraft.diagram.Sticky;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** The diagram in words, for screen readers and tooltips. */
public record Narration(Diagram diagram, Readings readings) {
    public String whole() {
        return "Diagram of " + Figures.count(diagram.cards().size(), "collection") + " and "
                + Figures.count(diagram.notes().size(), "note") + ".";
    }

    public String of(Card card) {
        List<String> parts = new ArrayList<>();
        parts.add("Collection " + card.path() + ", "
                + Figures.count(card.collection().allFields().size(), "field")
                + (card.collapsed() ? ", collapsed." : "."));
        readings.documents(card).ifPresent(count -> parts.add("Documents: " + count + "."));
        readings.gauge(card).ifPresent(gauge -> parts.add("Size of each: " + gauge.text() + "."));
        parts.add(card.collection().description());
        return sentences(parts, card, OptionalInt.empty());
    }

    public String of(Card card, int index) {
        CardRow row = card.rows().get(index);
        Stream<String> traits = Stream.of(
                row.type().replace("→", "refers to").replace("[ ]", " array").replace(" | ", " or "),
                row.field().optional() ? "optional" : "",
                row.fold() == CardRow.Fold.NONE ? "" : Words.of(row.fold()));
        String all = Stream.concat(traits, row.badges().stream().map(Badge::text))
                .filter(trait -> !trait.isEmpty())
                .collect(joining(", "));
        String heading = "Field " + row.path() + " of " + card.title() + ": " + all + ".";
        return sentences(List.of(heading, row.field().description()), card, OptionalInt.of(index));
    }

    public String of(Sticky note) {
        return "Note: " + String.join(" ", note.lines());
    }

    public String of(Edge edge) {
        String from = name(edge.from());
        String to = name(edge.to());
        return switch (edge.kind()) {
            case PARENT -> to + " is a subcollection of " + from + ".";
            case REFERENCE -> from + (edge.from().field() == null ? " takes its ids from " : " refers to ") + to + ".";
            case COPY -> to + " is a copy of " + from + ".";
            case COUNTER -> to + " counts or sums " + from + ".";
            case FAN_OUT -> "A trigger fills " + to + " from " + from + ".";
        };
    }

    private String sentences(List<String> parts, Card card, OptionalInt row) {
        Stream<String> findings = readings.findings(card, row).stream()
                .map(finding -> WordUtils.capitalize(Words.of(finding.severity())) + ": " + finding.title() + ".");
        return Stream.concat(parts.stream(), findings)
                .filter(part -> !part.isBlank())
                .collect(joining("\n"));
    }

    private static String name(Edge.End end) {
        return Card.titleOf(end.card()) + (end.field() == null ? "" : "." + end.field());
    }
}
