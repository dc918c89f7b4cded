package dev.firedraft.rules.eval;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.support.Lists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Seeded conditions, mostly of the right types, and requests for them. */
final class RandomConditions {
    /** For each type, terms that have it. A capital letter in angle brackets is a term of the type that starts with it, and {@code <A>} one of any type. */
    private static final Map<Character, List<String>> FORMS = Map.of(
            'B', forms("""
    true; false; <D>.b; request.auth != null; request.auth.token.admin; resource == null; request.resource == null;;
    <A> == <A>; <A> != <A>; <S> == <S>; <N> == <N>; <L> == <L>; <M> == <M>; <N> < <N>; <N> >= <N>; <S> <= <S>; <T> > <T>; <A> < <A>; (<B> && <B>); (<B> || <B>); (<A> || <B>); (<B> && <B> && <B>);
    !(<B>); (<B> ? <B> : <B>); <A> in <L>; <S> in <M>; <A> in <A>; <S> in <L>.toSet(); <A> is string; <A> is number; <A> is int; <A> is map; <A> is list; <A> is timestamp; <A> is bool; <A> is path;
    <L>.hasAll(<L>); <L>.hasAny(<L>); <L>.hasOnly(<L>); <K>.hasOnly(<L>); <K>.hasAny(<K>); <L>.hasAll(<K>); <K> == <K>; <S>.matches('a.*'); <S>.matches('[a-z]+@x[.]io'); exists(<P>); existsAfter(<P>); get(<P>) == null; getAfter(<P>) != null;
    either(<B>, <B>); owns(<D>); <T> - <T> < duration.value(2, 'd'); request.query.limit <= 10; request.query.limit == null; request.method == 'get'; request.query.offset == 0; <D>.__name__ == <P>"""),
            'S', forms("""
    'a'; 'ann'; 's'; 'n'; ''; 'A b '; <D>.s; <D>.owner; <D>.m.s; request.auth.uid; request.auth.token.email; id; resource.id; request.resource.id; database;;
    (<S> + <S>); <S>.lower(); <S>.upper(); <S>.trim(); string(<A>); <L>.join('-'); <S>.replace('a', 'b'); <S>[0]; <S>[1:2]; <S>[<N>:<N>]; <M>.get(<S>, <S>); <M>.get(['m', 's'], <S>); <M>.get(['s', 's'], 'a'); <L>[<N>]; <M>[<S>]; <S>.toUtf8().toBase64(); <S>.toUtf8().toHexString(); <P>[3]; (<B> ? <S> : <S>)"""),
            'N', forms("""
    0; 1; 2; 5; -1; 1.0; 2.5; <D>.n; <D>.f; request.auth.token.level; 9223372036854775807;;
    (<N> + <N>); (<N> - (<N>)); (<N> * <N>); (<N> / <N>); (<N> % <N>); (-(<N>)); <S>.size(); <L>.size(); <M>.size(); <K>.size(); <A>.size(); int(<A>); float(<N>); math.abs(<N>); math.ceil(<N>); math.floor(<N>); math.round(<N>); math.pow(<N>, 2); math.sqrt(<N>);
    <T>.year(); <T>.dayOfWeek(); <T>.month(); <S>.toUtf8().size(); (<A> + <A>); duration.value(90, 'm').seconds()"""),
            'L', forms("""
    []; ['a']; ['a', 'ann']; ['s', 'n']; [1, 2]; [1.0]; [null]; <D>.l;;
    [<A>]; [<S>, <S>]; <M>.keys(); <M>.values(); <L>.concat(<L>); <L>.removeAll(<L>); <S>.split('a'); <S>.split('@'); <L>[0:1]"""),
            'K', forms("""
    ['a'].toSet(); ['s', 'n'].toSet();;
    <L>.toSet(); <M>.diff(<M>).affectedKeys(); <M>.diff(<M>).addedKeys(); <M>.diff(<M>).removedKeys(); <M>.diff(<M>).changedKeys(); <M>.diff(<M>).unchangedKeys(); <K>.union(<K>); <K>.intersection(<K>); <K>.difference(<K>)"""),
            'M', forms("{}; {'s': 'a'}; {'n': 1.0}; <D>; <D>; <D>.m;; {'s': <A>}; <D>"),
            'T',
                    forms(
                            "request.time; <D>.t; timestamp.date(2020, 1, 31); timestamp.value(1000);; (<T> + duration.value(1, 'h')); (<T> - duration.time(1, 2, 3, 4)); <T>.date()"),
            'D',
                    forms(
                            "resource.data; resource.data; request.resource.data;; resource.data; get(<P>).data; getAfter(<P>).data; me()"),
            'P', forms("""
    /databases/$(database)/documents/users/ann; /databases/$(database)/documents/users/$(request.auth.uid); /databases/$(database)/documents/users/none; request.path;;
    /databases/$(database)/documents/users/$(<S>); /databases/$(database)/documents/users/$(<A>)"""));

    static final String FUNCTIONS = """
        function either(a, b) { return a || b; }
        function owns(data) { let unused = data.missing; let uid = request.auth.uid; return data.owner == uid; }
        function me() { return get(/databases/$(database)/documents/users/$(request.auth.uid)).data; }
        """;

