package dev.firedraft.diff;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Model;
import dev.firedraft.model.Variants;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Pairs the parts of two models, and finds those that differ. Their order does not count. */
public final class Differences {
    private Differences() {}

    public static List<Difference> between(Model before, Model after) {
        List<Difference> all = new ArrayList<>();
        Pair<Model> models = new Pair<>(before, after);
        add(
                models.map(model ->
                        model.withCollections(List.of()).withPatterns(List.of()).withLayout(Layout.EMPTY)),
                Difference.OfSettings::new,
                all);
        for (Pair<CollectionDef> pair : collections(before, after)) {
            PathTemplate path = pair.any().path();
            add(withoutParts(pair, Differences::withoutFields), Difference.OfCollection::new, all);
            addFields(path, "", FieldPath.of(), pair.parts(CollectionDef::fields, Field::name), all);
            pair.parts(CollectionDef::cases, Variants.Case::name)
                    .forEach(cases -> addFields(
                            path,
                            cases.any().name(),
                            FieldPath.of(),
                            Pair.of(
                                    cases.before() == null
                                            ? List.of()
                                            : cases.before().fields(),
                                    cases.after() == null
                                            ? List.of()
                                            : cases.after().fields(),
                                    Field::name),
                            all));
        }
        models.parts(Model::patterns, AccessPattern::name).forEach(pair -> add(pair, Difference.OfPattern::new, all));
        add(models.map(Model::layout), Difference.OfDiagram::new, all);
        return all;
    }

    /** By their paths, whatever the wildcards are called. */
    public static List<Pair<CollectionDef>> collections(Model before, Model after) {
        return Pair.of(
                before.collections(),
                after.collections(),
                collection -> collection.path().shape());
    }

    private static void addFields(
            PathTemplate collection, String variant, FieldPath map, List<Pair<Field>> pairs, List<Difference> all) {
        for (Pair<Field> pair : pairs) {
            FieldPath path = map.child(pair.any().name());
            add(
                    withoutParts(pair, field -> field.withFields(List.of())),
                    own -> new Difference.OfField(collection, variant, path, own),
                    all);
            addFields(collection, variant, path, pair.parts(Field::fields, Field::name), all);
        }
    }

    private static CollectionDef withoutFields(CollectionDef collection) {
        Variants variants = collection.variants();
        return collection
                .withFields(List.of())
                .withVariants(
                        variants == null
                                ? null
                                : new Variants(
                                        variants.by(),
                                        Lists.map(variants.cases(), one -> new Variants.Case(one.name(), List.of()))));
    }

    private static <T> Pair<T> withoutParts(Pair<T> pair, Function<T, T> strip) {
        return pair.before() == null || pair.after() == null ? pair : pair.map(strip);
    }

    private static <T> void add(Pair<T> pair, Function<Pair<T>, Difference> kind, List<Difference> all) {
        if (pair.differs()) {
            all.add(kind.apply(pair));
        }
    }
}
