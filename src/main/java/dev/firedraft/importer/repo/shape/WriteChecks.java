package dev.firedraft.importer.repo.shape;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Flag;
import dev.firedraft.model.IdScheme;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one collection's rules demand of every write besides a grant, read back into the keys of a model: validation,
 * fields that cannot change, server times, counters and the id.
 */
public final class WriteChecks {
    private static final TermPattern LACKS = new TermPattern("!request.resource.data.keys().hasAny([_])");
    private static final List<TermPattern> NESTED_LACKS =
            List.of(new TermPattern("_ == duration.value(0, 's')"), new TermPattern("_ == [[]]"));
    private static final TermPattern IS_NOW = new TermPattern("_ == request.time");
    private static final TermPattern IS_NOW_OR_NULL = new TermPattern("_ in [request.time, null]");
    private static final TermPattern IS_ZERO = new TermPattern("_ == 0");
    private static final TermPattern JOINED = new TermPattern("_ + '_' + _");
    private static final TermPattern AS_TEXT = new TermPattern("string(_)");
    private static final TermPattern SEGMENT = new TermPattern("_[_]");

    private final PathTemplate path;
    private final FieldDraft document;
    private final ShapeReader shape;
    private final TieRecovery ties;
    private final CounterRecovery counters;
    private final Set<Term> explained = new HashSet<>();
    private final Set<FieldPath> clientKept = new HashSet<>();
    private @Nullable IdScheme id;
    private boolean whole;

    private WriteChecks(PathTemplate path, FieldDraft document, CounterRecovery counters) {
        this.path = path;
        this.document = document;
        this.counters = counters;
        shape = new ShapeReader(document, counters.evidence(), false);
        ties = new TieRecovery(path, shape, counters.evidence());
    }

    /** Takes only the shape of the fields, and leaves every check to the grants. */
    public static WriteChecks shapeOnly(
            PathTemplate path, List<Statement> own, FieldEvidence evidence, CounterRecovery counters) {
        WriteChecks checks = new WriteChecks(path, evidence.of(path), counters);
        for (Operation operation : List.of(Operation.UPDATE, Operation.CREATE)) {
            List<Term> tests = Lists.flatMap(
                    Lists.filter(own, statement -> statement.allows(operation)),
                    statement -> statement.meaning(path, operation).joinedBy("&&"));
            boolean validated = checks.shape.isClosed();
            // Other lists of values than validation's, which comes last, are those of a start or of a grant.
            Predicate<Term> isGranted = test -> test.is("in")
                    && (validated
                            ? !checks.explained.contains(test)
                            : Lists.any(
                                    tests.subList(tests.lastIndexOf(test) + 1, tests.size()),
                                    later -> later.is("in") && later.part(0).equals(test.part(0))));
            tests.stream().filter(isGranted.negate()).filter(checks.shape::read).forEach(checks.explained::add);
        }
        return checks;
    }

    /** Goes on to take all the other checks that a model can say. */
    public WriteChecks withAllOf(List<Statement> own) {
        whole = true;
        if (!shape.isClosed()) {
            explained.clear();
        }
        for (Operation operation : List.of(Operation.CREATE, Operation.UPDATE, Operation.DELETE)) {
            Lists.filter(own, one -> one.allows(operation)).forEach(statement -> read(statement, operation));
        }
        return this;
    }

    /** Whether the model's keys now say this, so that no grant needs to. */
    public boolean explains(Term test) {
        return whole
                && (explained.contains(test)
                        || KnownTerms.kept(test).isPresent()
                        || excludesId(test.joinedBy("||").get(0)).isPresent());
    }

    /** Whether this lets through a counter that moves alone, which needs no grant. */
    public boolean isCounterMove(Term test) {
        return Lists.any(
                Lists.found(test.joinedBy("||"), KnownTerms.CHANGES::first),
                name -> isClientKept(FieldPath.of(name.text())));
    }

    public boolean isClientKept(FieldPath field) {
        return clientKept.contains(field);
    }

    /** The wildcard and the fixed id of {@code id != 'settings'}, which leaves one document to other rules. */
    public static Optional<List<Term>> excludesId(Term test) {
        return test.is("!=") && KnownTerms.position(test.part(0)).isPresent() && KnownTerms.isId(test.part(1))
                ? Optional.of(test.parts())
                : Optional.empty();
    }

    /** Call it once every collection has been read, since each adds to the fields of others. */
    public CollectionDef collection() {
        boolean validated = whole && shape.isClosed();
        CollectionDef collection = CollectionDef.at(path)
                .withValidate(validated)
                .withFields(document.fields(validated))
                .withVariants(shape.variants());
        return collection.withId(id == null ? ties.id().orElse(collection.id()) : id);
    }

