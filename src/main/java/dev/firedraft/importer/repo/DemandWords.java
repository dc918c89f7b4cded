package dev.firedraft.importer.repo;

import dev.firedraft.access.idiom.GrantIdioms;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.importer.repo.shape.TieRecovery;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Format;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Value;
import dev.firedraft.rules.RulesPrinter;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.TermPattern;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.Bounds;
import dev.firedraft.rules.condition.Entailments;
import dev.firedraft.rules.condition.FieldUse;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.condition.Logic;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Puts into words a condition that rules have gained.
 *
 * @param allowed what they asked before
 */
record DemandWords(PathTemplate path, Operation operation, Term allowed) {
    /** Stands for the operations that a sentence holds for. */
    static final String OPERATIONS = "\0";

    private static final int LONGEST = 300;
    private static final TermPattern ONLY_KEYS = new TermPattern("_.keys().hasOnly(_)");
    private static final TermPattern LACKS = new TermPattern("!request.resource.data.keys().hasAny([_])");
    private static final TermPattern FINITE = new TermPattern("_ - _ == 0");
    private static final TermPattern MATCHES = new TermPattern("_.matches(_)");
    private static final TermPattern SIZE = new TermPattern("_.size()");
    private static final TermPattern BYTES = new TermPattern("_.toUtf8().size()");
    private static final TermPattern NOT_FALSE = new TermPattern("_.get(_, []) != false");
    private static final List<TermPattern> ESCAPES = Lists.map(
            List.of("_ == null", "!(_ in _)", "_.size() < _", "_.size() == 0", "_.get(_, null) == null"),
            TermPattern::new);

    List<String> of(Term demand) {
        if (demand.equals(Term.FALSE)) {
            return List.of("clients may no longer " + OPERATIONS);
        }
        List<Term> old = Entailments.tests(allowed);
        List<Term> fresh = Lists.filter(Entailments.tests(demand), test -> !old.contains(test));
        List<String> narrowed = Lists.concat(
                Lists.found(fresh, this::membership),
                Lists.found(
                        Lists.filter(
                                demand.flatten(),
                                term -> term.is("||") && !allowed.flatten().contains(term)),
                        DemandWords::steps));
        // Inside a list of grants these say all, unless something else is new there too.
        boolean saysAll = !narrowed.isEmpty()
                && Lists.all(
                        fresh,
                        test -> membership(test).isPresent()
                                || KnownTerms.step(test).isPresent()
                                || isEscape(test)
                                || test.is("is"))
                && Lists.any(
                        fresh,
                        test -> membership(test).isPresent()
                                || KnownTerms.step(test).isPresent());
        return saysAll
                ? narrowed
                : ofWrite(demand, false)
                        .orElseGet(() -> List.of(
                                demand.equals(Terms.SIGNED_IN)
                                        ? "a caller must now be signed in to " + OPERATIONS
                                        : "to " + OPERATIONS + ", a request must now pass this: "
                                                + StringUtils.abbreviate(who(demand), "…", LONGEST)));
    }

    /** Where any entry under the caller's key used to be enough. */
    private Optional<String> membership(Term test) {
        boolean flagged = NOT_FALSE.match(test).isPresent()
                || (test.is("==") && test.part(1).equals(Term.TRUE));
        return (flagged ? FieldUse.of(test.part(0)) : Optional.<FieldUse>empty())
                .flatMap(use -> CallerKey.in(use.path()))
                .map(CallerKey::map)
                .filter(map -> Lists.any(
                        Entailments.tests(allowed),
                        old -> old.is("in")
                                && old.part(0).equals(Terms.CALLER)
                                && FieldUse.of(old.part(1))
                                        .filter(use -> use.path().equals(map))
                                        .isPresent()))
                .map(map -> "false under a user's key in " + map + " is now no membership");
    }

    private static Optional<String> steps(Term test) {
        List<Value> steps =
                test.is("||") ? Lists.distinct(Lists.found(Entailments.tests(test), KnownTerms::step)) : List.of();
        return steps.isEmpty() || test.flatten().stream().anyMatch(term -> term.kind() == Term.Kind.PATH)
                ? Optional.empty()
                : KnownTerms.kept(test.part(0))
                        .map(number -> number + " may now move only by " + Lists.join(steps, Value::describe, " or "));
    }

