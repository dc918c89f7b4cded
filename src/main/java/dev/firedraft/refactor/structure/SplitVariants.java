package dev.firedraft.refactor.structure;

import static dev.firedraft.edit.EditRefused.require;
import static java.util.Objects.requireNonNull;

import dev.firedraft.edit.CollectionEdits;
import dev.firedraft.edit.EditRefused;
import dev.firedraft.edit.LayoutEdits;
import dev.firedraft.edit.Names;
import dev.firedraft.edit.Parts;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.model.Waiver;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.CheckedRefactoring;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.KeptIndexes;
import dev.firedraft.refactor.Notes;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One collection for each variant. A step that does not say which it means is shared equally among them. */
public record SplitVariants(PathTemplate collection) implements CheckedRefactoring {
    @Override
    public String title() {
        return "Make one collection for each variant";
    }

    /** The one variant that a query filters by. */
    public static Optional<Variants.Case> variantOf(Step.Query query, Variants variants) {
        return Lists.first(
                variants.cases(), shape -> Lists.any(query.where(), clause -> picks(clause, variants, shape)));
    }

    @Override
    public void check(Usages usages) {
        CollectionDef mixed = usages.collection(collection);
        Variants variants = variants(mixed);
        String id = collection.collectionId();
        usages.requireNotInCustomRules(id);
        usages.requireNotInCustomRules(variants.by());
        require(
                usages.catalog().children(mixed).isEmpty() && !collection.isSingleDocument(),
                id + " has subcollections, or is one document.");
        require(
                usages.linksTo(mixed, Link.class).isEmpty()
                        && usages.lookups(mixed).isEmpty()
                        && usages.feedsAddressedBy(mixed).isEmpty()
                        && mixed.fanOut() == null,
                "A reference, a counter, a fan-out or a grant points at " + id + " as a whole.");
        require(
                !(mixed.id() instanceof IdScheme.FromFields from
                        && from.fields().contains(variants.by())),
                "The ids are made from " + variants.by() + ".");
        usages.requireNoUnique(mixed, field -> true);
        usages.requireNotCopiedIntoElements(mixed, field -> true);
        usages.requireMovable(
                mixed,
                field -> field.first().equals(variants.by())
                        || Field.find(mixed.fields(), field.first()).isEmpty());
        for (StepRef ref : usages.steps(mixed)) {
            require(ref.collections().size() == 1, ref.who() + " queries " + id + " together with other collections.");
            require(
                    variantsOf(ref, variants).size() == 1
                            || (!(ref.step() instanceof Step.Query)
                                    && ref.dependents().isEmpty()),
                    ref.who() + " does not say which variant it means.");
            require(
                    Lists.none(ref.dependents(), user -> user.takes(ref).contains(FieldPath.of(variants.by())))
                            && !(ref.step() instanceof Step.Write write
                                    && write.kind() == Step.WriteKind.UPDATE
                                    && write.namedFields().contains(FieldPath.of(variants.by()))),
                    ref.who() + " changes or passes on " + variants.by() + ".");
        }
    }

    @Override
    public Outcome rewrite(Usages usages) {
        CollectionDef mixed = usages.collection(collection);
        Variants variants = variants(mixed);
        Notes notes = new Notes();
        Map<Variants.Case, CollectionDef> parts = new LinkedHashMap<>();
        for (Variants.Case shape : variants.cases()) {
            String wanted = shape.name() + StringUtils.capitalize(collection.collectionId());
            String id = Names.unique(
                    usages.freeId(wanted, wanted),
                    taken -> parts.values().stream()
                            .anyMatch(part -> part.collectionId().equals(taken)));
            parts.put(shape, part(usages, mixed, shape, id));
        }
        Model model = Steps.splice(usages.model(), usages, mixed, pattern -> (ref, once, inCommit) -> {
            if (!ref.collections().contains(collection)) {
                return Optional.empty();
            }
            List<Variants.Case> meant = variantsOf(ref, variants);
            List<Step> steps = Lists.map(
                    meant, shape -> onPart(once, variants, shape, requireNonNull(parts.get(shape)), meant.size()));
            if (meant.size() > 1) {
                notes.note(
                        ref.who()
                                + " does not say which variant it means, so its calls are shared equally. The app has to know which collection to use.");
            }
            // They are alternatives, so they do not belong in one batch.
            return Optional.of(inCommit ? Steps.Splice.of(steps) : new Steps.Splice(steps, List.of(), List.of()));
        });
        List<CollectionDef> split = List.copyOf(parts.values());
        notes.note("Move each stored document to "
                + Lists.join(split, CollectionDef::collectionId, " or ") + ", by its "
                + variants.by() + ".");
        return notes.on(KeptIndexes.without(replaced(model, mixed, split), usages, mixed, field -> true, notes));
    }

