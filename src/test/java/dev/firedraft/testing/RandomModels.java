package dev.firedraft.testing;

import dev.firedraft.firestore.Edition;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.index.IndexMode;
import dev.firedraft.firestore.index.IndexSet;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Direction;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Access;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.Assumptions;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.CopyOf;
import dev.firedraft.model.Database;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Format;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Layout;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Near;
import dev.firedraft.model.Place;
import dev.firedraft.model.Role;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variable;
import dev.firedraft.model.Variants;
import dev.firedraft.model.Waiver;
import dev.firedraft.model.WideMatch;
import dev.firedraft.support.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Models that use everything a model file can hold, with awkward names. They open, but most are wrong in many ways:
 * references dangle, formulas do not parse, and keys do not suit their types.
 */
public final class RandomModels {
    private static final List<String> AMOUNTS = List.of(
            "0",
            "7",
            "50000",
            "0.10",
            "-3",
            "-0",
            "007",
            "1e3",
            "1.",
            " 5",
            "dau * 5",
            "min(이름, 3)",
            "1 +",
            "",
            "123456789012345678901234567890");
    private static final List<String> NUMBERS =
            List.of("0", "-1", "2.50", "0.0", "1E+3", "0.00000001", "9223372036854775808");

    private final Dice dice;
    private final List<PathTemplate> paths = new ArrayList<>();

    private RandomModels(long seed) {
        dice = new Dice(seed);
    }

    /** The same model for the same seed. */
    public static Model of(long seed) {
        return new RandomModels(seed).model();
    }

    /** Also with the keys that silence checks, which tests of those checks do not want. */
    public static Model withEveryKey(long seed) {
        Model model = of(seed);
        return model.withAssumptions(model.assumptions().withAllPatterns(seed % 3 != 1))
                .withKeptRules(seed % 8 == 7 ? KeptRules.named("rules/" + seed + ".rules") : null);
    }

    private Model model() {
        return Model.named(dice.name())
                .withSchema(dice.sometimes(dice::name, ""))
                .withDescription(dice.sometimes(dice::name, ""))
                .withDatabase(dice.sometimes(
                        () -> new Database(
                                dice.name(),
                                dice.pick(Edition.values()),
                                dice.name(),
                                dice.oneIn(2),
                                optionalAmount(),
                                optionalAmount()),
                        Database.DEFAULT))
                .withVariables(variables())
                .withScenarios(dice.named(2, name -> new Scenario(name, variables())))
                .withAssumptions(Assumptions.DEFAULT
                        .withPeakFactor(optionalAmount())
                        .withSkew(optionalAmount())
                        .withHotDocumentWrites(optionalAmount())
                        .withFreeTier(!dice.oneIn(3)))
                .withPrices(dice.map(3, () -> dice.pick(Rate.values()), this::amount))
                .withBudget(optionalAmount())
                .withRoles(dice.named(2, name -> new Role(name, dice.upTo(2, this::grant))))
                .withCollections(dice.upTo(4, this::collection))
                .withMatches(dice.upTo(1, this::wideMatch))
                .withPatterns(dice.upTo(3, this::pattern))
                .withKeptIndexes(indexes())
                .withCustomRules(String.join(dice.pick(List.of("\n", "\r\n")), dice.upTo(3, dice::name)))
                .withWaivers(dice.upTo(2, () -> new Waiver(dice.name(), place(), dice.name())))
                .withLayout(new Layout(
                        dice.map(
                                3,
                                this::path,
                                () -> new Layout.Card(
                                        dice.below(900) - 300,
                                        dice.below(900),
                                        dice.pick(Layout.Colour.values()),
                                        dice.oneIn(2))),
                        dice.upTo(2, () -> new Layout.Note(dice.name(), dice.below(900), -dice.below(900)))));
    }

    private List<Variable> variables() {
        return dice.named(3, name -> new Variable(name, amount()));
    }

    private Place place() {
        return new Place(
                dice.sometimes(this::path, null),
                dice.sometimes(this::fieldPath, null),
                dice.sometimes(dice::name, null));
    }

    private Amount amount() {
        return new Amount(dice.pick(AMOUNTS));
    }

    private Amount optionalAmount() {
        return dice.sometimes(this::amount, null);
    }

    private Spread spread() {
        List<Spread.Worst> worst =
                List.of(new Spread.Estimate(amount()), new Spread.Unbounded(), new Spread.Limit(dice.below(5000)));
        return dice.sometimes(
                () -> new Spread(
                        dice.oneIn(4) ? null : amount(), dice.oneIn(2) ? null : dice.pick(worst), optionalAmount()),
                Spread.NONE);
    }

