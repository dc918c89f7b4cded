package dev.firedraft.verify.oracle;

import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.model.Place;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One reason why the model forbids a request.
 *
 * @param check what rules would have to test, where that is something that they may have to leave out
 */
public record Violation(Place place, String reason, Unenforced.@Nullable Check check) {
    /** Why the rules let it through, where they say that they do. */
    public Optional<Unenforced.Reason> excuse(List<Unenforced> unenforced) {
        return unenforced.stream()
                .filter(left -> isLeftOutWith(left.check()) && left.collection().equals(place.collection()))
                .filter(left -> Objects.equals(left.field(), place.field())
                        || (left.field() == null && left.reason() == Unenforced.Reason.NOT_VALIDATED))
                .map(Unenforced::reason)
                .findFirst();
    }

    /** What a type or an element only implies is not checked where they are not. */
    private boolean isLeftOutWith(Unenforced.Check left) {
        return left == check
                || (check == Unenforced.Check.IMPLIED
                        && (left == Unenforced.Check.TYPE || left == Unenforced.Check.ELEMENTS));
    }
}
