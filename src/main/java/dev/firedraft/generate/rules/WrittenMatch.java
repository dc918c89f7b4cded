package dev.firedraft.generate.rules;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.StorageSize;
import java.util.List;
import java.util.Set;

/** One match, as written under some omissions. */
record WrittenMatch(String text, Omissions omissions, List<RuleCost> costs, List<Unenforced> unenforced) {

    int mostExpressions(Set<Operation> operations) {
        return costs.stream()
                .filter(cost -> operations.contains(cost.operation()))
                .mapToInt(RuleCost::expressions)
                .max()
                .orElse(0);
    }

    int bytes() {
        return StorageSize.utf8(text);
    }
}
