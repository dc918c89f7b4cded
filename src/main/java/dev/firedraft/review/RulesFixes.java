package dev.firedraft.review;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Policy;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.Advice;
import dev.firedraft.checks.Check;
import dev.firedraft.edit.DefaultLimits;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.GeneratedRules;
import dev.firedraft.generate.rules.RuleCost;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Model;
import dev.firedraft.refactor.Refactoring;
import dev.firedraft.refactor.Usages;
import dev.firedraft.refactor.access.FillByServer;
import dev.firedraft.refactor.access.LimitSizes;
import dev.firedraft.refactor.access.LowerLimits;
import dev.firedraft.refactor.access.RemoveGrants;
import dev.firedraft.refactor.access.TrustCopy;
import dev.firedraft.refactor.structure.extract.ExtractField;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The fixes for what the rules cannot check. They are here, and not among the checks, since only the written rules tell what fits. */
final class RulesFixes implements Check {
    static final Set<FindingType> TYPES =
            Set.of(FindingType.RULES_BUDGET, FindingType.UNCHECKED_COPY, FindingType.UNLIMITED_FIELD);

    @Override
    public List<Advice> find(Analysis analysis) {
        return of(analysis, RulesGenerator.generate(analysis.policy()));
    }

    static List<Advice> of(Analysis analysis, GeneratedRules rules) {
        Usages usages = new Usages(analysis);
        Map<PathTemplate, List<Unenforced>> left =
                rules.unenforced().stream().collect(groupingBy(Unenforced::collection));
        return Lists.found(
                Lists.filter(
                        Lists.concat(analysis.policy().findings(), rules.findings()),
                        finding -> TYPES.contains(finding.type())),
                finding -> Optional.ofNullable(finding.place().collection())
                        .flatMap(analysis.policy()::guardAt)
                        .filter(Guard::isListed)
                        .map(guard -> new Advice(
                                finding,
                                Advice.possible(
                                        usages,
                                        fixes(finding, guard, rules, left.getOrDefault(guard.path(), List.of()))))));
    }

    private static List<Refactoring> fixes(Finding finding, Guard guard, GeneratedRules rules, List<Unenforced> left) {
        FieldPath field = finding.place().field();
        if (finding.type() == FindingType.UNLIMITED_FIELD) {
            return List.of(limits(guard, left));
        }
        if (finding.type() == FindingType.UNCHECKED_COPY && field != null) {
            return ofCopy(guard, field);
        }
        return finding.severity() == Severity.ERROR && field == null && isAboutWrites(guard, rules)
                ? ofBudget(guard, left)
                : List.of();
    }

    private static Refactoring limits(Guard guard, List<Unenforced> left) {
        List<FieldPath> open = fieldsOf(left, each -> each.check() == Unenforced.Check.SIZE);
        List<FieldPath> lists = Lists.filter(oneByOne(guard), list -> Lists.any(open, path -> path.startsWith(list)));
        return new LimitSizes(
                guard.path(), open, new LowerLimits(guard.path(), lists, model -> fits(model, guard.path())));
    }

    private static List<Refactoring> ofCopy(Guard guard, FieldPath copy) {
        CollectionDef holder = guard.collection();
        List<Refactoring> last = List.of(RemoveGrants.ofAllWrites(guard), new TrustCopy(holder, copy));
        Refactoring first = copy.parent()
                .filter(array -> holder.has(array, field -> field.type() == FieldType.ARRAY))
                .<Refactoring>map(
                        array -> new LowerLimits(guard.path(), List.of(array), model -> fits(model, guard.path())))
                .orElseGet(() -> new FillByServer(holder, copy));
        return Lists.insert(last, 0, first);
    }

    private static List<Refactoring> ofBudget(Guard guard, List<Unenforced> left) {
        CollectionDef holder = guard.collection();
        List<FieldPath> dropped = fieldsOf(
                left, each -> each.check() == Unenforced.Check.ELEMENTS && each.reason() == Unenforced.Reason.BUDGET);
        List<FieldPath> lists = Lists.filter(
                Lists.union(dropped, dropped.isEmpty() ? oneByOne(guard) : List.of()),
                path -> holder.has(path, RulesFixes::isList));
        List<Refactoring> fixes =
                new ArrayList<>(List.of(new LowerLimits(guard.path(), lists, model -> fits(model, guard.path()))));
        // With several, to move one would leave the finding open.
        if (lists.size() == 1) {
            fixes.addAll(Lists.take(
                    ExtractField.toDocuments(
                            holder,
                            new PlacedField(
                                    lists.get(0), holder.field(lists.get(0)).orElseThrow()),
                            false),
                    1));
        }
        fixes.add(RemoveGrants.ofAllWrites(guard));
        return fixes;
    }
    /** No fix here makes a read or a delete cheaper, or a path shorter. */
    private static boolean isAboutWrites(Guard guard, GeneratedRules rules) {
        List<RuleCost> costs =
                Lists.filter(rules.costs(), cost -> cost.collection().equals(guard.path()));
        return !costs.isEmpty()
                && Lists.all(
                        costs,
                        cost -> cost.operation() == Operation.CREATE
                                || cost.operation() == Operation.UPDATE
                                || (cost.expressions() <= Limits.RULE_EXPRESSIONS
                                        && cost.lookups() <= Limits.RULE_LOOKUPS));
    }
    /** The arrays and maps of which the rules can say nothing as a whole. */
    private static List<FieldPath> oneByOne(Guard guard) {
        return Lists.map(
                PlacedField.matching(
                        guard.collection(),
                        field -> isList(field)
                                && !field.serverOnly()
                                && !DefaultLimits.areCheckedAsWhole(
                                        requireNonNullElse(field.values(), field.element()))),
                PlacedField::path);
    }

    private static boolean isList(Field field) {
        return field.type() == FieldType.ARRAY || field.values() != null;
    }

    private static List<FieldPath> fieldsOf(List<Unenforced> left, Predicate<Unenforced> wanted) {
        return Lists.distinct(Lists.found(Lists.filter(left, wanted), each -> Optional.ofNullable(each.field())));
    }

    private static boolean fits(Model model, PathTemplate collection) {
        Policy policy = new Policy(new Schema(model));
        return Lists.none(
                Lists.concat(policy.findings(), RulesGenerator.generate(policy).findings()),
                finding -> finding.severity() == Severity.ERROR
                        && TYPES.contains(finding.type())
                        && collection.equals(finding.place().collection()));
    }
}
