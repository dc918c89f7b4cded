package dev.firedraft.importer.database.sample;

import com.google.cloud.firestore.Firestore;
import com.google.cloud.firestore.FirestoreOpenTelemetryOptions;
import com.google.cloud.firestore.FirestoreOptions;
import dev.firedraft.emulator.Caller;
import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorException;
import dev.firedraft.emulator.FirestoreClients;
import dev.firedraft.firestore.price.PriceList;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.live.Endpoint;
import dev.firedraft.live.LiveCredentials;
import dev.firedraft.live.LiveEnvironment;
import dev.firedraft.live.LiveException;
import dev.firedraft.live.LiveTarget;
import dev.firedraft.live.api.AdminApi;
import dev.firedraft.live.api.DatabaseSettings;
import dev.firedraft.live.api.Transport;
import dev.firedraft.model.Database;
import dev.firedraft.support.Figures;
import io.opentelemetry.api.OpenTelemetry;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** A database to sample. Interrupting the thread cancels the reading. */
public sealed interface SampleSource {
    DatabaseSample sample(int budget, Sampler.Progress progress)
            throws EmulatorException, LiveException, InterruptedException;

    /** What reading will do, to be shown before it starts. */
    String warning(int budget);

    String project();

    String database();

    record Emulator(EmulatorAddress address, String project) implements SampleSource {
        public static Emulator of(EmulatorAddress address, String project) throws LiveException.BadSetting {
            if (!project.matches("[^/\\s]+")) {
                throw new LiveException.BadSetting(
                        "Give the id of the project that your app uses with the emulator, such as demo-app.");
            }
            return new Emulator(address, project);
        }

        @Override
        public String database() {
            return Database.DEFAULT.id();
        }

        @Override
        public DatabaseSample sample(int budget, Sampler.Progress progress)
                throws EmulatorException, InterruptedException {
            try (FirestoreClients clients = new FirestoreClients(address)) {
                return Sampler.of(clients.as(Caller.OWNER, project), null, budget, progress);
            } catch (ExecutionException failure) {
                throw new EmulatorException(
                        "The emulator at " + address + " could not be read (" + Sampler.codeOf(failure)
                                + "). Is it running?",
                        failure);
            }
        }

        @Override
        public String warning(int budget) {
            return "This makes at most " + Figures.count(budget, "read") + " of " + project + " on the emulator at "
                    + address + ", and writes nothing.";
        }
    }

    /** The credentials are looked up when sampling starts, and no sooner. */
    record Live(
            LiveTarget target,
            LiveEnvironment environment,
            @Nullable Path keyFile) implements SampleSource {
        @Override
        public String project() {
            return target.project();
        }

        @Override
        public String database() {
            return target.database();
        }

        @Override
        public DatabaseSample sample(int budget, Sampler.Progress progress) throws LiveException, InterruptedException {
            if (environment.variable("FIRESTORE_EMULATOR_HOST").isPresent()) {
                throw new LiveException.BadSetting(
                        "FIRESTORE_EMULATOR_HOST is set, so Google's client would read an emulator. Unset it, or ask for the emulator.");
            }
            if (environment.variable(Endpoint.FIRESTORE.variable()).isPresent()) {
                throw new LiveException.BadSetting(
                        Endpoint.FIRESTORE.variable()
                                + " is set, but sampling does not go through it and would reach Google. Unset it, or ask for the emulator.");
            }
            LiveCredentials credentials = LiveCredentials.find(environment, keyFile, "");
            DatabaseSettings settings = settings(credentials);
            Firestore database = FirestoreOptions.newBuilder()
                    .setProjectId(target.project())
                    .setDatabaseId(target.database())
                    .setCredentials(credentials.forClients())
                    .setOpenTelemetryOptions(FirestoreOpenTelemetryOptions.newBuilder()
                            .setOpenTelemetry(OpenTelemetry.noop())
                            .build())
                    .build()
                    .getService();
            try {
                return Sampler.of(database, settings, budget, progress);
            } catch (ExecutionException failure) {
                String code = Sampler.codeOf(failure);
                throw new LiveException("The database " + target.database() + " of " + target.project()
                        + " could not be read (" + code + "). "
                        + switch (code) {
                            case "UNAUTHENTICATED" -> credentials.renewal();
                            case "PERMISSION_DENIED" ->
                                "It takes datastore.entities.list and datastore.entities.get, which roles/datastore.viewer has.";
                            case "NOT_FOUND" -> "Check the project's and the database's ids.";
                            default -> "Check the connection, and try again.";
                        });
            } finally {
                database.shutdownNow();
            }
        }

        DatabaseSettings settings(LiveCredentials credentials) throws LiveException, InterruptedException {
            DatabaseSettings settings = new AdminApi(new Transport(environment, credentials, target, note -> {}))
                    .settings()
                    .orElseThrow(() -> new LiveException(target.project() + " has no database " + target.database()
                            + ". Check the project's and the database's ids."));
            if (settings.api() != DatabaseSettings.Api.FIRESTORE) {
                throw new LiveException("The database " + target.database() + " of " + target.project() + " "
                        + settings.otherApi() + ", which Firedraft does not read.");
            }
            return settings;
        }

        @Override
        public String warning(int budget) {
            double usd = PriceList.find(Database.DEFAULT.location(), Rate.READS)
                            .map(PriceList.Listed::usd)
                            .orElse(0.0)
                    * budget
                    / Rate.READS.per();
            return "This makes at most " + Figures.count(budget, "billed read") + " (" + Figures.usd(usd) + " at "
                    + Database.DEFAULT.location() + " prices) of the live database " + target.database() + " of "
                    + target.project() + ", and writes nothing.";
        }
    }
}
