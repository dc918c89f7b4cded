package dev.firedraft.importer.repo;

import dev.firedraft.access.Condition;
import dev.firedraft.access.Permit;
import dev.firedraft.access.idiom.GrantIdioms;
import dev.firedraft.access.idiom.SourceIdioms;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.generate.rules.RulesMarkers;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Role;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.RulesFile;
import dev.firedraft.rules.Term;
import dev.firedraft.rules.Terms;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.rules.condition.MatchBlock;
import dev.firedraft.schema.Catalog;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads functions as roles: in an export those between its first marker and its first match, and elsewhere each that only says who the caller is. */
final class HelperRoles {
    private static final Pattern NAMED = Pattern.compile("(?m)^// The role (.+)$");
    private static final String DATA = "data";

    private final List<Declaration.Helper> functions = new ArrayList<>();
    private final Map<Declaration.Helper, Optional<Role>> read = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final boolean exported;

    HelperRoles(RulesFile file) {
        List<Declaration.Match> databases = Lists.ofType(file.body(), Declaration.Match.class);
        exported = Lists.any(
                Lists.flatMap(databases, Declaration.Match::body),
                one -> one.comment().contains(RulesMarkers.BEGIN));
        for (Declaration.Match database : databases) {
            List<Declaration> leading = database.body().stream()
                    .dropWhile(one -> !one.comment().contains(RulesMarkers.BEGIN))
                    .takeWhile(one -> one instanceof Declaration.Helper
                            && !one.comment().contains(RulesMarkers.CUSTOM)
                            && !one.comment().contains(RulesMarkers.END))
                    .toList();
            functions.addAll(Lists.ofType(exported ? leading : database.body(), Declaration.Helper.class));
        }
    }

    /** Those that a call has been read of. */
    List<Role> all() {
        return Lists.found(functions, function -> read.getOrDefault(function, Optional.empty()));
    }

    /** Whether one of the tests that a condition joins is a call of a role's function. */
    boolean standsIn(Term written, MatchBlock block, Catalog catalog) {
        return (written.is("&&") || written.is("||"))
                ? Lists.any(written.parts(), part -> standsIn(part, block, catalog))
                : called(written, block)
                        .filter(function -> exported || role(function, catalog).isPresent())
                        .isPresent();
    }

    /** @param meaning that of a term which is written in this block */
    Optional<Grant> call(Term written, MatchBlock block, UnaryOperator<Term> meaning, GrantIdioms idioms) {
        MatchBlock.Defined function = called(written, block).orElse(null);
        // A role tests the new document of a create, and a function that reads the stored one fails there.
        if (function == null
                || idioms.cautious()
                || (idioms.operation() == Operation.CREATE
                        && meaning.apply(written).flatten().contains(Terms.STORED))) {
            return Optional.empty();
        }
        List<Term> arguments = meaning.apply(Term.list(written.parts())).parts();
        Map<String, FieldOrWildcard> bindings = new LinkedHashMap<>();
        SourceIdioms sources = new SourceIdioms(idioms);
        for (int at = 0; at < arguments.size(); at++) {
            String parameter = function.helper().parameters().get(at);
            Optional<FieldOrWildcard> holder = idioms.holder(KnownTerms.idSource(arguments.get(at)));
            if (takesData(function, parameter)
                    ? !arguments.get(at).equals(idioms.data())
                    : holder.isEmpty() && !sources.fills(parameter, arguments.get(at))) {
                return Optional.empty();
            }
            holder.filter(found -> !found.equals(new FieldOrWildcard.Wildcard(parameter)))
                    .ifPresent(found -> bindings.put(parameter, found));
        }
        return role(function, idioms.catalog())
                .map(role -> new Grant.HasRole(role.name()))
                .map(grant -> sources.filled(grant, bindings));
    }

