package dev.firedraft.checks.written;

import dev.firedraft.access.Condition;
import dev.firedraft.access.CustomRules;
import dev.firedraft.access.Guard;
import dev.firedraft.access.ModelTypes;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.finding.Severity;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Place;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.condition.MatchBlock;
import dev.firedraft.rules.condition.Statement;
import dev.firedraft.rules.eval.Functions;
import dev.firedraft.rules.eval.TypeNames;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Holds hand-written conditions against the model, and finds the parts that can never pass. */
final class TextFaults {
    private static final int DEEPEST_CALL = 20;
    private static final int MOST_TERMS = 50_000;

    private final Policy policy;
    private final Statement statement;
    private final Optional<CollectionDef> guarded;
    private final Map<String, Integer> faults = new LinkedHashMap<>();
    private int terms;

    /**
     * What is known of a term before any request.
     *
     * @param type as {@code is} names it, or {@code request}, {@code resource} or {@code data}; empty for any
     * @param collection that of a resource or its data, or the one that a path leads into
     * @param field that of a map whose members the model lists
     */
    private record Known(
            String type,
            @Nullable CollectionDef collection,
            @Nullable Field field) {
        static final Known ANY = of("");

        static Known of(String type) {
            return new Known(type, null, null);
        }
    }

    private record Scope(MatchBlock block, Map<String, Known> locals, int depth) {}

    private TextFaults(Policy policy, Statement statement) {
        this.policy = policy;
        this.statement = statement;
        guarded = statement.collection().flatMap(policy.schema().stored()::document);
        of(statement.allow().condition(), new Scope(statement.block(), Map.of(), 0));
        AbsentDocuments.in(statement, this::fault);
    }

    static List<Finding> in(Policy policy) {
        CustomRules rules = policy.customRules();
        List<Finding> findings = new ArrayList<>();
        Set<List<Object>> seen = new HashSet<>();
        for (Statement statement : rules.statements().statements()) {
            TextFaults found = new TextFaults(policy, statement);
            found.faults.forEach((fault, line) -> {
                if (seen.add(List.of(fault, line))) {
                    findings.add(finding(found, fault, "It is at " + rules.placeOf(statement, line))
                            .atLine(rules.wholeFile().isPresent() ? line : 0));
                }
            });
        }
        for (Guard guard : rules.wholeFile().isPresent() || rules.fault().isPresent()
                ? List.<Guard>of()
                : Lists.filter(policy.guards(), Guard::isListed)) {
            Map<Term, Set<Operation>> uses = new LinkedHashMap<>();
            guard.permits()
                    .forEach((operation, permits) -> Lists.ofType(
                                    Lists.map(Lists.flatMap(permits, Permit::conditions), Condition::positive),
                                    Condition.Custom.class)
                            .forEach(custom -> uses.computeIfAbsent(
                                            custom.expression(), key -> EnumSet.noneOf(Operation.class))
                                    .add(operation)));
            uses.forEach((expression, operations) -> rules.statements()
                    .beside(guard.path(), operations, expression)
                    .map(statement -> new TextFaults(policy, statement))
                    .ifPresent(found -> found.faults
                            .keySet()
                            .forEach(fault -> findings.add(finding(
                                    found,
                                    fault,
                                    "It is in the grant " + StringUtils.abbreviate(expression.text(), 80)
                                            + (found.statement.calls().isEmpty()
                                                    ? ""
                                                    : ", or in a function that this calls"))))));
        }
        return findings;
    }

    private static Finding finding(TextFaults found, String fault, String where) {
        return FindingType.INVALID_CUSTOM_RULES.at(
                Severity.WARNING,
                new Place(found.guarded.map(CollectionDef::path).orElse(null), null, null),
                fault,
                where + ". That test can never pass. Correct the rule, or the model if that is what is wrong.");
    }

    private Known fault(Term at, String title) {
        faults.putIfAbsent(title, Math.max(1, at.line()));
        return Known.ANY;
    }

    private Known of(Term term, Scope scope) {
        if (++terms > MOST_TERMS) {
            return Known.ANY;
        }
        boolean inNamespace = term.kind() == Term.Kind.METHOD
                && term.part(0).kind() == Term.Kind.NAME
                && Functions.NAMESPACES.contains(term.part(0).text())
                && !scope.locals().containsKey(term.part(0).text());
        List<Known> parts = Lists.map(
                term.parts()
                        .subList(
                                inNamespace ? 1 : 0,
                                term.is("is") ? 1 : term.parts().size()),
                part -> of(part, scope));
        return switch (term.kind()) {
            case NAME -> name(term, scope);
            case STRING, ID -> Known.of("string");
            case NUMBER -> Known.of("number");
            case LIST -> Known.of("list");
            case MAP -> Known.of("map");
            case PATH -> new Known("path", collectionAt(term), null);
            case MEMBER -> member(parts.get(0), term);
            case CALL -> call(term, parts, scope);
            case METHOD ->
                Known.of(
                        inNamespace
                                ? (term.part(0).text().equals("timestamp") ? "timestamp" : "")
                                : term.text().equals("size") ? "number" : "");
            case OPERATION -> operation(term, parts);
            case VERBATIM -> parts.get(0);
            case OTHER_LITERAL -> Known.ANY;
        };
    }

