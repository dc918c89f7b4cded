package dev.firedraft.bench;

import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.Access;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Model;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Realistic models of any size, the same on every run: families of collections that refer to and copy each other. */
public final class LargeModels {
    private static final List<String> ROOTS =
            List.of("users", "orders", "products", "teams", "projects", "invoices", "courses", "tickets");
    private static final List<String> CHILDREN = List.of("comments", "events", "members", "versions", "attachments");
    private static final List<String> WORDS = List.of(
            "title", "summary", "price", "rating", "enabled", "updatedAt", "tags", "location", "address", "photoURL");
    private static final List<FieldType> TYPES = List.of(
            FieldType.STRING,
            FieldType.STRING,
            FieldType.INTEGER,
            FieldType.DOUBLE,
            FieldType.BOOLEAN,
            FieldType.TIMESTAMP,
            FieldType.ARRAY,
            FieldType.GEOPOINT,
            FieldType.MAP,
            FieldType.STRING);

    private final Random random = new Random(1);
    private final List<CollectionDef> collections = new ArrayList<>();
    private final List<PathTemplate> roots = new ArrayList<>();

    private LargeModels() {}

    /**
     * A model with no layout. Each collection has {@code fields} fields, of which there must be at least six. A third of
     * the collections refer to the first one, as most of a real model does to its users.
     */
    public static Model of(int collections, int fields, int patterns) {
        LargeModels models = new LargeModels();
        for (int i = 0; i < collections; i++) {
            models.addCollection(i, fields);
        }
        return Model.named("Generated")
                .withVariables(List.of(
                        new Variable("users", Amount.of(100_000)), new Variable("dau", new Amount("users / 10"))))
                .withCollections(List.copyOf(models.collections))
                .withPatterns(
                        IntStream.range(0, patterns).mapToObj(models::pattern).toList());
    }

    /** With an array of users that grows without bound, in each collection but the users' own. */
    public static Model withWatchers(Model model) {
        CollectionDef users = model.collections().get(0);
        Field watchers = Field.of("watchers", FieldType.ARRAY)
                .withItems(Field.of("", FieldType.STRING).withReferences(users.path()))
                .withLength(Spread.of(5).withGrowthPerDay(Amount.of(1)));
        return Parts.collections(
                model, each -> each.equals(users) ? each : each.withFields(Lists.append(each.fields(), watchers)));
    }

    /** With one more pattern for each collection, all of which page through the users with an offset. */
    public static Model withOffsets(Model model) {
        Step page = Step.Query.of(model.collections().get(0).path().collection())
                .withLimit(Amount.of(20))
                .withOffset(Amount.of(100));
        return model.withPatterns(Lists.concat(
                model.patterns(),
                Lists.map(
                        model.collections(),
                        each -> AccessPattern.named("Pick a user for " + each.collectionId())
                                .withPerDay(new Amount("dau / 10"))
                                .withSteps(List.of(page)))));
    }

    private void addCollection(int index, int fieldCount) {
        PathTemplate path;
        if (index < 2 || random.nextInt(3) == 0) {
            String id = ROOTS.get(roots.size() % ROOTS.size());
            path = new PathTemplate(
                    List.of(id + (roots.size() < ROOTS.size() ? "" : index), "{" + Names.idOf(id) + "}"));
            roots.add(path);
        } else {
            PathTemplate previous = collections.get(index - 1).path();
            PathTemplate parent =
                    previous.depth() == 2 && random.nextInt(4) == 0 ? previous : roots.get(roots.size() - 1);
            String id = CHILDREN.get(index % CHILDREN.size());
            path = parent.child(id + index, "{" + Names.idOf(id) + index + "}");
        }
        List<Grant> signedIn = List.of(new Grant.SignedIn());
        List<Grant> owner = List.of(new Grant.Owner(FieldOrWildcard.parse("ownerId")));
        collections.add(CollectionDef.at(path)
                .withCount(
                        path.depth() == 1
                                ? Spread.NONE.withTypical(new Amount("users * " + (1 + random.nextInt(5))))
                                : Spread.of(2 + random.nextInt(40)))
                .withFields(fields(index, fieldCount))
                .withAccess(Access.SERVERS_ONLY
                        .with(Operation.GET, signedIn)
                        .with(Operation.LIST, signedIn)
                        .with(Operation.CREATE, owner)
                        .with(Operation.UPDATE, owner)));
    }

    private List<Field> fields(int index, int count) {
        List<Field> fields = new ArrayList<>(List.of(
                text("name", 20),
                text("status", 8).withDistinct(Amount.of(4)),
                Field.of("createdAt", FieldType.TIMESTAMP),
                text("ownerId", 28).withReferences(index % 3 == 1 ? roots.get(0) : null)));
        if (index > 1 && random.nextBoolean()) {
            // As a rule to a family that was written shortly before, and now and then to any.
            int back = random.nextInt(random.nextInt(8) == 0 ? roots.size() : Math.min(5, roots.size()));
            fields.add(text("relatedId", 20).withReferences(roots.get(roots.size() - 1 - back)));
            if (random.nextInt(3) == 0) {
                fields.add(text("relatedName", 20)
                        .withCopyOf(new CopyOf(
                                FieldOrWildcard.parse("relatedId"), FieldPath.of("name"), CopyOf.Sync.TRIGGER)));
            }
        }
        for (int i = 0; fields.size() < count; i++) {
            String name = WORDS.get(i % WORDS.size()) + (i < WORDS.size() ? "" : i / WORDS.size() + 1);
            FieldType type = TYPES.get(i % TYPES.size());
            fields.add(
                    switch (type) {
                        case STRING -> text(name, 10 + random.nextInt(200));
                        case ARRAY ->
                            Field.of(name, type).withItems(text("", 10)).withLength(Spread.of(5));
                        case MAP -> Field.of(name, type).withFields(List.of(text("street", 24), text("city", 12)));
                        default -> Field.of(name, type);
                    });
        }
        return List.copyOf(fields);
    }

    private AccessPattern pattern(int index) {
        PathTemplate path = collections.get(index % collections.size()).path();
        Step.Query list = Step.Query.of(path.collection())
                .withWhere(List.of(new Clause.Compare(FieldPath.of("status"), Operator.EQUAL, new Value.Text("open"))))
                .withOrderBy(List.of(new Order(FieldPath.of("createdAt"), Direction.DESC)))
                .withLimit(Amount.of(20));
        Step create = Step.Write.of(Step.WriteKind.CREATE, path);
        Step update = Step.Write.of(Step.WriteKind.UPDATE, path).withFields(List.of(FieldPath.of("name")));
        List<Step> steps = switch (index / collections.size() % 3) {
            case 0 -> List.of(list, Step.Get.of(roots.get(0)));
            case 1 -> List.of(create);
            default -> List.of(Step.Get.of(path), update);
        };
        return AccessPattern.named("Screen " + (index + 1) + " of " + path.collectionId())
                .withPerDay(new Amount("dau / " + (1 + random.nextInt(50))))
                .withSteps(steps);
    }

    private static Field text(String name, int bytes) {
        return Field.of(name, FieldType.STRING).withSize(Spread.of(bytes));
    }
}
