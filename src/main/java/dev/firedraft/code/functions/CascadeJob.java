package dev.firedraft.code.functions;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Ts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.Cascade;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** The job of a trigger that deletes what goes with a document. */
final class CascadeJob {
    private CascadeJob() {}

    static Code of(Places places, Cascade cascade) {
        return places.file().value("./cascades.js", "cascading").call(leftovers(places.catalog(), cascade.leftovers()));
    }

    private static Code leftovers(Catalog catalog, List<Cascade.Leftover> leftovers) {
        return Ts.array(Lists.map(leftovers, leftover -> {
            PathTemplate path = leftover.path();
            List<Code> members = new ArrayList<>(List.of(Ts.member("collection", Ts.string(path.collectionId()))));
            if (path.isSingleDocument()) {
                members.add(Ts.member("id", Ts.string(path.lastSegment())));
            }
            FieldPath parentId = leftover.parentId();
            if (parentId != null) {
                if (catalog.document(path)
                        .filter(rows -> rows.has(parentId, field -> field.type() == FieldType.STRING))
                        .isEmpty()) {
                    throw new LeftOut(path + " has no string " + parentId + " to find its documents by");
                }
                members.add(Ts.member("parentId", Places.keys(parentId)));
            }
            if (!leftover.below().isEmpty()) {
                members.add(Ts.member("below", leftovers(catalog, leftover.below())));
            }
            return Ts.object(members);
        }));
    }
}
