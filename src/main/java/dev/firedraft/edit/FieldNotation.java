package dev.firedraft.edit;

import static java.util.stream.Collectors.joining;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Model;
import dev.firedraft.model.Value;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is typed to make a field: {@code name}, {@code tags: string[]}, {@code authorId?: users}, {@code size: int | string},
 * {@code status: placed|accepted}, {@code stars: int 1..5}, {@code title: string 80}. */
public final class FieldNotation {
    private static final Pattern ARRAY = Pattern.compile("(.*?)\\s*\\[\\s*]");
    private static final Map<String, FieldType> SYNONYMS = Map.of(
            "text",
            FieldType.STRING,
            "number",
            FieldType.DOUBLE,
            "float",
            FieldType.DOUBLE,
            "date",
            FieldType.TIMESTAMP,
            "object",
            FieldType.MAP,
            "list",
            FieldType.ARRAY);

    private static final List<FieldType> TYPES =
            Lists.filter(List.of(FieldType.values()), type -> type != FieldType.ONE_OF);

    /** Among alternatives, a shorter word is a value and not the beginning of a type, as in {@code s|m|l}. */
    private static final int SHORTEST_TYPE = 3;

    /** A bar that is not inside brackets. */
    private static final Pattern BAR = Pattern.compile("\\|(?![^(]*\\))");

    private FieldNotation() {}

    /** A field with no type is a string. The last colon starts the type, so a name can hold one too. */
    public static Field parse(String text, Model model) {
        return DefaultLimits.of(stated(text, model));
    }

    private static Field stated(String text, Model model) {
        int colon = text.lastIndexOf(':');
        String name = (colon < 0 ? text : text.substring(0, colon)).strip();
        boolean optional = name.endsWith("?");
        return alternatives(colon < 0 ? "" : text.substring(colon + 1).strip(), model)
                .withName(optional ? name.substring(0, name.length() - 1).strip() : name)
                .with(Flag.OPTIONAL, optional);
    }

    /** An existing field's type after the text, if it states one; its name is left to a rename. */
    public static Field applied(String text, Field old, Model model) {
        Field stated = stated(text, model);
        Field changed = text.contains(":") && !text.endsWith(":") ? retyped(old, stated) : old;
        return (changed.type() == old.type()
                                && changed.element().type() == old.element().type()
                        ? changed
                        : DefaultLimits.of(changed))
                .with(Flag.OPTIONAL, stated.optional());
    }

    private static Field retyped(Field old, Field stated) {
        boolean staysReference = old.type() == FieldType.REFERENCE && stated.references() != null;
        Field converted = BoundsNotation.copied(
                stated, FieldEdits.converted(old, staysReference ? FieldType.REFERENCE : stated.type()));
        Field field = stated.allowed().isEmpty() ? converted : converted.withAllowed(stated.allowed());
        if (stated.type() == FieldType.ONE_OF) {
            return field.withOneOf(Lists.map(
                    stated.oneOf(),
                    one -> Lists.first(field.oneOf(), kept -> kept.type() == one.type())
                            .map(kept -> retyped(kept, one))
                            .orElseGet(() -> DefaultLimits.of(one))));
        }
        Field items = stated.items();
        if (items != null) {
            return field.withItems(retyped(field.element(), items));
        }
        return stated.references() == null ? field : field.withReferences(stated.references());
    }

    private static Field alternatives(String type, Model model) {
        List<String> words = Lists.map(List.of(BAR.split(type, -1)), String::strip);
        if (words.size() == 1) {
            return typed(words.get(0), model);
        }
        Predicate<String> isType = word -> isSurelyType(word)
                || (word.length() >= SHORTEST_TYPE && named(word, model).isPresent());
        return Lists.any(words, FieldNotation::isSurelyType) || Lists.all(words, isType)
                ? Field.of("", FieldType.ONE_OF).withOneOf(Lists.distinct(Lists.map(words, one -> typed(one, model))))
                : enumOf(words);
    }

    /** Beside one of these, a word that is no type is a slip and not a value. */
    private static boolean isSurelyType(String word) {
        return !word.startsWith("\"")
                && (word.contains("[")
                        || word.contains("..")
                        || Lists.any(TYPES, type -> word.matches(Words.of(type) + "( \\d+)?")));
    }

    private static Field enumOf(List<String> words) {
        EditRefused.require(!words.contains(""), "A value is missing beside a |.");
        boolean whole = Lists.all(words, word -> word.matches("-?\\d{1,18}"));
        List<Value> values = Lists.map(
                words,
                word -> whole
                        ? new Value.Decimal(new BigDecimal(word))
                        : new Value.Text(word.replaceFirst("^\"(.*)\"$", "$1")));
        return Field.of("", whole ? FieldType.INTEGER : FieldType.STRING).withAllowed(Lists.distinct(values));
    }

    private static Field typed(String type, Model model) {
        return BoundsNotation.read(type, bare -> unbounded(bare, model)).orElseGet(() -> unbounded(type, model));
    }

    private static Field unbounded(String type, Model model) {
        if (type.startsWith("(") && type.endsWith(")")) {
            return alternatives(type.substring(1, type.length() - 1).replaceAll("[()]", ""), model);
        }
        Matcher array = ARRAY.matcher(type);
        if (array.matches()) {
            Field element = typed(array.group(1), model);
            if (element.type() == FieldType.ARRAY) {
                throw new EditRefused(
                        "Firestore has no arrays of arrays. Use map[] and put the inner array in the map.");
            }
            return Field.of("", FieldType.ARRAY).withItems(element);
        }
        return named(type, model)
                .orElseThrow(() -> new EditRefused(type + " is neither a type nor a collection. The types are "
                        + TYPES.stream().map(Words::of).collect(joining(", ")) + "."));
    }

    private static Optional<Field> named(String type, Model model) {
        String word = type.toLowerCase(Locale.ROOT);
        List<FieldType> starting =
                TYPES.stream().filter(known -> Words.of(known).startsWith(word)).toList();
        Optional<FieldType> spelt = word.isEmpty()
                ? Optional.of(FieldType.STRING)
                : Lists.first(starting, known -> Words.of(known).equals(word));
        return spelt.map(known -> Field.of("", known))
                .or(() -> collection(type.replaceFirst("^(->|→)\\s*", ""), model)
                        .map(target -> Field.of("", FieldType.STRING).withReferences(target)))
                .or(() -> Optional.ofNullable(starting.size() == 1 ? starting.get(0) : SYNONYMS.get(word))
                        .map(known -> Field.of("", known)));
    }

    /** By its id or its path; of several with one id, the nearest to the root. */
    private static Optional<PathTemplate> collection(String name, Model model) {
        return model.collections().stream()
                .map(CollectionDef::path)
                .filter(path -> path.collectionId().equals(name)
                        || path.toString().equals(name)
                        || path.collection().toString().equals(name))
                .min(Comparator.comparingInt(PathTemplate::depth));
    }

    /** Adds the field of a line. Dots in its name lead into maps, which are made where they are missing, and into arrays of maps. */
    public static Model add(Model model, FieldRef holder, String line) {
        Field field = parse(line, model);
        List<String> names = FieldPath.parse(field.name()).segments();
        Model changed = model;
        FieldRef map = holder;
        for (String name : names.subList(0, names.size() - 1)) {
            if (name.isEmpty() || map.child(name).find(changed).isEmpty()) {
                changed = FieldEdits.add(changed, map, Field.of(name, FieldType.MAP));
            }
            map = FieldEdits.members(changed, map.child(name));
        }
        return FieldEdits.add(changed, map, field.withName(names.get(names.size() - 1)));
    }
}
