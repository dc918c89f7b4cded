package dev.firedraft.access.idiom;

import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Value;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises the single tests that a grant can say, for one operation on one collection.
 *
 * @param cautious leaves out the grants that lock a field, or that need more of its type than the rules may tell
 */
public record GrantIdioms(PathTemplate guarded, Operation operation, Catalog catalog, boolean cautious) {
    private static final TermPattern EXISTS = new TermPattern("exists(_)");
    private static final TermPattern CHANGES_ONLY_INSIDE = new TermPattern("_.diff(_).affectedKeys().hasOnly(_)");
    private static final TermPattern TOTAL_CLAIM = new TermPattern("request.auth.token.get(_, [])");
    private static final TermPattern ADDRESS = new TermPattern("request.auth.token.email.lower().matches(_)");
    private static final Term REAL_ACCOUNT =
            RulesReader.expression("request.auth.token.get(['firebase', 'sign_in_provider'], '') != 'anonymous'");
    private static final Pattern DOMAIN = Pattern.compile("\\[\\^@]\\+@((?:[a-z0-9_-]|\\[\\.])++)");

    /** What a negated test reads in the place of a missing field. */
    private static final Term NOTHING = Term.list(List.of());

    public GrantIdioms cautiously() {
        return new GrantIdioms(guarded, operation, catalog, true);
    }

    /** The document that the grants test. */
    public Term data() {
        return operation == Operation.CREATE ? Terms.INCOMING : Terms.STORED;
    }

    /** A limit on what an update changes, and a value that a write must set, come as grants to anyone. */
    public Optional<Grant> read(Term test) {
        if (test.equals(Terms.SIGNED_IN)) {
            return Optional.of(new Grant.SignedIn());
        }
        return positive(test, false)
                .or(() -> changeable(test)
                        .filter(fields -> operation == Operation.UPDATE)
                        .map(fields -> new Grant.OnlyFields(new Grant.Anyone(), fields)))
                .or(() -> cautious
                        ? Optional.empty()
                        : negated(test)
                                .or(() -> SetIdioms.read(test, operation)
                                        .map(value -> new Grant.Sets(new Grant.Anyone(), List.of(value))))
                                .or(() -> ofWrite(test))
                                .or(() -> new SourceIdioms(this).read(test)));
    }

    /** What an update must keep or write. */
    private Optional<Grant> ofWrite(Term test) {
        return operation != Operation.UPDATE
                ? Optional.empty()
                : KnownTerms.kept(test)
                        .<Grant>map(field -> new Grant.Unchanged(List.of(field)))
                        .or(() -> incoming(test));
    }

    private Optional<Grant> incoming(Term test) {
        Optional<FieldPath> written = Optional.of(test)
                .filter(term -> term.is("=="))
                .flatMap(term -> FieldUse.of(term.part(0), Terms.INCOMING))
                .filter(use -> use.fallback() == null)
                .map(FieldUse::path);
        return written.flatMap(field ->
                        holder(test.part(1)).<Grant>map(other -> new Grant.Incoming(field, new Match.SameAs(other))))
                .or(() -> Optional.of(test)
                        .filter(term -> !term.flatten().contains(Terms.STORED))
                        .flatMap(new GrantIdioms(guarded, Operation.CREATE, catalog, false)::ofOneDocument)
                        .filter(Grant.FieldMatch.class::isInstance)
                        .map(Grant.FieldMatch.class::cast)
                        .filter(field -> field.test()
                                .operand()
                                .flatMap(FieldOrWildcard::field)
                                .isEmpty())
                        .map(field -> new Grant.Incoming(field.field(), field.test())));
    }

    /** A test that reads no value from elsewhere. */
    Optional<Grant> plain(Term test) {
        return ofOneDocument(test).or(() -> ofWrite(test));
    }

    private Optional<Grant> ofOneDocument(Term test) {
        return positive(test, false).or(() -> negated(test));
    }

    /** The wildcard, or the field of the guarded document, that a term reads. */
    public Optional<FieldOrWildcard> holder(Term term) {
        OptionalInt position = KnownTerms.position(term);
        return position.isPresent()
                ? Optional.of(FieldOrWildcard.at(guarded, position.getAsInt()))
                : FieldUse.of(term, data())
                        .filter(use -> !cautious && use.fallback() == null)
                        .map(use -> FieldOrWildcard.of(use.path()));
    }

