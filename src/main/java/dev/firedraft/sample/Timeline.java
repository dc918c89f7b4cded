package dev.firedraft.sample;

import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.IdScheme;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Puts a document's times in order, and after the beginnings of its parent and of the documents that it points at. */
record Timeline(DocumentGenerator generator, CollectionDef collection) {
    private static final Instant END = RandomValues.PAST.plusSeconds(RandomValues.SECONDS_A_YEAR);
    private static final Pattern BIRTH = FieldName.ending("birth(day|date|_date)?|born(_at|_on)?|dob");
    private static final Pattern DONE = FieldName.ending("(completed|finished|done|delivered)_(at|on)");
    private static final Pattern DAY = FieldName.ending("on|date|day");

    /** In the order in which they come, each with the longest wait for it. */
    private enum Moment {
        CREATED(
                "created|placed|registered|added|joined|opened|booked|issued|submitted|requested|sent",
                Duration.ofHours(1)),
        /** The start of what was planned. */
        START("starts?|check_in|departs?|departure|scheduled|pickup|from", Duration.ofDays(14)),
        /** Also any time that no other name fits. */
        STATE("", Duration.ofHours(6)),
        FINISH("ends?|check_out|arrives?|arrival|due|deadline|until|expires?|expiry", Duration.ofDays(7)),
        UPDATED("updated|modified|edited|changed|seen|last_[a-z_]+", Duration.ofDays(2));

        private final Pattern names;
        private final long longestWait;

        Moment(String names, Duration longestWait) {
            this.names = FieldName.ending("(" + names + ")(_at|_on|_date|_time)?");
            this.longestWait = longestWait.toSeconds();
        }

        boolean isPlanned() {
            return this == START || this == FINISH;
        }
    }

    private record Time(PlacedField placed, FieldName name, Moment moment, int step) {}

    Document ordered(Document draft, Dataset data) {
        List<Time> times = timesIn(draft);
        if (times.isEmpty()) {
            return draft;
        }
        RandomValues random = generator.randomValues();
        Instant after = beginning(draft, data);
        // Half of what is left of the year stays for the documents that follow this one.
        Instant happened = after.plusSeconds(1L
                + random.below((int) Math.max(60, Duration.between(after, END).toSeconds() / 2)));
        Instant latest = happened;
        Document document = draft;
        for (Time time : times) {
            Instant at;
            if (time.name().has(BIRTH)) {
                at = RandomValues.PAST.minus(Duration.ofDays(365L * 18 + random.below(365 * 50)));
            } else {
                // What is planned has yet to happen, unless the document has come to its end.
                Instant from = time.moment().isPlanned() || time.name().has(DONE) ? latest : happened;
                at = time.equals(times.get(0)) && !time.moment().isPlanned()
                        ? from
                        : from.plusSeconds(60L + random.below((int) time.moment().longestWait));
                if (time.moment().isPlanned()) {
                    ChronoUnit unit = time.name().has(DAY) ? ChronoUnit.DAYS : ChronoUnit.HOURS;
                    at = at.truncatedTo(unit).plus(1, unit);
                } else {
                    happened = at;
                }
                latest = at.isAfter(latest) ? at : latest;
            }
            document = document.with(time.placed().path(), new Datum.Time(at));
        }
        return document;
    }

    /** A time with a range moves with the clock, and one with a TTL lies far ahead, so both stay as they are. */
    private List<Time> timesIn(Document document) {
        PassedStates passed = new PassedStates(generator, collection);
        List<Time> times = new ArrayList<>();
        for (PlacedField placed : DocumentSchema.placedIn(collection, document)) {
            Field field = placed.field();
            if (field.type() == FieldType.TIMESTAMP
                    && document.hasValue(placed.path())
                    && !field.ttl()
                    && field.constraint(Constraint.Range.class).isEmpty()
                    && generator.hints().isOpen(collection, placed)) {
                FieldName name = generator.nameOf(collection, placed.path());
                Optional<Integer> step = passed.stepOf(placed, document);
                Moment named = Lists.first(List.of(Moment.values()), moment -> name.has(moment.names))
                        .orElse(Moment.STATE);
                Moment moment = step.map(moves -> moves == 0 ? Moment.CREATED : Moment.STATE)
                        .orElse(named);
                times.add(new Time(
                        placed,
                        name,
                        moment,
                        step.map(moves -> moves + 1).orElse(name.own().startsWith("created") ? -1 : 0)));
            }
        }
        return Lists.sorted(times, Comparator.comparing(Time::moment).thenComparingInt(Time::step));
    }

    private Instant beginning(Document document, Dataset data) {
        List<DocumentPath> earlier = new ArrayList<>();
        for (Optional<DocumentPath> above = document.path().parent();
                above.isPresent();
                above = above.get().parent()) {
            earlier.add(above.get());
        }
        for (PlacedField placed : DocumentSchema.placedIn(collection, document)) {
            placed.field()
                    .target()
                    .ifPresent(target ->
                            earlier.addAll(follow(document, FieldOrWildcard.of(placed.path()), target, data)));
        }
        if (collection.id() instanceof IdScheme.References other) {
            Relations.locate(
                            document.path().id(),
                            other.target(),
                            document.path().segments(),
                            data)
                    .ifPresent(earlier::add);
        }
        return Lists.found(earlier, path -> data.get(path).flatMap(Timeline::firstTime)).stream()
                .max(Comparator.naturalOrder())
                .orElse(RandomValues.PAST);
    }

    private List<DocumentPath> follow(Document document, FieldOrWildcard via, PathTemplate target, Dataset data) {
        return generator
                .schema()
                .catalog()
                .document(target)
                .map(known -> Relations.follow(document, collection, via, known.path(), data))
                .orElse(List.of());
    }

    private static Optional<Instant> firstTime(Document document) {
        return Lists.ofType(List.copyOf(document.data().entries().values()), Datum.Time.class).stream()
                .map(Datum.Time::value)
                .filter(time -> time.isAfter(RandomValues.PAST) && time.isBefore(END))
                .min(Comparator.naturalOrder());
    }
}
