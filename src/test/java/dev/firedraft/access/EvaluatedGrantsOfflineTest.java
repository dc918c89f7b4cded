package dev.firedraft.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.FieldEdits;
import dev.firedraft.edit.FieldRef;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.generate.rules.RulesMarkers;
import dev.firedraft.model.Access;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.model.WideMatch;
import dev.firedraft.review.Review;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.HandWritten;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluatedGrantsOfflineTest {
    private static final Model MODEL = HandWritten.studio();

    private static List<String> findings(Model model, FindingType type) {
        return Lists.map(
                Lists.filter(Review.of(model, "").findings(), finding -> finding.type() == type), Finding::message);
    }

    private static Model matching(String path, Operation operation, Grant grant) {
        return MODEL.withMatches(
                List.of(new WideMatch(PathTemplate.parse(path), Access.SERVERS_ONLY.with(operation, List.of(grant)))));
    }

    @Test
    void aMatchThatLetsStrangersWriteIsOpen() {
        assertThat(findings(MODEL, FindingType.OPEN_WRITE)).isEmpty();
        assertThat(findings(matching("**", Operation.DELETE, new Grant.SignedIn()), FindingType.OPEN_WRITE))
                .singleElement()
                .asString()
                .contains("The match **");
    }

    @Test
    void aMatchThatLetsUsersChooseTheirOrganisationIsAnEscalation() {
        assertThat(findings(MODEL, FindingType.PRIVILEGE_ESCALATION)).isEmpty();
        Grant owner = new Grant.Owner(FieldOrWildcard.parse("{userId}"));
        assertThat(findings(matching("users/{userId}/**", Operation.UPDATE, owner), FindingType.PRIVILEGE_ESCALATION))
                .anySatisfy(message -> assertThat(message).contains("orgId"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"a/**/b/**|one **", "films/{id}|in that collection", "a b/**|\"a b\"", "a/{request}/**|{request}"})
    void aMatchThatRulesCannotSayLetsNobodyThrough(String path, String reason) {
        Model model = matching(path, Operation.GET, new Grant.Anyone());
        assertThat(findings(model, FindingType.INVALID_GRANT))
                .singleElement()
                .asString()
                .contains(reason);
        assertThat(RulesGenerator.generate(model).text()).doesNotContain(RulesMarkers.MATCHES);
    }

    @Test
    void aNotCannotHoldWhatFailsOnAMissingField() {
        Grant differs = new Grant.Claim("plan", new Match.NotEquals(new Value.Text("free")));
        assertThat(findings(matching("**", Operation.GET, new Grant.Not(differs)), FindingType.INVALID_GRANT))
                .singleElement()
                .asString()
                .contains("State what must hold instead");
    }

    @Test
    void renamesFollowIntoSourcesAndMatches() {
        Model renamed = FieldEdits.rename(
                MODEL, FieldRef.of(MODEL, PathTemplate.parse("users/{userId}"), FieldPath.of("orgId")), "company");
        renamed = CollectionEdits.rename(renamed, PathTemplate.parse("users/{userId}"), "people")
                .model();
        assertThat(ModelFiles.text(renamed))
                .contains("\"document\": \"people/$uid\", \"field\": \"company\"", "\"people/{userId}/**")
                .doesNotContain("users");
        assertThat(findings(renamed, FindingType.INVALID_GRANT)).isEmpty();
    }
}