    private Known name(Term term, Scope scope) {
        Known local = scope.locals().get(term.text());
        Optional<Term> wildcard = scope.block().variable(term.text());
        if (local != null || wildcard.isPresent()) {
            return local != null ? local : Known.of(wildcard.orElseThrow().kind() == Term.Kind.ID ? "string" : "");
        }
        return switch (term.text()) {
            case "true", "false" -> Known.of("bool");
            case "null" -> Known.ANY;
            case "request" -> Known.of("request");
            case "resource" -> new Known("resource", guarded.orElse(null), null);
            default -> fault(term, "A rule uses the variable " + term.text() + ", which is not defined there");
        };
    }

    private Known member(Known of, Term term) {
        String name = term.text();
        CollectionDef holder = of.collection();
        Field map = of.field();
        if (of.type().equals("request")) {
            if (name.equals("resource")
                    && Operation.READ.containsAll(statement.allow().operations())) {
                return fault(term, "A rule for reading uses request.resource, which only a write has");
            }
            return name.equals("resource")
                    ? new Known("resource", guarded.orElse(null), null)
                    : Known.of(name.equals("time") ? "timestamp" : name.equals("auth") ? "auth" : "");
        }
        if (of.type().equals("auth") || of.type().equals("resource")) {
            return name.equals("data")
                    ? new Known("data", holder, null)
                    : Known.of(name.equals("uid") || name.equals("id") ? "string" : "");
        }
        if (of.type().equals("data") && holder != null && holder.validate()) {
            List<Field> same = Lists.filter(
                    Lists.concat(holder.commonFields(), holder.allFields()),
                    field -> field.name().equals(name));
            return same.isEmpty()
                    ? fault(term, "A rule reads the field " + name + ", which " + holder.path() + " does not have")
                    : Lists.distinct(Lists.map(same, Field::type)).size() == 1 ? typed(same.get(0)) : Known.ANY;
        }
        return map == null
                ? Known.ANY
                : map.member(name)
                        .map(TextFaults::typed)
                        .orElseGet(() -> fault(
                                term,
                                "A rule reads the key " + name + ", which the map " + map.name() + " does not have"));
    }

    private static Known typed(Field field) {
        return new Known(
                ModelTypes.typeOf(field),
                null,
                field.type() == FieldType.MAP && !field.fields().isEmpty() ? field : null);
    }

    private @Nullable CollectionDef collectionAt(Term path) {
        List<Term> ids = path.parts()
                .subList(Math.min(3, path.parts().size()), path.parts().size());
        return KnownTerms.documents(Lists.map(ids, id -> KnownTerms.isId(id) ? id.text() : KnownTerms.ANY_ID))
                .flatMap(policy.schema().stored()::document)
                .orElse(null);
    }

    private Known call(Term term, List<Known> arguments, Scope scope) {
        MatchBlock.Defined function = scope.block().function(term.text()).orElse(null);
        if (function == null) {
            if (!Functions.LOOKUPS.contains(term.text()) && !Functions.PLAIN.contains(term.text())) {
                return fault(term, "A rule calls the function " + term.text() + ", which is not defined there");
            }
            return term.text().startsWith("get") && arguments.size() == 1
                    ? new Known("resource", arguments.get(0).collection(), null)
                    : Known.of(term.text().equals("string") ? "string" : "");
        }
        List<String> parameters = function.helper().parameters();
        if (parameters.size() != arguments.size()) {
            return fault(
                    term,
                    "A rule gives " + term.text() + " " + Figures.count(arguments.size(), "argument")
                            + ", and it takes " + parameters.size());
        }
        Scope inside = new Scope(function.home(), new HashMap<>(), scope.depth() + 1);
        IntStream.range(0, parameters.size()).forEach(at -> inside.locals().put(parameters.get(at), arguments.get(at)));
        if (scope.depth() >= DEEPEST_CALL) {
            return Known.ANY;
        }
        function.helper().lets().forEach(let -> inside.locals().put(let.name(), of(let.value(), inside)));
        return of(function.helper().result(), inside);
    }

    private Known operation(Term term, List<Known> parts) {
        if (term.text().matches("[=!<>]=|[<>]")) {
            List<String> types =
                    Lists.map(parts, part -> part.type().matches("request|resource|data|auth") ? "map" : part.type());
            if (TypeNames.areUnlike(types.get(0), types.get(1)) && !term.is("!=")) {
                fault(
                        term,
                        "A rule compares a " + types.get(0).replace("int", "number") + " with a "
                                + types.get(1).replace("int", "number") + ", in "
                                + StringUtils.abbreviateMiddle(StringUtils.normalizeSpace(term.source()), "…", 70));
            }
            return Known.of("bool");
        }
        return Known.of(term.text().matches("&&|[|][|]|!|in|is") ? "bool" : "");
    }
}