    /** @param total whether the test is false, and no error, for a missing field. Only such a test can be negated */
    private Optional<Grant> positive(Term test, boolean total) {
        if (test.is("==") && test.part(0).equals(Terms.CALLER)) {
            return KnownTerms.position(test.part(1)).isPresent()
                    ? holder(test.part(1)).map(Grant.Owner::new)
                    : onField(test.part(1), total, Grant.Owner::of);
        }
        if (test.is("==")) {
            return KnownTerms.literal(test.part(1))
                    .flatMap(value -> matching(test.part(0), total, new Match.Equals(value)))
                    .or(() -> sameAs(test.part(0), test.part(1), total))
                    .or(() -> sameAs(test.part(1), test.part(0), total));
        }
        if (test.is("!=") && !total && !cautious) {
            return KnownTerms.literal(test.part(1))
                    .flatMap(value -> matching(test.part(0), false, new Match.NotEquals(value)))
                    .or(() -> account(test));
        }
        if (test.is("in")) {
            return among(test.part(0), test.part(1), total);
        }
        if (total
                && test.is("||")
                && Lists.all(
                        test.parts(),
                        part -> part.is("==")
                                && part.part(0).equals(test.part(0).part(0)))) {
            List<Value> values = KnownTerms.literals(Term.list(Lists.map(test.parts(), part -> part.part(1))));
            return values.isEmpty() ? Optional.empty() : matching(test.part(0).part(0), true, new Match.In(values));
        }
        if (total
                && test.is("&&")
                && test.parts().size() == 2
                && EXISTS.match(test.part(0)).isPresent()) {
            return positive(test.part(1), true);
        }
        return EXISTS.first(test)
                .flatMap(path -> document(path, Grant.Exists::new))
                .or(() -> cautious ? Optional.empty() : account(test));
    }

    private Optional<Grant> negated(Term test) {
        Optional<Grant> denied = test.is("!=")
                ? positive(test.part(0).op("==", test.part(1)), true)
                : test.is("!") ? positive(test.part(0), true) : Optional.empty();
        return denied.map(grant -> grant instanceof Grant.FieldMatch field && field.test() instanceof Match.Absent
                ? new Grant.FieldMatch(field.field(), new Match.Absent(true))
                : grant instanceof Grant.Claim claim && claim.test() instanceof Match.Absent
                        ? new Grant.Claim(claim.name(), new Match.Absent(true))
                        : new Grant.Not(grant));
    }

    /** An address counts only beside {@code email_verified}, which the import's proof sees to. */
    private static Optional<Grant> account(Term test) {
        return test.equals(REAL_ACCOUNT)
                ? Optional.of(new Grant.Account(""))
                : ADDRESS.first(test)
                        .map(pattern -> DOMAIN.matcher(pattern.text()))
                        .filter(Matcher::matches)
                        .map(found -> new Grant.Account(found.group(1).replace("[.]", ".")));
    }

    private Optional<Grant> sameAs(Term subject, Term other, boolean total) {
        return holder(other)
                .filter(any -> !cautious)
                .flatMap(holder -> matching(subject, total, new Match.SameAs(holder)));
    }

    private Optional<Grant> among(Term element, Term holder, boolean total) {
        if (holder.kind() == Term.Kind.LIST) {
            List<Value> values = KnownTerms.literals(holder);
            boolean ownField = FieldUse.of(element, data()).isPresent();
            return values.isEmpty() || total || (cautious && ownField)
                    ? Optional.empty()
                    : matching(element, false, new Match.In(values));
        }
        Optional<FieldUse> map =
                FieldUse.of(holder).filter(use -> !use.isField() || Terms.EMPTY_MAP.equals(use.fallback()));
        if (map.isPresent()
                && !cautious
                && (FieldUse.isName(element) || (map.get().isField() && element.equals(Terms.CALLER)))) {
            return on(
                    map.get().data(),
                    new Grant.FieldMatch(
                            new FieldPath(Lists.append(map.get().keys(), FieldUse.key(element))),
                            new Match.Absent(false)));
        }
        if (element.equals(Terms.CALLER)) {
            return onField(holder, total, Grant.Member::new);
        }
        return KnownTerms.literal(element)
                .filter(any -> !cautious)
                .flatMap(value -> holder.equals(Terms.TOKEN) && value instanceof Value.Text name
                        ? Optional.of(new Grant.Claim(name.value(), new Match.Absent(false)))
                        : matching(holder, total, new Match.Contains(value)))
                .or(() -> holder(element)
                        .filter(any -> !total && !cautious)
                        .flatMap(other -> matching(holder, false, new Match.Includes(other))));
    }