    /** Empty where it is no check of what is written. */
    private Optional<List<String>> ofWrite(Term demand, boolean optional) {
        if (demand.is("&&")) {
            List<Term> fresh = Lists.filter(
                    demand.parts(),
                    part -> !isEscape(part) && KnownTerms.CHANGES.match(part).isEmpty() && !wasChecked(part));
            List<List<String>> all = Lists.found(fresh, part -> ofWrite(part, optional));
            return all.size() < fresh.size() ? Optional.empty() : Optional.of(Lists.flatMap(all, words -> words));
        }
        if (demand.is("||")
                && Lists.all(demand.parts(), shape -> Lists.any(shape.joinedBy("&&"), DemandWords::listsKeys))) {
            // Variants: each has checks of its own. With no new one, a variant has gone.
            List<List<String>> all = Lists.found(demand.parts(), shape -> ofWrite(shape, optional));
            return Optional.of(Lists.flatMap(all, words -> words))
                    .filter(words -> all.size() == demand.parts().size() && !words.isEmpty());
        }
        if (steps(demand).isPresent()) {
            return steps(demand).map(List::of);
        }
        if (demand.is("||")) {
            List<Term> checks =
                    Lists.filter(demand.parts(), part -> !Lists.all(part.joinedBy("&&"), DemandWords::isEscape));

            Optional<List<String>> words = checks.size() == 1 ? ofWrite(checks.get(0), true) : Optional.empty();
            // With nothing new behind them, it is the ways round the check that have gone.
            return words.filter(found ->
                    !found.isEmpty() || field(checks.get(0)).filter(this::isNew).isPresent());
        }
        Optional<String> field = field(demand);
        if (field.filter(this::isNew).isPresent()) {
            boolean defaulted = Lists.any(
                    demand.flatten(),
                    term -> FieldUse.of(term, Terms.INCOMING)
                            .filter(use -> use.fallback() != null)
                            .isPresent());
            return Optional.of(
                    optional || defaulted
                            ? List.of()
                            : List.of(field.get().replaceFirst("\\..*", "") + " is now required"));
        }
        return KnownTerms.kept(demand)
                .map(kept -> kept + " can no longer change")
                .or(() -> LACKS.first(demand).map(name -> "a new document may no longer hold " + name.text()))
                .or(() -> ONLY_KEYS
                        .match(demand)
                        .filter(found -> found.get(0).equals(Terms.INCOMING) || field.isPresent())
                        .map(found -> field.orElse("a document") + " may now hold only "
                                + Lists.join(found.get(1).parts(), Term::text, ", ")))
                .or(() -> field.flatMap(name -> check(demand)
                        .map(words -> (isOfElement(demand) ? "each element of " : "") + name + " " + words)))
                .map(List::of);
    }

    private Optional<String> check(Term test) {
        List<Term> all = test.flatten();
        if (Lists.any(all, term -> term.kind() == Term.Kind.CALL && term.text().matches("(get|exists)After"))) {
            return Optional.of(
                    test.is("==") && FieldUse.lookupIn(test.part(1)).isPresent()
                            ? test.part(0).kind() == Term.Kind.ID
                                    ? "must now be unique, with its claim in the same commit"
                                    : "must now equal its source"
                            : "must now be written together with another document");
        }
        if (Lists.any(all, term -> term.kind() == Term.Kind.PATH)) {
            return test.is("==") && test.part(1).kind() == Term.Kind.PATH
                    ? Optional.of("must now point into its collection")
                    : Optional.empty();
        }
        if (Lists.any(
                all, term -> term.kind() == Term.Kind.METHOD && term.text().equals("join"))) {
            return Optional.of("now has the type and size of its elements checked");
        }
        return Bounds.of(test)
                .map(range -> (BYTES.match(test.part(0)).isPresent()
                                        || SIZE.match(test.part(0)).isPresent()
                                ? "must now have "
                                : "must now be ")
                        + (test.is(">=") ? "at least " : "at most ")
                        + range.ends()
                                .get(0)
                                .notation()
                                .orElse(range.ends().get(0).describe())
                        + (BYTES.match(test.part(0)).isPresent()
                                ? " bytes"
                                : SIZE.match(test.part(0)).isPresent() ? " elements" : ""))
                .or(() -> FINITE.match(test).map(found -> "must now be finite"))
                .or(() -> MATCHES.match(test)
                        .map(found -> TieRecovery.isPlainIdPart(test)
                                ? "may no longer hold an underscore, since it is a part of the id"
                                : Lists.first(
                                                List.of(Format.values()),
                                                format -> format.pattern()
                                                        .equals(found.get(1).text()))
                                        .map(format -> "must now be a valid " + Words.of(format))
                                        .orElse("must now match " + found.get(1).text())))
                .or(() -> Optional.ofNullable(
                        test.is("is")
                                ? "must now be of the type " + test.part(1).text()
                                : test.is("==") && test.part(0).kind() == Term.Kind.ID
                                        ? "must now equal " + text(test.part(0)) + " in the path"
                                        : test.is("==") && test.part(1).equals(Terms.NOW)
                                                ? "must now be the server's time"
                                                : test.is("==")
                                                                && KnownTerms.literal(test.part(1))
                                                                        .isPresent()
                                                        ? "must now be "
                                                                + (test.part(1).equals(Terms.NULL)
                                                                        ? "absent or null"
                                                                        : text(test.part(1)))
                                                                + (operation == Operation.CREATE
                                                                        ? " in a new document"
                                                                        : " after an update")
                                                        : test.parts().size() == 2
                                                                        && (test.is("in")
                                                                                || test.text()
                                                                                        .equals("hasOnly"))
                                                                        && !KnownTerms.literals(test.part(1))
                                                                                .isEmpty()
                                                                ? (test.is("in")
                                                                                ? "must now be one of "
                                                                                : "may now hold only ")
                                                                        + text(test.part(1))
                                                                : null));
    }

