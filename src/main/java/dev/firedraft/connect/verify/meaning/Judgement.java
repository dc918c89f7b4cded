package dev.firedraft.connect.verify.meaning;

import dev.firedraft.generate.rules.Unenforced;
import dev.firedraft.lists.Lists;
import dev.firedraft.model.Place;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the model says of a request.
 *
 * @param custom whether a custom grant has a say, so that having no objection is no promise
 */
public record Judgement(List<Objection> objections, boolean custom) {
    static final Judgement ALLOWED = new Judgement(List.of(), false);
    static final Judgement CUSTOM = new Judgement(List.of(), true);

    static Judgement refused(Place place, String reason) {
        return refused(place, reason, null);
    }

    static Judgement refused(Place place, String reason, Unenforced.@Nullable Check check) {
        return new Judgement(List.of(new Objection(place, reason, check)), false);
    }

    static Judgement all(Stream<Judgement> parts) {
        return parts.reduce(ALLOWED, Judgement::and);
    }

    public boolean forbids() {
        return !objections.isEmpty();
    }

    Judgement and(Judgement other) {
        return new Judgement(Lists.concat(objections, other.objections), custom || other.custom);
    }
}
