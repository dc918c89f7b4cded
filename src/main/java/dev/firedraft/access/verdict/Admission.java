package dev.firedraft.access.verdict;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.support.Lists;
import dev.firedraft.model.Grant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A grant as the tests that must all pass, with wildcards known by their position, so that two can be compared.
 *
 * @param fields those that an update may touch; null for any
 */
public record Admission(Set<Grant> tests, @Nullable List<FieldPath> fields) {
    private static final Grant SIGNED_IN = new Grant.SignedIn();

    public static Admission of(Grant grant, PathTemplate guarded) {
        Set<Grant> tests = new HashSet<>();
        List<FieldPath> fields = null;
        for (Grant part : grant.flatten().toList()) {
            if (part instanceof Grant.OnlyFields limited) {
                fields = limited.fields();
            } else if (!(part instanceof Grant.All) && !(part instanceof Grant.Anyone)) {
                tests.add(positional(part, guarded));
                if (needsCaller(part)) {
                    tests.add(SIGNED_IN);
                }
            }
        }
        return new Admission(tests, fields);
    }

    /** Whether all that this lets through, the other does too. False where that cannot be shown. */
    public boolean isWithin(Admission other) {
        List<FieldPath> wider = other.fields;
        return tests.containsAll(other.tests)
                && (wider == null
                        || (fields != null && Lists.all(fields, field -> Lists.any(wider, field::startsWith))));
    }

    /** Whether it asks only about the caller, and so means the same on any collection. */
    public boolean isAboutCallerAlone() {
        return tests.stream().allMatch(test -> test instanceof Grant.SignedIn || test instanceof Grant.Claim);
    }

    private static boolean needsCaller(Grant grant) {
        if (grant instanceof Grant.OnDocument other) {
            return other.document().segments().contains("$uid") || needsCaller(other.test());
        }
        return grant instanceof Grant.Owner
                || grant instanceof Grant.Member
                || grant instanceof Grant.Claim
                || (grant instanceof Grant.Exists exists
                        && exists.document().segments().contains("$uid"));
    }

    private static Grant positional(Grant grant, PathTemplate guarded) {
        UnaryOperator<String> segment =
                name -> PathTemplate.isWildcard(name) && guarded.segments().contains(name)
                        ? "{" + guarded.segments().indexOf(name) + "}"
                        : name;
        if (grant instanceof Grant.Owner owner) {
            return new Grant.Owner(segment.apply(owner.holder()));
        }
        if (grant instanceof Grant.Exists exists) {
            return new Grant.Exists(new PathTemplate(Lists.map(exists.document().segments(), segment)));
        }
        return grant instanceof Grant.OnDocument other
                ? new Grant.OnDocument(
                        new PathTemplate(Lists.map(other.document().segments(), segment)),
                        positional(other.test(), guarded))
                : grant;
    }
}
