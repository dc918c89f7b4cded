package dev.firedraft.importer.sql.design;

import static java.util.Objects.requireNonNull;

import dev.firedraft.importer.sql.design.Concern.Answer;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.support.Lists;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the answers into a shape for each foreign key. */
public final class Recommender {
    private record Verdict(Mapping shape, String reason) {}

    private final TableRoles roles;
    private final SqlSchema schema;
    private final Proposals proposals;
    private final Choices choices;
    private final Map<ForeignKey, Relationship> decided = new HashMap<>();

    private Recommender(TableRoles roles, List<AppQuery> queries, Choices choices) {
        this.roles = roles;
        this.choices = choices;
        schema = roles.schema();
        proposals = new Proposals(roles, queries);
    }
    /** One for each foreign key, in the schema's order. */
    public static List<Relationship> decide(TableRoles roles, List<AppQuery> queries, Choices choices) {
        Recommender recommender = new Recommender(roles, queries, choices);
        // What a table may do depends on what lies under it, and what a key may do on where its table lives.
        roles.ownerKeys().forEach(recommender::decide);
        return Lists.map(
                roles.schema().keys(),
                key -> roles.owns(key) ? requireNonNull(recommender.decided.get(key)) : recommender.decide(key));
    }

    private Relationship decide(ForeignKey key) {
        Map<Concern, Answer> answers = new EnumMap<>(Concern.class);
        Set<Concern> yes = EnumSet.noneOf(Concern.class);
        for (Concern concern : Concern.values()) {
            Answer proposed = proposals.answer(key, concern);
            boolean given = choices.answers().getOrDefault(new Choices.Asked(key, concern), proposed.yes());
            answers.put(concern, given == proposed.yes() ? proposed : new Answer(given, "Your answer."));
            if (given) {
                yes.add(concern);
            }
        }
        List<String> copied = proposals.copied(key);
        List<Mapping> options = Stream.of(Mapping.values())
                .filter(shape -> isOpen(key, shape) && !(shape.copies() && copied.isEmpty()))
                .toList();
        Verdict verdict = roles.owns(key) ? forChildren(key, yes, options) : forParent(key, yes, options, copied);
        Mapping chosen = choices.shapes().getOrDefault(key, verdict.shape());
        Mapping shape = options.contains(chosen) ? chosen : verdict.shape();
        Relationship relationship = new Relationship(
                key, roles.owns(key), Map.copyOf(answers), options, verdict.shape(), verdict.reason(), shape, copied);
        decided.put(key, relationship);
        return relationship;
    }

    private boolean isOpen(ForeignKey key, Mapping shape) {
        boolean owned = roles.owns(key);
        return switch (shape) {
            case EMBEDDED ->
                owned
                        && schema.table(key.child()).complete()
                        && below(key).allMatch(other -> other.shape() == Mapping.EMBEDDED);
            case SUBCOLLECTION ->
                owned && below(key).allMatch(other -> other.shape().nests());
            case RELATION -> owned && roles.partner(key).isPresent();
            case INLINED -> !owned && roles.canInline(key.parent());
            // An array of bare ids can be queried, and one of maps cannot.
            case SNAPSHOT -> owned || embedding(key).filter(this::isBarePair).isEmpty();
            // A trigger finds its copies by a query, which cannot look into an array.
            case SYNCED -> owned || embedding(key).isEmpty();
            case REFERENCE -> true;
        };
    }

