package dev.firedraft.importer.repo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.importer.Imported;
import dev.firedraft.model.Access;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Models;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdiomsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '^', textBlock = """
            get    # true                                                  # 'anyone'
            get    # null != request.auth                                  # 'signedIn'
            get    # !(request.auth.uid == null)                           # 'signedIn'
            get    # request.auth != null && id == request.auth.uid        # {'owner': '{id}'}
            get    # resource.data['by'] == request.auth.uid               # {'owner': 'by'}
            create # request.auth.uid == request.resource.data.meta.by     # {'owner': 'meta.by'}
            create # request.auth.uid == resource.data.by                  # {'custom': 'request.auth.uid == resource.data.by'}
            list   # request.auth.uid in resource.data.team                # {'member': 'team'}
            get    # request.auth.token.admin                              # {'claim': 'admin'}
            get    # request.auth.token.get('r', 'none') == 'boss'         # {'claim': 'r', 'equals': 'boss'}
            get    # request.auth.token.get('r', 1) == 1                   # {'custom': 'request.auth.token.get(\\u0027r\\u0027, 1) == 1'}
            get    # resource.data.shown || request.auth.uid == id         # [{'field': 'shown', 'equals': true}, {'owner': '{id}'}]
            get    # exists(/databases/$(database)/documents/staff/$(request.auth.uid)) # {'exists': 'staff/$uid'}
            get    # get(/databases/$(database)/documents/b/$(id)).data.by == request.auth.uid # {'document': 'b/{id}', 'owner': 'by'}
            get    # request.auth != null && (id < 1 || id > 2) && id != 0 # {'all': ['signedIn', {'custom': '(id < 1 || id > 2) && id != 0'}]}
            get    # request.auth.token.get('r', '') in ['a', 'b']                    # {'claim': 'r', 'in': ['a', 'b']}
            get    # resource.data.host == id                                         # {'field': 'host', 'sameAs': '{id}'}
            get    # !('gone' in resource.data)                                       # {'field': 'gone', 'absent': true}
            get    # resource.data.get('state', []) != 'x'                            # {'not': {'field': 'state', 'equals': 'x'}}
            get    # resource.data.rank != 3                                          # {'field': 'rank', 'notEquals': 3}
            get    # resource.data.rank > 3                                           # {'custom': 'resource.data.rank > 3'}
            update # request.auth != null && request.resource.data.done == true       # {'signedIn': true, 'sets': {'done': true}}
            update # request.auth.uid == resource.data.by && request.auth.uid == request.resource.data.by # {'owner': 'by'}
            """)
    void becomesAGrant(String operation, String condition, String grant) throws FileProblem {
        Model model = Repos.imported(Repos.wrapped("match /a/{id} { allow " + operation + ": if " + condition + "; }"))
                .model();
        assertThat(model.collections().get(0).access()).isEqualTo(access("'" + operation + "': " + grant));
        assertThat(model.customRules()).isEmpty();
    }

    @Test
    void functionsAreFollowedAndWhatIsNotUnderstoodIsKept() throws FileProblem {
        Imported imported = Repos.imported(Repos.text("club.rules"));
        Model model = imported.model();
        assertThat(model.collections())
                .extracting(collection -> collection.path().toString())
                .containsExactly(
                        "members/{memberId}",
                        "members/{memberId}/drafts/{id}",
                        "teams/{teamId}",
                        "teams/{teamId}/games/{gameId}",
                        "notes/{noteId}",
                        "letters/{letterId}",
                        "referees/{refereeId}");
        assertThat(model.collections()).noneMatch(CollectionDef::validate);
        assertThat(model.collections().get(0).access().of(Operation.UPDATE))
                .containsExactly(
                        new Grant.All(List.of(
                                new Grant.With(
                                        new Grant.HasRole("is_"), Map.of("uid", FieldOrWildcard.parse("{memberId}"))),
                                new Grant.Unchanged(List.of(FieldPath.of("rank"))))),
                        new Grant.Claim("role", new Value.Text("admin")));
        assertThat(model.collections().get(3).fields())
                .extracting(Field::name, Field::type, Field::optional)
                .containsExactly(
                        tuple("score", FieldType.INTEGER, false),
                        tuple("note", FieldType.STRING, true),
                        tuple("host", FieldType.STRING, false));
        assertThat(model.customRules())
                .contains(
                        "// Nothing calls this yet.\nfunction isWeekend() { return request.time.dayOfWeek() > 5; }",
                        "  return game.score is int && game.score >= 0 /* no penalties */\n",
                        "function valid2(letter)",
                        "  // Only the hosts' own.\n  allow delete: if signedIn() && isHome();")
                .doesNotContain("hasRole", "match /letters");
        assertThat(model.collections().get(4).access().of(Operation.UPDATE)).hasSize(1);
        assertThat(imported.notes())
                .anyMatch(note -> note.contains("marked changeable: ") && note.contains("notes.author"));
    }

    @Test
    void aRecursiveMatchComesInOnceAsAMatch() throws FileProblem {
        Model model = Repos.imported(Repos.text("overlapping.rules")).model();
        assertThat(model.collection(PathTemplate.parse("homes/{homeId}/rooms/{roomId}"))
                        .orElseThrow()
                        .access()
                        .of(Operation.CREATE))
                .isEmpty();
        assertThat(model.customRules()).doesNotContain("homes");
        assertThat(model.matches())
                .filteredOn(match -> match.path().toString().equals("homes/{uid}/**"))
                .singleElement()
                .satisfies(match -> assertThat(match.access().of(Operation.CREATE))
                        .containsExactly(new Grant.Owner(FieldOrWildcard.parse("{uid}"))));
    }

    @Test
    void aWildcardThatAnExportWouldChangeIsRefused() {
        assertThatThrownBy(
                        () -> Repos.imported(
                                "service cloud.firestore {\nmatch /databases/{d}/documents/a/{b}/{rest=**} {\nallow get: if rest[0] == 'c'; } }"))
                .isInstanceOf(FileProblem.class)
                .hasMessageContaining("line 3")
                .hasMessageContaining("rules_version '2'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '^', textBlock = """
        request.auth != null     # 'user'
        request.auth.token.admin # {'claims': {'admin': true}}
        false                    # 'server'
        """)
    void thePatternOfAnIndexIsRunByWhoeverMayList(String condition, String actor) throws FileProblem {
        CompositeIndex index = new CompositeIndex(
                "a",
                QueryScope.COLLECTION,
                List.of(
                        new IndexField(FieldPath.of("x"), IndexMode.Plain.ASCENDING),
                        new IndexField(FieldPath.of("y"), IndexMode.Plain.DESCENDING)));
        Model model = Repos.imported(Repos.wrapped("match /a/{id} { allow list: if " + condition + "; }"))
                .model();
        assertThat(IndexPatterns.add(model, index).model().patterns().get(0).actor())
                .isEqualTo(Models.of("'patterns': [{'name': 'P', 'actor': " + actor + ", 'steps': []}]")
                        .patterns()
                        .get(0)
                        .actor());
    }

    @Test
    void aFunctionThatMovesStaysHiddenFromACallThatNeverFoundIt() throws FileProblem {
        Model model = Repos.imported(Repos.wrapped("""
        match /a/{id} { function ok() { return request.time.hours() < 9; } allow get: if ok(); }
        match /b/{id} { allow get: if ok(); }""")).model();
        assertThat(Lists.map(model.collections(), CollectionDef::access))
                .containsExactly(access("'get': {'custom': 'ok2()'}"), access("'get': {'custom': 'ok()'}"));
    }

    @Test
    void anAddressThatNeedNotBeVerifiedIsNoEmailDomain() throws FileProblem {
        String test = "request.auth.token.email.lower().matches('[^@]+@a[.]io')";

        assertThat(Repos.imported(Repos.wrapped("match /a/{id} { allow get: if " + test + "; }"))
                        .model()
                        .collections()
                        .get(0)
                        .access()
                        .of(Operation.GET))
                .containsExactly(new Grant.Custom(test));
    }

    private static Access access(String members) {
        return Models.of("'collections': [{'path': 'a/{id}', 'access': {" + members + "}}]")
                .collections()
                .get(0)
                .access();
    }
}
