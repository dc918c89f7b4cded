package dev.firedraft.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.RoleEdits;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.live.deploy.Outcome;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Place;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.testing.Kitchen;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WideningFixesTest {
    private static Review mailing(String readers) {
        return Review.of(Models.of("""
'collections': [
{'path': 'users/{id}', 'id': 'uid', 'fields': [{'name': 'email', 'type': 'string', 'unique': true}], 'access': {'get': %s}},
{'path': 'posts/{id}', 'fields': [{'name': 'by', 'type': 'string', 'references': 'users/{id}'}], 'access': {'read': 'signedIn', 'create': {'owner': 'by'}}}],
'patterns': [{'name': 'Mail', 'actor': 'server', 'steps': [{'id': 'p', 'query': 'posts', 'limit': 20}, {'get': 'users/{id}', 'forEach': 'p', 'with': {'id': '$p.by'}}]}]""".formatted(readers)), "");
    }

    @Test
    void aPrivateValueIsNotCopiedToWhereMorePeopleReadIt() {
        Review review = mailing("{'owner': '{id}'}");
        FixAll fixed = FixAll.of(review, FindingType.N_PLUS_ONE);
        assertThat(fixed.model()).isEqualTo(review.model());
        Finding left = fixed.left().get(0);
        assertThat(fixed.reasons().get(left)).contains("Copy email into posts", "would let people read a value");
        assertThat(Preview.of(review.fixesFor(left).get(0), review.analysis())
                        .outcome()
                        .readNotes())
                .containsExactly("Whoever can read posts now sees users.email, as byEmail.");
    }

    @Test
    void aValueThatTheyReadAlreadyIsCopiedCheckedAndNotUnique() {
        FixAll fixed = FixAll.of(mailing("'signedIn'"), FindingType.N_PLUS_ONE);
        assertThat(fixed.left()).isEmpty();
        Field copy = fixed.model()
                .collections()
                .get(1)
                .field(FieldPath.of("byEmail"))
                .orElseThrow();
        assertThat(copy.constraints())
                .containsExactly(
                        new CopyOf(FieldOrWildcard.field("by"), FieldPath.of("email"), CopyOf.Sync.TRIGGER, true));
        assertThat(fixed.applied().get(0).outcome().accessNotes()).isEmpty();
    }

    @Test
    void aRefactoringThatOnlyTheWrittenRulesShowToBeOpenIsRefused() {
        Refactoring longer = new Refactoring() {
            @Override
            public String title() {
                return "Allow more lines than rules can check";
            }

            @Override
            public Outcome apply(Analysis analysis) {
                return Outcome.of(Models.of(Kitchen.TEXT
                        .replace("'limit': 3}", "'limit': 90}")
                        .replace("'copyOf': {'via': 'dish', 'field': 'cents'}", "'minimum': 1")));
            }
        };
        assertThatThrownBy(() -> Preview.of(longer, Analysis.of(Kitchen.model(), "")))
                .isInstanceOf(EditRefused.class)
                .hasMessageContaining("would leave the rules open");
    }

    @Test
    void aPartOfAModelHoldsWhatItsRolesLookUp() {
        Neighbourhoods model = new Neighbourhoods(Analysis.of(Kitchen.model(), ""));
        assertThat(model.part(Set.copyOf(Neighbourhoods.namesAt(Place.of(Kitchen.DISHES))))
                        .collections())
                .map(CollectionDef::path)
                .contains(Kitchen.STAFF);
        assertThat(model.part(Set.copyOf(Neighbourhoods.namesAt(Place.of(Kitchen.STAFF))))
                        .patterns())
                .map(AccessPattern::name)
                .contains("Menu");
        assertThat(Neighbourhoods.changedNames(
                        Kitchen.model(), RoleEdits.setGrants(Kitchen.model(), "buyer", List.of())))
                .containsExactly("role buyer");
    }
}
