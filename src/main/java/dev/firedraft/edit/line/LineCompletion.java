package dev.firedraft.edit.line;

import dev.firedraft.edit.EditRefused;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What may be typed next in a step's line.
 *
 * @param references the caller, the parameters and the earlier results, each with its dollar
 * @param earlier the names of the steps that {@code for each} can go over
 */
public record LineCompletion(Catalog catalog, List<String> references, List<String> earlier) {
    private static final String BETWEEN_WORDS = " ,[(";

    /**
     * The words that can stand in the place of the one that is being typed.
     *
     * @param start where that word starts
     */
    public record Choices(int start, List<String> words) {}

    /** For the end of this text. Words that start with what is typed come before those that only hold it. */
    public Choices after(String text) {
        int start = text.length();
        while (start > 0 && BETWEEN_WORDS.indexOf(text.charAt(start - 1)) < 0) {
            start--;
        }
        Scanner in = new Scanner(text.substring(0, start));
        LineReader reader = new LineReader(in);
        try {
            reader.step();
        } catch (EditRefused unfinished) {
            if (!in.isAtEnd()) {
                return new Choices(start, List.of());
            }
        }
        Optional<Step> step = reader.subject().map(subject -> StepLine.inFull(subject, catalog));
        List<Wanted> wanted = Lists.sorted(in.wanted(), Comparator.comparing(one -> one.kind() == Wanted.Kind.WORD));
        String typed = text.substring(start).toLowerCase(Locale.ROOT);
        List<String> matching = Lists.filter(
                Lists.distinct(Lists.flatMap(wanted, one -> words(one, step, reader.field()))),
                word -> word.toLowerCase(Locale.ROOT).contains(typed));
        return new Choices(
                start,
                Lists.sorted(
                        matching,
                        Comparator.comparing(
                                word -> !word.toLowerCase(Locale.ROOT).startsWith(typed))));
    }

    private List<String> words(Wanted wanted, Optional<Step> step, Optional<FieldPath> field) {
        List<CollectionDef> touched = step.map(catalog::touchedBy).orElse(catalog.collections());
        List<PathTemplate> paths = Lists.map(catalog.collections(), CollectionDef::path);
        return switch (wanted.kind()) {
            case WORD -> List.of(wanted.word());
            case DOCUMENT -> Lists.map(paths, LineCompletion::text);
            case COLLECTION -> Lists.map(paths, path -> text(path.collection()));
            case GROUP -> Lists.map(paths, path -> text(PathTemplate.parse(path.collectionId())));
            case FIELD ->
                Lists.map(
                        Lists.flatMap(touched, one -> PlacedField.matching(one, any -> true)),
                        placed -> Atoms.field(placed.path()));
            case VALUE -> values(touched, field);
            case WILDCARD ->
                step.flatMap(Step::target).map(PathTemplate::wildcards).orElse(List.of());
            case EARLIER_STEP -> Lists.map(earlier, Atoms::name);
        };
    }

    private List<String> values(List<CollectionDef> touched, Optional<FieldPath> path) {
        Optional<Field> field = path.flatMap(named -> Lists.firstFound(touched, one -> one.field(named)))
                .map(found -> found.type() == FieldType.ARRAY ? found.element() : found);
        List<String> own = field.map(found -> found.type() == FieldType.BOOLEAN
                        ? List.of("true", "false")
                        : Lists.map(found.allowed(), Atoms::value))
                .orElse(List.of());
        List<String> parameter = path.map(named -> Atoms.value(new Value.Parameter(named.last()))).stream()
                .toList();
        return Lists.concat(own, Lists.concat(references, parameter));
    }

    private static String text(PathTemplate path) {
        return new BoundPath(path, Map.of()).text();
    }
}
