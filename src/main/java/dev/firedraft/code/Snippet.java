package dev.firedraft.code;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.functions.FunctionsCode;
import dev.firedraft.code.patterns.AppCode;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Field;
import dev.firedraft.schema.DerivedWrite;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A part of the design that has code of its own to show. */
public sealed interface Snippet {
    /** Tells it from the model's others. */
    String title();

    /** What the code runs on. */
    String library();

    String code(Analysis analysis);

    /** One that runs when a document changes. */
    sealed interface Trigger extends Snippet {
        /** Whether this collection, or with a field that field of it, sets it off or is kept by it. */
        boolean concerns(PathTemplate collection, @Nullable FieldPath field);

        @Override
        default String library() {
            return Target.FUNCTIONS.label();
        }
    }

    record OfPattern(AccessPattern pattern) implements Snippet {
        @Override
        public String title() {
            return pattern.name();
        }

        @Override
        public String library() {
            return (pattern.actor().isServer() ? Target.ADMIN : Target.WEB).label();
        }

        @Override
        public String code(Analysis analysis) {
            return withoutHeader(AppCode.of(analysis, pattern));
        }
    }

    /** A pattern that runs on a delete, with the collections that it starts from and deletes from. */
    record OfCascade(AccessPattern pattern, List<PathTemplate> collections) implements Trigger {
        @Override
        public String title() {
            return pattern.name();
        }

        @Override
        public String code(Analysis analysis) {
            return withoutHeader(FunctionsCode.of(analysis, pattern));
        }

        @Override
        public boolean concerns(PathTemplate collection, @Nullable FieldPath field) {
            return field == null && collections.contains(collection);
        }
    }

    record OfDerivedWrite(DerivedWrite write) implements Trigger {
        @Override
        public String title() {
            // The wildcards would make it too long for the tab.
            return (StringUtils.capitalize(write.job()) + ", from "
                            + write.source().path())
                    .replaceAll("/\\{[^/}]*}", "");
        }

        @Override
        public String code(Analysis analysis) {
            return withoutHeader(FunctionsCode.of(analysis, write));
        }

        @Override
        public boolean concerns(PathTemplate collection, @Nullable FieldPath field) {
            Predicate<FieldPath> overlaps = other -> field == null
                    || Collections.indexOfSubList(field.segments(), other.segments()) == 0
                    || Collections.indexOfSubList(other.segments(), field.segments()) == 0;
            return (write.source().path().equals(collection) && (field == null || Lists.any(read(), overlaps)))
                    || (write.holder().path().equals(collection) && (field == null || Lists.any(kept(), overlaps)));
        }

        private List<FieldPath> read() {
            return write.match(
                    counting -> Lists.concat(
                            Lists.found(
                                    counting.counters(),
                                    counter -> counter.derived().summed()),
                            counting.derived().viaField().stream().toList()),
                    syncing -> Lists.map(syncing.copies(), copy -> copy.copyOf().field()),
                    feeding -> Lists.map(feeding.holder().allFields(), Field::original));
        }

        private List<FieldPath> kept() {
            return write.match(
                    counting -> Lists.map(counting.counters(), Link.Counter::field),
                    syncing -> Lists.map(syncing.copies(), Link.Copy::field),
                    feeding -> Lists.map(feeding.holder().allFields(), field -> FieldPath.of(field.name())));
        }
    }

    /** The patterns, then the derived writes that triggers make. */
    static List<Snippet> allOf(Schema schema) {
        List<DerivedWrite> writes = Lists.flatMap(schema.catalog().collections(), schema::derivedWrites);
        return Lists.concat(
                Lists.map(schema.model().patterns(), pattern -> of(pattern, schema)),
                Lists.map(Lists.filter(writes, write -> write.events().isPresent()), OfDerivedWrite::new));
    }

    /** A copy is the user's to edit, which a generated file's first line forbids. */
    private static String withoutHeader(String code) {
        return code.replaceFirst("^// Generated by Firedraft.*\n+", "");
    }

    private static Snippet of(AccessPattern pattern, Schema schema) {
        return pattern.onDelete() == null
                ? new OfPattern(pattern)
                : new OfCascade(
                        pattern,
                        schema.cascade(pattern)
                                .map(cascade -> Lists.append(
                                        cascade.paths(), cascade.source().path()))
                                .orElse(List.of()));
    }
}