    private void read(Statement statement, Operation operation) {
        for (Term written : statement.allow().condition().joinedBy("&&")) {
            for (Term test : statement.meaning(written, path, operation).joinedBy("&&")) {
                boolean understood = ties.read(test)
                        || (operation == Operation.UPDATE
                                ? !steps(test) && update(test, statement, written)
                                : CounterRecovery.movesAnother(test)
                                        || (operation == Operation.CREATE && create(test)));
                if (understood) {
                    explained.add(test);
                }
                if (operation == Operation.UPDATE) {
                    explained.addAll(Lists.filter(test.flatten(), this::steps));
                }
            }
        }
    }

    /** Whether this holds a plain number that strangers may write, such as a stock, to some steps. */
    private boolean steps(Term test) {
        FieldPath number = test.is("||") ? KnownTerms.kept(test.part(0)).orElse(null) : null;
        if (number == null) {
            return false;
        }
        List<Term> steps = test.parts().subList(1, test.parts().size());
        return Lists.all(
                        steps,
                        step -> KnownTerms.step(step).isPresent()
                                && FieldUse.of(step.part(0), Terms.INCOMING)
                                        .filter(use -> use.fallback() == null)
                                        .isPresent())
                && counters.movesBy(path, number, steps);
    }

    private boolean create(Term test) {
        Optional<FieldPath> serverOnly = LACKS.first(test)
                .filter(FieldUse::isName)
                .map(name -> FieldPath.of(name.text()))
                .or(() -> Lists.firstFound(NESTED_LACKS, idiom -> defaulted(idiom, test)));
        return edit(serverOnly, field -> field.with(Flag.SERVER_ONLY).with(Flag.OPTIONAL, false))
                || edit(serverTime(test), field -> field.with(Flag.SERVER_TIME))
                || edit(
                        defaulted(IS_ZERO, test.joinedBy("||").get(0)),
                        field -> field.withDerived(CounterRecovery.BY_SERVER))
                || idFromFields(test);
    }

    private boolean update(Term test, Statement statement, Term written) {
        Optional<FieldPath> kept = KnownTerms.kept(test.joinedBy("||").get(0));
        if (kept.isEmpty()) {
            return false;
        }
        if (!test.is("||")) {
            return edit(kept, field -> field.with(Flag.IMMUTABLE, field.derived() == null && !field.serverOnly()));
        }
        if (serverTime(test.part(1)).equals(kept)) {
            return edit(kept, field -> field.with(Flag.SERVER_TIME));
        }
        Optional<Derived> counter =
                counters.read(path, kept.get(), test, statement.block().calls(written));
        if (counter.flatMap(Derived::sourcePath).isPresent()) {
            clientKept.add(kept.get());
        }
        return counter.isPresent() && edit(kept, field -> field.withDerived(counter.get()));
    }

    private boolean idFromFields(Term test) {
        if (!test.is("==") || !test.part(0).equals(KnownTerms.id(path.segments().size() - 1))) {
            return false;
        }
        Deque<Term> parts = new ArrayDeque<>(List.of(test.part(1)));
        while (JOINED.match(parts.getFirst()).isPresent()) {
            List<Term> both = JOINED.match(parts.pop()).orElseThrow();
            parts.push(both.get(1));
            parts.push(both.get(0));
        }
        List<String> names = new ArrayList<>();
        for (Term part : parts) {
            Term value = AS_TEXT.first(part).or(() -> SEGMENT.first(part)).orElse(part);
            Optional<FieldUse> use = FieldUse.of(value, Terms.INCOMING);
            if (use.isEmpty()) {
                return false;
            }
            names.add(use.get().path().toString());
            SEGMENT.match(part)
                    .flatMap(found -> counters.referenced(use.get().path().last(), found.get(1)))
                    .ifPresent(target -> edit(use.map(FieldUse::path), field -> field.withReferences(target)));
        }
        id = new IdScheme.FromFields(names);
        return true;
    }

    private static Optional<FieldPath> serverTime(Term test) {
        return defaulted(IS_NOW, test).or(() -> defaulted(IS_NOW_OR_NULL, test));
    }

    private static Optional<FieldPath> defaulted(TermPattern idiom, Term test) {
        return idiom.first(test)
                .flatMap(value -> FieldUse.of(value, Terms.INCOMING))
                .filter(use -> use.fallback() != null)
                .map(FieldUse::path);
    }

    private boolean edit(Optional<FieldPath> field, UnaryOperator<Field> change) {
        field.ifPresent(found -> shape.holders(found)
                .forEach(holder -> holder.at(found.segments()).edit(change)));
        return field.isPresent();
    }
}
