package dev.firedraft.code.source;

import dev.firedraft.access.Policy;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes {@code paths.ts}: a function for each document, collection and collection group, which gives a typed reference. */
public final class PathsFile {
    public static final String MODULE = "./paths.js";
    private static final Code DB = Code.of("db");
    private final TsFile file = new TsFile("paths.ts", Set.of());
    private final Types types;

    private PathsFile(Sdk sdk, Policy policy, CollectionNames names) {
        types = new Types(file, sdk, policy, names, false);
    }

    public static SourceFile of(Sdk sdk, Policy policy, CollectionNames names) {
        PathsFile writer = new PathsFile(sdk, policy, names);
        Catalog catalog = policy.schema().catalog();
        for (CollectionDef collection : catalog.collections()) {
            CollectionNames.Named named = names.of(collection);
            List<CollectionDef> beside = Lists.filter(
                    catalog.group(collection.collectionId()),
                    other -> other.path()
                            .collection()
                            .shape()
                            .equals(collection.path().collection().shape()));
            writer.add(named.document(), collection.path(), "DocumentReference", "documentAt", List.of(collection));
            writer.add(
                    named.collection(),
                    collection.path().collection(),
                    "CollectionReference",
                    "collectionAt",
                    collection.path().isSingleDocument() ? beside : List.of(collection));
        }
        for (String id : queriedGroups(policy.schema())) {
            writer.add(names.group(id), new PathTemplate(List.of(id)), "Query", "groupOf", catalog.group(id));
        }
        return writer.file.build();
    }

    /** Those that can be queried as a group: any that is not at the root, and any that a pattern asks for. */
    private static List<String> queriedGroups(Schema schema) {
        List<Step.Query> queries =
                Lists.ofType(Lists.flatMap(schema.model().patterns(), AccessPattern::allSteps), Step.Query.class);
        Set<String> asked = Set.copyOf(Lists.map(
                Lists.filter(queries, query -> query.scope() == QueryScope.COLLECTION_GROUP),
                query -> query.path().collectionId()));
        return Lists.distinct(Lists.map(
                Lists.filter(
                        schema.catalog().collections(),
                        one -> one.path().depth() > 1 || asked.contains(one.collectionId())),
                CollectionDef::collectionId));
    }

    private void add(Code name, PathTemplate path, String kind, String maker, List<CollectionDef> held) {
        Identifiers locals = new Identifiers(types.names()::isTaken);
        List<Code> parameters = new ArrayList<>(List.of(Code.of("db: %s", types.library("Firestore"))));
        List<Code> segments = new ArrayList<>(List.of(DB));
        for (String segment : path.segments()) {
            Code id = PathTemplate.isWildcard(segment) ? locals.take(Identifiers.camel(segment)) : Ts.string(segment);
            segments.add(id);
            if (PathTemplate.isWildcard(segment)) {
                parameters.add(Code.of("%s: string", id));
            }
        }
        file.add(Ts.documented(
                kind.equals("Query") ? "Every collection named " + path + "." : path.toString(),
                Code.of(
                        "export function %s: %s<%s> %s",
                        name.call(parameters),
                        types.library(kind),
                        Ts.union(Lists.map(held, types::stored)),
                        new Code.Block(List.of(Code.of(
                                "return %s;", file.value("./sdk.js", maker).call(segments)))))));
    }
}