    /** Whether it checks an element itself, and no member of one. */
    private static boolean isOfElement(Term test) {
        return Lists.firstFound(test.flatten(), term -> name(term).map(name -> term.is("[]")))
                .orElse(false);
    }

    private static boolean listsKeys(Term test) {
        return ONLY_KEYS.first(test).filter(Terms.INCOMING::equals).isPresent();
    }

    private boolean wasChecked(Term test) {
        return Lists.any(Entailments.tests(allowed), old -> Logic.implies(old, test, Entailments.between(old, test)));
    }

    /** Whether the earlier rules refused any document with this field. */
    private boolean isNew(String field) {
        return Lists.any(
                Lists.found(allowed.joinedBy("&&"), ONLY_KEYS::match),
                found -> found.get(0).equals(Terms.INCOMING)
                        && Lists.none(found.get(1).parts(), key -> (field + ".").startsWith(key.text() + ".")));
    }

    /** A way round a check: the field is missing, null or unchanged, or the list is too short to have that element. */
    private static boolean isEscape(Term test) {
        return KnownTerms.kept(test).isPresent()
                || (test.flatten().contains(Terms.INCOMING)
                        && Lists.any(ESCAPES, escape -> escape.match(test).isPresent()));
    }

    /** The first field of the incoming document that a term reads, with the member of its element. */
    private static Optional<String> field(Term term) {
        return Lists.firstFound(term.flatten(), DemandWords::name).filter(name -> !name.isEmpty());
    }

    private static Optional<String> name(Term term) {
        Optional<String> own = FieldUse.of(term, Terms.INCOMING).map(use -> String.join(".", use.keys()));
        if (own.isPresent() || term.parts().isEmpty()) {
            return own;
        }
        boolean defaulted = term.kind() == Term.Kind.METHOD
                && term.text().equals("get")
                && term.parts().size() == 3;
        if (term.kind() == Term.Kind.MEMBER || defaulted) {
            return name(term.part(0)).map(holder -> holder + "." + (defaulted ? term.part(1) : term).text());
        }
        return term.is("[]") || (term.kind() == Term.Kind.METHOD && term.text().matches("keys|values"))
                ? name(term.part(0))
                : Optional.empty();
    }

    private String who(Term test) {
        if (test.is("&&") || test.is("||")) {
            return Lists.join(
                    test.parts(),
                    part -> part.is("||") ? "(" + who(part) + ")" : who(part),
                    test.is("&&") ? " and " : "; or ");
        }
        return new GrantIdioms(path, operation, new Catalog(List.of()), false)
                .read(test)
                .map(grant -> GrantWords.of(grant)
                        .replace("anyone, even signed out", "a write")
                        .replace(", who must", " that must")
                        .replace("anyone while ", ""))
                .orElseGet(() -> text(test));
    }

    private String text(Term term) {
        Term named = term;
        for (int at : path.wildcardPositions()) {
            named = KnownTerms.replaced(
                    named,
                    KnownTerms.id(at),
                    Terms.name(FieldOrWildcard.at(path, at).name()));
        }
        return RulesPrinter.line(named);
    }
}
