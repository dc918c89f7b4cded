package dev.firedraft.files.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.BufferRecycler;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import dev.firedraft.support.Figures;
import dev.firedraft.support.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A parsed JSON file that can say where in its text each value stands. */
public final class JsonFile {
    /** How deep arrays and objects may be nested. */
    public static final int MAX_NESTING = 200;

    /** Memory goes by values, of which a small file can hold very many. */
    public static final int MAX_VALUES = 250_000;

    private static final JsonFactory WITHOUT_COMMENTS = factory(false);
    static final JsonFactory WITH_COMMENTS = factory(true);

    private final String name;
    private final byte[] bytes;
    private final JsonNode root;
    private final boolean hadComments;

    private JsonFile(String name, byte[] bytes, JsonNode root, boolean hadComments) {
        this.name = name;
        this.bytes = bytes;
        this.root = root;
        this.hadComments = hadComments;
    }

    public static JsonFile read(Path file) throws FileProblem {
        return parse(file.toString(), InputFiles.read(file));
    }

    /** Takes a byte-order mark, any line endings, trailing commas and comments. */
    public static JsonFile parse(String name, byte[] bytes) throws FileProblem {
        InputFiles.checkSize(name, bytes.length);
        try {
            return new JsonFile(name, bytes, tree(WITHOUT_COMMENTS, name, bytes), false);
        } catch (FileProblem perhapsAComment) {
            // Jackson skips comments without a trace: a file has some if it parses only when they are allowed.
            return new JsonFile(name, bytes, tree(WITH_COMMENTS, name, bytes), true);
        }
    }

    public String name() {
        return name;
    }

    public Cursor root() {
        return new Cursor(this, root, null, "");
    }

    /** The file's comments, as they stand in another spelling of its tree, which is made only if there are some. */
    public Comments commentsFor(Supplier<Json> spelling) {
        return hadComments
                ? new Comments(CommentScanner.scan(text())).follow(Json.copyOf(root), spelling.get())
                : Comments.NONE;
    }

