package dev.firedraft.verify.probe;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.oracle.Oracle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets scenes in one collection. */
record Fixtures(Oracle oracle, CollectionDef collection, Dataset seed) {
    static final Grant SIGNED_OUT = new Grant.Anyone();
    static final Grant STRANGER = new Grant.SignedIn();
    private static final String NEWCOMER = "NewcomerWhoIsInNoSampleData0";

    Fixture of(Operation operation, Grant grant) {
        return of(operation, grant, null, null);
    }

    /**
     * For a client who holds this grant and as little else as can be.
     *
     * @param failed the one test of the grant that the client does not pass
     */
    Fixture of(Operation operation, Grant grant, @Nullable Grant failed, Variants.@Nullable Case variant) {
        DocumentGenerator generator = oracle.generator();
        // The same choices in every scene leave little to write between one and the next.
        generator.randomValues().restart("scenes of " + collection.path());
        List<Grant> tests = HeldGrants.testsOf(grant).stream()
                .filter(test -> !test.equals(failed))
                .toList();
        Client client = client(grant, failed);
        GrantShaper arranger = new GrantShaper(generator, client);
        DocumentPath free = generator.freePath(
                collection, generator.placesOf(collection.path(), seed).get(0), seed);
        Document draft = arranger.draft(
                collection,
                arranger.owned(collection, free, tests),
                tests,
                new DocumentGenerator.Wishes(true, variant, List.of()),
                seed);
        draft = failed == null ? draft : arranger.failing(collection, draft, failed, seed);
        Dataset data = arranger.supporting(collection, draft, seed);
        Document document = generator.settled(collection, draft, data);
        data = arranger.passingLookups(collection, document.path(), tests, data.with(document));
        data = failed == null ? data : arranger.failingLookup(collection, document.path(), failed, data);
        document = data.get(document.path()).orElse(document);
        data = operation == Operation.CREATE ? data.without(document.path()) : data.with(document);
        return new Fixture(oracle, collection, grant, ClientNames.of(grant, failed), client, document, data);
    }

    private static Client client(Grant grant, @Nullable Grant failed) {
        Map<String, Value> claims = new HashMap<>();
        for (Grant test : HeldGrants.testsOf(grant)) {
            if (test instanceof Grant.Claim claim) {
                Value wrong = claim.value() instanceof Value.Bool bool
                        ? new Value.Bool(!bool.value())
                        : new Value.Text("something else");
                claims.put(claim.name(), test.equals(failed) ? wrong : claim.value());
            }
        }
        return new Client(
                NEWCOMER, !HeldGrants.testsOf(grant).equals(List.of(SIGNED_OUT)) && !STRANGER.equals(failed), claims);
    }
}
