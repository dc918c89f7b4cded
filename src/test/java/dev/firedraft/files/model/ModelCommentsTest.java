package dev.firedraft.files.model;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Comments;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Dice;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ModelCommentsTest {
    private static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{},:]|[-+.\\w]+");

    private static final Pattern MARK = Pattern.compile("<\\d+>");

    private static final String EVERY_SPOT = """
            // Head
            { // Opening
              "formatVersion": 1,
              /* Two
                 lines */
              "name": "// no comment", /* a */ // 나
              "collections": [
                // Above
                {
                  "path": "posts/{postId}", // Path
                  "fields": [
                    { "name": "title", "type": "string" }, // Beside
                    { "name": "body", "type": "string" }
                    // Closing
                  ]
                }
              ]
            } // End
            // Foot
            """;

    private static LoadedModel read(String text) throws FileProblem {
        return ModelFiles.parse("m", text.getBytes(UTF_8));
    }

    private static String saved(LoadedModel loaded) {
        return ModelFiles.text(loaded.model(), loaded.comments());
    }

    private static String saved(String members, String changedMembers) throws FileProblem {
        LoadedModel loaded = read(Models.text(members));
        Model changed = Models.of(changedMembers);
        return ModelFiles.text(changed, ModelFiles.follow(loaded.comments(), loaded.model(), changed))
                .replace('"', '\'')
                .replaceAll("(?m)^ +", "");
    }

    @Test
    void everyCommentStaysInItsSpotHoweverTheFileWasSaved() throws FileProblem {
        assertThat(saved(read(EVERY_SPOT))).isEqualTo(EVERY_SPOT);
        assertThat(saved(read("\uFEFF" + EVERY_SPOT.replace("\n", "\r\n")))).isEqualTo(EVERY_SPOT);
        assertThat(saved(ModelFiles.parse("m", EVERY_SPOT.getBytes(UTF_16)))).isEqualTo(EVERY_SPOT);
    }

    @Test
    void aCommentSurvivesTheCanonicalSpellingOfWhatItStoodBy() throws FileProblem {
        String members = """
                'collections': [{'access': {
                  'get': 'signedIn', // One
                  'list': 'signedIn' // Many
                }, 'count': {
                  'typical': 3 // Measured
                },
                'validate': true, // On purpose
                'path': 'a/{id}'}]""";

        assertThat(saved(members, members))
                .contains(
                        "// Many\n'read': 'signedIn' // One\n",
                        "// Stood by 'typical': 3:\n// Measured\n'count': 3",
                        "// Stood by 'validate': true:\n// On purpose\n}");
    }

    @Test
    void aCommentFollowsARenamedKeyAndAStepThatMovesIntoABatch() throws FileProblem {
        assertThat(saved("""
                        'variables': {'a': 1, // First
                          'b': 2},
                        'patterns': [{'name': 'p', 'steps': [{'delete': 'a/{id}'} // Gone for good
                        ]}]""", """
                        'variables': {'b': 2, 'c': 1},
                        'patterns': [{'name': 'q', 'steps': [{'batch': [{'delete': 'a/{id}'}]}]}]""")).contains("'c': 1 // First\n", "{ 'delete': 'a/{id}' } // Gone for good\n");
    }

    @Test
    void theCommentOfADeletedFieldIsNotLeftByItsNeighbour() throws FileProblem {
        assertThat(saved("""
                        'collections': [{'path': 'a/{id}', 'fields': [
                          // Never show this
                          {'name': 'secret', 'type': 'string'},
                          {'name': 'title', 'type': 'string'}]}]""", """
                        'collections': [{'path': 'a/{id}', 'fields': [{'name': 'title', 'type': 'string'}]}]"""))
                .contains("{ 'name': 'title', 'type': 'string' }\n// Stood by 'secret':\n// Never show this\n]");
    }

    @Property(tries = 200, seed = "20261230")
    void commentsBetweenAnyTokensSurviveAnyChangeOnceAndASecondSaveChangesNothing(@ForAll long seed)
            throws FileProblem {
        Dice dice = new Dice(seed);
        Model model = RandomModels.of(seed);
        List<String> marks = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (var token : TOKEN.matcher(ModelFiles.text(model)).results().toList()) {
            text.append(token.group());
            while (dice.oneIn(12)) {
                String mark = "<" + marks.size() + ">";
                marks.add(mark);
                text.append(dice.pick(List.of(" // %s \"/*\n", "\n// %s\r\n", "/* %s */", "\n/* //\n%s */\n"))
                        .formatted(mark));
            }
        }
        LoadedModel loaded = read(text.toString());
        Model other = RandomModels.of(seed + 1);

        for (Model changed : List.of(model, other, model.withCollections(other.collections()))) {
            String saved = ModelFiles.text(changed, ModelFiles.follow(loaded.comments(), model, changed));

            assertThat(MARK.matcher(saved)
                            .results()
                            .map(MatchResult::group)
                            .sorted()
                            .toList())
                    .isEqualTo(marks.stream().sorted().toList());
            LoadedModel reopened = read(saved);
            assertThat(reopened.model()).isEqualTo(changed);
            assertThat(saved(reopened)).isEqualTo(saved);
        }
        assertThat(saved(loaded)).doesNotContain("Stood by");
    }

    /** The fields differ only in their names, which the collections share, so content tells nothing apart. */
    @Property(tries = 100, seed = "20261231")
    void aCommentStaysByItsFieldThroughRenamesMovesAndDeletions(@ForAll long seed) throws FileProblem {
        Dice dice = new Dice(seed);
        List<Field> fields = Lists.map(List.of("a", "b", "c", "d"), name -> Field.of(name, FieldType.STRING));
        Model model = Model.named("m")
                .withCollections(Lists.map(
                        List.of("x", "y", "z"),
                        id -> CollectionDef.at(PathTemplate.parse(id + "/{id}")).withFields(fields)));
        int[] count = {0};
        Comments comments = read(Pattern.compile("(?m)\"string\" },?$")
                        .matcher(ModelFiles.text(model))
                        .replaceAll(end -> end.group() + " // " + count[0]++))
                .comments();
        Map<String, Map<String, Integer>> marks = new HashMap<>();
        for (int i = 0; i < 12; i++) {
            marks.computeIfAbsent("xyz".substring(i / 4, i / 4 + 1), id -> new HashMap<>())
                    .put(fields.get(i % 4).name(), i);
        }

        for (int step = 0; step < 12; step++) {
            Model changed = edited(model, dice, "n" + step, marks);
            comments = ModelFiles.follow(comments, model, changed);
            model = changed;
        }

        String saved = ModelFiles.text(model, comments);
        for (CollectionDef collection : model.collections()) {
            String own = saved.substring(saved.indexOf(collection.path().toString()));
            marks.get(collection.path().collectionId())
                    .forEach((name, mark) -> assertThat(own.lines()
                                    .filter(line -> line.contains("\"name\": \"" + name + "\""))
                                    .findFirst()
                                    .orElseThrow())
                            .endsWith(" // " + mark));
        }
        for (int mark = 0; mark < 12; mark++) {
            assertThat(saved).containsOnlyOnce("// " + mark + "\n");
        }
    }

    /** {@code marks} is kept in step: by collection and field, the number in its comment. */
    private static Model edited(Model model, Dice dice, String name, Map<String, Map<String, Integer>> marks) {
        CollectionDef collection = dice.pick(model.collections());
        Map<String, Integer> own = marks.get(collection.path().collectionId());
        List<Field> fields = new ArrayList<>(collection.fields());
        Field field = dice.pick(fields);
        switch (dice.below(fields.size() > 1 ? 5 : 4)) {
            case 0 -> {
                own.put(name, own.remove(field.name()));
                return FieldEdits.rename(model, FieldRef.top(collection.path()).child(field.name()), name);
            }
            case 1 -> {
                marks.put(name, own);
                return CollectionEdits.rename(model, collection.path(), name).model();
            }
            case 2 -> {
                List<CollectionDef> turned = new ArrayList<>(model.collections());
                Collections.rotate(turned, 1);
                return model.withCollections(turned);
            }
            case 3 -> Collections.swap(fields, fields.indexOf(field), 0);
            default -> {
                own.remove(field.name());
                fields.remove(field);
            }
        }
        return CollectionEdits.update(model, collection.path(), old -> old.withFields(List.copyOf(fields)));
    }
}
