package dev.firedraft.analysis.size;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.Timestamp;
import com.google.cloud.firestore.Blob;
import com.google.cloud.firestore.DocumentReference;
import com.google.cloud.firestore.FieldValue;
import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.GeoPoint;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.emulator.TestEmulator;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.testing.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The emulator refuses a document over 1 MiB, so padding one by what we say is left measures it to the byte. */
@NeedsEmulator
class SizesOnEmulatorTest {
    private static final int DOCUMENTS = 150;
    private static final List<String> NAMES = List.of("a", "title", "김개발", "名前", "with space", "😀", "é");
    /** Two fields, since the emulator also limits one value. Each takes its three-byte name and a terminator. */
    private static final int PADDING_NAMES = 2 * 4;

    private record Sample(Field field, Object value) {}

    private final Set<FieldType> seen = EnumSet.noneOf(FieldType.class);
    private final Dice dice = new Dice(7);
    private Firestore database;

    @Test
    void randomDocumentsFitToTheByte() throws InterruptedException {
        database = TestEmulator.newProject().as(Caller.OWNER);
        for (int i = 0; i < DOCUMENTS; i++) {
            String path = path();
            Map<String, Object> data = new HashMap<>();
            CollectionDef collection =
                    CollectionDef.at(PathTemplate.parse(path)).withFields(members(0, data));
            Model model = Model.named("Sizes")
                    .withCollections(List.of(collection, CollectionDef.at(PathTemplate.parse("고객/jeff/x/1"))));
            int left = Limits.DOCUMENT_BYTES
                    - PADDING_NAMES
                    - (int) Analysis.of(model, "")
                            .collections()
                            .get(0)
                            .size()
                            .bytes()
                            .max();

            assertThat(accepts(database.document(path), data, left))
                    .as("%s at 1 MiB", collection)
                    .isTrue();
            assertThat(accepts(database.document(path), data, left + 1))
                    .as("%s a byte over", collection)
                    .isFalse();
        }
        assertThat(seen).containsExactlyInAnyOrder(FieldType.values());
    }

    private static boolean accepts(DocumentReference document, Map<String, Object> data, int padding)
            throws InterruptedException {
        Map<String, Object> padded = new HashMap<>(data);
        padded.put("_p1", Blob.fromBytes(new byte[padding / 2]));
        padded.put("_p2", Blob.fromBytes(new byte[padding - padding / 2]));
        try {
            document.set(padded).get();
            document.delete().get();
            return true;
        } catch (ExecutionException refused) {
            assertThat(refused).hasMessageContaining("1048576");
            return false;
        }
    }

    private String path() {
        return Stream.generate(() -> dice.pick(NAMES))
                .limit(2L + 2L * dice.below(3))
                .collect(joining("/"));
    }

    private List<Field> members(int depth, Map<String, Object> data) {
        List<Field> fields = new ArrayList<>();
        for (String name : NAMES) {
            if (dice.oneIn(depth + 2)) {
                Sample sample = sample(dice.pick(FieldType.values()), depth + 1);
                fields.add(sample.field().withName(name));
                data.put(name, sample.value());
            }
        }
        return fields;
    }

    private Sample sample(FieldType type, int depth) {
        seen.add(type);
        Field field = Field.of("", type);
        int length = dice.below(4);
        String text = dice.pick(NAMES).repeat(length);
        return switch (type) {
            case ONE_OF -> {
                // No other type is shorter than a boolean, so the worst case is that of the value.
                Sample larger =
                        sample(dice.pick(List.of(FieldType.STRING, FieldType.GEOPOINT, FieldType.MAP)), depth + 1);
                yield new Sample(
                        field.withOneOf(List.of(Field.of("", FieldType.BOOLEAN), larger.field())), larger.value());
            }
            case STRING -> new Sample(field.withSize(Spread.of(text.getBytes(UTF_8).length)), text);
            case INTEGER -> new Sample(field, length);
            case DOUBLE -> new Sample(field, 0.5);
            case BOOLEAN -> new Sample(field, true);
            case TIMESTAMP -> new Sample(field, Timestamp.ofTimeMicroseconds(length));
            case GEOPOINT -> new Sample(field, new GeoPoint(1, 2));
            case BYTES -> new Sample(field.withSize(Spread.of(length)), Blob.fromBytes(new byte[length]));
            case REFERENCE ->
                new Sample(field.withReferences(PathTemplate.parse("고객/jeff/x/1")), database.document("고객/jeff/x/1"));
            case VECTOR ->
                new Sample(field.withLength(Spread.of(length + 1)), FieldValue.vector(new double[length + 1]));
            case ARRAY -> {
                Sample item = sample(
                        dice.pick(Stream.of(FieldType.values())
                                .filter(inner -> inner != FieldType.ARRAY && inner != FieldType.VECTOR)
                                .toList()),
                        depth + 1);
                yield new Sample(
                        field.withItems(item.field()).withLength(Spread.of(length)),
                        Collections.nCopies(length, item.value()));
            }
            case MAP -> map(field, depth, length);
        };
    }

    private Sample map(Field field, int depth, int length) {
        Map<String, Object> data = new HashMap<>();
        if (dice.oneIn(2)) {
            return new Sample(field.withFields(members(depth, data)), data);
        }
        Sample each = sample(dice.pick(FieldType.values()), depth + 1);
        IntStream.range(0, length).forEach(key -> data.put("키" + key, each.value()));
        return new Sample(
                field.withValues(each.field()).withKeySize(Spread.of(4)).withLength(Spread.of(length)), data);
    }
}
