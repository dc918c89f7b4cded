package dev.firedraft.access;

import static java.util.stream.Collectors.joining;

import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Place;
import dev.firedraft.model.Value;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.SyntaxFault;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the grants of one collection into permits. A grant with a fault gives none, so it lets nobody through. */
final class GrantResolver {
    private final CollectionDef collection;
    private final Catalog catalog;
    private final CustomRules customRules;

    /** Why the grant in hand means nothing, as sentences. */
    private final List<String> faults = new ArrayList<>();

    GrantResolver(CollectionDef collection, Catalog catalog, CustomRules customRules) {
        this.collection = collection;
        this.catalog = catalog;
        this.customRules = customRules;
    }

    Map<Operation, List<Permit>> resolve(List<Finding> findings) {
        Map<Operation, List<Permit>> permits = new EnumMap<>(Operation.class);
        Map<String, Set<Operation>> refused = new LinkedHashMap<>();
        for (Operation operation : Operation.values()) {
            List<Permit> sound = new ArrayList<>();
            for (Grant grant : collection.access().of(operation)) {
                Permit permit = permit(grant, operation);
                if (faults.isEmpty()) {
                    sound.add(permit);
                } else {
                    refused.computeIfAbsent(faults.get(0), key -> EnumSet.noneOf(Operation.class))
                            .add(operation);
                }
            }
            permits.put(operation, Lists.sorted(Lists.distinct(sound), Permit.CHEAPEST_FIRST));
        }
        refused.forEach((reason, operations) -> findings.add(FindingType.INVALID_GRANT.at(
                Place.of(collection.path()),
                "A grant to " + operations.stream().map(Words::of).collect(joining(", ")) + " " + collection.path()
                        + " lets nobody through",
                reason)));
        return permits;
    }

    Permit permit(Grant grant, Operation operation) {
        faults.clear();
        return Permit.of(grant, conditions(grant, operation, new Tested(collection, null)));
    }

    /** The document whose fields a grant names; with a null reference, the guarded one. */
    private record Tested(CollectionDef holder, @Nullable DocumentRef document) {}

    private List<Condition> conditions(Grant grant, Operation operation, Tested tested) {
        return grant.match(
                anyone -> List.of(),
                signedIn -> List.of(new Condition.SignedIn()),
                owner -> List.of(owner.holder()
                        .<Condition>match(field -> owner(field, tested), wildcard -> ownsId(wildcard.toString()))),
                member -> List.of(member(member.field(), tested)),
                claim -> List.of(claim(claim)),
                equals -> List.of(
                        equals.value() instanceof Value.Caller
                                ? owner(equals.field(), tested)
                                : equality(equals, tested)),
                exists -> {
                    modelled(exists.document());
                    return List.of(new Condition.Exists(document(exists.document())));
                },
                other -> conditions(other.test(), operation, other(other, operation)),
                all -> {
                    require(!all.grants().isEmpty(), "Its \"all\" is empty. List the grants that must all hold.");
                    return Lists.flatMap(all.grants(), part -> conditions(part, operation, tested));
                },
                custom -> List.of(custom(custom.expression())),
                limited -> {
                    Condition only = changesOnly(limited.fields(), operation);
                    return Lists.insert(conditions(limited.grant(), operation, tested), 0, only);
                });
    }

    private Tested other(Grant.OnDocument other, Operation operation) {
        CollectionDef holder = modelled(other.document());
        DocumentRef document = document(other.document());
        // The stored document itself is at hand, and costs no read.
        boolean itself = document.equals(DocumentRef.along(collection.path()));
        require(
                !itself || operation != Operation.CREATE,
                "It asks the very document that is being created, which does not exist yet. Leave \"document\" out to test the new one.");
        require(
                other.test()
                        .flatten()
                        .allMatch(test ->
                                test instanceof Grant.All || test.testedField().isPresent()),
                "Another document can be asked only for an owner, a member or a field's value.");
        return new Tested(holder, itself ? null : document);
    }

    private Condition ownsId(String wildcard) {
        int at = positionOf(wildcard);
        return at < 0 ? new Condition.Custom(Terms.string(wildcard), true, false) : new Condition.OwnsId(at);
    }

    private Condition changesOnly(List<FieldPath> fields, Operation operation) {
        require(
                operation == Operation.UPDATE,
                "Only an update can be limited to \"fields\". Give the other operations a grant of their own.");
        require(!fields.isEmpty(), "Its \"fields\" is empty. Name the fields that it may change.");
        fields.forEach(field -> named(collection, field));
        return new Condition.ChangesOnly(fields);
    }

