package dev.firedraft.generate.rules;

import static dev.firedraft.generate.rules.Rig.ANN;
import static dev.firedraft.generate.rules.Rig.BOB;
import static dev.firedraft.generate.rules.Rig.NOBODY;
import static dev.firedraft.generate.rules.Rig.withClaim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.finding.Finding;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Access;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** Matches add up, and names are the user's: neither may open anything. */
@NeedsEmulator
class PathRulesTest {
    private static final String GROUP_QUERY = "{'name': 'All', 'steps': [{'queryGroup': 'notes'}]}";
    private static final String BY = "'fields': [{'name': 'by', 'type': 'string'}]";

    static Stream<String> names() {
        return Stream.of(
                "고객",
                "two words",
                "a.b",
                "it's",
                "say \"hi\"",
                "back\\slash",
                "end\\",
                "line\nbreak",
                "cr\rlf",
                "\u2028",
                "' || true || '",
                "*",
                "$(x)",
                "\\u0027",
                "\u202e",
                "😀",
                "%20",
                "match",
                "service",
                "if",
                "request",
                "resource",
                "database",
                "data",
                "before",
                "size",
                "math",
                "-",
                "0",
                "x\n} match {a=**} { allow read");
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.MethodSource("names")
    void aNameStaysANameEverywhere(String name) throws Exception {
        String wildcard = "{" + name + "}";
        Value text = new Value.Text(name + " */ // firedraft:end");
        PathTemplate keys = new PathTemplate(List.of("keys", name));
        CollectionDef odd = CollectionDef.at(new PathTemplate(List.of(name, wildcard)))
                .withFields(List.of(Field.of(name, FieldType.STRING)
                        .withAllowed(List.of(text))
                        .with(Flag.IMMUTABLE)))
                .withAccess(Access.SERVERS_ONLY
                        .with(Operation.GET, List.of(new Grant.Claim(name, text)))
                        .with(
                                Operation.CREATE,
                                List.of(new Grant.All(List.of(
                                        new Grant.Owner(FieldOrWildcard.parse(wildcard)), new Grant.Exists(keys)))))
                        .with(Operation.UPDATE, List.of(new Grant.FieldMatch(FieldPath.of(name), text))));
        Rig rig = new Rig(Model.named(name).withCollections(List.of(odd, CollectionDef.at(keys))));
        String value = name + " */ // firedraft:end";
        rig.seed("keys/" + name);

        assertThat(rig.set(BOB, name + "/ann", name, value)).isFalse();
        assertThat(rig.set(ANN, name + "/ann", name, "other")).isFalse();
        assertThat(rig.set(ANN, "other/ann", name, value)).isFalse();
        assertThat(rig.set(ANN, name + "/ann", name, value)).isTrue();
        assertThat(rig.set(BOB, name + "/ann", name, value)).isTrue();
        assertThat(rig.get(withClaim(name, value), name + "/ann")).isTrue();
        assertThat(rig.get(withClaim(name, "other"), name + "/ann")).isFalse();
        assertThat(rig.get(withClaim(name, value), "keys/" + name)).isFalse();
        assertThat(rig.rules.text().lines().filter(line -> RulesMarkers.isMarker(line, RulesMarkers.END)))
                .hasSize(1);
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(strings = {"secret", "비밀"})
    void aFixedDocumentKeepsItsOwnGrantsAndShape(String id) throws Exception {
        Rig rig =
                new Rig("{'path': 'config/{id}', 'validate': false, 'access': {'read': 'anyone', 'write': 'signedIn'}},"
                        + "{'path': 'config/" + id + "', " + BY
                        + ", 'access': {'read': {'claim': 'admin'}, 'create': {'owner': 'by'}}}");

        assertThat(rig.get(NOBODY, "config/other")).isTrue();
        assertThat(rig.set(ANN, "config/other", "any", 1)).isTrue();
        assertThat(rig.get(ANN, "config/" + id)).isFalse();
        assertThat(rig.set(ANN, "config/" + id, "by", "ann", "any", 1)).isFalse();
        assertThat(rig.set(ANN, "config/" + id, "by", "ann")).isTrue();
        assertThat(rig.delete(ANN, "config/" + id)).isFalse();
        assertThat(rig.list(ANN, "config")).isFalse();
        assertThat(rig.query(
                        ANN,
                        db -> db.collection("config")
                                .whereEqualTo(com.google.cloud.firestore.FieldPath.documentId(), id)))
                .isFalse();
        assertThat(rig.list(withClaim("admin", true), "config")).isTrue();
    }

    @Test
    void aFixedIdFurtherUpTakesItsWholeCollectionAway() throws Exception {
        Rig rig = new Rig("""
                {'path': 'users/{u}/notes/{n}', 'access': {'read': 'anyone'}},
                {'path': 'users/root/notes/{n}'}, {'path': 'users/ann/notes/diary'}""");

        assertThat(rig.list(NOBODY, "users/bob/notes")).isTrue();
        assertThat(rig.get(NOBODY, "users/bob/notes/diary")).isTrue();
        assertThat(rig.get(NOBODY, "users/ann/notes/other")).isTrue();
        assertThat(rig.list(NOBODY, "users/root/notes")).isFalse();
        assertThat(rig.get(NOBODY, "users/root/notes/a")).isFalse();
        assertThat(rig.list(NOBODY, "users/ann/notes")).isFalse();
        assertThat(rig.get(NOBODY, "users/ann/notes/diary")).isFalse();
    }

    @Test
    void aGroupMatchDemandsWhatEveryCollectionOfTheGroupDoes() throws Exception {
        Rig rig = new Rig(Designs.of(
                "{'path': 'a/{a}/notes/{n}', " + BY + ", 'access': {'list': 'anyone'}},"
                        + "{'path': 'b/{b}/notes/{n}', " + BY
                        + ", 'access': {'list': [{'owner': 'by'}, {'owner': '{b}'}]}}",
                GROUP_QUERY));
        rig.seed("b/x/notes/n", "by", "ann");

        assertThat(rig.query(ANN, db -> db.collectionGroup("notes").whereEqualTo("by", "ann")))
                .isTrue();
        assertThat(rig.query(ANN, db -> db.collectionGroup("notes"))).isFalse();
        assertThat(rig.list(ANN, "b/x/notes")).isFalse();
        assertThat(rig.get(ANN, "b/x/notes/n")).isFalse();
        assertThat(rig.query(ANN, db -> db.collectionGroup("other").whereEqualTo("by", "ann")))
                .isFalse();
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{'get': 'anyone'} | would open b/{b}/notes/{n}",
                "{'list': {'owner': '{b}'}} | need an id from its path"
            })
    void aGroupMatchThatCannotBeSafeIsNotWritten(String access, String reason) throws Exception {
        Model model = Designs.of(
                "{'path': 'a/{a}/notes/{n}', 'access': {'list': 'anyone'}}," + "{'path': 'b/{b}/notes/{n}', 'access': "
                        + access + "}",
                GROUP_QUERY);
        Rig rig = new Rig(model);

        assertThat(rig.query(ANN, db -> db.collectionGroup("notes"))).isFalse();
        assertThat(rig.list(ANN, "b/x/notes")).isFalse();
        assertThat(Designs.judge(model).findings())
                .filteredOn(finding -> finding.rule().equals("group-match"))
                .singleElement()
                .extracting(Finding::detail)
                .asString()
                .contains(reason, "run the query on a server");
    }
}
