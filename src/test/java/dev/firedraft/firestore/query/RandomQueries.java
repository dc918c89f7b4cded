package dev.firedraft.firestore.query;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.query.Filter.Operand;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Queries that are mostly sensible and now and then just past a limit. All can be sent to the emulator. */
public final class RandomQueries {
    /** A shape has starts-with as its two bounds. */
    static final List<Operator> SENT = Lists.filter(List.of(Operator.values()), one -> one != Operator.STARTS_WITH);

    private static final List<String> FIELDS = List.of("a", "b", "c", "d", "m.x", "`x.y`", "이름", "__name__");
    private static final List<String> ODD_FIELDS = List.of(
            "__x__",
            "m.__name__",
            "a..b",
            "____",
            "é".repeat(750),
            "é".repeat(749) + "a",
            "a" + ".a".repeat(19),
            "a" + ".a".repeat(20));

    private final Random random;

    public RandomQueries(Random random) {
        this.random = random;
    }

    public QueryShape next() {
        List<Filter> where = new ArrayList<>(filters(0, 2));
        if (oneIn(20)) {
            where.addAll(Shapes.filters(Shapes.many(random.nextInt(8, 12), ">")));
        } else if (oneIn(20)) {
            where.addAll(Shapes.filters(Shapes.many(random.nextInt(94, 101), "==")));
        }
        QueryShape shape = QueryShape.of("c")
                .withWhere(where)
                .withOrderBy(some(0, 2, () -> new Order(field(), pick(List.of(Direction.values())))))
                .withOffset(oneIn(10) ? pick(List.of(-1L, 3L, 40L)) : 0);
        shape = oneIn(4) ? shape.withScope(QueryScope.COLLECTION_GROUP) : shape.withUnderParent(oneIn(3));
        shape = shape.withCursor(!shape.orderBy().isEmpty() && oneIn(5));
        if (oneIn(8)) {
            return shape.withNearest(
                            new QueryShape.Nearest(FieldPath.of("v"), pick(List.of(0L, 3L, 3L, 3L, 2048L, 2049L))))
                    .withLimit(pick(Arrays.asList(null, 0L, 1L, 5L, 1000L, 1001L)));
        }
        if (oneIn(4)) {
            shape = shape.withAggregate(some(1, oneIn(3) ? 6 : 2, this::aggregation));
        }
        Long limit = oneIn(3) ? pick(List.of(-1L, 0L, 1L, 20L, 20L, 50L, 5000L, (long) Integer.MAX_VALUE)) : null;
        return !shape.orderBy().isEmpty() && oneIn(3) ? shape.withLimitToLast(limit) : shape.withLimit(limit);
    }

    private Aggregation aggregation() {
        Aggregation.Kind kind = pick(List.of(Aggregation.Kind.values()));
        return new Aggregation(kind, kind == Aggregation.Kind.COUNT ? null : field());
    }

    private List<Filter> filters(int least, int depth) {
        return some(
                least,
                depth + 1,
                () -> depth > 0 && oneIn(6)
                        ? new Filter.Or(some(oneIn(10) ? 0 : 2, 3, () -> filters(1, depth - 1)))
                        : filter());
    }

    private Filter filter() {
        Operator operator = oneIn(5) ? Operator.EQUAL : pick(SENT);
        Operand operand = new Operand.Single();
        if (operator.takesList() != oneIn(30)) {
            operand = new Operand.Several(oneIn(3) ? pick(List.of(0, 1, 6, 10, 11, 15, 30, 31)) : random.nextInt(1, 6));
        } else if ((operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) && oneIn(6)) {
            operand = new Operand.Null();
        }
        return new Filter.OnField(field(), operator, operand);
    }

    private FieldPath field() {
        return FieldPath.parse(pick(oneIn(50) ? ODD_FIELDS : FIELDS));
    }

    private <T> List<T> some(int least, int most, Supplier<T> each) {
        return Stream.generate(each).limit(random.nextInt(least, most + 1)).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }
}
