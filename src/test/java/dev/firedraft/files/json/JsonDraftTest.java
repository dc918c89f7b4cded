package dev.firedraft.files.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.files.FileProblem;
import dev.firedraft.support.json.Json;
import dev.firedraft.testing.Dice;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JsonDraftTest {
    private static final List<String> GAPS =
            List.of("", "", " ", "\n  ", "\r\n\t", " // a, ] \"\n", "/* b, } // */", "\n/* c\n */ ");
    private static final List<String> VALUES =
            List.of("1", "-2.5e3", "true", "null", "\"// 이름, \\\" ]\"", "[]", "{\"k\": [1, /* d */ 2]}");

    @Property(tries = 2000, seed = "20260604")
    void editsChangeWhatTheySayAndNothingElse(@ForAll long seed) throws FileProblem {
        Dice dice = new Dice(seed);
        String elements = String.join(",", dice.upTo(4, () -> dice.pick(GAPS) + dice.pick(VALUES) + dice.pick(GAPS)));
        String comma = elements.isEmpty() || dice.oneIn(2) ? "" : ",";
        String text = dice.pick(GAPS) + "{" + dice.pick(GAPS) + "\"list\"" + dice.pick(GAPS) + ":" + dice.pick(GAPS)
                + "[" + elements + comma + dice.pick(GAPS) + "]" + dice.pick(GAPS) + ",\"n\":" + dice.pick(VALUES)
                + dice.pick(GAPS) + "}" + dice.pick(GAPS);
        ObjectNode expected = (ObjectNode) tree(text);
        JsonDraft draft = JsonDraft.of(text);
        JsonDraft list = draft.open("list");
        assertThat(draft.text()).isEqualTo(text);

        for (int added = dice.below(3); added > 0; added--) {
            int index = dice.below(list.size() + 1);
            list.insert(index, Json.array(Json.of("new")));
            expected.withArray("list").insertArray(index).add("new");
        }
        draft.put("more", Json.of(true));
        expected.put("more", true);
        assertThat(JsonDraft.countComments(draft.text())).isEqualTo(JsonDraft.countComments(text));

        while (list.size() > 0 && dice.oneIn(2)) {
            int index = dice.below(list.size());
            list.remove(index);
            expected.withArray("list").remove(index);
        }
        assertThat(tree(draft.text())).isEqualTo(expected);
    }

    @Test
    void addsInTheFilesIndentationAndLineEndings() {
        JsonDraft draft = JsonDraft.of("\uFEFF{\r\n\t\"a\": 1,\r\n}\r\n");
        draft.put("b", Json.array(Json.of(2)));
        assertThat(draft.text()).isEqualTo("\uFEFF{\r\n\t\"a\": 1,\r\n\t\"b\": [\r\n\t\t2\r\n\t],\r\n}\r\n");
    }

    @Test
    void countsCommentsButNotSlashesInStrings() {
        assertThat(JsonDraft.countComments("[\"http://a\", \"\\\"/*\"] // one /* still one */\n/* two */"))
                .isEqualTo(2);
    }

    private static JsonNode tree(String text) throws FileProblem {
        return JsonFile.parse(text, text.getBytes(UTF_8)).root().node();
    }
}
