package dev.firedraft.record.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.support.json.Json;
import io.grpc.Status;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns a REST call into the messages that gRPC would have carried. */
final class RestExchange implements Exchange {
    private final Rpc rpc;
    private final String resource;
    private final QueryStringDecoder url;
    private final Conversation conversation;
    private final ByteBuf sent = Unpooled.buffer();
    private final ByteBuf received = Unpooled.buffer();
    private int httpStatus;
    private Status.Code status = Status.Code.CANCELLED;

    RestExchange(Rpc rpc, String resource, QueryStringDecoder url, Conversation conversation) {
        this.rpc = rpc;
        this.resource = resource;
        this.url = url;
        this.conversation = conversation;
    }

    /** The name that gRPC has for a call. */
    static String callOf(String method, String resource, @Nullable String verb) {
        return switch (method) {
            case "GET" -> StringUtils.countMatches(resource, '/') % 2 == 0 ? "GetDocument" : "ListDocuments";
            case "PATCH" -> "UpdateDocument";
            case "DELETE" -> "DeleteDocument";
            default ->
                verb == null
                        ? "CreateDocument"
                        : verb.equals("batchGet") ? "BatchGetDocuments" : StringUtils.capitalize(verb);
        };
    }

    @Override
    public void request(ByteBuf part) {
        sent.writeBytes(part);
    }

    @Override
    public void requestEnd() throws IOException {
        String text = sent.toString(UTF_8);
        // Google takes looser JSON than this reader, and what it cannot read must not pass for an empty request.
        if (!((text.isBlank() ? JsonNodeFactory.instance.objectNode() : Json.parseOrMissing(text))
                instanceof ObjectNode body)) {
            throw new IOException("The body is no JSON object.");
        }
        boolean isDocument = rpc == Rpc.CREATE_DOCUMENT || rpc == Rpc.UPDATE_DOCUMENT;
        ObjectNode request = isDocument ? body.objectNode().set("document", body.put("name", resource)) : body;
        boolean inCollection = rpc == Rpc.CREATE_DOCUMENT || rpc == Rpc.LIST_DOCUMENTS;
        request.put("name", resource)
                .put("parent", inCollection ? StringUtils.substringBeforeLast(resource, "/") : resource)
                .put("collectionId", StringUtils.substringAfterLast(resource, "/"));
        url.parameters().forEach((name, values) -> {
            ObjectNode holder =
                    name.contains(".") ? request.withObjectProperty(StringUtils.substringBefore(name, ".")) : request;
            if (name.endsWith(".fieldPaths")) {
                values.forEach(holder.putArray("fieldPaths")::add);
            } else {
                holder.put(name.substring(name.indexOf('.') + 1), values.get(0));
            }
        });
        conversation.request(Rpc.parse(rpc.request, request.toString()));
    }

    @Override
    public void responseHeaders(int code, Headers headers) {
        httpStatus = code == 0 ? httpStatus : code;
    }

    @Override
    public void response(ByteBuf part) {
        received.writeBytes(part);
    }

    @Override
    public void responseEnd() throws IOException {
        JsonNode body = Json.parseOrMissing(received.toString(UTF_8));
        status = switch (httpStatus) {
            case 200 -> Status.Code.OK;
            case 401, 403 -> Status.Code.PERMISSION_DENIED;
            case 404 -> Status.Code.NOT_FOUND;
            default -> Status.Code.UNKNOWN;
        };
        if (status == Status.Code.OK && !body.isMissingNode()) {
            for (JsonNode message : body.isArray() ? body : List.of(body)) {
                conversation.response(Rpc.parse(rpc.response, message.toString()));
            }
        }
    }

    @Override
    public void close() {
        conversation.end(status);
    }
}
