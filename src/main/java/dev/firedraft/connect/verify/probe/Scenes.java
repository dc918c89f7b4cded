package dev.firedraft.connect.verify.probe;

import dev.firedraft.connect.seed.Composer;
import dev.firedraft.connect.seed.data.Dataset;
import dev.firedraft.connect.seed.data.Document;
import dev.firedraft.connect.seed.data.DocumentPath;
import dev.firedraft.connect.verify.meaning.Client;
import dev.firedraft.connect.verify.meaning.GrantShaper;
import dev.firedraft.connect.verify.meaning.HeldGrants;
import dev.firedraft.connect.verify.meaning.Meaning;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Operation;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets scenes in one collection. */
record Scenes(Meaning meaning, CollectionDef collection, Dataset seed) {
    static final Grant SIGNED_OUT = new Grant.Anyone();
    static final Grant STRANGER = new Grant.SignedIn();
    private static final String NEWCOMER = "NewcomerWhoIsInNoSampleData0";

    Scene of(Operation operation, Grant grant) {
        return of(operation, grant, null, null);
    }

    /**
     * For a client who holds this grant and as little else as can be.
     *
     * @param failed the one test of the grant that the client does not pass
     */
    Scene of(Operation operation, Grant grant, @Nullable Grant failed, Variants.@Nullable Case variant) {
        Composer composer = meaning.composer();
        // The same choices in every scene leave little to write between one and the next.
        composer.inventor().restart("scenes of " + collection.path());
        List<Grant> tests = HeldGrants.testsOf(grant).stream()
                .filter(test -> !test.equals(failed))
                .toList();
        Client client = client(grant, failed);
        GrantShaper arranger = new GrantShaper(composer, client);
        DocumentPath free = composer.freePath(
                collection, composer.placesOf(collection.path(), seed).get(0), seed);
        Document draft = arranger.draft(
                collection,
                arranger.owned(collection, free, tests),
                tests,
                new Composer.Wishes(true, variant, List.of()),
                seed);
        draft = failed == null ? draft : arranger.failing(collection, draft, failed, seed);
        Dataset data = arranger.supporting(collection, draft, seed);
        Document document = composer.settled(collection, draft, data);
        data = arranger.passingLookups(collection, document.path(), tests, data.with(document));
        data = failed == null ? data : arranger.failingLookup(collection, document.path(), failed, data);
        document = data.get(document.path()).orElse(document);
        data = operation == Operation.CREATE ? data.without(document.path()) : data.with(document);
        return new Scene(meaning, collection, grant, ClientNames.of(grant, failed), client, document, data);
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