    /** Often one that the model already has, or one under it. */
    private PathTemplate path() {
        if (!paths.isEmpty() && dice.oneIn(2)) {
            return dice.pick(paths);
        }
        String parent = paths.isEmpty() || dice.oneIn(2) ? "" : dice.pick(paths) + "/";
        paths.add(PathTemplate.parse(
                parent + dice.name() + "/" + (dice.oneIn(6) ? dice.name() : "{id" + paths.size() + "}")));
        return paths.get(paths.size() - 1);
    }

    private FieldPath fieldPath() {
        return dice.oneIn(4) ? FieldPath.of(dice.name(), dice.name()) : FieldPath.of(dice.name());
    }

    private Value value(boolean inPattern) {
        return switch (dice.below(inPattern ? 10 : 7)) {
            case 0 -> new Value.Null();
            case 1 -> new Value.Bool(dice.oneIn(2));
            case 2 -> new Value.Decimal(new BigDecimal(dice.pick(NUMBERS)));
            case 3 -> new Value.ListOf(dice.upTo(2, () -> value(inPattern)));
            case 4 -> new Value.MapOf(values(inPattern));
            case 5, 6 -> new Value.Text(dice.name());
            case 7 -> new Value.Caller();
            case 8 -> new Value.Parameter("검색");
            default -> new Value.StepResult("first", fieldPath());
        };
    }

    private Map<String, Value> values(boolean inPattern) {
        return dice.map(2, dice::name, () -> value(inPattern));
    }

    private CollectionDef collection() {
        Access access = Access.SERVERS_ONLY;
        List<Grant> shared = dice.upTo(2, this::grant);
        for (Operation operation : Operation.values()) {
            access = access.with(operation, dice.sometimes(() -> dice.upTo(2, this::grant), shared));
        }
        return CollectionDef.at(path())
                .withDescription(dice.sometimes(dice::name, ""))
                .withCount(spread())
                .withId(dice.pick(List.of(
                        new IdScheme.Auto(),
                        new IdScheme.Uid(),
                        new IdScheme.Sequential(),
                        new IdScheme.Sized(spread()),
                        new IdScheme.References(path()),
                        new IdScheme.FromFields(dice.upTo(2, dice::name)))))
                .withFields(fields(0))
                .withVariants(dice.sometimes(
                        () -> new Variants(dice.name(), dice.named(2, name -> new Variants.Case(name, fields(1)))),
                        null))
                .withAccess(access)
                .withValidate(!dice.oneIn(4))
                .withFanOut(dice.sometimes(
                        () -> new FanOut(
                                path(),
                                query(),
                                FieldOrWildcard.parse(dice.name()),
                                dice.oneIn(2),
                                Set.copyOf(dice.upTo(3, () -> dice.pick(FanOut.Event.values()))),
                                dice.sometimes(() -> (long) dice.below(40), null)),
                        null));
    }

    private List<Field> fields(int depth) {
        return dice.upTo(4 - depth, () -> field(dice.name(), depth));
    }

    private Field field(String name, int depth) {
        boolean nests = depth < 2;
        FieldType type = dice.pick(FieldType.values());
        return Field.of(name, type)
                .withOneOf(type == FieldType.ONE_OF && nests ? dice.upTo(2, () -> field("", depth + 1)) : List.of())
                .withDescription(dice.sometimes(dice::name, ""))
                .withSize(bounded())
                .withItems(nests && dice.oneIn(5) ? field("", depth + 1) : null)
                .withFields(nests && dice.oneIn(5) ? fields(depth + 1) : List.of())
                .withValues(nests && dice.oneIn(5) ? field("", depth + 1) : null)
                .withKeySize(spread())
                .withLength(bounded())
                .withShares(dice.oneIn(5) ? dice.map(2, dice::name, this::amount) : Map.of())
                .withExamples(dice.sometimes(() -> dice.upTo(3, () -> value(false)), List.of()))
                .with(Constraint.Range.class, dice.oneIn(5) ? range() : null)
                .with(Constraint.Matches.class, dice.oneIn(5) ? new Constraint.Matches(dice.name()) : null)
                .with(Format.class, dice.oneIn(5) ? dice.pick(Format.values()) : null)
                .with(Lifecycle.class, dice.oneIn(5) ? lifecycle() : null)
                .with(Flag.UNIQUE, dice.oneIn(5))
                .with(Flag.OPTIONAL, dice.oneIn(4))
                .with(Flag.NULLABLE, dice.oneIn(4))
                .withAllowed(dice.sometimes(() -> dice.upTo(3, () -> value(false)), List.of()))
                .withDistinct(optionalAmount())
                .withReferences(dice.sometimes(this::path, null))
                .withPerTarget(spread())
                .withCopyOf(dice.sometimes(
                        () -> new CopyOf(
                                FieldOrWildcard.parse(dice.name()),
                                fieldPath(),
                                dice.pick(CopyOf.Sync.values()),
                                !dice.oneIn(3)),
                        null))
                .withDerived(dice.sometimes(this::derived, null))
                .with(Flag.IMMUTABLE, dice.oneIn(4))
                .with(Flag.CHANGEABLE, dice.oneIn(8))
                .with(Flag.SERVER_ONLY, dice.oneIn(4))
                .with(Flag.SERVER_TIME, dice.oneIn(4))
                .with(Flag.UNINDEXED, dice.oneIn(4))
                .with(Flag.TTL, dice.oneIn(4));
    }

