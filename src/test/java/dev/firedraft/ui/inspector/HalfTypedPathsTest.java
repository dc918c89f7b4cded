package dev.firedraft.ui.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import javafx.event.ActionEvent;
import javafx.scene.control.TextInputControl;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each box is left after every letter of its text, and the model must be whole again at the last. */
class HalfTypedPathsTest extends Inspecting {
    private static final PathTemplate POSTS = PathTemplate.parse("posts/{postId}");

    private static final Model MODEL = Models.of("""
            'collections': [
              {'path': 'users/{userId}', 'fields': [{'name': 'nick', 'type': 'string'}]},
              {'path': 'posts/{postId}', 'fields': [
                {'name': 'by', 'type': 'string', 'references': 'users/{userId}', 'perTarget': 12},
                {'name': 'nick', 'type': 'string', 'copyOf': {'via': 'by', 'field': 'nick'}},
                {'name': 'stars', 'type': 'integer',
                 'derived': {'sum': 'posts/{postId}/votes/{voteId}', 'field': 'n', 'by': 'trigger', 'shards': 4}}]},
              {'path': 'posts/{postId}/votes/{voteId}', 'fields': [{'name': 'n', 'type': 'integer'}]},
              {'path': 'users/{userId}/feed/{itemId}', 'fanOut': {'from': 'posts/{postId}', 'recipient': '{voteId}',
                'audience': {'query': 'posts/{p}/votes', 'where': [['n', '>', 3]], 'with': {'p': '$postId'}}}}],
            'patterns': [{'name': 'Vote', 'steps': [
              {'id': 'top', 'query': 'posts', 'where': [['by', '==', '$uid']], 'orderBy': [['stars', 'desc']], 'limit': 5},
              {'queryGroup': 'votes', 'where': [['n', '==', 1]], 'uses': ['n']},
              {'update': 'posts/{postId}/votes/{voteId}', 'fields': ['n'], 'values': {'n': {'increment': 1}},
               'forEach': 'top', 'with': {'postId': '$top.__name__', 'voteId': '$uid'}}]}]""");

    @BeforeEach
    void openTheModel() {
        now(() -> session.open(MODEL));
    }

    private void retypeEach(String name) {
        List<TextInputControl> boxes = named(name, TextInputControl.class);
        assertThat(boxes).as(name).isNotEmpty();
        for (int i = 0; i < boxes.size(); i++) {
            String whole = boxes.get(i).getText();
            for (int length = 0; length <= whole.length(); length++) {
                TextInputControl box = named(name, TextInputControl.class).get(i);
                String typed = whole.substring(0, length);
                now(() -> {
                    box.setText(typed);
                    box.fireEvent(new ActionEvent());
                });
            }
            assertThat(session.model()).as(name + " " + whole).isEqualTo(MODEL);
        }
    }

    @Test
    void theStepsOfAPattern() {
        select(new Selection.OfPattern("Vote"));
        for (int step = 1;
                step <= MODEL.pattern("Vote").orElseThrow().allSteps().size();
                step++) {
            push("Details of step " + step);
        }
        retypeEach("Path");
    }

    @Test
    void aReferenceAndASum() {
        select(new Selection.OfField(POSTS, FieldPath.of("by")));
        retypeEach("Refers to");
        select(new Selection.OfField(POSTS, FieldPath.of("stars")));
        retypeEach("Summed collection");
    }

    @Test
    void aCollectionsIdAndWildcard() {
        select(Selection.of(POSTS));
        push("Path and id");
        retypeEach("Collection id");
        retypeEach("Wildcard or fixed id");
    }

    @Test
    void aFanOut() {
        select(Selection.of(PathTemplate.parse("users/{userId}/feed/{itemId}")));
        push("Fan-out");
        retypeEach("Source of the fan-out");
        retypeEach("Path");
    }
}
