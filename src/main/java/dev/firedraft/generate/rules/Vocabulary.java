package dev.firedraft.generate.rules;

import dev.firedraft.access.Condition;
import dev.firedraft.access.CustomRules;
import dev.firedraft.access.Guard;
import dev.firedraft.access.Permit;
import dev.firedraft.access.Policy;
import dev.firedraft.access.RulesSource;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What all the matches of one file share: the user's own names, and what a condition costs. */
final class Vocabulary {
    private final CustomRules customRules;
    private final Set<String> usersWords = new HashSet<>();
    /** Most conditions come up in many matches. */
    private final Map<String, RulesSource> conditions = new HashMap<>();

    Vocabulary(Policy policy) {
        customRules = policy.customRules();
        addWords(customRules.source());
        for (Guard guard : policy.guards()) {
            for (List<Permit> permits : guard.permits().values()) {
                for (Condition condition : Lists.flatMap(permits, Permit::conditions)) {
                    if (condition instanceof Condition.Custom custom) {
                        addWords(RulesSource.of(custom.expression()));
                    }
                }
            }
        }
    }

    /** Whether the user's own rules text has this name, which no generated name may then hide. */
    boolean isUsers(String name) {
        return usersWords.contains(name);
    }

    /** @param functions the expressions in each function of the match that the condition is in */
    int expressions(String condition, Map<String, Integer> functions) {
        return conditions
                .computeIfAbsent(condition, RulesSource::of)
                .expressions(function -> functions.getOrDefault(function, customRules.expressionsOf(function)));
    }

    private void addWords(RulesSource source) {
        source.tokens().forEach(token -> usersWords.add(token.text()));
    }
}
