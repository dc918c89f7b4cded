package dev.firedraft.ui.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.window.WholeWindow;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ComparePaneTest extends WholeWindow {
    private static final String SAME = "No difference in structure, cost, indexes or access.";

    @BeforeEach
    void openTheTab() throws FileProblem {
        open(Models.billingExample());
        command("Compare");
        awaitText(SAME);
    }

    @Test
    void showsWhoGainedAccessSinceTheSave() {
        edit(ComparePaneTest::openUsersToAnyone);
        awaitText("anyone");

        command("Save");
        awaitText(SAME);
    }

    @Test
    void aPinnedStateOutlastsASave() {
        pressButton("Pin This State");
        edit(ComparePaneTest::openUsersToAnyone);
        command("Save");

        awaitText("anyone");
        assertThat(texts()).contains("Pinned at").doesNotContain(SAME);
    }

    @Test
    void comparesWithAnotherFile() throws FileProblem {
        Path other = folder.resolve("other.firedraft.json");
        ModelFiles.save(Models.of("'collections': [{'path': 'rooms/{room}'}]"), other);
        choosers.willChoose(other);

        choose("Compare with", "Another File…");

        awaitText("rooms/{room}");
        assertThat(texts()).contains("other.firedraft.json", "removed");
    }

    private static Model openUsersToAnyone(Model model) {
        CollectionDef users = model.collections().get(0);
        return model.withCollections(Lists.replace(
                model.collections(),
                0,
                users.withAccess(users.access().with(Operation.GET, List.of(new Grant.Anyone())))));
    }
}
