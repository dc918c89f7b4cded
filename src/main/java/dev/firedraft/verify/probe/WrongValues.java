package dev.firedraft.verify.probe;

import com.google.protobuf.ByteString;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Value;
import dev.firedraft.sample.Conformance;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.FieldValues;
import dev.firedraft.sample.Ranges;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.verify.oracle.Implied;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The values that just break one constraint of a field, or of something inside it. The oracle says which of them the model forbids.
 *
 * @param at the field of the document
 */
record WrongValues(Implied implied, FieldValues values, FieldPath at) {
    /** Past this a value over the limit might be refused for the size of its document. */
    private static final int LARGEST = 200_000;

    private static final int LONGEST_FILLED = 25;

    /** More than a run takes to send a request. */
    private static final Duration MARGIN = Duration.ofMinutes(10);

    record Wrong(String words, Datum value) {}

    static Datum wrongType(Field field) {
        List<Datum> any = List.of(
                field.type() == FieldType.INTEGER ? new Datum.Real(1.5) : new Datum.Bool(true),
                new Datum.Text("yes"),
                new Datum.Real(1.5),
                new Datum.Point(0, 0));
        return Lists.first(any, value -> !Conformance.hasType(value, field)).orElse(Datum.Special.NULL);
    }

    /** @param sound a value that fits */
    List<Wrong> of(String name, Field field, Implied.Holds holds, Datum sound) {
        List<Wrong> all = new ArrayList<>();
        BiConsumer<String, Optional<Datum>> add =
                (words, value) -> value.ifPresent(found -> all.add(new Wrong(words, found)));
        List<Datum> allowed = Conformance.enumOf(field);
        add.accept(
                "a value outside the enum of " + name,
                Lists.first(Lists.map(allowed, value -> value.nudged(1)), value -> Lists.none(allowed, value::sameAs)));
        Conformance.limitOf(field)
                .ifPresent(limit -> add.accept(name + " over its limit", sized(field, sound, limit + 1)));
        implied.mostOf(field)
                .ifPresent(most -> add.accept(name + " far over its expected size", sized(field, sound, most + 1)));
        add.accept(name + " under its min", sized(field, sound, Conformance.leastOf(field) - 1));
        field.constraint(Constraint.Range.class).ifPresent(range -> {
            add.accept(name + " under its minimum", beyond(field, range.minimum(), -1));
            add.accept(name + " over its maximum", beyond(field, range.maximum(), 1));
        });
        if (sound instanceof Datum.Text text) {
            add.accept(name + " against its pattern", against(field, Constraint.Matches.class, text.value()));
            add.accept(name + " against its format", against(field, Format.class, text.value()));
            if (holds != Implied.Holds.TEXT) {
                all.add(new Wrong("a slash in " + name, new Datum.Text("a/b")));
                all.add(new Wrong("an empty id in " + name, new Datum.Text("")));
                all.add(new Wrong("an overlong id in " + name, new Datum.Text("x".repeat(holds.longest() + 1))));
            }
        }
        if (field.type() == FieldType.DOUBLE) {
            all.add(new Wrong("infinity in " + name, new Datum.Real(Double.POSITIVE_INFINITY)));
            all.add(new Wrong("NaN in " + name, new Datum.Real(Double.NaN)));
        }
        if (field.type() == FieldType.REFERENCE) {
            all.add(new Wrong(
                    "a path into another collection in " + name,
                    new Datum.Pointer(DocumentPath.in(List.of(InvalidDocuments.EXTRA), "any"))));
        }
        field.oneOf()
                .forEach(one -> all.addAll(
                        inside(name + " (" + Words.of(one.type()) + ")", one, Implied.holds(one), values.of(at, one))));
        return Lists.concat(
                all,
                field.type() == FieldType.ARRAY
                        ? elements(name, field, holds, sound)
                        : entries(name, field, holds, sound));
    }

    /** For a value that is no field of the document, so that its members have no place of their own. */
    private List<Wrong> inside(String name, Field field, Implied.Holds holds, Datum sound) {
        List<Wrong> all = new ArrayList<>(of(name, field, holds, sound));
        for (Field member : DocumentSchema.stored(field.fields())) {
            String inner = member.name() + " of " + name;
            Datum old = sound.mapEntries().get(member.name());
            List<Wrong> wrongs = new ArrayList<>(inside(
                    inner,
                    member,
                    Implied.holds(member),
                    old == null || old == Datum.Special.NULL ? values.of(at, member) : old));
            wrongs.add(new Wrong("a wrong type in " + inner, wrongType(member)));
            if (member.copyOf() != null && old != null) {
                values.other(at, member, List.of(old))
                        .ifPresent(other -> wrongs.add(new Wrong("a false copy in " + inner, other)));
            }
            wrongs.forEach(wrong -> all.add(new Wrong(wrong.words(), with(sound, member.name(), wrong.value()))));
        }
        return field.fields().isEmpty()
                ? all
                : Lists.append(
                        all,
                        new Wrong("an extra key in " + name, with(sound, InvalidDocuments.EXTRA, Datum.Whole.ONE)));
    }

