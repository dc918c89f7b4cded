package dev.firedraft.generate.rules;

import static java.util.stream.Collectors.joining;

import dev.firedraft.access.FieldGuards;
import dev.firedraft.access.Guard;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Place;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The findings on what a rules file could not hold. */
final class RulesFindings {

    private static final int NAMES_SHOWN = 5;

    private RulesFindings() {}

    static Stream<Finding> overLimit(WrittenMatch block, Place place, Predicate<Operation> counted) {
        return block.costs().stream()
                .filter(cost -> counted.test(cost.operation()))
                .filter(cost -> cost.expressions() > Limits.RULE_EXPRESSIONS || cost.lookups() > Limits.RULE_LOOKUPS)
                .limit(1)
                .map(
                        cost -> FindingType.RULES_BUDGET.at(
                                place,
                                "The rule to " + Words.of(cost.operation()) + " " + cost.collection() + " cannot fit",
                                cost.lookups() > Limits.RULE_LOOKUPS
                                        ? "It can make " + cost.lookups() + " look-ups, and Firestore allows "
                                                + Limits.RULE_LOOKUPS
                                                + ". Use fewer grants that look up a document, or keep counters by trigger."
                                        : "Its access checks alone take up to " + Figures.number(cost.expressions())
                                                + " expressions, and Firestore allows "
                                                + Figures.number(Limits.RULE_EXPRESSIONS)
                                                + ". Use fewer grants, guarded fields or client-kept counters, or ids in plain ASCII."));
    }

    /** @param cause what the full checks would have exceeded, as the start of a sentence */
    static Optional<Finding> lightened(Guard guard, WrittenMatch block, String cause) {
        Map<Unenforced.Check, List<String>> dropped = new EnumMap<>(Unenforced.Check.class);
        for (Unenforced left : block.unenforced()) {
            if (left.reason() == Unenforced.Reason.BUDGET) {
                dropped.computeIfAbsent(left.check(), key -> new ArrayList<>())
                        .add(Objects.toString(left.field(), "the document"));
            }
        }
        if (dropped.isEmpty()) {
            return Optional.empty();
        }
        String what = dropped.entrySet().stream()
                .map(entry -> "the "
                        + (entry.getKey() == Unenforced.Check.REQUIRED
                                ? "presence"
                                : entry.getKey() == Unenforced.Check.IMPLIED
                                        ? "implied checks"
                                        : Words.of(entry.getKey()))
                        + " of " + some(entry.getValue()))
                .collect(joining("; "));
        return Optional.of(
                FindingType.RULES_BUDGET.at(
                        dropped.keySet().equals(Set.of(Unenforced.Check.IMPLIED)) ? Severity.WARNING : Severity.ERROR,
                        Place.of(guard.path()),
                        "The rules check less of " + guard.path() + " than the model says",
                        cause + " They leave out " + what
                                + ". Who may write is checked in full. To check more, lower the length limits of arrays and maps, or move fields to another document."));
    }

    static Optional<Finding> unlimited(Guard guard, WrittenMatch block) {
        List<String> names = Lists.distinct(Lists.map(
                Lists.filter(block.unenforced(), left -> left.check() == Unenforced.Check.SIZE),
                left -> String.valueOf(left.field())));
        // Whoever only moves a counter with its counted document can change nothing else.
        boolean writable = !guard.permits(Operation.CREATE).isEmpty()
                || !guard.permits(Operation.UPDATE).isEmpty();
        return names.isEmpty() || !guard.isListed() || !writable
                ? Optional.empty()
                : Optional.of(
                        FindingType.UNLIMITED_FIELD.at(
                                Place.of(guard.path()),
                                "Clients can write " + some(names) + " of " + guard.path() + " at any size",
                                "One write can then store a megabyte, which every reader downloads at your cost. Give each a limit, as in {\"typical\": 20, \"limit\": 200}."));
    }

    static Finding pathTooLong(Guard guard) {
        return FindingType.RULES_BUDGET.at(
                Place.of(guard.path()),
                "The path " + guard.path() + " is too deep for rules",
                "A match holds at most " + Limits.RULE_PATH_VARIABLES + " wildcards and " + Limits.RULE_PATH_SEGMENTS
                        + " segments, the database's included, and an id that is not plain ASCII takes a wildcard. Move the collection up.");
    }

    static Finding fileTooLarge(int bytes) {
        return FindingType.RULES_BUDGET.at(
                Place.MODEL,
                "The rules file cannot fit",
                "It takes " + Figures.number(bytes) + " bytes with no validation at all, and Firestore allows "
                        + Figures.number(Limits.RULES_BYTES)
                        + ". Leave more collections to servers, or split the database.");
    }

    static Finding brokenFile(KeptRules file, String fault, int line) {
        return FindingType.INVALID_CUSTOM_RULES
                .at(
                        Place.MODEL,
                        "The rules file " + file.path() + " cannot be read",
                        fault + " Until it can, nothing is known of who may do what.")
                .atLine(line);
    }

    static Finding brokenCustomRules(String fault) {
        return FindingType.INVALID_CUSTOM_RULES.at(
                Place.MODEL,
                "customRules would not compile",
                fault + " It holds whole functions and match blocks, without the service and database round them.");
    }

    /** Rules cannot reach into an array or under a key that is data, whatever is marked there. */
    static Stream<Finding> unguarded(Guard guard) {
        if (!WriteConditions.takesWrites(guard)) {
            return Stream.empty();
        }
        return FieldGuards.definitions(guard.collection()).stream()
                .filter(placed -> (isMarked(placed.field().items())
                                || isMarked(placed.field().values()))
                        && !guard.fields().serverOnly().contains(placed.path()))
                .map(placed -> FindingType.UNGUARDED_FIELD.at(
                        Place.of(guard.path(), placed.path()),
                        "Clients can write anything inside " + placed.path(),
                        "Rules cannot loop, so immutable, serverOnly, serverTime, unique and a life cycle guard nothing in its elements. Mark the"
                                + " whole field, or move the elements to a subcollection."));
    }

    private static boolean isMarked(@Nullable Field field) {
        return field != null
                && (field.immutable()
                        || field.serverOnly()
                        || field.serverTime()
                        || field.is(Flag.UNIQUE)
                        || field.constraint(Lifecycle.class).isPresent()
                        || isMarked(field.items())
                        || isMarked(field.values())
                        || Lists.any(field.fields(), RulesFindings::isMarked));
    }

    private static String some(List<String> names) {
        return names.size() <= NAMES_SHOWN
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, NAMES_SHOWN)) + " and " + (names.size() - NAMES_SHOWN) + " more";
    }
}
