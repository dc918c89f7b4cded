package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.review.Review;
import org.junit.jupiter.api.Test;

class TtlMisuseTest {
    private static final Case PINGS = new Case("ttl-misuse", """
            'collections': [{'path': 'pings/{id}', 'access': {'create': 'signedIn'},
              'fields': [{'name': 'sentAt', 'type': 'timestamp', 'serverTime': true, 'ttl': true}]}],
            'patterns': [{'name': 'Ping', 'steps': [{'create': 'pings/{id}'}]}]""");

    private static final Case LATER = PINGS.with("'serverTime': true, ", "");

    private static final Case OUTBOX = new Case("ttl-misuse", """
            'variables': {'mails': 1000}, 'scenarios': {'Busy': {'mails': 5000}},
            'collections': [
              {'path': 'outbox/{id}', 'fields': [{'name': 'delivery', 'type': 'map',
                'fields': [{'name': 'purgeAt', 'type': 'timestamp', 'ttl': true}]}]},
              {'path': 'outbox/{id}/attempts/{a}', 'count': 3, 'fields': [{'name': 'ok', 'type': 'boolean'}]}],
            'patterns': [{'name': 'Queue', 'actor': 'server', 'perDay': 'mails', 'steps': [{'create': 'outbox/{id}'}]}]""");

    private static final Case CANCELLED = OUTBOX.with(
            "'patterns': [",
            "'patterns': [{'name': 'Cancel', 'actor': 'server', 'steps': [{'delete': 'outbox/{id}'}]}, ");

    @Test
    void theServersTimeExpiresAtOnce() {
        assertThat(PINGS.finding().title()).isEqualTo("Documents of pings expire as they are written");
        assertThat(PINGS.finding().severity()).isEqualTo(Severity.WARNING);
    }

    @Test
    void aTimeThatTheAppChoosesIsQuiet() {
        LATER.assertQuiet();
        LATER.with("'create': 'pings/{id}'", "'create': 'pings/{id}', 'values': {'sentAt': '$inAWeek'}")
                .assertQuiet();
        PINGS.with(", 'ttl': true", "").assertQuiet();
    }

    @Test
    void aPatternCanStateThePresent() {
        Case stated = LATER.with("'create': 'pings/{id}'", "'create': 'pings/{id}', 'values': {'sentAt': '$now'}");

        assertThat(stated.finding().detail()).contains("“Ping” writes a time that has already come");
        assertThat(stated.fix().fields("pings/{id}")).containsExactly("sentAt", "expiresAt");
        assertThat(stated.with("sentAt", "expiresAt").fix().fields("pings/{id}"))
                .containsExactly("expiresAt");
        assertThat(OUTBOX.with(
                                "'create': 'outbox/{id}'",
                                "'create': 'outbox/{id}', 'values': {'delivery': {'purgeAt': '$now'}}")
                        .findings())
                .hasSize(2);
    }

    @Test
    void aCopyOfTheServersTimeHasPassedToo() {
        Case feed = PINGS.with(", 'ttl': true}]}", """
                }]}, {'path': 'users/{u}'},
                {'path': 'users/{u}/feed/{id}', 'fields': [{'name': 'sentAt', 'type': 'timestamp', 'ttl': true}],
                 'fanOut': {'from': 'pings/{id}', 'audience': {'query': 'users'}, 'recipient': '{u}'}}""");

        assertThat(feed.finding().detail()).contains("a copy of pings.sentAt");
        assertThat(feed.fix().field("users/{u}/feed/{id}", "expiresAt").ttl()).isTrue();
    }

    @Test
    void aPolicyThatIsKeptByHandCounts() {
        Case kept = PINGS.with(", 'ttl': true", "").with("'patterns'", """
                'fieldOverrides': [{'collectionGroup': 'pings', 'fieldPath': 'sentAt', 'ttl': true, 'indexes': []}], 'patterns'""");

        assertThat(kept.finding().detail()).contains("kept by hand");
    }

    @Test
    void aMarkThatIsSetLaterMayBeAWayToDelete() {
        assertThat(PINGS.with("'ttl'", "'optional': true, 'ttl'").finding().severity())
                .isEqualTo(Severity.NOTE);
    }

    @Test
    void theFixKeepsTheTimeOfTheWriteAndSaysWhoChoosesTheExpiry() {
        Fixed fixed = PINGS.fix();

        assertThat(fixed.field("pings/{id}", "sentAt"))
                .isEqualTo(Field.of("sentAt", FieldType.TIMESTAMP).with(Flag.SERVER_TIME));
        assertThat(fixed.field("pings/{id}", "expiresAt").ttl()).isTrue();
        assertThat(fixed.outcome().accessNotes()).singleElement().asString().contains("expiresAt");
    }

    @Test
    void aFieldThatIsNamedForExpiryStopsTakingTheServersTime() {
        assertThat(PINGS.with("sentAt", "expiresAt")
                        .fix()
                        .collection("pings/{id}")
                        .fields())
                .containsExactly(Field.of("expiresAt", FieldType.TIMESTAMP).with(Flag.TTL));
    }

    @Test
    void aSubcollectionIsStrandedUntilATriggerDeletesIt() {
        assertThat(OUTBOX.finding().message()).contains("The TTL of outbox leaves attempts behind", "3 documents");
        PatternEstimate trigger = Analysis.of(OUTBOX.fix().model(), "Busy")
                .pattern("Clean up under outbox")
                .orElseThrow();

        assertThat(trigger.daily().deletes()).isEqualTo(5_000 * 3);
    }

    @Test
    void aSubcollectionThatExpiresOrFollowsItsParentsDeletesIsQuiet() {
        OUTBOX.with(
                        "{'name': 'ok', 'type': 'boolean'}",
                        "{'name': 'm', 'type': 'map', 'fields': [{'name': 'until', 'type': 'timestamp', 'ttl': true}]}")
                .assertQuiet();
        OUTBOX.with("'count': 3,", """
                'fanOut': {'from': 'outbox/{id}', 'audience': {'query': 'outbox'}, 'recipient': '{id}', 'on': ['create', 'delete']},""").assertQuiet();
    }

    @Test
    void whatADeleteLeavesTooIsSaidOnceAndMendedForBoth() {
        Case orphaned = new Case("orphaned-subcollection", CANCELLED.members());

        CANCELLED.assertQuiet();
        assertThat(orphaned.finding().detail()).contains("Its TTL leaves them too");
        assertThat(Review.of(orphaned.fix().model(), "").findings())
                .extracting(Finding::rule)
                .doesNotContain("ttl-misuse");
    }

    @Test
    void aPatternThatCleansUpAfterItselfDoesNothingForExpiry() {
        assertThat(CANCELLED
                        .with(
                                "{'delete': 'outbox/{id}'}",
                                "{'delete': 'outbox/{id}'}, {'delete': 'outbox/{id}/attempts/{a}'}")
                        .findings())
                .hasSize(1);
    }
}
