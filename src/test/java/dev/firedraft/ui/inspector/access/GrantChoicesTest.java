package dev.firedraft.ui.inspector.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.access.Policy;
import dev.firedraft.edit.Blank;
import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.files.model.Samples;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import dev.firedraft.ui.inspector.Clinic;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrantChoicesTest {
    private static final Model MODEL = Clinic.MODEL;
    private static final Catalog CATALOG = new Catalog(MODEL);

    private static CollectionDef collection(String id) {
        return CATALOG.group(id).get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"users", "clinics", "staff", "visits"})
    void everyKindOfGrantStartsValid(String id) {
        CollectionDef guarded = collection(id);
        List<Grant> starts = GrantChoices.of(MODEL, CATALOG, guarded).starts();
        Model granted = CollectionEdits.update(
                MODEL, guarded.path(), old -> old.withAccess(Access.SERVERS_ONLY.with(Operation.UPDATE, starts)));

        assertThat(starts).extracting(GrantText::kind).hasSize(17).doesNotHaveDuplicates();
        assertThat(Review.of(granted, "").findings())
                .filteredOn(finding -> finding.rule().equals("invalid-grant"))
                .isEmpty();
    }

    @Test
    void aWildcardIsLeftOpenWhereNoFieldIsSureToHoldIt() {
        GrantChoices choices = GrantChoices.of(MODEL, CATALOG, collection("drugs"));
        Narrowed vet = choices.filled(Narrowed.of(new Grant.HasRole("vet")));

        assertThat(vet.with()).isEmpty();
        assertThat(choices.unfilled(vet)).extracting(Blank::name).containsExactly("clinicId");
    }

    @Test
    void aRoleIsNotOfferedWhatIsDefinedThroughIt() {
        Model model = Models.of(
                "'roles': {'a': 'signedIn', 'b': {'role': 'a'}, 'c': {'not': {'role': 'b'}}, 'd': {'role': 'd'}}");
        GrantChoices choices = GrantChoices.ofRole(model, new Catalog(model), "a");

        assertThat(choices.roles()).containsExactly("d");
        assertThat(choices.unfilled(Narrowed.of(new Grant.Exists(PathTemplate.parse("teams/{anyName}")))))
                .isEmpty();
        assertThat(choices.starts()).contains(new Grant.HasRole("d"));
    }

    @Test
    void aMixOfAndAndOrIsBracketed() {
        Grant either = new Grant.Any(List.of(new Grant.HasRole("vet"), Grant.Owner.of("keeper")));

        assertThat(GrantText.of(new Grant.All(List.of(new Grant.Account(""), new Grant.Not(either)))))
                .isEqualTo("A real account and Not (Role vet or Owner keeper)");
    }

    @Test
    void everyGrantThatCanBeChosenStartsValid() {
        Model bare = Models.of("'collections': [{'path': 'notes/{noteId}'}]");
        for (Model model : Lists.append(Lists.map(Samples.all(), Samples.Sample::model), bare)) {
            List<Finding> before = new Policy(new Schema(model)).findings();
            for (CollectionDef collection : model.collections()) {
                GrantChoices choices = GrantChoices.of(model, new Catalog(model), collection);
                List<Grant> starts = Lists.filter(
                        choices.starts(), start -> choices.lack(start).isEmpty());
                for (Grant start : Lists.concat(choices.ready(), starts)) {
                    Model granted = CollectionEdits.put(
                            model,
                            collection.withAccess(collection
                                    .access()
                                    .with(
                                            Operation.UPDATE,
                                            Lists.append(collection.access().of(Operation.UPDATE), start))));
                    assertThat(new Policy(new Schema(granted)).findings())
                            .as("%s on %s", start, collection.path())
                            .filteredOn(finding -> finding.severity() == Severity.ERROR)
                            .isSubsetOf(before);
                }
            }
        }
    }
}
