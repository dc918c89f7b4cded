package dev.firedraft.importer.repo;

import dev.firedraft.importer.repo.condition.FieldUse;
import dev.firedraft.importer.repo.condition.KnownTerms;
import dev.firedraft.importer.repo.condition.Statement;
import dev.firedraft.importer.repo.shape.WriteChecks;
import dev.firedraft.importer.repo.syntax.Term;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits one statement's condition into the ways through it, for one operation on one collection. */
record WayFinder(Statement statement, GrantIdioms idioms, WriteChecks checks) {
    /** A condition with more is left in one piece. */
    private static final int MAX_WAYS = 32;

    List<Way> ways() {
        return Lists.map(ways(statement.allow().condition()), this::withoutOwnerChecks);
    }

    private List<Way> ways(Term written) {
        Term meaning = meaning(written);
        Optional<List<Way>> known = known(meaning);
        if (known.isPresent()) {
            return known.get();
        }
        Way whole = new Way(List.of(), List.of(written));
        if (written.is("&&") || written.is("||")) {
            List<List<Way>> parts = Lists.map(written.parts(), this::ways);
            boolean anyKnown = IntStream.range(0, parts.size())
                    .anyMatch(at -> !parts.get(at).equals(List.of(new Way(List.of(), List.of(written.part(at))))));
            Optional<List<Way>> split = combined(written.text(), parts).filter(ways -> anyKnown);
            if (split.isPresent()) {
                return split.get();
            }
        }
        // The call stays whole, and the grant says what it is known to demand.
        return List.of(meaning.joinedBy("&&").stream()
                .flatMap(test -> known(test).stream())
                .filter(ways -> ways.size() == 1)
                .map(ways -> ways.get(0))
                .reduce(whole, Way::and));
    }

    private Optional<List<Way>> known(Term test) {
        if (test.equals(Term.FALSE) || checks.isCounterMove(test)) {
            return Optional.of(List.of());
        }
        Optional<Grant> grant = idioms.read(test);
        if (grant.isPresent()) {
            return Optional.of(List.of(new Way(List.of(grant.get()), List.of())));
        }
        if (test.equals(Term.TRUE) || checks.explains(test)) {
            return Optional.of(List.of(Way.OPEN));
        }
        if (!test.is("&&") && !test.is("||")) {
            return Optional.empty();
        }
        List<List<Way>> parts = new ArrayList<>();
        for (Term part : test.parts()) {
            Optional<List<Way>> ways = known(part);
            if (ways.isEmpty()) {
                return ways;
            }
            parts.add(ways.get());
        }
        return combined(test.text(), parts);
    }

    private static Optional<List<Way>> combined(String operator, List<List<Way>> parts) {
        List<Way> all = parts.get(0);
        for (List<Way> part : parts.subList(1, parts.size())) {
            all = (operator.equals("||")
                            ? Stream.concat(all.stream(), part.stream())
                            : all.stream().flatMap(way -> part.stream().map(way::and)))
                    .distinct()
                    .toList();
            if (all.size() > MAX_WAYS) {
                return Optional.empty();
            }
        }
        return Optional.of(all);
    }

    /** An owner grant already keeps an update from changing the owner. */
    private Way withoutOwnerChecks(Way way) {
        if (idioms.operation() != Operation.UPDATE) {
            return way;
        }
        return new Way(
                way.known(),
                way.rest().stream()
                        .filter(written -> {
                            Term test = meaning(written);
                            Optional<FieldUse> stillOwned =
                                    test.is("==") && test.part(0).equals(KnownTerms.CALLER)
                                            ? FieldUse.of(test.part(1), KnownTerms.INCOMING)
                                            : Optional.empty();
                            return KnownTerms.kept(test)
                                    .or(() -> KnownTerms.sameBeforeAndAfter(test)
                                            .or(() -> stillOwned)
                                            .map(FieldUse::path))
                                    .filter(field -> way.known().contains(new Grant.Owner(field.toString())))
                                    .isEmpty();
                        })
                        .toList());
    }

    private Term meaning(Term written) {
        return statement.meaning(written, idioms.guarded(), idioms.operation());
    }
}