    private Verdict forChildren(ForeignKey key, Set<Concern> yes, List<Mapping> options) {
        String children = TableRoles.rows(key.child());
        String parent = TableRoles.row(key.parent());
        boolean fits = options.contains(Mapping.EMBEDDED)
                && yes.contains(Concern.READ_TOGETHER)
                && !yes.contains(Concern.UPDATED_ALONE)
                && !yes.contains(Concern.GROWS);
        if (fits && isBarePair(key)) {
            return new Verdict(
                    Mapping.EMBEDDED,
                    "Each " + parent
                            + " has only a few, so they are an array in it, which array-contains searches from the other side.");
        }
        if (fits && !yes.contains(Concern.QUERIED_ALONE)) {
            return new Verdict(
                    Mapping.EMBEDDED,
                    roles.isOneToOne(key)
                            ? "Each " + parent
                                    + " has one at most, which is read with it, so it is a map in that document."
                            : "The " + children + " of one " + parent
                                    + " are few, are read with it and do not change by themselves, so one read brings them all.");
        }
        if (!yes.contains(Concern.QUERIED_ALONE) && options.contains(Mapping.SUBCOLLECTION)) {
            String why = yes.contains(Concern.GROWS)
                    ? "they keep growing, and a document holds 1 MiB"
                    : yes.contains(Concern.UPDATED_ALONE)
                            ? "each changes by itself"
                            : !yes.contains(Concern.READ_TOGETHER)
                                    ? "they are not needed each time that it is read"
                                    : "they need documents of their own for what lies under them";
            return new Verdict(
                    Mapping.SUBCOLLECTION,
                    "The " + children + " are reached through their " + parent + ", but " + why
                            + ". So they lie under it and not in it.");
        }
        if (options.contains(Mapping.RELATION)) {
            return new Verdict(
                    Mapping.RELATION,
                    "The pairs are many, or are asked for from both sides. Each is a document whose id is made from both keys, so none can exist twice.");
        }
        String why = yes.contains(Concern.QUERIED_ALONE)
                ? "The " + children + " are looked for without their " + parent
                : "Root collections point at " + children + " by id";
        return options.contains(Mapping.SNAPSHOT) && proposals.showsParent(key)
                ? new Verdict(
                        Mapping.SNAPSHOT,
                        why + ", so they are a root collection, with a copy of what is shown of the " + parent
                                + ". It keeps the value that it was written with.")
                : new Verdict(
                        Mapping.REFERENCE, why + ", so they are a root collection that holds the " + parent + "'s id.");
    }

    private Verdict forParent(ForeignKey key, Set<Concern> yes, List<Mapping> options, List<String> copied) {
        String child = TableRoles.row(key.child());
        String parent = TableRoles.row(key.parent());
        if (options.contains(Mapping.INLINED) && yes.equals(Set.of(Concern.READ_TOGETHER))) {
            return new Verdict(
                    Mapping.INLINED,
                    "The " + parent + " is only ever a detail of the " + child
                            + ", so its value is stored there and needs no look-up.");
        }
        if (!yes.contains(Concern.READ_TOGETHER) || !options.contains(Mapping.SNAPSHOT)) {
            String why =
                    yes.contains(Concern.READ_TOGETHER) ? "no small copy would serve" : "a copy would save few reads";
            return new Verdict(
                    Mapping.REFERENCE, "The " + parent + " stands by itself, and " + why + ", so its id is enough.");
        }
        String saves = "A copy of the " + parent + "'s " + String.join(", ", copied) + " saves a look-up for each "
                + child + ". ";
        return yes.contains(Concern.UPDATED_ALONE) && options.contains(Mapping.SYNCED)
                ? new Verdict(Mapping.SYNCED, saves + "A trigger rewrites every copy when it changes.")
                : new Verdict(Mapping.SNAPSHOT, saves + "It keeps the value that it was written with.");
    }

    private Stream<Relationship> below(ForeignKey key) {
        return schema.keysTo(key.child()).stream().map(other -> requireNonNull(decided.get(other)));
    }
    /** The key by which this key's table is embedded. */
    private Optional<ForeignKey> embedding(ForeignKey key) {
        return Lists.first(
                schema.keysOf(key.child()),
                other -> decided.containsKey(other) && decided.get(other).shape() == Mapping.EMBEDDED);
    }

    private boolean isBarePair(ForeignKey key) {
        return roles.partner(key).isPresent()
                && roles.data(schema.table(key.child())).isEmpty()
                && schema.keysOf(key.child()).size() == 2;
    }
}
