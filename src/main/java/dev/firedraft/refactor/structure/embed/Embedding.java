package dev.firedraft.refactor.structure.embed;

import static dev.firedraft.edit.EditRefused.require;

import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.size.DocumentSize;
import dev.firedraft.analysis.size.Sizes;
import dev.firedraft.analysis.size.Storage;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.StorageSize;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Format;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Place;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.CompanionFields;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The field that a subcollection is about to become. */
final class Embedding {
    /** About as many checks of elements and their members as one request has room for. */
    private static final int MOST_CHECKS = 40;

    final Usages usages;
    final CollectionDef child;
    final CollectionDef parent;
    final FieldPath field;

    /** A map by id. An array cannot hold a server's timestamp, and has no way to name one element. */
    final boolean isKeyed;

    Embedding(Usages usages, PathTemplate collection) {
        this.usages = usages;
        child = usages.collection(collection);
        Optional<String> above = collection.parentDocument().map(PathTemplate::shape);
        parent = usages.catalog()
                .parent(child)
                .filter(found -> above.equals(Optional.of(found.path().shape())))
                .orElseThrow(() -> new EditRefused(collection.collectionId() + " has no parent in the model."));
        String wanted = isSingle() && !collection.lastSegment().equals("main")
                ? collection.lastSegment()
                : collection.collectionId();
        field = FieldPath.of(
                CompanionFields.freeName(usages.catalog().group(parent.collectionId()), FieldPath.of(wanted), wanted));
        isKeyed = !isSingle()
                && (!(child.id() instanceof IdScheme.Auto)
                        || !usages.lookups(child).isEmpty()
                        || Grants.testsOf(usages.model(), child).contains(Grant.Owner.ofId(collection))
                        || Lists.any(
                                PlacedField.allOf(child),
                                placed -> placed.field().serverTime())
                        || usages.steps(child).stream()
                                .anyMatch(ref -> !(ref.step() instanceof Step.Query
                                        || ref.is(Step.WriteKind.CREATE)
                                        || isCleanup(ref))));
    }

    boolean isSingle() {
        return child.path().isSingleDocument();
    }

    /** Whether a step only finds or deletes the documents so that they go with their parent. */
    boolean isCleanup(StepRef ref) {
        if (ref.is(Step.WriteKind.DELETE)) {
            return ref.named(ref.forEach()).filter(this::isCleanup).isPresent();
        }
        return ref.isSweep()
                && ref.touches(child)
                && ref.query().isUnfiltered()
                && ref.dependents().size() == 1
                && (!ref.isClient() || Lists.any(ref.others(), other -> other.deletesFrom(parent)))
                && Lists.any(usages.steps(parent), other -> other.is(Step.WriteKind.DELETE));
    }

    /** The parent's counts of these documents, which the size of the field replaces. */
    List<FieldPath> counters() {
        return Lists.map(usages.linksTo(child, Link.Counter.class), Link.Counter::field);
    }

    void requireReplaceable(Link.Counter counter) {
        FieldPath count = counter.field();
        require(
                counter.holder().path().equals(parent.path())
                        && counter.derived().source() instanceof Derived.Count
                        && !usages.testedFields(parent).contains(count)
                        && Lists.none(
                                usages.linksTo(parent, Link.Copy.class),
                                copy -> count.startsWith(copy.copyOf().field()))
                        && !Lists.flatMap(usages.queries(parent), Steps::queried)
                                .contains(count)
                        && Lists.none(
                                usages.steps(parent), ref -> ref.passedOn().contains(count)),
                counter.holder().collectionId() + "." + count
                        + " counts or sums these documents, and the size of a field cannot stand in for it.");
    }

    /** What the rules demand of a client's document, they have to demand of an element. */
    void requireCheckable() {
        String id = child.collectionId();
        require(
                usages.analysis()
                        .policy()
                        .guardAt(child.path())
                        .filter(guard -> !guard.ties().copies().isEmpty())
                        .isEmpty(),
                "The rules compare the copies in " + id + " with their sources, and could not once they are embedded.");
        require(
                checkedLength()
                        .filter(most -> most * (PlacedField.allOf(child).size() + 1.0) > MOST_CHECKS)
                        .isEmpty(),
                "Rules cannot loop, and there can be too many " + id
                        + " to check the constraints of each in one request.");
    }
    /** The limit that lets the rules check each element, where the model has constraints for them. */
    Optional<Long> checkedLength() {
        boolean constrained = Lists.any(
                child.fields(),
                top -> !Parts.field(top, Embedding::unconstrained).equals(top));
        return isSingle() || !constrained
                ? Optional.empty()
                : Optional.of((long) Math.ceil(usages.analysis()
                        .storage()
                        .population()
                        .perParent(child)
                        .max()));
    }

