package dev.firedraft.files.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firedraft.files.FileProblem;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value in a JSON file, or the absence of one. Asking it for what it is not gives a problem that says where. */
public final class Cursor {
    /** Digits on either side of the point: what a double can hold. */
    public static final int MAX_DIGITS = 308;

    private static final int LONGEST_QUOTE = 60;

    private final JsonFile file;
    private final JsonNode node;
    private final @Nullable Cursor parent;
    private final String key;

    @FunctionalInterface
    public interface Read<T> {
        T from(Cursor at) throws FileProblem;
    }

    Cursor(JsonFile file, JsonNode node, @Nullable Cursor parent, String key) {
        this.file = file;
        this.node = node;
        this.parent = parent;
        this.key = key;
    }

    public JsonNode node() {
        return node;
    }

    /** This value's key, or its index in a list. */
    public String key() {
        return key;
    }

    public boolean isPresent() {
        return !node.isMissingNode();
    }

    public boolean has(String member) {
        return node.has(member);
    }

    /** A member of this object, which may be absent, as may the object. */
    public Cursor get(String member) throws FileProblem {
        requireObjectOrNothing();
        return new Cursor(file, node.path(member), this, member);
    }

    public <T> T or(T byDefault, Read<? extends T> read) throws FileProblem {
        return isPresent() ? read.from(this) : byDefault;
    }

    public <T> @Nullable T orNull(Read<T> read) throws FileProblem {
        return isPresent() ? read.from(this) : null;
    }

    public String text() throws FileProblem {
        if (!node.isTextual()) {
            throw expected("text in double quotes");
        }
        return node.textValue();
    }

    public String textOrEmpty() throws FileProblem {
        return or("", Cursor::text);
    }

    public boolean bool() throws FileProblem {
        if (!node.isBoolean()) {
            throw expected("true or false");
        }
        return node.booleanValue();
    }

    /** False when absent. */
    public boolean flag() throws FileProblem {
        return isPresent() && bool();
    }

    public BigDecimal number() throws FileProblem {
        if (!node.isNumber()) {
            throw expected("a number");
        }
        BigDecimal number = node.decimalValue();
        if (number.scale() > MAX_DIGITS || (long) number.precision() - number.scale() > MAX_DIGITS) {
            throw problem(
                    "This number is out of range: it may have " + MAX_DIGITS + " digits on either side of the point.");
        }
        return number;
    }

    public long whole() throws FileProblem {
        return whole(Long.MAX_VALUE);
    }

    public int integer() throws FileProblem {
        return (int) whole(Integer.MAX_VALUE);
    }

    private long whole(long max) throws FileProblem {
        if (!node.isNumber() || number().stripTrailingZeros().scale() > 0) {
            throw expected("a whole number");
        }
        BigInteger whole = number().toBigInteger();
        if (whole.bitLength() > BigInteger.valueOf(max).bitLength()) {
            throw problem("This number is out of range: it must lie between " + (-max - 1) + " and " + max + ".");
        }
        return whole.longValue();
    }

    /** The choice that this text spells. */
    public <T> T choice(List<T> choices, Function<? super T, String> spelling) throws FileProblem {
        List<String> words = Lists.map(choices, spelling);
        if (!node.isTextual()) {
            throw expected("one of " + String.join(", ", words));
        }
        int found = words.indexOf(text());
        if (found < 0) {
            throw problem(subject() + " cannot be " + quoted(text()) + ". " + hint(text(), words, "choices"));
        }
        return choices.get(found);
    }

    public List<Cursor> elements() throws FileProblem {
        if (!node.isArray()) {
            throw expected("a list");
        }
        List<Cursor> elements = new ArrayList<>();
        for (JsonNode element : node) {
            elements.add(new Cursor(file, element, this, Integer.toString(elements.size())));
        }
        return List.copyOf(elements);
    }

    /** Each element, read; empty when the list is absent. */
    public <T> List<T> list(Read<? extends T> read) throws FileProblem {
        return isPresent() ? each(elements(), read) : List.of();
    }

