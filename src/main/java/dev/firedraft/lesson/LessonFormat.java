package dev.firedraft.lesson;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.finding.FindingType;
import dev.firedraft.lesson.brief.DataName;
import dev.firedraft.lesson.brief.Need;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.Comparator;
import java.util.List;

/** Reads the goals and the needs of {@code lesson.json}, and holds the names in them to the lesson's start. */
final class LessonFormat {
    private static final String PATTERN = "pattern";
    private static final String FIGURE = "figure";
    private static final String AT_MOST = "atMost";
    private static final String ALLOWED = "allowed";
    private static final String ATOMIC = "atomic";
    private static final String WITHOUT = "without";
    private static final List<Need.Kind> KINDS = List.of(Need.Kind.values());

    private final List<String> patterns;
    private final List<DataName> names;

    LessonFormat(Analysis start) {
        patterns = Lists.map(start.model().patterns(), AccessPattern::name);
        names = DataName.allIn(start);
    }

    List<Goal> goals(Cursor at) throws FileProblem {
        if (at.elements().isEmpty()) {
            throw at.problem("A lesson needs at least one goal.");
        }
        return at.list(this::goal);
    }

    List<Need> needs(Cursor at) throws FileProblem {
        List<Need> needs = at.list(this::need);
        for (String pattern : patterns) {
            if (Lists.none(needs, need -> need.pattern().equals(pattern))) {
                throw at.problem("\"needs\" does not say what " + pattern
                        + " reads or writes, so a design with no steps in it would pass.");
            }
        }
        return needs;
    }

    private Goal goal(Cursor at) throws FileProblem {
        String kind = at.oneOf(List.of(FIGURE, ALLOWED, ATOMIC, WITHOUT));
        if (kind.equals(ATOMIC)) {
            return new Goal.Atomic(pattern(at.only(ATOMIC).get(ATOMIC)));
        }
        if (kind.equals(ALLOWED)) {
            return new Goal.Allowed(pattern(at.only(ALLOWED).get(ALLOWED)));
        }
        if (kind.equals(WITHOUT)) {
            FindingType type = at.only(WITHOUT, "text")
                    .get(WITHOUT)
                    .choice(
                            Lists.sorted(List.of(FindingType.values()), Comparator.comparing(FindingType::id)),
                            FindingType::id);
            return new Goal.Without(type, at.get("text").or("There is no " + type.id() + " finding", Cursor::text));
        }
        double most = at.only(PATTERN, FIGURE, AT_MOST).get(AT_MOST).number().doubleValue();
        if (most < 0) {
            throw at.get(AT_MOST).expected("0 or more");
        }
        return at.has(PATTERN)
                ? new Goal.PerCall(
                        pattern(at.get(PATTERN)),
                        at.get(FIGURE).choice(List.of(PatternFigure.values()), Words::of),
                        most)
                : new Goal.Overall(at.get(FIGURE).choice(List.of(DesignFigure.values()), Words::of), most);
    }

    private Need need(Cursor at) throws FileProblem {
        List<String> keys = Lists.map(KINDS, Words::of);
        String key = at.oneOf(keys);
        Need.Kind kind = KINDS.get(keys.indexOf(key));
        at.only(
                switch (kind) {
                    case READS -> List.of(PATTERN, key, "items", "by", "age", "paged");
                    case TOTALS -> List.of(PATTERN, key, "items", "by");
                    case ADDS, CHANGES -> List.of(PATTERN, key, "items");
                });
        List<DataName> data = at.get(key).list(this::name);
        if (data.isEmpty()) {
            throw at.get(key).problem("Name at least one collection or field.");
        }
        long items = at.get("items").or(1L, Cursor::whole);
        if (items < 1) {
            throw at.get("items").expected("1 or more");
        }
        return new Need(
                pattern(at.get(PATTERN)),
                kind,
                data,
                items,
                at.get("by").list(this::name),
                at.get("age").or(Need.Age.ANY, age -> age.choice(List.of(Need.Age.values()), Words::of)),
                at.get("paged").flag());
    }

    private String pattern(Cursor at) throws FileProblem {
        return at.choice(patterns, name -> name);
    }

    private DataName name(Cursor at) throws FileProblem {
        return at.choice(names, DataName::toString);
    }
}
