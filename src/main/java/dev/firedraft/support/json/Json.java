package dev.firedraft.support.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON value on its way to text. Members keep the order in which they were put. */
public sealed interface Json {
    Json NULL = new Scalar("null");

    /** Half of a surrogate pair, which UTF-8 cannot hold. */
    Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    record Scalar(String text) implements Json {}

    /** An array or an object. A tall one has an item on each line however short it is. */
    record Group(boolean isObject, List<Item> items, boolean tall) implements Json {
        public Group tallIf(boolean condition) {
            return new Group(isObject, items, condition);
        }
    }

    /** An element, or a member with its quoted key and colon as the label. */
    record Item(String label, Json value) {
        /** A member's key, with any escapes left in it. */
        public String key() {
            return label.substring(1, label.lastIndexOf('"'));
        }
    }

    static Json of(String text) {
        return new Scalar(quote(text));
    }

    static Json of(boolean value) {
        return new Scalar(Boolean.toString(value));
    }

    static Json of(long number) {
        return new Scalar(Long.toString(number));
    }

    static Json of(BigDecimal number) {
        return new Scalar(number.scale() < 0 ? number.toString() : number.toPlainString());
    }

    static Json copyOf(JsonNode node) {
        if (node.isObject()) {
            return object(node.properties(), Map.Entry::getKey, member -> copyOf(member.getValue()));
        }
        return node.isArray() ? array(node.valueStream().toList(), Json::copyOf) : new Scalar(node.toString());
    }

    /** For a server's reply, which may be anything: a missing node where it is no JSON. */
    static JsonNode parseOrMissing(String text) {
        try {
            return new JsonMapper().readTree(text);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }

    static Group array(Json... elements) {
        return array(List.of(elements), element -> element);
    }

    static <T> Group array(Collection<T> elements, Function<? super T, ? extends Json> write) {
        return new Group(
                false,
                elements.stream()
                        .map(element -> new Item("", write.apply(element)))
                        .toList(),
                false);
    }

    static <T> Group object(
            Collection<T> members, Function<? super T, String> key, Function<? super T, ? extends Json> write) {
        Members built = object();
        members.forEach(member -> built.put(key.apply(member), write.apply(member)));
        return built.build();
    }

    static Members object() {
        return new Members();
    }

    static String quote(String text) {
        String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(text));
        return '"'
                + LONE_SURROGATE
                        .matcher(escaped)
                        .replaceAll(half -> "\\\\u"
                                + HexFormat.of().toHexDigits(half.group().charAt(0)))
                + '"';
    }

    /** An object being put together. */
    final class Members {
        private final List<Item> items = new ArrayList<>();

        private Members() {}

        public Members put(String key, Json value) {
            items.add(new Item(quote(key) + ": ", value));
            return this;
        }

        public Members put(String key, String text) {
            return put(key, of(text));
        }

        public Members put(String key, boolean value) {
            return put(key, of(value));
        }

        public Members put(String key, long number) {
            return put(key, of(number));
        }

        public Members put(String key, Members object) {
            return put(key, object.build());
        }

        public Members putStrings(String key, Collection<String> texts) {
            return put(key, array(texts, Json::of));
        }

        public <T> Members putObjects(String key, Collection<T> elements, Function<? super T, Members> write) {
            return put(key, array(elements, element -> write.apply(element).build()));
        }

        /** Leaves out a value that is absent. */
        public <T> Members putPresent(String key, @Nullable T value, Function<? super T, ? extends Json> write) {
            return value == null ? this : put(key, write.apply(value));
        }

        /** Leaves out a value that equals its default. */
        public <T> Members putUnless(String key, T value, T byDefault, Function<? super T, ? extends Json> write) {
            return value.equals(byDefault) ? this : put(key, write.apply(value));
        }

        /** Leaves out an empty text. */
        public Members putText(String key, String text) {
            return text.isEmpty() ? this : put(key, text);
        }

        /** Leaves out a flag that is not set. */
        public Members putFlag(String key, boolean set) {
            return set ? put(key, of(true)) : this;
        }

        /** Leaves out an empty array or object. */
        public Members putGroup(String key, Group group) {
            return group.items().isEmpty() ? this : put(key, group);
        }

        /** Puts the members in the order of these keys. */
        public Members inOrderOf(List<String> keys) {
            items.sort(Comparator.comparingInt(item -> keys.indexOf(item.key())));
            return this;
        }

        public Group build() {
            return new Group(true, List.copyOf(items), false);
        }
    }
}