    /** Each member of an object whose keys are data, read; empty when the object is absent. */
    public <T> List<T> members(Read<? extends T> read) throws FileProblem {
        requireObjectOrNothing();
        List<Cursor> members = new ArrayList<>();
        node.forEachEntry((name, value) -> members.add(new Cursor(file, value, this, name)));
        return each(members, read);
    }

    /** As {@link #members}, by key and in the file's order. */
    public <V> Map<String, V> map(Read<? extends V> read) throws FileProblem {
        Map<String, V> byKey = new LinkedHashMap<>();
        for (Cursor member : members(member -> member)) {
            byKey.put(member.key, read.from(member));
        }
        return Collections.unmodifiableMap(byKey);
    }

    /** Refuses anything but an object with no other keys than these. */
    public Cursor only(String... known) throws FileProblem {
        return only(List.of(known));
    }

    public Cursor only(List<String> known) throws FileProblem {
        for (String name : members(Cursor::key)) {
            if (!known.contains(name)) {
                throw get(name)
                        .keyProblem("The key " + quoted(name) + " is not known here. " + hint(name, known, "keys"));
            }
        }
        return this;
    }

    /** Which one of these keys this object has; none or several is a problem. */
    public String oneOf(List<String> keys) throws FileProblem {
        List<String> present = Lists.filter(members(Cursor::key), keys::contains);
        if (present.isEmpty()) {
            throw problem(subject() + " needs one of the keys " + String.join(", ", keys) + ".");
        }
        if (present.size() > 1) {
            throw get(present.get(1))
                    .keyProblem(quoted(present.get(0)) + " and " + quoted(present.get(1))
                            + " cannot stand together. Keep one of them.");
        }
        return present.get(0);
    }

    /** This value is not of the kind described, such as "a list". */
    public FileProblem expected(String kind) {
        if (!isPresent() && parent != null) {
            return parent.problem("The key " + quoted(key) + " is missing here. It takes " + kind + ".");
        }
        return problem(subject() + " must be " + kind + ", not " + found() + ".");
    }

    public FileProblem problem(String reason) {
        return isPresent() || parent == null ? file.problem(path(), false, reason) : parent.problem(reason);
    }

    public FileProblem keyProblem(String reason) {
        return file.problem(path(), true, reason);
    }

    /** The keys and indexes that lead here from the top. */
    public List<String> path() {
        return parent == null ? List.of() : Lists.append(parent.path(), key);
    }

    static String quoted(String text) {
        return Json.quote(shortened(text, LONGEST_QUOTE));
    }

    static String shortened(String text, int most) {
        return text.codePointCount(0, text.length()) > most
                ? text.substring(0, text.offsetByCodePoints(0, most)) + "…"
                : text;
    }

    private void requireObjectOrNothing() throws FileProblem {
        if (isPresent() && !node.isObject()) {
            throw expected("an object");
        }
    }

    private String subject() {
        if (parent == null) {
            return "The file";
        }
        Cursor named = this;
        while (named.parent != null && named.parent.node.isArray()) {
            named = named.parent;
        }
        return (parent.node.isArray() ? "This item of " : "") + quoted(named.key);
    }

    private String found() {
        if (node.isContainerNode()) {
            return node.isArray() ? "a list" : "an object";
        }
        return node.isTextual() ? "the text " + quoted(node.textValue()) : node.toString();
    }

    private static <T> List<T> each(List<Cursor> cursors, Read<? extends T> read) throws FileProblem {
        List<T> values = new ArrayList<>(cursors.size());
        for (Cursor cursor : cursors) {
            values.add(read.from(cursor));
        }
        return List.copyOf(values);
    }

    /** The nearest known word if one is near, else all of them. */
    private static String hint(String written, List<String> known, String plural) {
        return Words.nearest(written, known)
                .map(word -> "Did you mean " + quoted(word) + "?")
                .orElse("The " + plural + " are: " + String.join(", ", known) + ".");
    }
}
