package dev.firedraft.ui.fixes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import java.util.List;
import org.junit.jupiter.api.Test;

class OfferTest {
    private record Rename(String title) implements Refactoring {
        @Override
        public Refactoring.Outcome apply(Analysis analysis) {
            EditRefused.require(!title.equals("Refused"), "It shows only when it is tried.");
            return Refactoring.Outcome.of(analysis.model().withName(title));
        }
    }

    @Test
    void aRefactoringThatIsRefusedWhenTriedIsNotOffered() {
        List<Refactoring> both = List.of(new Rename("Refused"), new Rename("Made"));
        assertThat(Offer.among(both, Analysis.of(Model.named("Test"), "")))
                .extracting(Offer::title)
                .containsExactly("Made");
    }
}
