package dev.firedraft.diagram.paint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diagram.Blog;
import dev.firedraft.diagram.Diagram;
import dev.firedraft.diagram.Edge;
import dev.firedraft.diagram.figures.Readings;
import dev.firedraft.diagram.geometry.Box;
import dev.firedraft.diagram.geometry.Point;
import dev.firedraft.diagram.route.Route;
import dev.firedraft.diagram.text.TextStyle;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class PainterTest {
    private record Written(String text, Box box) {}

    /** Notes where text goes, in a font that is far wider than the estimate that sized the cards. */
    private static final class Recorder implements Surface {
        private final List<Written> texts = new ArrayList<>();
        private final List<Pen> lines = new ArrayList<>();

        @Override
        public double width(String text, TextStyle style) {
            return 1.3 * ESTIMATE.width(text, style);
        }

        @Override
        public void fill(Box box, double radius, Ink ink) {}

        @Override
        public void outline(Box box, double radius, Pen pen) {}

        @Override
        public void line(Route route, double radius, Pen pen) {
            lines.add(pen);
        }

        @Override
        public void polygon(List<Point> corners, Ink ink) {}

        @Override
        public void text(String text, Point baseline, Anchor anchor, TextStyle style, Ink ink) {
            double width = width(text, style);
            double left = baseline.x() - (anchor == Anchor.START ? 0 : anchor == Anchor.MIDDLE ? width / 2 : width);
            texts.add(new Written(text, new Box(left, baseline.y() - style.size() * 0.7, width, style.size() * 0.7)));
        }
    }

    private static Recorder paint(Model model, Box area, double zoom) {
        Recorder recorder = new Recorder();
        new Painter(recorder, Look.plain(Colours.LIGHT, new Readings(Analysis.of(model, ""), List.of())), area, zoom)
                .paint(Diagram.of(model));
        return recorder;
    }

    private static Model named(String name) {
        PathTemplate path = new PathTemplate(List.of(name, "{id}"));
        Field field = Field.of(name, FieldType.STRING).with(Flag.UNINDEXED).with(Flag.SERVER_ONLY);
        return Model.named(name)
                .withCollections(List.of(CollectionDef.at(path)
                        .withFields(List.of(field, field.withName("short").with(Flag.UNINDEXED)))))
                .withLayout(new Layout(Map.of(path, Layout.Card.at(0, 0)), List.of(new Layout.Note(name, 500, 0))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"W", "아주 긴 이름", "非常に長い名前", "очень_длинное", "😀", "مرحبا"})
    void textInAnyScriptStaysInsideItsCardAndOffOtherText(String word) {
        Model model = named(word.repeat(40));
        Collection<Box> boxes = Diagram.of(model).boxes().values();
        List<Written> texts = paint(model, new Box(-100, -100, 2000, 2000), 1).texts;
        assertThat(texts).hasSizeGreaterThan(8).allSatisfy(written -> {
            assertThat(boxes).anyMatch(box -> box.contains(written.box.corner()) && written.box.right() <= box.right());
            assertThat(texts)
                    .filteredOn(other -> other.box.overlaps(written.box))
                    .hasSize(1);
        });
    }

    @Test
    void drawsOnlyWhatIsInTheAreaAndLessOfItFromAfar() {
        Box users = new Box(0, 0, 240, 150);
        assertThat(paint(Blog.placed(), users, 1).texts)
                .extracting(Written::text)
                .contains("users", "photoURL")
                .doesNotContain("posts");
        assertThat(paint(Blog.placed(), users, 0.3).texts)
                .extracting(Written::text)
                .containsExactly("users", "100 k");
        assertThat(paint(Blog.placed(), users, 0.05).texts).isEmpty();
    }

    @Test
    void eachKindOfLineHasItsOwnPen() {
        assertThat(Set.copyOf(paint(Blog.placed(), new Box(-500, -500, 3000, 3000), 1).lines))
                .hasSize(Edge.Kind.values().length);
    }

    @Test
    void theDesignersTextStaysTextInSvg() throws Exception {
        String name = "<b a=\"'\">&\u0001]]>";
        String svg = Svg.of(Analysis.of(named(name), ""), List.of());
        Document parsed = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)));
        NodeList elements = parsed.getElementsByTagName("*");
        assertThat(IntStream.range(0, elements.getLength()).mapToObj(elements::item))
                .allMatch(element -> Set.of("svg", "title", "rect", "text").contains(element.getNodeName()))
                .filteredOn(element -> element.getTextContent().equals("<b a=\"'\">& ]]>"))
                .as("the file's title, the heading, the card, the field and the note")
                .hasSize(5);
    }

    @Test
    void aPictureHasATitleAndExplainsOnlyTheLinesThatItHas() {
        Model blog = Blog.model();

        assertThat(Svg.of(Analysis.of(blog, ""), List.of()))
                .contains(
                        ">" + blog.name() + "</text>",
                        ">subcollection<",
                        ">refers to<",
                        ">is copied to<",
                        "against the limit<");
        assertThat(Svg.of(Analysis.of(named("alone"), ""), List.of()))
                .contains("1 collection<", "against the limit<")
                .doesNotContain(">subcollection<", ">refers to<", ">warning<");
    }

    @Test
    void svgIsTheSameInEveryLocale() {
        Locale before = Locale.getDefault();
        String expected = Svg.of(Analysis.of(Blog.model(), ""), List.of());
        try {
            Locale.setDefault(Locale.forLanguageTag("ar-EG"));
            assertThat(Svg.of(Analysis.of(Blog.model(), ""), List.of()))
                    .isEqualTo(expected)
                    .contains(">copy, kept in sync<", ">24 each, unbounded<");
        } finally {
            Locale.setDefault(before);
        }
    }
}
