package dev.firedraft.code.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.Target;
import dev.firedraft.code.source.Generated;
import dev.firedraft.code.source.SourceFile;
import dev.firedraft.files.model.Samples;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.generate.rules.RandomDesign;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.SampleData;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.testing.Cases;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.RandomModels;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonSchemasTest {
    private static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();
    private static final SchemaRegistry PLAIN = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final SchemaRegistry WITH_FORMATS = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            builder -> builder.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));
    private static final Schema META =
            PLAIN.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_2020_12.getDialectId()));

    @Test
    void everyDocumentOfTheSamplesPassesAndFailsOnceBroken() throws IOException {
        for (Samples.Sample sample : Samples.all()) {
            assertThat(judge(sample.model(), WITH_FORMATS, true))
                    .as(sample.id())
                    .isPositive();
        }
    }

    @Test
    void soDoesEveryDocumentOfRandomDesigns() throws IOException {
        for (int seed = 0; seed < Cases.of(24); seed++) {
            assertThat(judge(RandomDesign.withEveryKey(seed).model, PLAIN, true))
                    .isPositive();
        }
    }

    /** Such a model can ask for what no value can be, so only the documents that keep to it must pass. */
    @Test
    void aWrongModelHasValidSchemasThatTakeWhatKeepsToIt() throws IOException {
        int judged = 0;
        for (int seed = 0; seed < Cases.of(120); seed++) {
            judged += judge(RandomModels.withEveryKey(seed), PLAIN, false);
        }
        assertThat(judged).isPositive();
    }

    private static int judge(Model model, SchemaRegistry registry, boolean sound) throws IOException {
        Map<String, Schema> schemas = new HashMap<>();
        for (SourceFile file : generate(model).files()) {
            JsonNode tree = JSON.readTree(file.text());
            assertThat(META.validate(tree)).as(file.text()).isEmpty();
            schemas.put(tree.get("title").asText(), registry.getSchema(tree));
        }
        Catalog stored = Analysis.of(model, "").schema().stored();
        int judged = 0;
        for (Document document : SampleData.of(model).data().documents()) {
            // A counter whose name is no collection id has shards at a faulty path.
            CollectionDef collection =
                    stored.document(document.path().template()).orElse(null);
            assertThat(collection != null || !sound)
                    .as("%s has a schema", document.path())
                    .isTrue();
            if (collection != null
                    && (sound || Conformance.flawsOf(collection, document).isEmpty())) {
                Schema schema = schemas.get(collection.path().toString());
                ObjectNode data = (ObjectNode) DatumJson.of(document.data());
                assertThat(schema.validate(data))
                        .as("%s in %s", data, schema.getSchemaNode())
                        .isEmpty();
                assertThat(schema.validate(data.deepCopy().put("never listed", 1))
                                .isEmpty())
                        .isEqualTo(!collection.validate());
                for (Field field : sound ? DocumentSchema.fieldsIn(collection, document) : List.<Field>of()) {
                    JsonNode wrong = JSON.readTree(
                            field.type() == FieldType.BOOLEAN || field.type() == FieldType.ONE_OF ? "[[{}]]" : "true");
                    assertThat(schema.validate(data.deepCopy().<ObjectNode>set(field.name(), wrong)))
                            .as(field.name())
                            .isNotEmpty();
                }
                judged++;
            }
        }
        return judged;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'type': 'string', 'enum': ['a', 'b']                          | 'b'          | 'c'
            'type': 'string', 'enum': ['a'], 'nullable': true             | null         | 'b'
            'type': 'string', 'size': {'limit': 3}                        | 'abc'        | 'abcd'
            'type': 'string', 'size': {'min': 3}                          | '한'          | ''
            'type': 'string', 'pattern': '[[:upper:]]{2}'                 | 'KR'         | 'KOR'
            'type': 'string', 'format': 'email', 'pattern': '.*[.]org'    | 'a@b.org'    | 'a@b.com'
            'type': 'string', 'format': 'url'                             | 'http://a.b' | 'ftp://a.b'
            'type': 'string', 'format': 'uid'                             | 'u1'         | 'u/1'
            'type': 'integer'                                             | 1            | 1.5
            'type': 'integer', 'minimum': 1                               | 1            | 0
            'type': 'double', 'maximum': 2.5                              | 2            | 2.6
            'type': 'boolean'                                             | false        | null
            'type': 'timestamp'                                           | '2024-01-02T03:04:05Z' | 'today'
            'type': 'bytes', 'size': {'limit': 3}                         | 'AAAA'       | 'AAAAAA=='
            'type': 'reference'                                           | 'a/1/b/2'    | 'a/1/b'
            'type': 'geopoint'                                            | {'latitude': 90, 'longitude': 0} | {'latitude': 91, 'longitude': 0}
            'type': 'vector', 'length': 2                                 | [1, 0.5]     | ['a', 1]
            'type': 'array', 'length': {'limit': 1}                       | [1]          | [1, 2]
            'type': 'array', 'items': {'type': 'integer'}                 | [1]          | ['a']
            'type': 'map', 'fields': [{'name': 'a', 'type': 'integer'}]   | {'a': 1}     | {}
            'type': 'map', 'fields': [{'name': 'a', 'type': 'integer'}]   | {'a': 1}     | {'a': 1, 'b': 1}
            'type': 'map', 'values': {'type': 'integer'}                  | {'k': 1}     | {'k': 'a'}
            'type': 'map', 'keySize': {'limit': 1}                        | {'k': 1}     | {'kk': 1}
            'type': 'map', 'length': {'limit': 1}                         | {'k': 1}     | {'k': 1, 'l': 1}
            'oneOf': [{'type': 'integer'}, {'type': 'double'}]            | 1            | 'a'
            """)
    void eachConstraintTakesOneValueAndRefusesItsNeighbour(String field, String good, String bad) throws IOException {
        Schema schema = WITH_FORMATS.getSchema(only("'fields': [{'name': 'f', " + field + "}]"));

        assertThat(schema.validate(JSON.readTree("{'f': " + good + "}"))).isEmpty();
        assertThat(schema.validate(JSON.readTree("{'f': " + bad + "}"))).isNotEmpty();
        assertThat(schema.validate(JSON.readTree("{}"))).isNotEmpty();
    }

    @Test
    void aVariantHasItsOwnFieldsAndNoOthers() throws IOException {
        Schema schema = PLAIN.getSchema(only("""
                'variants': {'by': 'kind', 'cases': {'text': [{'name': 'body', 'type': 'string'}], 'ping': []}}"""));

        assertThat(schema.validate(JSON.readTree("{'kind': 'text', 'body': ''}")))
                .isEmpty();
        assertThat(schema.validate(JSON.readTree("{'kind': 'ping'}"))).isEmpty();
        for (String broken : List.of("{'kind': 'text'}", "{'kind': 'ping', 'body': ''}", "{'kind': 'other'}", "{}")) {
            assertThat(schema.validate(JSON.readTree(broken))).as(broken).isNotEmpty();
        }
    }

    @Test
    void descriptionsAndTheExamplesThatFitAreKept() throws IOException {
        JsonNode schema = only("""
                'description': 'Notes.', 'fields': [{'name': 'n', 'type': 'integer', 'description': 'Stars.', 'maximum': 5, 'examples': [4, 9]}]""");

        assertThat(schema.get("description").asText()).isEqualTo("Notes.");
        assertThat(schema.at("/properties/n"))
                .isEqualTo(
                        JSON.readTree("{'description': 'Stars.', 'type': 'integer', 'maximum': 5, 'examples': [4]}"));
    }

    @Test
    void saysWhatItCannotTest() {
        Generated generated = generate(Models.of("""
                'collections': [{'path': 'a/{id}', 'fields': [{'name': 'at', 'type': 'timestamp', 'maximum': 'now'},
                  {'name': 'tags', 'type': 'array', 'items': {'type': 'string', 'pattern': '(?i)x'}}]}, {'path': '__b__/{id}'}]"""));

        assertThat(generated.leftOut())
                .containsExactly(
                        "__b__/{id} has no schema, because its path is faulty or is that of another collection.",
                        "In a/{id}, the range of at is not tested, because JSON Schema cannot compare times.",
                        "In a/{id}, the pattern of tags.* is not tested, because JSON Schema's expressions cannot say (?i)x.");
    }

    @Test
    void fileNamesAreSafeAndDistinctInAnyOrder() {
        List<PathTemplate> paths = Lists.map(
                List.of(
                        "userProfiles/{id}",
                        "posts/{p}/comments/{c}",
                        "users/{id}",
                        "Users/{id}",
                        "CON/{id}",
                        "nul/{a}/b/{c}",
                        "사용자/{id}",
                        "게시물/{id}",
                        "a/b",
                        "a/{x}/b/{y}",
                        "a.b/{id}",
                        "..x/{id}",
                        "-a\\b:*?/{id}",
                        "x".repeat(300) + "/{id}",
                        "x".repeat(301) + "/{id}"),
                PathTemplate::parse);
        List<String> names = Lists.map(paths, new SchemaNames(paths)::of);

        assertThat(names)
                .startsWith("user-profiles.schema.json", "posts.comments.schema.json")
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("(?!con\\.|nul\\.)[a-z0-9][a-z0-9._-]{0,110}"))
                .isEqualTo(Lists.map(paths, new SchemaNames(Lists.move(paths, 3, 0))::of));
    }

    private static JsonNode only(String members) throws IOException {
        return JSON.readTree(generate(Models.of("'collections': [{'path': 'notes/{id}', " + members + "}]"))
                .files()
                .get(0)
                .text());
    }

    private static Generated generate(Model model) {
        return Target.JSON_SCHEMA.generate(Analysis.of(model, ""));
    }
}
