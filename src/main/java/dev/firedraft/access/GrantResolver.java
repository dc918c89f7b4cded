package dev.firedraft.access;

import static java.util.stream.Collectors.joining;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.rules.Operation;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.SyntaxFault;
import dev.firedraft.rules.Term;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the grants of one collection into permits. A grant with a fault gives none, so it lets nobody through. */
final class GrantResolver {
    static final String UID = "$uid";

    private final CollectionDef collection;
    private final Catalog catalog;
    private final CustomRules customRules;

    /** Why a grant means nothing, as a sentence. */
    private static final class Unsound extends Exception {
        private static final long serialVersionUID = 1;

        Unsound(String reason) {
            super(reason, null, false, false);
        }
    }

    /** A field that a grant names, with {@code $uid} under a map whose keys are data made the caller's key. */
    private record Named(FieldPath path, Field field) {}

    GrantResolver(CollectionDef collection, Catalog catalog, CustomRules customRules) {
        this.collection = collection;
        this.catalog = catalog;
        this.customRules = customRules;
    }

    Map<Operation, List<Permit>> resolve(List<Finding> findings) {
        Map<Operation, List<Permit>> permits = new EnumMap<>(Operation.class);
        Map<String, Set<Operation>> faults = new LinkedHashMap<>();
        for (Operation operation : Operation.values()) {
            List<Permit> sound = new ArrayList<>();
            for (Grant grant : collection.access().of(operation)) {
                try {
                    sound.add(Permit.of(grant, conditions(grant, operation)));
                } catch (Unsound fault) {
                    faults.computeIfAbsent(String.valueOf(fault.getMessage()), key -> EnumSet.noneOf(Operation.class))
                            .add(operation);
                }
            }
            permits.put(operation, Lists.sorted(Lists.distinct(sound), Permit.CHEAPEST_FIRST));
        }
        faults.forEach((reason, operations) -> findings.add(FindingType.INVALID_GRANT.at(
                Place.of(collection.path()),
                "A grant to " + operations.stream().map(Words::of).collect(joining(", ")) + " " + collection.path()
                        + " lets nobody through",
                reason)));
        return permits;
    }

    private List<Condition> conditions(Grant grant, Operation operation) throws Unsound {
        List<Condition> conditions = new ArrayList<>();
        if (grant instanceof Grant.All all) {
            for (Grant part : partsOf(all)) {
                conditions.addAll(conditions(part, operation));
            }
        } else if (grant instanceof Grant.OnlyFields limited) {
            conditions.add(changesOnly(limited, operation));
            conditions.addAll(conditions(limited.grant(), operation));
        } else if (grant instanceof Grant.OnDocument other) {
            CollectionDef holder = modelled(other.document());
            DocumentRef document = document(other.document());
            // The stored document itself is at hand, and costs no read.
            boolean itself = document.equals(DocumentRef.along(collection.path()));
            require(
                    !itself || operation != Operation.CREATE,
                    "It asks the very document that is being created, which does not exist yet. Leave \"document\" out to test the new one.");
            conditions.addAll(onFields(other.test(), holder, itself ? null : document));
        } else if (grant instanceof Grant.Exists exists) {
            modelled(exists.document());
            conditions.add(new Condition.Exists(document(exists.document())));
        } else if (grant instanceof Grant.Owner owner && PathTemplate.isWildcard(owner.holder())) {
            conditions.add(new Condition.OwnsId(positionOf(owner.holder())));
        } else if (grant instanceof Grant.Claim claim) {
            conditions.add(claim(claim));
        } else if (grant instanceof Grant.Custom custom) {
            conditions.add(custom(custom.expression()));
        } else if (grant instanceof Grant.SignedIn) {
            conditions.add(new Condition.SignedIn());
        } else if (!(grant instanceof Grant.Anyone)) {
            conditions.addAll(onFields(grant, collection, null));
        }
        return conditions;
    }

    private static List<Grant> partsOf(Grant.All all) throws Unsound {
        require(!all.grants().isEmpty(), "Its \"all\" is empty. List the grants that must all hold.");
        return all.grants();
    }

    private Condition changesOnly(Grant.OnlyFields limited, Operation operation) throws Unsound {
        require(
                operation == Operation.UPDATE,
                "Only an update can be limited to \"fields\". Give the other operations a grant of their own.");
        require(!limited.fields().isEmpty(), "Its \"fields\" is empty. Name the fields that it may change.");
        List<FieldPath> fields = new ArrayList<>();
        for (FieldPath field : limited.fields()) {
            fields.add(named(collection, field).path());
        }
        return new Condition.ChangesOnly(fields);
    }

