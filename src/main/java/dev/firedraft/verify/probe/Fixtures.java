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
import dev.firedraft.support.Lists;
import dev.firedraft.verify.oracle.Client;
import dev.firedraft.verify.oracle.GrantShaper;
import dev.firedraft.verify.oracle.HeldGrants;
import dev.firedraft.verify.oracle.Oracle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes fixtures in one collection. */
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
        // The same choices in every fixture leave little to write between one and the next.
        generator.randomValues().restart("scenes of " + collection.path());
        List<Grant> tests = Lists.filter(HeldGrants.testsOf(grant), test -> !test.equals(failed));
        Client client = client(grant, failed);
        GrantShaper shaper = new GrantShaper(generator, client);
        List<String> place = generator.placesOf(collection.path(), seed).get(0);
        DocumentPath path = shaper.owned(collection, generator.freePath(collection, place, seed), tests);
        Document draft =
                shaper.draft(collection, path, tests, new DocumentGenerator.Wishes(true, variant, List.of()), seed);
        draft = failed == null ? draft : shaper.failing(collection, draft, failed, seed);
        Dataset data = shaper.supporting(collection, draft, seed);
        Document document = generator.settled(collection, draft, data);
        data = shaper.passingLookups(collection, document.path(), tests, data.with(document));
        data = failed == null ? data : shaper.failingLookup(collection, document.path(), failed, data);
        document = data.get(document.path()).orElse(document);
        data = operation == Operation.CREATE ? data.without(document.path()) : data.with(document);
        return new Fixture(oracle, collection, grant, ClientNames.of(grant, failed), client, document, data);
    }

    private static Client client(Grant grant, @Nullable Grant failed) {
        Map<String, Value> claims = new HashMap<>();
        for (Grant.Claim claim : Lists.ofType(HeldGrants.testsOf(grant), Grant.Claim.class)) {
            Value wrong = claim.value() instanceof Value.Bool bool
                    ? new Value.Bool(!bool.value())
                    : new Value.Text("something else");
            claims.put(claim.name(), claim.equals(failed) ? wrong : claim.value());
        }
        return new Client(
                NEWCOMER, !HeldGrants.testsOf(grant).equals(List.of(SIGNED_OUT)) && !STRANGER.equals(failed), claims);
    }
}