    private Spread bounded() {
        return spread().withMin(dice.oneIn(5) ? Long.valueOf(dice.below(9)) : null);
    }

    private Constraint.Range range() {
        Supplier<Value> end = () -> dice.oneIn(3)
                ? new Value.Text(dice.pick(List.of("now", "now+30d", "now-5m")))
                : new Value.Decimal(new BigDecimal(dice.pick(NUMBERS)));
        return dice.oneIn(2)
                ? new Constraint.Range(end.get(), dice.sometimes(end, null))
                : new Constraint.Range(null, end.get());
    }

    private @Nullable Lifecycle lifecycle() {
        List<Value> start = dice.upTo(2, () -> value(false));
        List<Lifecycle.Transition> moves = dice.upTo(
                2,
                () -> new Lifecycle.Transition(
                        dice.upTo(2, () -> value(false)),
                        value(false),
                        dice.upTo(2, this::grant),
                        dice.upTo(1, this::fieldPath)));
        return start.isEmpty() && moves.isEmpty() ? null : new Lifecycle(start, moves);
    }

    private Match match() {
        return switch (dice.below(8)) {
            case 6 -> new Match.NotEquals(value(false));
            case 7 -> new Match.Includes(FieldOrWildcard.parse(dice.name()));
            case 0 -> new Match.In(dice.upTo(2, () -> value(false)));
            case 1 -> new Match.Contains(value(false));
            case 2 -> new Match.Absent(dice.oneIn(2));
            case 3 -> new Match.SameAs(FieldOrWildcard.parse(dice.name()));
            default -> new Match.Equals(value(false));
        };
    }

    private List<Assignment> assignments() {
        return dice.named(3, name -> new Assignment(FieldPath.of(name), dice.pick(Transform.values()), value(true)));
    }

    private Derived derived() {
        return new Derived(
                dice.pick(List.of(new Derived.Free(), new Derived.Count(path()), new Derived.Sum(path(), fieldPath()))),
                dice.pick(Derived.Keeper.values()),
                dice.sometimes(() -> FieldOrWildcard.parse(dice.name()), null),
                dice.sometimes(() -> (long) dice.below(20), null));
    }

    private Grant grant() {
        Grant grant = switch (dice.below(15)) {
            case 0 -> new Grant.Anyone();
            case 1 -> new Grant.SignedIn();
            case 2 -> new Grant.Claim(dice.name(), match());
            case 3 -> new Grant.Exists(path());
            case 4 -> new Grant.OnDocument(path(), fieldGrant());
            case 5 -> new Grant.All(dice.upTo(3, this::grant));
            case 6 -> new Grant.Custom(dice.name());
            case 7 -> new Grant.Account(dice.sometimes(dice::name, ""));
            case 8 -> new Grant.HasRole(dice.name());
            case 9 -> new Grant.Any(dice.upTo(3, this::grant));
            case 10 -> new Grant.Not(grant());
            case 11 -> new Grant.Incoming(fieldPath(), match());
            case 12 -> new Grant.Unchanged(dice.upTo(2, this::fieldPath));
            default -> fieldGrant();
        };
        grant = dice.oneIn(8)
                ? new Grant.With(
                        grant,
                        dice.map(2, dice::name, () -> FieldOrWildcard.parse(dice.name())),
                        dice.map(1, () -> "from" + dice.below(3), this::source))
                : grant;
        grant = dice.oneIn(8) ? new Grant.Sets(grant, assignments()) : grant;
        return dice.oneIn(5) ? new Grant.OnlyFields(grant, dice.upTo(2, this::fieldPath)) : grant;
    }

    private Grant.Source source() {
        return dice.oneIn(2)
                ? new Grant.Source(path(), fieldPath())
                : new Grant.Source(null, FieldPath.of(dice.name()));
    }

    private WideMatch wideMatch() {
        return new WideMatch(
                path().child(WideMatch.ANY_DEPTH),
                Access.SERVERS_ONLY.with(dice.pick(Operation.values()), Lists.distinct(dice.upTo(2, this::grant))));
    }