    private Optional<MatchBlock.Defined> called(Term written, MatchBlock block) {
        return written.kind() != Term.Kind.CALL
                ? Optional.empty()
                : block.function(written.text())
                        .filter(function -> functions.contains(function.helper())
                                && function.helper().lets().isEmpty()
                                && function.helper().parameters().size()
                                        == written.parts().size());
    }

    /** Its parameters are read as the wildcards of a path. Empty unless grants can say all of it. */
    private Optional<Role> role(MatchBlock.Defined function, Catalog catalog) {
        if (read.putIfAbsent(function.helper(), Optional.empty()) == null) {
            List<String> segments = new ArrayList<>(List.of("role", "any"));
            Map<String, Term> arguments = new HashMap<>();
            for (String parameter : function.helper().parameters()) {
                segments.addAll(List.of("role", "{" + parameter + "}"));
                arguments.put(
                        parameter, takesData(function, parameter) ? Terms.STORED : KnownTerms.id(segments.size() - 1));
            }
            GrantIdioms idioms = new GrantIdioms(new PathTemplate(segments), Operation.GET, catalog, false);
            read.put(
                    function.helper(),
                    ways(function.helper().result(), function.home(), part -> function.meaning(part, arguments), idioms)
                            .filter(ways -> exported || saysWho(ways, idioms.guarded()))
                            .map(ways -> new Role(
                                    name(function.helper()),
                                    Lists.map(
                                            ways, way -> way.grant(idioms.guarded(), text -> text, field -> false)))));
        }
        return read.getOrDefault(function.helper(), Optional.empty());
    }

    private Optional<List<Alternative>> ways(
            Term written, MatchBlock block, UnaryOperator<Term> meaning, GrantIdioms idioms) {
        if (!written.is("&&") && !written.is("||")) {
            return call(written, block, meaning, idioms)
                    .map(grant -> List.of(Alternative.of(grant)))
                    .or(() -> waysOf(meaning.apply(written), idioms));
        }
        List<List<Alternative>> parts = Lists.found(written.parts(), part -> ways(part, block, meaning, idioms));
        return parts.size() < written.parts().size()
                ? Optional.empty()
                : AlternativeFinder.combined(written.text(), parts);
    }

    private static Optional<List<Alternative>> waysOf(Term meaning, GrantIdioms idioms) {
        return idioms.read(meaning).map(grant -> List.of(Alternative.of(grant))).or(() -> {
            List<List<Alternative>> parts = meaning.is("&&") || meaning.is("||")
                    ? Lists.found(meaning.parts(), part -> waysOf(part, idioms))
                    : List.of();
            return parts.isEmpty() || parts.size() < meaning.parts().size()
                    ? Optional.empty()
                    : AlternativeFinder.combined(meaning.text(), parts);
        });
    }

    private boolean takesData(MatchBlock.Defined function, String parameter) {
        return exported
                ? parameter.equals(DATA)
                : Lists.any(
                        function.helper().result().flatten(),
                        term -> term.kind() == Term.Kind.MEMBER && term.part(0).equals(Terms.name(parameter)));
    }

    /** Signing in is a grant of its own, and a test of the document alone names nobody. */
    private static boolean saysWho(List<Alternative> ways, PathTemplate guarded) {
        return Lists.any(
                Lists.flatMap(ways, Alternative::known),
                test -> !(test instanceof Grant.SignedIn)
                        && (test.flatten().anyMatch(Grant.HasRole.class::isInstance)
                                || test.flatten()
                                        .anyMatch(part -> part.lookup().isPresent()
                                                || part instanceof Grant.Claim
                                                || part instanceof Grant.With)
                                || Lists.any(Permit.of(test, guarded).conditions(), Condition::needsCaller)));
    }

    private String name(Declaration.Helper function) {
        Matcher stated = NAMED.matcher(function.comment());
        return Names.unique(
                stated.find()
                        ? stated.group(1)
                        : StringUtils.uncapitalize(function.name().replaceFirst("^is(?=[^\\p{Ll}_])", "")),
                taken -> !names.add(taken));
    }
}
