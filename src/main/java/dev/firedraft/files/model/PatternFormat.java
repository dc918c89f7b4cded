package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.support.json.Json;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Spread;

/** An entry of {@code patterns}. */
final class PatternFormat {
    private PatternFormat() {}

    static AccessPattern read(Cursor at) throws FileProblem {
        at.only("name", "description", "actor", "perDay", "params", "steps");
        return new AccessPattern(
                at.get("name").text(),
                at.get("description").textOrEmpty(),
                actor(at.get("actor")),
                at.get("perDay").orNull(Terms::amount),
                at.get("params")
                        .members(param -> new AccessPattern.ListParameter(
                                param.key(), Terms.spread(param.only("length").get("length")))),
                at.get("steps").list(StepFormat::read));
    }

    static Json write(AccessPattern pattern) {
        return Json.object()
                .put("name", pattern.name())
                .putText("description", pattern.description())
                .putUnless("actor", pattern.actor(), Actor.Plain.USER, PatternFormat::writeActor)
                .putPresent("perDay", pattern.perDay(), Terms::write)
                .putGroup(
                        "params",
                        Json.object(pattern.params(), AccessPattern.ListParameter::name, PatternFormat::writeParameter))
                .putGroup("steps", Terms.rows(pattern.steps(), StepFormat::write))
                .build();
    }

    private static Actor actor(Cursor at) throws FileProblem {
        return at.node().isObject()
                ? new Actor.WithClaims(at.only("claims").get("claims").map(ValueFormat.LITERAL::read))
                : Terms.wordOr(at, Actor.Plain.USER);
    }

    private static Json writeActor(Actor actor) {
        return actor instanceof Actor.WithClaims user
                ? Json.object()
                        .put("claims", ValueFormat.LITERAL.write(user.claims()))
                        .build()
                : Terms.write((Actor.Plain) actor);
    }

    private static Json writeParameter(AccessPattern.ListParameter parameter) {
        return Json.object()
                .putUnless("length", parameter.length(), Spread.NONE, Terms::write)
                .build();
    }
}