    private List<Condition> onFields(Grant grant, CollectionDef holder, @Nullable DocumentRef document) throws Unsound {
        if (grant instanceof Grant.All all) {
            List<Condition> conditions = new ArrayList<>();
            for (Grant part : partsOf(all)) {
                conditions.addAll(onFields(part, holder, document));
            }
            return conditions;
        }
        if (grant instanceof Grant.Owner owner) {
            return List.of(equality(named(holder, FieldPath.parse(owner.holder())), new Value.Caller(), document));
        }
        if (grant instanceof Grant.FieldEquals equals) {
            return List.of(equality(named(holder, equals.field()), equals.value(), document));
        }
        if (grant instanceof Grant.Member member) {
            Named list = named(holder, member.field());
            Field field = list.field();
            boolean asKey = field.type() == FieldType.MAP && field.fields().isEmpty();
            require(
                    asKey || (field.type() == FieldType.ARRAY && field.element().type() == FieldType.STRING),
                    member.field()
                            + " cannot hold uids. A member list is an array of strings, or a map with uids as its keys.");
            return List.of(new Condition.OnField(document, list.path(), new Condition.HasCaller(asKey)));
        }
        throw new Unsound("Another document can be asked only for an owner, a member or a field's value.");
    }

    private static Condition equality(Named named, Value value, @Nullable DocumentRef document) throws Unsound {
        Field field = named.field();
        String name = Literals.describe(named.path());
        require(!field.isSharded(), name + " is a sharded counter, so the document does not hold it.");
        if (value instanceof Value.Caller) {
            require(
                    field.type() == FieldType.STRING && field.allowed().isEmpty(),
                    name + " cannot hold a uid. An owner is a string with no enum.");
            return new Condition.OnField(document, named.path(), new Condition.IsCaller());
        }
        boolean possible = value instanceof Value.Null
                ? Literals.allowsNull(field)
                : Literals.isOfType(value, field.type()) && Literals.inEnum(value, field);
        require(
                possible,
                name + " (" + Words.of(field.type()) + ") can never be tested equal to " + Literals.describe(value)
                        + ". Use a string, number, boolean or timestamp that the field can hold.");
        return new Condition.OnField(document, named.path(), new Condition.Is(value, field.type()));
    }

    private static Condition claim(Grant.Claim claim) throws Unsound {
        require(!claim.name().isEmpty(), "Its claim has no name.");
        require(
                Stream.of(FieldType.STRING, FieldType.DOUBLE, FieldType.BOOLEAN)
                        .anyMatch(type -> Literals.isOfType(claim.value(), type)),
                "The claim " + claim.name() + " can be compared only with a string, a number or a boolean.");
        return new Condition.Claim(claim.name(), claim.value());
    }

private Condition custom(String text) throws Unsound {
try {
Term expression = RulesReader.verbatim(text);
Set<String> names = expression.names();
return new Condition.Custom(expression, Lists.any(collection.path().wildcards(), names::contains), names.contains("resource") || names.stream().anyMatch(customRules::defines));
} catch (SyntaxFault fault) {
throw new Unsound("Its custom expression would not compile. " + fault.getMessage());
}
}

    private static Named named(CollectionDef holder, FieldPath path) throws Unsound {
        Field field = holder.field(path)
                .orElseThrow(() ->
                        new Unsound(holder.path() + " has no field " + path + ". Add the field, or name another."));
        List<String> segments = new ArrayList<>(path.segments());
        require(!segments.contains(Condition.CALLER_KEY), "Firestore reserves the name " + Condition.CALLER_KEY + ".");
        for (int at = 1; at < segments.size(); at++) {
            if (segments.get(at).equals(UID)
                    && holder.field(new FieldPath(path.segments().subList(0, at)))
                            .flatMap(map -> Field.find(map.fields(), UID))
                            .isEmpty()) {
                segments.set(at, Condition.CALLER_KEY);
            }
        }
        return new Named(new FieldPath(segments), field);
    }

    private CollectionDef modelled(PathTemplate document) throws Unsound {
        require(
                document.namesDocuments(),
                document + " is a collection. Name one document, such as " + document + "/$uid.");
        return catalog.document(document)
                .orElseThrow(() ->
                        new Unsound("The model has no collection at " + document + ". Add it, or correct the path."));
    }

    private DocumentRef document(PathTemplate path) throws Unsound {
        List<IdTerm> terms = new ArrayList<>();
        for (String segment : path.segments()) {
            if (PathTemplate.isWildcard(segment)) {
                terms.add(new IdTerm.Segment(positionOf(segment)));
            } else {
                require(!segment.isEmpty(), path + " has an empty id.");
                terms.add(
                        terms.size() % 2 == 1 && segment.equals(UID) ? new IdTerm.Caller() : new IdTerm.Fixed(segment));
            }
        }
        return new DocumentRef(terms);
    }

    private int positionOf(String wildcard) throws Unsound {
        int at = collection.path().segments().indexOf(wildcard);
        require(at >= 0, collection.path() + " has no wildcard " + wildcard + ". Name one of its own.");
        return at;
    }

    private static void require(boolean holds, String otherwise) throws Unsound {
        if (!holds) {
            throw new Unsound(otherwise);
        }
    }
}
