package dev.firedraft.live;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;

/** Google's APIs, and the variables by which the Firebase CLI too lets a user move them. */
public enum Endpoint {
    FIRESTORE("firestore.googleapis.com", "FIRESTORE_URL", "roles/datastore.indexAdmin"),
    RULES("firebaserules.googleapis.com", "FIREBASE_RULES_URL", "roles/firebaserules.admin"),
    PROJECTS("cloudresourcemanager.googleapis.com", "FIREBASE_RESOURCEMANAGER_URL", "roles/firebaserules.admin");

    /** By spelling alone: a name that resolves to loopback now may not when the request is sent. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    private final String service;
    private final String variable;
    private final String role;

    Endpoint(String service, String variable, String role) {
        this.service = service;
        this.variable = variable;
        this.role = role;
    }

    public String service() {
        return service;
    }

    public String variable() {
        return variable;
    }

    /** The predefined role that allows all that a deployment asks of this API. */
    public String role() {
        return role;
    }

    /** An address to which a token may be sent, without a closing slash. */
    public URI address(LiveEnvironment environment) throws LiveException.BadSetting {
        if (this == PROJECTS
                && environment.variable(variable).isEmpty()
                && environment.variable(RULES.variable).isPresent()) {
            // It is asked only for the rules' sake, and whoever moved those does not expect a call to Google.
            return RULES.address(environment);
        }
        String text = environment.variable(variable).orElse("https://" + service);
        URI address;
        try {
            address = new URI(text.replaceFirst("/+$", ""));
        } catch (URISyntaxException malformed) {
            throw notAnAddress();
        }
        boolean plain = "http".equals(address.getScheme());
        if (!(plain || "https".equals(address.getScheme()))
                || address.getHost() == null
                || address.getPort() > Character.MAX_VALUE
                || address.getRawUserInfo() != null
                || address.getRawQuery() != null
                || address.getRawFragment() != null) {
            throw notAnAddress();
        }
        if (plain && !LOOPBACK.matcher(address.getHost()).matches()) {
            throw new LiveException.BadSetting(variable + " would send your token unencrypted to " + address.getHost()
                    + ". Use https; plain http is only for localhost, 127.0.0.1 and [::1].");
        }
        return address;
    }

    /** {@code , FIRESTORE_URL=…} for each that is moved, since a forgotten variable misleads. */
    public static String overrides(LiveEnvironment environment) throws LiveException.BadSetting {
        StringBuilder text = new StringBuilder();
        for (Endpoint api : values()) {
            if (environment.variable(api.variable).isPresent()) {
                text.append(", ").append(api.variable).append('=').append(api.address(environment));
            }
        }
        return text.toString();
    }

    private LiveException.BadSetting notAnAddress() {
        return new LiveException.BadSetting(
                variable + " must be an address such as https://" + service + ", with no user name or query.");
    }
}
