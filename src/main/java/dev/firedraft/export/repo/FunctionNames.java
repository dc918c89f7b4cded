package dev.firedraft.export.repo;

import dev.firedraft.edit.Names;
import dev.firedraft.rules.Declaration;
import dev.firedraft.rules.RulesEdits;
import dev.firedraft.rules.RulesReader;
import dev.firedraft.rules.SyntaxFault;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Keeps generated functions from clashing with hand-written ones: two in one match do not compile, and an inner one hides an outer one. */
final class FunctionNames {
    private static final Pattern WORD = Pattern.compile("\\w+");

    private FunctionNames() {}

    /**
     * @param generated the declarations between the markers
     * @param own the rules file without them
     */
    static String avoiding(String generated, String own) {
        if (!own.contains("function")) {
            return generated;
        }
        List<String> clashing;
        try {
            List<Declaration> service =
                    RulesReader.file("", own.replace("\uFEFF", "")).body();
            List<String> theirs = functionsIn(Lists.concat(
                    service, Lists.flatMap(Lists.ofType(service, Declaration.Match.class), Declaration.Match::body)));
            clashing = Lists.filter(functionsIn(RulesReader.declarations(generated)), theirs::contains);
        } catch (SyntaxFault doesNotCompileAnyway) {
            return generated;
        }
        Set<String> taken = new HashSet<>(WORD.matcher(generated + " " + own)
                .results()
                .map(MatchResult::group)
                .toList());
        Map<String, String> names = new HashMap<>();
        clashing.forEach(name -> names.put(name, Names.unique(name, other -> !taken.add(other))));
        return names.isEmpty()
                ? generated
                : RulesEdits.inDeclarations(generated, variable -> variable, name -> names.getOrDefault(name, name));
    }

    private static List<String> functionsIn(List<Declaration> body) {
        return Lists.map(Lists.ofType(body, Declaration.Helper.class), Declaration.Helper::name);
    }
}
