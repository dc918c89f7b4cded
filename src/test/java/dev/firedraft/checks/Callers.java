package dev.firedraft.checks;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Roles;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A grant of a dyed model as what is true of those whom it lets through, in terms of the data and not of where it lies.
 * One grant is within another when its facts hold all of the other's demands.
 */
record Callers(Set<String> demands, Set<String> facts) {
    private static final String SIGNED_IN = "signed in";
    private static final String UID = "$uid";

    static Callers of(Analysis analysis, Datum datum, Operation operation, Grant grant) {
        Callers callers = new Callers(new TreeSet<>(), new TreeSet<>());
        callers.add(
                analysis.catalog(),
                datum.holder(),
                Roles.inlined(analysis.model(), grant),
                operation == Operation.CREATE);
        if (grant instanceof Grant.OnlyFields limited
                && limited.fields().stream()
                        .filter(datum::isNamedBy)
                        .allMatch(field -> field.segments().contains(UID))) {
            datum.nesting().stream()
                    .filter(field -> field.values() != null)
                    .forEach(map -> callers.demand(SIGNED_IN, idOf(Dye.of(map))));
        }
        // A total that goes by a field is about the documents whose field names the same user.
        for (Derived total : Lists.found(datum.nesting(), field -> field.constraint(Derived.class))) {
            total.sourcePath()
                    .flatMap(analysis.catalog()::document)
                    .ifPresent(source -> total.viaField()
                            .filter(via -> source.field(via)
                                    .flatMap(Field::target)
                                    .flatMap(analysis.catalog()::document)
                                    .filter(users -> callers.facts.contains(idOf(Dye.of(users))))
                                    .isPresent())
                            .ifPresent(via -> callers.facts.add("uid is " + mark(source, via))));
        }
        return callers;
    }

    static String equality(String mark, Value value) {
        return mark + " == " + value;
    }

    boolean isWithin(Callers other) {
        return facts.containsAll(other.demands);
    }

    /** Whether it lets a caller at documents that have nothing to do with that caller. */
    boolean isImpersonal() {
        return facts.stream().noneMatch(fact -> fact.startsWith("uid "));
    }

    private void add(Catalog catalog, CollectionDef on, Grant grant, boolean incoming) {
        if (grant instanceof Grant.All all) {
            all.grants().forEach(part -> add(catalog, on, part, incoming));
        } else if (grant instanceof Grant.With with) {
            Grant filled = with.grant()
                    .rewritten(part -> part instanceof Grant.Owner owner
                                    && owner.holder() instanceof FieldOrWildcard.Wildcard wildcard
                                    && with.bindings().containsKey(wildcard.name())
                            ? new Grant.Owner(with.bindings().get(wildcard.name()))
                            : part);
            add(catalog, on, filled, incoming);
        } else if (grant instanceof Grant.OnlyFields || grant instanceof Grant.Sets) {
            add(catalog, on, grant.parts().get(0), incoming);
        } else if (grant instanceof Grant.Owner owner) {
            owner(catalog, on, owner.holder().toString(), incoming);
        } else if (grant instanceof Grant.Member member) {
            // Whoever sends a new document can list themselves in it.
            demand(SIGNED_IN, incoming ? SIGNED_IN : memberOf(mark(on, member.field())));
        } else if (grant instanceof Grant.FieldMatch test) {
            String mark = mark(on, test.field());
            demand(
                    test.test() instanceof Match.Equals equals
                            ? equality(mark, equals.value())
                            : mark + " " + test.test().describe());
            if (test.field().segments().contains(UID)) {
                demand(SIGNED_IN, memberOf(mark(on, FieldPath.of(test.field().first()))));
            }
        } else if (grant instanceof Grant.Exists exists) {
            catalog.document(exists.document()).ifPresent(other -> {
                String id = exists.document().lastSegment();
                demand(id.equals(UID) ? memberOf(Dye.of(other)) : "there is " + Dye.of(other));
            });
        } else if (grant instanceof Grant.OnDocument asked) {
            catalog.document(asked.document()).ifPresent(other -> {
                add(catalog, other, asked.test(), false);
                if (asked.document().lastSegment().equals(UID)) {
                    demand(memberOf(Dye.of(other)));
                }
            });
        } else if (grant instanceof Grant.Custom || grant instanceof Grant.Any || grant instanceof Grant.Not) {
            demand(grant.toString());
        } else if (!(grant instanceof Grant.Anyone)) {
            demand(
                    SIGNED_IN,
                    grant instanceof Grant.Claim || grant instanceof Grant.Account ? grant.toString() : SIGNED_IN);
        }
        if (!isImpersonal()) {
            demand(SIGNED_IN);
        }
    }

    private void owner(Catalog catalog, CollectionDef on, String holder, boolean incoming) {
        boolean isOwnId;
        if (PathTemplate.isWildcard(holder)) {
            CollectionDef named =
                    catalog.namedBy(on, FieldOrWildcard.parse(holder)).orElse(on);
            demand(idOf(Dye.of(named)));
            on.allFields().stream()
                    .filter(field -> named.path().equals(field.references()) && field.immutable())
                    .forEach(field -> facts.add("uid is " + Dye.of(field)));
            isOwnId = holder.equals(on.path().lastSegment());
        } else {
            demand("uid is " + mark(on, FieldPath.parse(holder)));
            on.field(FieldPath.parse(holder))
                    .flatMap(Field::target)
                    .flatMap(catalog::document)
                    .ifPresent(target -> facts.add(idOf(Dye.of(target))));
            isOwnId = on.id() instanceof IdScheme.FromFields id && id.fields().contains(holder);
        }
        if (isOwnId) {
            facts.add(idOf(Dye.of(on)));
            if (!incoming) {
                facts.add(memberOf(Dye.of(on)));
            }
        }
    }

    private void demand(String... more) {
        demands.addAll(List.of(more));
        facts.addAll(List.of(more));
    }

    /** A field with no mark of its own is known by its name. */
    static String mark(CollectionDef on, FieldPath field) {
        return on.field(field).map(Dye::of).filter(mark -> !mark.isEmpty()).orElse(Dye.of(on) + field);
    }

    private static String idOf(String mark) {
        return "uid is the id in " + mark;
    }

    private static String memberOf(String mark) {
        return "uid is among " + mark;
    }
}