    private static final Pattern HOLE = Pattern.compile("<([A-Z])>");
    private final Random random;

    RandomConditions(long seed) {
        random = new Random(seed);
    }

    /** Those before the empty form hold no deeper term than a document. */
    private static List<String> forms(String text) {
        return Lists.map(List.of(text.split(";", -1)), String::strip);
    }

    String condition() {
        return term('B', 1 + random.nextInt(3));
    }

    private String term(char type, int depth) {
        if (type == 'A') {
            return random.nextInt(12) == 0
                    ? pick(List.of("null", "resource.data.missing"))
                    : "(" + term(pick(List.of('B', 'S', 'S', 'N', 'N', 'L', 'M', 'T', 'K')), depth) + ")";
        }
        List<String> forms = FORMS.get(type);
        int split = forms.indexOf("");
        String form = pick(
                depth <= 0 || random.nextInt(5) == 0
                        ? forms.subList(0, split)
                        : forms.subList(split + 1, forms.size()));
        return HOLE.matcher(form)
                .replaceAll(hole -> Matcher.quoteReplacement((hole.group(1).matches("[BP]") ? "(%s)" : "%s")
                        .formatted(term(hole.group(1).charAt(0), depth - 1))));
    }

    Attempt attempt(String collection, Dataset users) {
        Operation operation = pick(List.of(Operation.values()));
        DocumentPath path = DocumentPath.in(List.of(collection), pick(List.of("a", "ann")));
        boolean stored = operation == Operation.UPDATE || (operation != Operation.CREATE && random.nextInt(5) > 0);
        Attempt attempt = Attempt.of(operation, path, new Stored("(default)", Instant.now()))
                .withData(stored ? users.with(new Document(path, fields())) : users);
        if (random.nextInt(6) > 0) {
            attempt = attempt.withUid(pick(List.of("ann", "bob")))
                    .withClaims(new Datum.MapOf(
                            random.nextBoolean()
                                    ? Map.of()
                                    : Map.of(
                                            "admin",
                                            new Datum.Bool(random.nextBoolean()),
                                            "level",
                                            new Datum.Whole(2),
                                            "email",
                                            new Datum.Text("ann@x.io"))));
        }
        List<Edit> edits = fields().entries().entrySet().stream()
                .filter(entry -> operation == Operation.CREATE || entry.getKey().equals("s") || random.nextInt(3) == 0)
                .map(entry -> Edit.set(FieldPath.of(entry.getKey()), entry.getValue()))
                .toList();
        return switch (operation) {
            case CREATE, UPDATE ->
                attempt.withEdits(edits.isEmpty() ? List.of(Edit.set(FieldPath.of("s"), new Datum.Text("z"))) : edits);
            case LIST ->
                attempt.withFilters(filters())
                        .withQuery(new Datum.MapOf(
                                random.nextBoolean()
                                        ? Map.of()
                                        : Map.of("limit", new Datum.Whole(pick(List.of(5, 20))))));
            case GET, DELETE -> attempt;
        };
    }

    private List<Criterion.Compare> filters() {
        List<Criterion.Compare> filters = new ArrayList<>();
        boolean unequal = false;
        for (Map.Entry<String, Datum> entry : fields().entries().entrySet()) {
            Datum value = entry.getValue();
            Operator operator = pick(
                    value instanceof Datum.ListOf
                            ? List.of(Operator.EQUAL, Operator.ARRAY_CONTAINS)
                            : List.of(
                                    Operator.EQUAL,
                                    Operator.EQUAL,
                                    Operator.EQUAL,
                                    Operator.GREATER,
                                    Operator.LESS_OR_EQUAL,
                                    unequal ? Operator.EQUAL : Operator.NOT_EQUAL));
            unequal |= operator == Operator.NOT_EQUAL;
            if (random.nextInt(4) > 0) {
                filters.add(
                        entry.getKey().equals("m") && random.nextBoolean()
                                ? new Criterion.Compare(FieldPath.parse("m.s"), Operator.EQUAL, new Datum.Text("a"))
                                : new Criterion.Compare(
                                        FieldPath.of(entry.getKey()),
                                        operator,
                                        operator == Operator.ARRAY_CONTAINS ? text() : value));
            }
        }
        return filters;
    }

    Datum.MapOf fields() {
        Map<String, Datum> all = new TreeMap<>(Map.of(
                "s",
                text(),
                "owner",
                text(),
                "n",
                new Datum.Whole(random.nextInt(4)),
                "f",
                new Datum.Real(pick(List.of(1.0, 2.5, 0.0))),
                "b",
                new Datum.Bool(random.nextBoolean()),
                "l",
                new Datum.ListOf(List.of(text(), text())),
                "m",
                new Datum.MapOf(Map.of("s", text())),
                "t",
                new Datum.Time(Instant.parse(pick(List.of("2020-01-31T00:00:00Z", "2099-05-06T07:08:09Z"))))));
        all.keySet().removeIf(key -> random.nextInt(8) == 0);
        return new Datum.MapOf(all);
    }

    private Datum text() {
        return new Datum.Text(pick(List.of("a", "ann", "bob", "banana")));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
