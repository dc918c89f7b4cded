package dev.firedraft.access.verdict;

import dev.firedraft.access.Policy;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Step;
import dev.firedraft.schema.Address;
import dev.firedraft.schema.Bindings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds the gets that come before the write which creates their document, as in a get-or-create or an upsert. */
final class AbsentGets {
    private AbsentGets() {}

    /**
     * Their positions in {@link AccessPattern#allSteps}. A document that an earlier query found, or that the pattern
     * has written already, is there.
     */
    static Set<Integer> in(AccessPattern pattern, Policy policy) {
        Set<Integer> absent = new TreeSet<>();
        Map<Address, List<Integer>> gets = new HashMap<>();
        Set<Address> written = new HashSet<>();
        Bindings bindings = policy.schema().bindings(pattern);
        List<Step> steps = pattern.allSteps();
        for (int at = 0; at < steps.size(); at++) {
            Step step = steps.get(at);
            if (step instanceof Step.Get get && bindings.foundBy(get).isEmpty()) {
                gets.computeIfAbsent(bindings.document(get), address -> new ArrayList<>())
                        .add(at);
            } else if (step instanceof Step.Write write) {
                Address address = bindings.document(write);
                if (written.add(address)
                        && gets.containsKey(address)
                        && new WriteJudge(policy, pattern.actor(), bindings, List.of()).mayCreate(write)) {
                    absent.addAll(gets.getOrDefault(address, List.of()));
                }
            }
        }
        return absent;
    }
}
