package dev.firedraft.access;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.rules.MatchPaths;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * A test that a grant states and no other kind of {@link Condition} can hold, as an expression with holes for the guarded document and for ids.
 * It is judged by evaluating it, as hand-written text is.
 *
 * @param holes what the ids in the term stand for, by position
 */
public record Template(Term term, List<IdTerm> holes) {
    private static final Term DATA = Term.leaf(Term.Kind.OTHER_LITERAL, "data");

    static Template of(Function<ConditionWriter, Term> test) {
        List<IdTerm> holes = new ArrayList<>();
        Term term = test.apply(new ConditionWriter(DATA, id -> {
            if (!holes.contains(id)) {
                holes.add(id);
            }
            return KnownTerms.id(holes.indexOf(id));
        }));
        return new Template(term, List.copyOf(holes));
    }

    Term filled(ConditionWriter writer) {
        return filled(term, writer);
    }

    private Term filled(Term part, ConditionWriter writer) {
        OptionalInt hole = KnownTerms.position(part);
        if (hole.isPresent()) {
            return writer.given().apply(holes.get(hole.getAsInt()));
        }
        return part.equals(DATA)
                ? writer.data()
                : part.withParts(Lists.map(part.parts(), inner -> filled(inner, writer)));
    }

    /** Its holes, and the ids by which they find their documents. */
    List<IdTerm> ids() {
        return Lists.flatMap(holes, Template::withInner);
    }

    private static List<IdTerm> withInner(IdTerm id) {
        return id instanceof IdTerm.Read read && read.document() != null
                ? Lists.append(Lists.flatMap(read.document().segments(), Template::withInner), id)
                : List.of(id);
    }

    /** As it stands in the rules for one operation. */
    Condition.Custom on(PathTemplate guarded, Operation operation) {
        Term data = operation == Operation.CREATE ? Terms.INCOMING : Terms.STORED;
        Term meant = filled(ConditionWriter.at(data, KnownTerms::id));
        Term shown = filled(ConditionWriter.at(
                data, at -> Terms.name(MatchPaths.variable(guarded.segments().get(at)))));
        List<Term> parts = meant.flatten();
        return new Condition.Custom(
                Term.leaf(Term.Kind.VERBATIM, shown.source()).withParts(List.of(meant)),
                Lists.any(ids(), IdTerm.Segment.class::isInstance),
                parts.contains(Terms.STORED) || parts.contains(Terms.INCOMING),
                this);
    }
}
