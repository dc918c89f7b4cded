package dev.firedraft.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.fault.ModelFaults;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Model;
import dev.firedraft.schema.Schema;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NoDanglingUseTest {
    @Property(tries = 60, seed = "5")
    void renamesAndMovesLeaveEveryUseLeadingSomewhere(@ForAll long seed) throws FileProblem {
        RandomEdits edits = new RandomEdits(seed);
        Model model = Forum.MODEL;
        int made = 0;
        for (int tries = 0; tries < 200 && made < 8; tries++) {
            try {
                model = edits.apply(model);
            } catch (EditRefused refused) {
                continue;
            }
            made++;
            assertThat(danglingIn(model)).as(ModelFiles.text(model)).isEmpty();
        }

        assertThat(made).isEqualTo(8);
        assertThat(links(model)).isGreaterThanOrEqualTo(links(Forum.MODEL));
        assertThat(ModelFiles.parse("edited", ModelFiles.text(model).getBytes(UTF_8))
                        .model())
                .isEqualTo(model);
    }

    @Test
    void theCheckSeesARenameThatNothingFollowed() {
        Model broken = FieldEdits.update(Forum.MODEL, Forum.field(Forum.USERS, "nick"), field -> field.withName("x"));

        assertThat(danglingIn(broken)).isNotEmpty();
    }

    private static List<String> danglingIn(Model model) {
        return ModelFaults.in(Analysis.of(model, "")).stream()
                .filter(finding -> finding.severity() == Severity.ERROR)
                .map(finding -> finding.rule() + ": " + finding.message())
                .toList();
    }

    private static int links(Model model) {
        return new Schema(model).links().all().size();
    }
}