    /** In the encoding in which Jackson has read it. */
    private String text() {
        try (IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false)) {
            return new String(
                    bytes,
                    new ByteSourceJsonBootstrapper(context, bytes, 0, bytes.length)
                            .detectEncoding()
                            .getJavaName());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The line on which each object opens. */
    public Map<JsonPointer, Integer> objectLines() {
        Map<JsonPointer, Integer> lines = new HashMap<>();
        try (JsonParser parser = WITH_COMMENTS.createParser(bytes)) {
            while (parser.nextToken() != null) {
                if (parser.currentToken() == JsonToken.START_OBJECT) {
                    lines.put(
                            parser.getParsingContext().pathAsPointer(),
                            parser.currentTokenLocation().getLineNr());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }

    /** A fault at the value that these keys and indexes lead to, or at its key. */
    FileProblem problem(List<String> path, boolean atKey, String reason) {
        try (JsonParser parser = WITH_COMMENTS.createParser(bytes)) {
            JsonLocation key = seek(parser, path);
            return problem(name, bytes, atKey ? key : parser.currentTokenLocation(), reason);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Moves a fresh parser to the first token of a value that exists, and returns where its key starts. */
    static JsonLocation seek(JsonParser parser, List<String> path) throws IOException {
        parser.nextToken();
        JsonLocation start = parser.currentTokenLocation();
        for (String step : path) {
            boolean inObject = parser.currentToken() == JsonToken.START_OBJECT;
            for (int index = 0; ; index++) {
                parser.nextToken();
                start = parser.currentTokenLocation();
                String here = inObject ? parser.currentName() : Integer.toString(index);
                if (inObject) {
                    parser.nextToken();
                }
                if (step.equals(here)) {
                    break;
                }
                parser.skipChildren();
            }
        }
        return start;
    }

    private static JsonNode tree(JsonFactory factory, String name, byte[] bytes) throws FileProblem {
        try (JsonParser parser = factory.createParser(bytes)) {
            try {
                if (parser.nextToken() == null) {
                    throw new FileProblem(name, "The file is empty.");
                }
                JsonNode tree = node(name, parser, new AtomicInteger());
                if (parser.nextToken() != null) {
                    throw problem(name, bytes, parser.currentTokenLocation(), "More text follows the end of the JSON.");
                }
                return tree;
            } catch (StreamConstraintsException e) {
                String reason = parser.getParsingContext().getNestingDepth() > MAX_NESTING
                        ? "Lists and objects are nested more than " + MAX_NESTING
                                + " deep, the most that Firedraft reads."
                        : "This number or key is too long.";
                throw problem(name, bytes, parser.currentTokenLocation(), reason);
            } catch (JsonProcessingException e) {
                JsonLocation at = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
                JsonLocation start = SyntaxFaults.isDuplicateKey(e) ? startOfKey(bytes, at) : at;
                throw problem(name, bytes, start, SyntaxFaults.explain(e, parser, characterAt(bytes, at)));
            } catch (NumberFormatException e) {
                throw problem(name, bytes, parser.currentTokenLocation(), "This number is out of range.");
            }
        } catch (IOException e) {
            throw new FileProblem(name, InputFiles.NOT_UTF_8);
        }
    }

    /** Jackson reports a duplicate key just past its closing quote. */
    private static JsonLocation startOfKey(byte[] bytes, JsonLocation end) {
        int quote = (int) end.getByteOffset() - 2;
        while (quote > 0 && (bytes[quote] != '"' || bytes[quote - 1] == '\\')) {
            quote--;
        }
        return quote > 0 ? new JsonLocation(end.contentReference(), quote, -1L, end.getLineNr(), -1) : end;
    }

    private static FileProblem problem(String name, byte[] bytes, JsonLocation at, String reason) {
        int column = at.getColumnNr();
        if (at.getByteOffset() >= 0) {
            // In UTF-8 Jackson counts a column for each byte.
            int end = startOfCharacter(bytes, at);
            int start = end;
            while (start > 0 && bytes[start - 1] != '\n' && bytes[start - 1] != '\r') {
                start--;
            }
            String before = new String(bytes, start, end - start, UTF_8);
            column = before.codePointCount(0, before.length()) + (before.startsWith("\uFEFF") ? 0 : 1);
        }
        return new FileProblem(name, at.getLineNr(), column, reason);
    }

    /** Jackson may point into the middle of a character. */
    private static int startOfCharacter(byte[] bytes, JsonLocation at) {
        int start = (int) Math.min(at.getByteOffset(), bytes.length);
        while (start > 0 && start < bytes.length && (bytes[start] & 0xC0) == 0x80) {
            start--;
        }
        return start;
    }

    private static OptionalInt characterAt(byte[] bytes, JsonLocation at) {
        if (at.getByteOffset() < 0) {
            return OptionalInt.empty();
        }
        int start = startOfCharacter(bytes, at);
        return new String(bytes, start, Math.min(4, bytes.length - start), UTF_8)
                .codePoints()
                .findFirst();
    }

    /** What ObjectMapper.readTree does, without the setting up that takes a tenth of a short command's time. */
    private static JsonNode node(String name, JsonParser parser, AtomicInteger values) throws IOException, FileProblem {
        if (values.incrementAndGet() > MAX_VALUES) {
            throw new FileProblem(
                    name,
                    "The file has more than " + Figures.number(MAX_VALUES)
                            + " texts, numbers, lists and objects, the most that Firedraft reads.");
        }
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = nodes.objectNode();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String key = parser.currentName();
                    parser.nextToken();
                    object.set(key, node(name, parser, values));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = nodes.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(node(name, parser, values));
                }
                yield array;
            }
            case VALUE_STRING -> nodes.textNode(parser.getText());
            case VALUE_NUMBER_INT ->
                switch (parser.getNumberType()) {
                    case INT -> nodes.numberNode(parser.getIntValue());
                    case LONG -> nodes.numberNode(parser.getLongValue());
                    default -> nodes.numberNode(parser.getBigIntegerValue());
                };
            case VALUE_NUMBER_FLOAT -> DecimalNode.valueOf(parser.getDecimalValue());
            case VALUE_TRUE, VALUE_FALSE -> nodes.booleanNode(parser.getBooleanValue());
            default -> nodes.nullNode();
        };
    }

    private static JsonFactory factory(boolean comments) {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_NESTING)
                        .maxStringLength(InputFiles.MAX_BYTES)
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, comments)
                .build();
    }
}
