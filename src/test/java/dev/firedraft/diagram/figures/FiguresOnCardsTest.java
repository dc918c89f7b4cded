package dev.firedraft.diagram.figures;

import static dev.firedraft.diagram.Blog.FEED;
import static dev.firedraft.diagram.Blog.LIKES;
import static dev.firedraft.diagram.Blog.POSTS;
import static dev.firedraft.diagram.Blog.USERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.size.DocumentSize;
import dev.firedraft.diagram.Badge;
import dev.firedraft.diagram.Blog;
import dev.firedraft.diagram.Card;
import dev.firedraft.diagram.CardRow;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Edge;
import dev.firedraft.diagram.Line;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiguresOnCardsTest {
    private final Analysis analysis = Analysis.of(Blog.placed(), "");
    private final Diagram diagram = Diagram.of(Blog.placed());

    private Spotlight spotlight(String pattern) {
        return Spotlight.on(analysis.pattern(pattern).orElseThrow(), analysis.catalog());
    }

    private List<Edge> lit(Spotlight spotlight) {
        return diagram.lines().stream()
                .map(Line::edge)
                .filter(spotlight::lights)
                .toList();
    }

    @Test
    void aPatternLightsItsStepsAndTheReferenceThatItFollows() {
        Spotlight latest = spotlight("Latest posts");
        assertThat(latest.cards()).containsExactly(POSTS, USERS);
        assertThat(latest.label(POSTS)).hasValue("1 · 20 reads");
        assertThat(latest.label(USERS)).hasValue("2 · 20 reads");
        assertThat(lit(latest)).extracting(Edge::from).containsExactly(new Edge.End(POSTS, FieldPath.of("authorId")));
    }

    @Test
    void aPatternAlsoLightsTheWritesThatItCauses() {
        Spotlight write = spotlight("Write a post");
        assertThat(write.label(FEED)).hasValue("1 · 150 writes");
        assertThat(lit(write)).extracting(Edge::kind).containsExactlyInAnyOrder(Edge.Kind.FAN_OUT, Edge.Kind.COUNTER);
    }

    @Test
    void heatIsAShareOfTheHottest() {
        Map<PathTemplate, Heat.Glow> writes = Heat.WRITES.of(analysis);
        // 1,000 posts a day to 150 feeds each, and 20,000 likes.
        assertThat(writes.get(FEED)).isEqualTo(new Heat.Glow(1, "150 k writes / day"));
        assertThat(writes.get(LIKES)).isEqualTo(new Heat.Glow(20_000 / 150_000.0, "20 k writes / day"));
        assertThat(Heat.OFF.of(analysis)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "187, 240, 187 – 240 B, SAFE",
        "330, 524288, 330 B – 512 KiB, SAFE",
        "330, 1048576, 330 B – 1 MiB, NEAR",
        "330, 1048577, 330 B – 1 MiB, OVER",
        "4710, Infinity, 4.6 KiB → ∞, OVER"
    })
    void theGaugeJudgesTheLargestDocument(double typical, double max, String text, Gauge.Level level) {
        Gauge gauge = Gauge.of(new DocumentSize(new Extent(typical, max), Extent.ZERO, List.of()));
        assertThat(gauge).extracting(Gauge::text, Gauge::level).containsExactly(text, level);
    }

    @Test
    void aFindingMarksItsFieldOrTheMapThatHidesIt() {
        Readings readings = new Readings(
                analysis,
                List.of(
                        FindingType.NEEDLESS_INDEX.at(
                                Place.of(USERS, FieldPath.of("address", "zip")), "Zip is odd", ""),
                        FindingType.DOCUMENT_TOO_LARGE.at(Place.of(USERS), "Too large", "")));
        Card users = diagram.card(USERS).orElseThrow();
        assertThat(readings.worst(users, OptionalInt.of(2))).hasValue(Severity.WARNING);
        assertThat(readings.worst(users, OptionalInt.of(1))).isEmpty();
        assertThat(readings.worst(users, OptionalInt.empty())).hasValue(Severity.ERROR);
        assertThat(new Narration(diagram, readings).of(users, 2))
                .isEqualTo("Field address of users: map, closed.\nWarning: Zip is odd.");
    }

    @Test
    void claimsShowOnTheCardOfTheirUniqueField() {
        Model model = Models.of("""
                'collections': [{'path': 'users/{userId}', 'fields': [{'name': 'handle', 'type': 'string', 'unique': true},
                  {'name': 'age', 'oneOf': [{'type': 'integer'}, {'type': 'string'}]}]}],
                'patterns': [{'name': 'Join', 'actor': 'server', 'perDay': 100, 'steps': [{'create': 'users/{userId}'}]}]
                """);
        Analysis joined = Analysis.of(model, "");
        List<CardRow> rows = Diagram.of(model).card(USERS).orElseThrow().rows();

        assertThat(rows.get(0).badges()).extracting(Badge::text).containsExactly("unique");
        assertThat(rows.get(1).type()).isEqualTo("integer | string");
        assertThat(Implied.cardOf(PathTemplate.parse("usersByHandle/{value}"), joined.catalog()))
                .isEqualTo(USERS);
        // Each of 100 calls writes the user and the claim.
        assertThat(Heat.WRITES.of(joined)).containsExactly(Map.entry(USERS, new Heat.Glow(1, "200 writes / day")));
        assertThat(Spotlight.on(joined.pattern("Join").orElseThrow(), joined.catalog())
                        .cards())
                .containsExactly(USERS);
    }
}
