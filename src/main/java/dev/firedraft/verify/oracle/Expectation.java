package dev.firedraft.verify.oracle;

import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.model.Place;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the model says of a request.
 *
 * @param custom whether hand-written text has a say that is not known, so that having no objection is no promise
 */
public record Expectation(List<Violation> violations, boolean custom) {
    static final Expectation ALLOWED = new Expectation(List.of(), false);
    static final Expectation CUSTOM = new Expectation(List.of(), true);

    static Expectation refused(Place place, String reason) {
        return refused(place, reason, null);
    }

    static Expectation refused(Place place, String reason, Unenforced.@Nullable Check check) {
        return new Expectation(List.of(new Violation(place, reason, check)), false);
    }

    static Expectation all(Stream<Expectation> parts) {
        return parts.reduce(ALLOWED, Expectation::and);
    }

    public boolean forbids() {
        return !violations.isEmpty();
    }

    Expectation and(Expectation other) {
        return new Expectation(Lists.concat(violations, other.violations), custom || other.custom);
    }
}
