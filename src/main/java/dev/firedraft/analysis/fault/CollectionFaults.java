package dev.firedraft.analysis.fault;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.analysis.index.QueryShapes;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.QueryValidity;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Step;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Faults in a collection's path, count, id, variants and fan-out. */
final class CollectionFaults {
    private CollectionFaults() {}

    static void check(CollectionDef collection, Faults faults) {
        PathTemplate path = collection.path();

        Optional<String> refused = path.fault()
                .or(() -> path.namesDocuments()
                        ? Optional.empty()
                        : Optional.of("it must end with a document id, as " + path.child("{id}") + " does"));
        if (refused.isPresent()) {
            faults.add(
                    FindingType.INVALID_PATH,
                    "\"" + path + "\" is not a path to documents",
                    "The reason: " + refused.get() + ". Until that is mended, it has no figures and no rules.");
            return;
        }
        String id = path.collectionId();
        faults.spread(collection.count(), () -> "The count of " + id);
        checkId(collection, faults);
        FieldFaults.check(collection, faults);
        FanOut fanOut = collection.fanOut();
        if (fanOut != null) {
            checkFanOut(fanOut, "The fan-out to " + id, faults);
        }
    }

    private static void checkId(CollectionDef collection, Faults faults) {

        Supplier<String> who = () -> "The id of " + collection.path().collectionId();
        collection
                .id()
                .<Runnable>match(
                        auto -> () -> {},
                        uid -> () -> {},
                        sequential -> () -> {},
                        sized -> () -> faults.spread(sized.size(), who),
                        other -> () -> faults.collection(other.target(), who),
                        from -> () -> from.fields()
                                .forEach(name -> faults.field(List.of(collection), FieldPath.parse(name), who)))
                .run();
    }

    private static void checkFanOut(FanOut fanOut, String who, Faults faults) {
        faults.collection(fanOut.from(), () -> who);
        faults.chunkSize(fanOut.chunkSize(), who);
        Step.Query audience = fanOut.audience();
        Analysis analysis = faults.analysis();
        QueryFaults.check(audience, who, faults);
        if (audience.near() != null) {
            QueryFaults.refused("An audience is one query, and near takes several.", who, faults);
        }
        QueryValidity.refusal(new QueryShapes(analysis.catalog(), analysis.values()).smallest(audience))
                .ifPresent(refusal -> QueryFaults.refused(refusal.message(), who, faults));
        List<CollectionDef> read = analysis.catalog().queriedBy(audience);
        FieldOrWildcard recipient = fanOut.recipient();
        if (recipient instanceof FieldOrWildcard.InField field) {
            faults.field(read, field.path(), () -> who);
        } else if (!read.isEmpty() && Lists.none(read, recipient::existsIn)) {
            faults.add(
                    FindingType.DANGLING_REFERENCE,
                    who + " names " + recipient + ", which is not in "
                            + read.get(0).path(),
                    "The recipient is a field of the audience's documents, or a wildcard of their path.");
        }
    }
}
