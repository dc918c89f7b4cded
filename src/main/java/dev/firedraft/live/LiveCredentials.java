package dev.firedraft.live;

import com.google.auth.Credentials;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Who Firedraft is to Google. Held in memory only, and found only once the user has asked for a live project. */
public final class LiveCredentials {
    public static final String TOKEN_VARIABLE = "GOOGLE_OAUTH_ACCESS_TOKEN";
    public static final String KEY_FILE_VARIABLE = "GOOGLE_APPLICATION_CREDENTIALS";
    public static final String QUOTA_VARIABLE = "GOOGLE_CLOUD_QUOTA_PROJECT";

    private static final String SCOPE = "https://www.googleapis.com/auth/cloud-platform";
    private static final String LOGIN = "`gcloud auth application-default login`";
    private static final Pattern TOKEN = Pattern.compile("\\p{Graph}+");

    private final GoogleCredentials google;
    private final String source;
    private final String renewal;
    private final @Nullable String quotaProject;

    private LiveCredentials(GoogleCredentials found, String source, String renewal) {
        this(found.createScoped(SCOPE), source, renewal, found.getQuotaProjectId());
    }

    private LiveCredentials(GoogleCredentials google, String source, String renewal, @Nullable String quotaProject) {
        this.google = google;
        this.source = source;
        this.renewal = renewal;
        this.quotaProject = quotaProject;
    }

    /**
     * The key file if there is one, else the token in the environment, else Application Default Credentials.
     *
     * @param quotaProject the project that the calls count against; empty leaves it to the environment, and then to
     *     the credentials
     */
    public static LiveCredentials find(LiveEnvironment environment, @Nullable Path keyFile, String quotaProject)
            throws LiveException.BadSetting {
        String quota =
                quotaProject.isBlank() ? environment.variable(QUOTA_VARIABLE).orElse("") : quotaProject.strip();
        LiveCredentials found = keyFile == null ? fromEnvironment(environment) : fromKeyFile(keyFile);
        return quota.isEmpty() ? found : found.withQuotaProject(LiveTarget.projectId(quota));
    }

    public LiveCredentials withQuotaProject(String project) {
        return new LiveCredentials(google, source, renewal, project);
    }

    private static LiveCredentials fromEnvironment(LiveEnvironment environment) throws LiveException.BadSetting {
        Optional<String> token = environment.variable(TOKEN_VARIABLE);
        if (token.isPresent()) {
            return fromToken(token.get());
        }
        Optional<String> keyFile = environment.variable(KEY_FILE_VARIABLE);
        if (keyFile.isPresent()) {
            try {
                return fromKeyFile(Path.of(keyFile.get()));
            } catch (LiveException.BadSetting | InvalidPathException unusable) {
                // The value is not repeated, since a common mistake is to put the key itself there.
                throw new LiveException.BadSetting(
                        KEY_FILE_VARIABLE + " must be the path of a key file that can be read, and it is not.");
            }
        }
        try {
            return new LiveCredentials(
                    environment.defaults().find(), "Application Default Credentials", "Run " + LOGIN + ".");
        } catch (IOException none) {
            throw new LiveException.BadSetting("No credentials for Google Cloud were found. Run " + LOGIN
                    + ", name a service account's key file, or set " + TOKEN_VARIABLE + ".");
        }
    }

    private static LiveCredentials fromToken(String token) throws LiveException.BadSetting {
        String renewal =
                "Set " + TOKEN_VARIABLE + " to what `gcloud auth print-access-token` prints; a token lasts an hour.";
        if (!TOKEN.matcher(token).matches()) {
            throw new LiveException.BadSetting(
                    TOKEN_VARIABLE + " has a space or another character that no token has. " + renewal);
        }
        return new LiveCredentials(
                GoogleCredentials.create(new AccessToken(token, null)), "the token in " + TOKEN_VARIABLE, renewal);
    }

    private static LiveCredentials fromKeyFile(Path file) throws LiveException.BadSetting {
        if (file.toString().contains("PRIVATE KEY")) {
            throw new LiveException.BadSetting("Give the path of the key file, not its content.");
        }
        String renewal = "Make a new key with `gcloud iam service-accounts keys create`.";
        try {
            GoogleCredentials google = GoogleCredentials.fromStream(new ByteArrayInputStream(InputFiles.read(file)));
            String whose = google instanceof ServiceAccountCredentials account ? " of " + account.getClientEmail() : "";
            return new LiveCredentials(google, "the key file " + file + whose, renewal);
        } catch (FileProblem unreadable) {
            throw new LiveException.BadSetting(String.valueOf(unreadable.getMessage()));
        } catch (IOException | RuntimeException malformed) {
            // The library throws several unchecked kinds for other JSON, and its messages can quote the file.
            throw new LiveException.BadSetting(file + ": This is not a Google Cloud key file. " + renewal);
        }
    }

    /** For Google's own clients. */
    public Credentials forClients() {
        return new WithQuota(google, quotaProject);
    }

    /** The authorisation and quota headers of one request, with a fresh token where the last has run out. */
    public Map<String, List<String>> headers(URI request) throws LiveException {
        try {
            return forClients().getRequestMetadata(request);
        } catch (IOException refused) {
            throw new LiveException("Google gave no access token for " + source + ": " + refused.getMessage()
                    + "\nCheck the network. If it is in order, the credentials are not. " + renewal);
        }
    }

    /** Where they came from, to follow "with". */
    public String source() {
        return source;
    }

    /** How to get new ones, as a whole sentence. */
    public String renewal() {
        return renewal;
    }

    public Optional<String> quotaProject() {
        return Optional.ofNullable(quotaProject);
    }

    /** The library's own quota project is left out of the headers of a token that it did not fetch itself. */
    private static final class WithQuota extends Credentials {
        private static final long serialVersionUID = 1L;
        private final GoogleCredentials google;
        private final @Nullable String project;

        WithQuota(GoogleCredentials google, @Nullable String project) {
            this.google = google;
            this.project = project;
        }

        @Override
        public Map<String, List<String>> getRequestMetadata(URI request) throws IOException {
            Map<String, List<String>> headers = new HashMap<>(google.getRequestMetadata(request));
            if (project != null) {
                headers.put("x-goog-user-project", List.of(project));
            }
            return headers;
        }

        @Override
        public String getAuthenticationType() {
            return google.getAuthenticationType();
        }

        @Override
        public boolean hasRequestMetadata() {
            return true;
        }

        @Override
        public boolean hasRequestMetadataOnly() {
            return true;
        }

        @Override
        public void refresh() throws IOException {
            google.refresh();
        }
    }
}