    private Model replaced(Model model, CollectionDef mixed, List<CollectionDef> split) {
        List<CollectionDef> collections = new ArrayList<>(model.collections());
        collections.addAll(collections.indexOf(mixed), split);
        List<Waiver> waivers = new ArrayList<>(model.waivers());
        List<FieldOverride> overrides = new ArrayList<>(model.keptIndexes().overrides());
        for (CollectionDef part : split) {
            Predicate<FieldPath> has = field -> field.equals(FieldPath.EVERY_FIELD) || part.has(field);
            for (Waiver waiver : model.waivers()) {
                Place old = waiver.place();
                if (collection.equals(old.collection()) && (old.field() == null || has.test(old.field()))) {
                    waivers.add(new Waiver(
                            waiver.rule(), new Place(part.path(), old.field(), old.pattern()), waiver.reason()));
                }
            }
            for (FieldOverride kept : model.keptIndexes().overrides()) {
                if (kept.collectionGroup().equals(collection.collectionId()) && has.test(kept.field())) {
                    overrides.add(new FieldOverride(part.collectionId(), kept.field(), kept.ttl(), kept.indexes()));
                }
            }
        }
        Layout.Card card = model.layout().cards().get(collection);
        Model both = Parts.overrides(model, kept -> overrides)
                .withCollections(List.copyOf(collections))
                .withWaivers(List.copyOf(waivers));
        return CollectionEdits.remove(
                card == null ? both : LayoutEdits.place(both, split.get(0).path(), card), collection);
    }

    private CollectionDef part(Usages usages, CollectionDef mixed, Variants.Case shape, String id) {
        Variants variants = variants(mixed);
        Amount shares = Amount.of(variants.cases().size());
        List<Field> common = Lists.filter(
                mixed.fields(),
                field -> !field.name().equals(variants.by())
                        && Field.find(shape.fields(), field.name()).isEmpty());
        CollectionDef part = Parts.fields(
                mixed.withPath(collection.withCollectionId(id))
                        .withVariants(null)
                        .withFields(Lists.concat(common, shape.fields()))
                        .withCount(
                                AmountArithmetic.share(AmountArithmetic.perParent(usages.analysis(), mixed), shares)),
                (path, field) -> field.withPerTarget(AmountArithmetic.share(field.perTarget(), shares)));
        Value name = new Value.Text(shape.name());
        Predicate<Grant> picked = test -> test instanceof Grant.FieldMatch match
                && match.field().equals(FieldPath.of(variants.by()))
                && (match.test().equals(new Match.Equals(name))
                        || (match.test() instanceof Match.In in && in.values().contains(name)));
        return Grants.rewrite(part, (operation, grant) -> {
            List<Grant> tests = Lists.filter(Grants.tests(grant), picked.negate());
            Predicate<FieldPath> gone = field -> !part.has(field);
            return Lists.any(Lists.found(tests, Grant::testedField), gone)
                    ? Stream.empty()
                    : Grants.without(Grants.withTests(grant, tests), gone).stream();
        });
    }

    private static Step onPart(Step step, Variants variants, Variants.Case shape, CollectionDef part, int sharers) {
        Predicate<FieldPath> gone = field -> !field.isDocumentName()
                && Field.find(part.fields(), field.first()).isEmpty()
                && part.validate();
        Step moved = Parts.onPath(step, Steps.path(step).withCollectionId(part.collectionId()));
        List<FieldPath> uses = Lists.filter(Steps.uses(step), gone.negate());
        moved = Steps.withUses(moved, uses.isEmpty() && !Steps.uses(step).isEmpty() ? Steps.ID_ALONE : uses);
        if (moved instanceof Step.Query query) {
            moved = query.withWhere(Lists.filter(query.where(), clause -> !picks(clause, variants, shape)));
        } else if (moved instanceof Step.Write write) {
            moved = Steps.without(write, gone);
        }
        return sharers == 1
                ? moved
                : moved.withId("").withTimes(AmountArithmetic.quotient(Amount.of(1), Amount.of(sharers)));
    }

    /** By its filter or stated value, by the result whose id it takes, or by the fields that it writes. */
    private static List<Variants.Case> variantsOf(StepRef ref, Variants variants) {
        Step step = ref.step();
        if (step instanceof Step.Query query) {
            return variantOf(query, variants).map(List::of).orElse(variants.cases());
        }
        if (Steps.idAt(step, Steps.path(step).segments().size() - 1) instanceof Value.StepResult result
                && result.field().isDocumentName()) {
            Optional<StepRef> source = ref.named(result.stepId())
                    .filter(found -> found.position() < ref.position()
                            && found.collections().equals(ref.collections()));
            if (source.isPresent()) {
                return variantsOf(source.get(), variants);
            }
        }
        if (!(step instanceof Step.Write write)) {
            return variants.cases();
        }
        List<Variants.Case> stated = Lists.filter(
                variants.cases(),
                shape -> write.values().contains(Steps.set(variants.by(), new Value.Text(shape.name()))));
        List<FieldPath> telling =
                Lists.filter(write.namedFields(), field -> Lists.any(variants.cases(), shape -> has(shape, field)));
        List<Variants.Case> fitting =
                Lists.filter(variants.cases(), shape -> Lists.all(telling, field -> has(shape, field)));
        return Lists.first(List.of(stated, fitting), cases -> !cases.isEmpty()).orElse(variants.cases());
    }

    private static boolean has(Variants.Case shape, FieldPath field) {
        return Field.find(shape.fields(), field.first()).isPresent();
    }

    private static boolean picks(Clause clause, Variants variants, Variants.Case shape) {
        Value name = new Value.Text(shape.name());
        return clause.equals(Steps.equal(variants.by(), name))
                || clause.equals(
                        new Clause.Compare(FieldPath.of(variants.by()), Operator.IN, new Value.ListOf(List.of(name))));
    }

    private static Variants variants(CollectionDef mixed) {
        Variants variants = mixed.variants();
        if (variants == null || variants.cases().size() < 2) {
            throw new EditRefused(mixed.collectionId() + " has no variants to tell apart.");
        }
        return variants;
    }
}
