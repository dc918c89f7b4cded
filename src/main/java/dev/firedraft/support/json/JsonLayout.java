package dev.firedraft.support.json;

import dev.firedraft.support.Lists;

/** Turns JSON into text with a two-space indent and LF. The text has no final line break. */
public final class JsonLayout {
    private static final int COLUMNS = 120;
    public static final String INDENT = "  ";

    private final StringBuilder out = new StringBuilder();
    private final int columns;

    private JsonLayout(int columns) {
        this.columns = columns;
    }

    /** Whatever fits in 120 columns stays on one line. */
    public static String compact(Json json) {
        return new JsonLayout(COLUMNS).print(json);
    }

    /** One item of a larger text, from its indent to its comma, if it has one. */
    public static String compact(String indent, Json.Item item, String comma) {
        JsonLayout layout = new JsonLayout(COLUMNS);
        layout.line(indent, item, comma);
        return layout.out.toString();
    }

    /** All on one line, however long. */
    public static String line(Json json) {
        return json instanceof Json.Group group
                ? (group.isObject() ? "{" : "[")
                        + Lists.join(group.items(), item -> item.label() + line(item.value()), ", ")
                        + (group.isObject() ? "}" : "]")
                : ((Json.Scalar) json).text();
    }

    /** Every item on a line of its own, as the Firebase CLI writes its files. */
    public static String expanded(Json json) {
        return new JsonLayout(0).print(json);
    }

    private String print(Json json) {
        line("", new Json.Item("", json), "");
        return out.toString();
    }

    private void line(String indent, Json.Item item, String comma) {
        StringBuilder flat = new StringBuilder(indent);
        if (!(item.value() instanceof Json.Group group) || group.items().isEmpty()) {
            flatten(item, out.append(indent));
        } else if (flatten(item, flat) && flat.codePointCount(0, flat.length()) + comma.length() <= columns) {
            out.append(flat);
        } else {
            out.append(indent).append(item.label()).append(group.isObject() ? '{' : '[');
            for (int i = 0; i < group.items().size(); i++) {
                out.append('\n');
                line(
                        indent + INDENT,
                        group.items().get(i),
                        i + 1 < group.items().size() ? "," : "");
            }
            out.append('\n').append(indent).append(group.isObject() ? '}' : ']');
        }
        out.append(comma);
    }

    /** Appends the item as one line, and gives up as soon as it is clear that the line will not do. */
    private boolean flatten(Json.Item item, StringBuilder line) {
        line.append(item.label());
        if (item.value() instanceof Json.Scalar scalar) {
            line.append(scalar.text());
            return true;
        }
        Json.Group group = (Json.Group) item.value();
        if (group.items().isEmpty()) {
            line.append(group.isObject() ? "{}" : "[]");
            return true;
        }
        String before = group.isObject() ? "{ " : "[";
        for (Json.Item inner : group.items()) {
            // A character takes at most two chars.
            if (group.tall() || line.length() > 2 * columns || !flatten(inner, line.append(before))) {
                return false;
            }
            before = ", ";
        }
        line.append(group.isObject() ? " }" : "]");
        return true;
    }
}