    /** The wrong one comes last in a list that is as long as it may be, which is where a check one by one ends. */
    private List<Wrong> elements(String name, Field array, Implied.Holds holds, Datum sound) {
        Field element = array.element();
        List<Datum> old = sound.arrayElements();
        long limit = Conformance.limitOf(array).orElse(Long.MAX_VALUE);
        if (element.type() == FieldType.ARRAY || limit < 1) {
            return List.of();
        }
        Datum one = old.isEmpty() ? values.of(at, element) : old.get(0);
        int kept = (int) (limit <= LONGEST_FILLED ? limit - 1 : Math.min(limit - 1, old.size()));
        // A member who came last stays.
        List<Datum> others = Lists.concat(Collections.nCopies(kept, one), old);
        return Lists.map(
                inside("an element of " + name, element, holds, one),
                wrong -> new Wrong(
                        wrong.words(),
                        new Datum.ListOf(Lists.append(others.subList(old.size(), others.size()), wrong.value()))));
    }

    private List<Wrong> entries(String name, Field map, Implied.Holds holds, Datum sound) {
        if (map.type() != FieldType.MAP
                || !map.fields().isEmpty()
                || sound.mapEntries().isEmpty()) {
            return List.of();
        }
        Field entry = DocumentSchema.entryOf(map);
        Map.Entry<String, Datum> first =
                sound.mapEntries().entrySet().iterator().next();
        List<Wrong> keys = Lists.filter(
                of("a key of " + name, Conformance.keyOf(map), holds, new Datum.Text(first.getKey())),
                key -> key.value()
                        .asId()
                        .filter(id -> !id.isEmpty() && id.length() < Limits.ID_BYTES)
                        .isPresent());
        return Lists.concat(
                Lists.map(
                        inside("a value of " + name, entry, Implied.holds(entry), first.getValue()),
                        wrong -> new Wrong(wrong.words(), with(sound, first.getKey(), wrong.value()))),
                Lists.map(
                        keys,
                        key -> new Wrong(
                                key.words(),
                                with(
                                        with(sound, first.getKey(), null),
                                        key.value().asId().orElseThrow(),
                                        first.getValue()))));
    }

    private static Datum with(Datum map, String key, @Nullable Datum value) {
        Map<String, Datum> entries = new HashMap<>(map.mapEntries());
        entries.compute(key, (same, old) -> value);
        return new Datum.MapOf(entries);
    }

    private static Optional<Datum> beyond(Field field, @Nullable Value end, int side) {
        return Optional.ofNullable(end)
                .flatMap(value -> Ranges.end(value, field, Instant.now().truncatedTo(ChronoUnit.SECONDS)))
                .map(bound -> {
                    if (bound instanceof Datum.Time time) {
                        return new Datum.Time(time.value().plus(MARGIN.multipliedBy(side)));
                    }
                    if (field.type() == FieldType.DOUBLE) {
                        return new Datum.Real(Math.nextAfter(bound.number(), side * Double.MAX_VALUE));
                    }
                    return bound instanceof Datum.Whole
                            ? bound.nudged(side)
                            : new Datum.Whole(
                                    (long) (side < 0 ? Math.floor(bound.number()) : Math.ceil(bound.number())));
                });
    }

    /** One that breaks nothing else, if there is any; first with a sound start, which a pattern without its end would take. */
    private static Optional<Datum> against(Field field, Class<? extends Constraint> kind, String sound) {
        Field lax =
                field.withConstraints(Lists.filter(field.constraints(), constraint -> !kind.isInstance(constraint)));
        String cut = sound.substring(0, Math.max(0, sound.length() - 1));
        List<Datum> wrong = Lists.filter(
                Lists.<String, Datum>map(
                        List.of(sound + " ", cut + " ", "!" + sound, cut + "\n", cut + "a", cut + "0", ""),
                        Datum.Text::new),
                text -> field.constraint(kind).isPresent() && !Conformance.fits(field, text));
        return Lists.first(wrong, text -> Conformance.fits(lax, text))
                .or(() -> wrong.stream().findFirst());
    }

    /** The sound value, cut or drawn out to so many bytes, elements or entries. */
    private Optional<Datum> sized(Field field, Datum sound, long wanted) {
        boolean inBytes = field.type() == FieldType.STRING || field.type() == FieldType.BYTES;
        if (wanted < 0 || wanted > (inBytes ? LARGEST : LARGEST / 100)) {
            return Optional.empty();
        }
        int size = (int) wanted;
        if (inBytes) {
            String text = field.patterns().isEmpty()
                    ? "x"
                    : sound.asId().filter(id -> !id.isEmpty()).orElse("x");
            return Optional.of(
                    field.type() == FieldType.BYTES
                            ? new Datum.Bytes(ByteString.copyFrom(new byte[size]))
                            : new Datum.Text(
                                    (text + text.substring(text.length() - 1).repeat(size)).substring(0, size)));
        }
        if (field.type() == FieldType.ARRAY) {
            List<Datum> old = sound.arrayElements();
            List<Datum> longer = Lists.concat(
                    Collections.nCopies(size, old.isEmpty() ? values.of(at, field.element()) : old.get(0)), old);
            return Optional.of(new Datum.ListOf(longer.subList(old.size(), longer.size())));
        }
        Map<String, Datum> entries = new HashMap<>(sound.mapEntries());
        sound.mapEntries().keySet().stream().skip(size).forEach(entries::remove);
        Datum value = values.of(at, DocumentSchema.entryOf(field));
        for (int key = 0; entries.size() < size; key++) {
            entries.put("k" + key, value);
        }
        return Optional.of(new Datum.MapOf(entries));
    }
}
