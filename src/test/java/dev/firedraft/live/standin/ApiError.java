package dev.firedraft.live.standin;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** A failure in the shape of {@code google.rpc.Status}. */
public final class ApiError extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final int code;
    final transient ObjectNode body = JsonNodeFactory.instance.objectNode();

    public ApiError(int code, String status, String message) {
        super(message);
        this.code = code;
        body.putObject("error").put("code", code).put("message", message).put("status", status);
    }

    public ApiError because(String reason) {
        detail("ErrorInfo").put("reason", reason).put("domain", "googleapis.com");
        return this;
    }

    public ApiError retryAfter(String delay) {
        detail("RetryInfo").put("retryDelay", delay);
        return this;
    }

    private ObjectNode detail(String type) {
        return body.withArray("/error/details").addObject().put("@type", "type.googleapis.com/google.rpc." + type);
    }

    static ApiError notFound(String name) {
        return new ApiError(404, "NOT_FOUND", name + " was not found.");
    }

    static void require(boolean valid, String complaint) {
        if (!valid) {
            throw new ApiError(400, "INVALID_ARGUMENT", complaint);
        }
    }
}