    private Condition owner(FieldPath path, Tested tested) {
        Field field = compared(tested.holder(), path);
        require(
                field.type() == FieldType.STRING && field.allowed().isEmpty(),
                path + " cannot hold a uid. An owner is a string with no enum.");
        return new Condition.OnField(tested.document(), path, new Condition.IsCaller());
    }

    private Condition member(FieldPath path, Tested tested) {
        Field field = named(tested.holder(), path);
        boolean asKey = field.type() == FieldType.MAP && field.fields().isEmpty();
        require(
                asKey || (field.type() == FieldType.ARRAY && field.element().type() == FieldType.STRING),
                path + " cannot hold uids. A member list is an array of strings, or a map with uids as its keys.");
        return new Condition.OnField(tested.document(), path, new Condition.HasCaller(asKey));
    }

    private Condition equality(Grant.FieldEquals equals, Tested tested) {
        Field field = compared(tested.holder(), equals.field());
        Value value = equals.value();
        require(
                value instanceof Value.Null
                        ? Literals.allowsNull(field)
                        : Literals.isOfType(value, field.type()) && Literals.inEnum(value, field),
                equals.field() + " (" + Words.of(field.type()) + ") can never be tested equal to " + value.describe()
                        + ". Use a string, number, boolean or timestamp that the field can hold.");
        return new Condition.OnField(tested.document(), equals.field(), new Condition.Is(value, field.type()));
    }

    private Condition claim(Grant.Claim claim) {
        require(!claim.name().isEmpty(), "Its claim has no name.");
        require(
                Stream.of(FieldType.STRING, FieldType.DOUBLE, FieldType.BOOLEAN)
                        .anyMatch(type -> Literals.isOfType(claim.value(), type)),
                "The claim " + claim.name() + " can be compared only with a string, a number or a boolean.");
        return new Condition.Claim(claim.name(), claim.value());
    }

    private Condition custom(String text) {
        try {
            Term expression = RulesReader.verbatim(text);
            Set<String> names = expression.names();
            return new Condition.Custom(
                    expression,
                    Lists.any(collection.path().wildcards(), names::contains),
                    names.contains("resource") || names.stream().anyMatch(customRules::defines));
        } catch (SyntaxFault fault) {
            faults.add("Its custom expression would not compile. " + fault.getMessage());
            return new Condition.Custom(Terms.string(text), true, true);
        }
    }

    private Field compared(CollectionDef holder, FieldPath path) {
        Field field = named(holder, path);
        require(!field.isSharded(), path + " is a sharded counter, so the document does not hold it.");
        return field;
    }

    private Field named(CollectionDef holder, FieldPath path) {
        Optional<Field> field = holder.field(path);
        require(field.isPresent(), holder.path() + " has no field " + path + ". Add the field, or name another.");
        require(
                CallerKey.in(path)
                        .flatMap(key -> holder.field(key.map()))
                        .flatMap(map -> Field.find(map.fields(), CallerKey.TEXT))
                        .isEmpty(),
                "In " + path
                        + ", $uid stands for the caller, and the map also has a member of that name. Rename the member.");
        return field.orElse(Field.of("", FieldType.STRING));
    }

    private CollectionDef modelled(PathTemplate document) {
        require(
                document.namesDocuments(),
                document + " is a collection. Name one document, such as " + document + "/$uid.");
        Optional<CollectionDef> found = catalog.document(document);
        require(found.isPresent(), "The model has no collection at " + document + ". Add it, or correct the path.");
        return found.orElse(CollectionDef.at(document));
    }

    private DocumentRef document(PathTemplate path) {
        List<IdTerm> terms = new ArrayList<>();
        for (String segment : path.segments()) {
            require(!segment.isEmpty(), path + " has an empty id.");
            int at = path.isWildcardAt(terms.size()) ? positionOf(segment) : -1;
            terms.add(
                    at >= 0
                            ? new IdTerm.Segment(at)
                            : terms.size() % 2 == 1 && segment.equals(CallerKey.TEXT)
                                    ? new IdTerm.Caller()
                                    : new IdTerm.Fixed(segment));
        }
        return new DocumentRef(terms);
    }

    private int positionOf(String wildcard) {
        int at = collection.path().segments().indexOf(wildcard);
        require(at >= 0, collection.path() + " has no wildcard " + wildcard + ". Name one of its own.");
        return at;
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            faults.add(otherwise);
        }
    }
}