    private Grant fieldGrant() {
        return dice.pick(List.of(
                new Grant.Owner(FieldOrWildcard.parse(dice.name())),
                new Grant.Member(fieldPath()),
                new Grant.FieldMatch(fieldPath(), match())));
    }

    private AccessPattern pattern() {
        AccessPattern pattern = AccessPattern.named(dice.name())
                .withDescription(dice.sometimes(dice::name, ""))
                .withActor(
                        dice.oneIn(4)
                                ? new Actor.WithClaims(values(false))
                                : dice.oneIn(5) ? new Actor.InRole(dice.name()) : dice.pick(Actor.Plain.values()))
                .withPerDay(optionalAmount())
                .withParams(dice.named(2, name -> new AccessPattern.ListParameter(name, spread())))
                .withSteps(dice.upTo(4, this::step));
        return pattern.actor().isServer()
                ? pattern.withOnDelete(
                        Lists.firstFound(pattern.steps(), Step::target).orElse(null))
                : pattern;
    }

    private Step step() {
        Step step = switch (dice.below(8)) {
            case 0 ->
                Step.Get.of(path())
                        .withExpectMissing(dice.oneIn(2))
                        .withListen(listen())
                        .withUses(dice.upTo(2, this::fieldPath));
            case 1, 2 -> query();
            case 3 -> new Step.Atomic(dice.pick(Step.AtomicKind.values()), dice.upTo(3, this::step), Step.Common.NONE);
            case 4 -> new Step.Effect(dice.name(), Step.Common.NONE);
            default ->
                Step.Write.of(dice.pick(Step.WriteKind.values()), path())
                        .withFields(dice.upTo(2, this::fieldPath))
                        .withValues(assignments());
        };
        return step.withCommon(new Step.Common(
                dice.sometimes(dice::name, ""), optionalAmount(), dice.sometimes(dice::name, ""), values(true)));
    }

    private Step.Query query() {
        return Step.Query.of(path().collection())
                .withScope(dice.pick(QueryScope.values()))
                .withWhere(clauses())
                .withOrderBy(dice.upTo(2, () -> new Order(fieldPath(), dice.pick(Direction.values()))))
                .withLimit(optionalAmount())
                .withLimitToLast(optionalAmount())
                .withOffset(optionalAmount())
                .withCursor(dice.oneIn(3))
                .withChunkSize(dice.sometimes(() -> (long) dice.below(40), null))
                .withAggregate(dice.upTo(
                        1,
                        () -> new Aggregation(
                                dice.pick(Aggregation.Kind.values()), dice.sometimes(this::fieldPath, null))))
                .withNearest(dice.sometimes(this::fieldPath, null))
                .withNear(dice.sometimes(
                        () -> new Near(
                                fieldPath(),
                                amount(),
                                dice.sometimes(() -> BigDecimal.valueOf(dice.below(200) - 100L), null)),
                        null))
                .withListen(listen())
                .withReturns(spread())
                .withUses(dice.upTo(2, this::fieldPath));
    }

    private List<Clause> clauses() {
        return dice.upTo(
                3,
                () -> dice.oneIn(6)
                        ? new Clause.Or(dice.upTo(2, this::clauses))
                        : new Clause.Compare(fieldPath(), dice.pick(Operator.values()), value(true)));
    }

    private Step.Listen listen() {
        return dice.sometimes(() -> new Step.Listen(optionalAmount(), optionalAmount(), optionalAmount()), null);
    }

    private IndexSet indexes() {
        return new IndexSet(
                dice.upTo(
                        2,
                        () -> new CompositeIndex(
                                dice.name(),
                                dice.pick(QueryScope.values()),
                                dice.upTo(3, () -> new IndexField(fieldPath(), indexMode())),
                                new CompositeIndex.Options(
                                        dice.sometimes(() -> "ANY_API", null),
                                        dice.sometimes(() -> "DENSE", null),
                                        dice.sometimes(() -> dice.oneIn(2), null),
                                        dice.oneIn(4)))),
                dice.upTo(
                        2,
                        () -> new FieldOverride(
                                dice.name(),
                                fieldPath(),
                                dice.sometimes(() -> dice.oneIn(2), null),
                                dice.upTo(
                                        2,
                                        () -> new FieldOverride.Single(
                                                dice.pick(QueryScope.values()),
                                                dice.pick(IndexMode.Plain.values()))))));
    }

    private IndexMode indexMode() {
        List<IndexMode> rare = List.of(
                new IndexMode.Vector(dice.below(2048)),
                new IndexMode.Search("{\"geoSpec\":{\"geoJsonIndexingDisabled\":true}}"));
        return dice.sometimes(() -> dice.pick(rare), dice.pick(IndexMode.Plain.values()));
    }
}