    private static Field unconstrained(Field field) {
        UnaryOperator<Spread> unbounded =
                spread -> (spread.limit().isPresent() ? spread.withWorst(null) : spread).withMin(null);
        return field.withAllowed(List.of())
                .with(Constraint.Range.class, null)
                .with(Constraint.Matches.class, null)
                .with(Format.class, null)
                .withSize(unbounded.apply(field.size()))
                .withLength(unbounded.apply(field.length()))
                .withKeySize(unbounded.apply(field.keySize()));
    }

    double worstParentBytes() {
        Storage storage = usages.analysis().storage();
        DocumentSize size = storage.sizes().document(child);
        Extent each = Extent.exactly(size.bytes().max() - size.name().max() - StorageSize.DOCUMENT_OVERHEAD)
                .plus(idBytes());
        return storage.documentBytes(parent).max()
                + storage.population().perParent(child).times(each).max();
    }

    /** No query can reach into it usefully, so it is not indexed. */
    Field declared(boolean serverOnly) {
        Field one = Field.of("", FieldType.MAP)
                .withFields(Lists.map(child.fields(), top -> Parts.field(top, this::inside)));
        Spread count = AmountArithmetic.perParent(usages.analysis(), child);
        Spread length = checkedLength()
                .filter(most -> !serverOnly)
                .map(most -> count.withWorst(new Spread.Limit(most)))
                .orElse(count);
        Field whole = one;
        if (isKeyed) {
            whole = Field.of("", FieldType.MAP)
                    .withValues(one)
                    .withKeySize(AmountArithmetic.of(idBytes().plus(-StorageSize.TERMINATOR)))
                    .withLength(length);
        } else if (!isSingle()) {
            whole = Field.of("", FieldType.ARRAY).withItems(one).withLength(length);
        }
        return whole.withName(field.first())
                .withDescription(child.description())
                .with(Flag.OPTIONAL)
                .with(Flag.SERVER_ONLY, serverOnly)
                .with(Flag.UNINDEXED);
    }

    /** Where a field of one document is now; with no segments, the document itself. */
    FieldPath at(Value id, FieldPath inner) {
        if (isSingle()) {
            return new FieldPath(Lists.concat(field.segments(), inner.segments()));
        }
        String key = id instanceof Value.StepResult
                ? "$" + FieldOrWildcard.idOf(child.path()).name()
                : id.notation().orElse("*");
        return isKeyed ? new FieldPath(Lists.concat(field.child(key).segments(), inner.segments())) : field;
    }

    /** A snapshot keeps its value and its size, though nothing can say any more where it came from. */
    private Field inside(Field member) {
        CopyOf copy = member.copyOf();
        if (copy == null) {
            return member.with(Flag.UNINDEXED, false);
        }
        Field shape = usages.links()
                .sourceOf(child, copy)
                .flatMap(source -> source.field(copy.field()))
                .filter(source -> source.type() == member.type()
                        && member.size().equals(Spread.NONE)
                        && member.length().equals(Spread.NONE)
                        && member.fields().isEmpty())
                .orElse(member);
        return member.withCopyOf(null)
                .with(Flag.IMMUTABLE)
                .with(Flag.UNINDEXED, false)
                .withSize(shape.size())
                .withLength(shape.length())
                .withItems(shape.items())
                .withFields(shape.fields())
                .withAllowed(shape.allowed());
    }

    private Extent idBytes() {
        Sizes sizes = usages.sizes();
        Extent above = sizes.name(parent.path()).plus(StorageSize.string(child.collectionId()));
        return sizes.name(child.path()).with(above, (whole, part) -> Double.isFinite(part) ? whole - part : whole);
    }

    /** Where a waiver on a field of the subcollection belongs now. */
    Place place(Place old) {
        FieldPath inner = old.field();
        return child.path().equals(old.collection()) && inner != null
                ? new Place(
                        parent.path(), new FieldPath(Lists.concat(field.segments(), inner.segments())), old.pattern())
                : old;
    }
}