    /** The fields that an update may change: of the document, or of a map that otherwise stays as it is. */
    private static Optional<List<FieldPath>> changeable(Term test) {
        if (!test.is("||") || test.parts().size() > 2) {
            return KnownTerms.CHANGES_ONLY.first(test).flatMap(names -> inside(List.of(), names));
        }
        return KnownTerms.kept(test.part(0))
                .flatMap(map ->
                        CHANGES_ONLY_INSIDE.match(test.part(1)).flatMap(found -> inside(map.segments(), found.get(2))));
    }

    private static Optional<List<FieldPath>> inside(List<String> map, Term names) {
        boolean plain = names.kind() == Term.Kind.LIST
                && !names.parts().isEmpty()
                && Lists.all(
                        names.parts(), name -> FieldUse.isName(name) || (!map.isEmpty() && name.equals(Terms.CALLER)));
        List<FieldPath> keys = Lists.map(names.parts(), name -> new FieldPath(Lists.append(map, FieldUse.key(name))));
        return plain ? Optional.of(keys) : Optional.empty();
    }

    private Optional<Grant> matching(Term subject, boolean total, Match test) {
        Optional<String> claim = total
                ? TOTAL_CLAIM.first(subject).filter(FieldUse::isName).map(Term::text)
                : claimIn(subject).filter(name -> !cautious || !name.contains("."));
        if (claim.isPresent()) {
            return test.equals(new Match.Equals(new Value.Null()))
                    ? Optional.empty()
                    : Optional.of(new Grant.Claim(claim.get(), test));
        }
        boolean flagsMember = !cautious && test.equals(new Match.Equals(new Value.Bool(true)));
        return onField(
                subject,
                total,
                field -> flagsMember && field.last().equals(CallerKey.TEXT)
                        ? new Grant.Member(field.parent().orElseThrow())
                        : new Grant.FieldMatch(field, test));
    }

    /** The claim that a term reads. */
    static Optional<String> claimIn(Term term) {
        return term.kind() != Term.Kind.MEMBER
                ? Optional.empty()
                : term.part(0).equals(Terms.TOKEN)
                        ? Optional.of(term.text())
                        : Optional.of("firebase." + term.text())
                                .filter(name -> term.part(0).equals(Terms.TOKEN.member("firebase")));
    }

    private Optional<Grant> onField(Term term, boolean total, Function<FieldPath, Grant> test) {
        return FieldUse.of(term)
                .filter(use -> use.isField() && Objects.equals(use.fallback(), total ? NOTHING : null))
                .flatMap(use -> on(use.data(), test.apply(use.path())));
    }

    private Optional<Grant> on(Term data, Grant test) {
        return data.equals(data())
                ? Optional.of(test)
                : FieldUse.LOOKUP
                        .first(data)
                        .flatMap(path -> document(path, other -> new Grant.OnDocument(other, test)));
    }

    /** A grant on the document at a path, with the fields that fill its wildcards. */
    Optional<Grant> document(Term path, Function<PathTemplate, Grant> grant) {
        PathTemplate shape = KnownTerms.documents(path).orElse(null);
        if (shape == null) {
            return Optional.empty();
        }
        PathTemplate named = catalog.document(shape).map(CollectionDef::path).orElse(shape);
        List<String> segments = new ArrayList<>();
        Map<String, FieldOrWildcard> bindings = new LinkedHashMap<>();
        for (Term id : KnownTerms.belowRoot(path).orElseThrow()) {
            FieldOrWildcard holder = holder(KnownTerms.idSource(id)).orElse(null);
            if (id.equals(Terms.CALLER) || KnownTerms.isId(id)) {
                segments.add(FieldUse.key(id));
            } else if (holder == null) {
                return Optional.empty();
            } else if (holder.field().isEmpty()) {
                segments.add(holder.toString());
            } else {
                String name = Names.unique(
                        FieldOrWildcard.at(named, segments.size()).name(),
                        taken -> guarded.wildcards().contains(taken) || bindings.containsKey(taken));
                bindings.put(name, holder);
                segments.add("{" + name + "}");
            }
        }
        Grant plain = grant.apply(new PathTemplate(segments));
        return Optional.of(bindings.isEmpty() ? plain : new Grant.With(plain, bindings));
    }
}
