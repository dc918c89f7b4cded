package dev.firedraft.rules.eval;

import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import java.util.List;

/** What rules can ask about one request. */
public interface Inputs {
    Stored stored();

    Operation operation();

    /** The path of the requested document, with a wildcard for each id that is not known. For a group, its id and one wildcard. */
    PathTemplate documents();

    /** Whether it queries a collection group. */
    boolean isOfGroup();

    /** The id at a position of {@link #documents}. */
    RuleValue id(int position);

    RuleValue request();

    RuleValue resource();

    /** The document at a path below the root, before or after the commit; the null value where there is none. */
    RuleValue document(List<RuleValue> ids, boolean after);
}
