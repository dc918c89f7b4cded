package dev.firedraft.live.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.firedraft.live.LiveCredentials;
import dev.firedraft.live.LiveTarget;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** An answer other than success, in the shape of {@code google.rpc.Status}. */
record ApiRefusal(int code, String status, String message, String reason, JsonNode metadata, Duration retryAfter) {
    private static final Pattern SECONDS = Pattern.compile("(\\d{1,9})(\\.\\d+)?s?");
    /** The word by itself, and not as a part of a project's or a field's name. */
    private static final Pattern BILLING = Pattern.compile("(?i)(?:^|\\s)billing\\s");

    private static final int LONGEST_PLAIN_TEXT = 200;

    /** A proxy or a front end may answer in plain text or HTML, and then {@code json} is missing. */
    static ApiRefusal of(int code, JsonNode json, String text, String retryAfterHeader) {
        JsonNode error = json.path("error");
        JsonNode info = detail(error, "ErrorInfo");
        Matcher delay =
                SECONDS.matcher(detail(error, "RetryInfo").path("retryDelay").asText(retryAfterHeader));
        String plain = text.strip().startsWith("<") ? "" : text.strip();
        return new ApiRefusal(
                code,
                error.path("status").asText(),
                error.path("message").asText(StringUtils.left(plain, LONGEST_PLAIN_TEXT)),
                info.path("reason").asText(),
                info.path("metadata"),
                Duration.ofSeconds(delay.matches() ? Long.parseLong(delay.group(1)) : 0));
    }

    private static JsonNode detail(JsonNode error, String type) {
        return error.path("details")
                .valueStream()
                .filter(detail -> detail.path("@type").asText().endsWith("." + type))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    boolean isNotFound() {
        return code == 404;
    }

    /** Any other 409 is contention, which passes. */
    boolean isAlreadyThere() {
        return code == 409
                && (status.equals("ALREADY_EXISTS") || (status.isEmpty() && message.contains("already exists")));
    }

    /** A user's own credentials belong to no project, so some APIs want to be told which one to count a call against. */
    boolean asksForQuotaProject() {
        return code == 403 && (message.contains("quota project") || message.contains("quota_project"));
    }

    /** After these the request may have taken effect all the same. */
    boolean isServerFault() {
        return code >= 500;
    }

    boolean passes() {
        return code == 429 || (code == 409 && !isAlreadyThere()) || (isServerFault() && code != 501);
    }

    /** {@code HTTP 403 PERMISSION_DENIED}. */
    String label() {
        return ("HTTP " + code + " " + status).strip();
    }

    /** What failed, Google's words, and what to do about it. */
    String explain(Call call, LiveTarget target, LiveCredentials credentials) {
        return ("Could not " + call.purpose() + " (" + label() + ")" + (message.isEmpty() ? "." : ": " + message) + "\n"
                        + remedy(call, target, credentials))
                .strip();
    }

    private String remedy(Call call, LiveTarget target, LiveCredentials credentials) {
        if (code == 401) {
            return "Google does not accept " + credentials.source() + ". " + credentials.renewal();
        }
        if (lacksBilling()) {
            return (call.effect() == Call.Effect.STARTS_TTL ? "A TTL policy needs billing. " : "")
                    + turnBillingOn(target.project());
        }
        if (code == 403) {
            return access(call, target.project(), credentials);
        }
        if (code == 429 && call.permission().equals(RulesApi.CREATE_RULESET)) {
            return "A project holds at most 2,500 rulesets, and Firedraft deletes none. If this one is full, delete old"
                    + " ones in the Firebase console's history of the rules.";
        }
        if (code / 100 == 3) {
            return "That is a redirect, and Firedraft does not let a token follow one. Check "
                    + call.api().variable() + " and any proxy.";
        }
        return "";
    }

    private String access(Call call, String project, LiveCredentials credentials) {
        if (reason.equals("USER_PROJECT_DENIED")) {
            String quota = credentials.quotaProject().orElse(project);
            return "The account needs the permission serviceusage.services.use on the quota project " + quota + ". "
                    + grant(quota, "roles/serviceusage.serviceUsageConsumer");
        }
        return switch (reason) {
            case "SERVICE_DISABLED" ->
                "Turn the API on with `gcloud services enable " + call.api().service() + " --project "
                        + metadata.path("consumer").asText(project).replace("projects/", "") + "`.";
            case "ACCESS_TOKEN_SCOPE_INSUFFICIENT" ->
                "The token lacks the scope cloud-platform. " + credentials.renewal();
            case "CONSUMER_INVALID" -> "There may be no project " + project + ". `gcloud projects list` shows yours.";
            default ->
                "The account behind " + credentials.source() + " needs the permission "
                        + metadata.path("permission").asText(call.permission()) + " on " + project + ". "
                        + grant(project, call.api().role())
                        + (call.effect() == Call.Effect.STARTS_TTL
                                ? " If it has that, the cause may be that a TTL policy needs billing. "
                                        + turnBillingOn(project)
                                : "");
        };
    }

    /** Not every refusal for want of billing carries the reason for it. */
    private boolean lacksBilling() {
        return reason.equals("BILLING_DISABLED")
                || (reason.isEmpty()
                        && code / 100 == 4
                        && !asksForQuotaProject()
                        && BILLING.matcher(message).find());
    }

    private static String turnBillingOn(String project) {
        return "Turn billing on with `gcloud billing projects link " + project + " --billing-account ID`.";
    }

    private static String grant(String project, String role) {
        return "An owner grants it with `gcloud projects add-iam-policy-binding " + project + " --member MEMBER --role "
                + role + "`.";
    }
}
