package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Actor;
import dev.firedraft.model.Spread;
import dev.firedraft.support.json.Json;

/** An entry of {@code patterns}. */
final class PatternFormat {
    private PatternFormat() {}

    static AccessPattern read(Cursor at) throws FileProblem {
        at.only("name", "description", "actor", "onDelete", "perDay", "params", "steps");
        return new AccessPattern(
                at.get("name").text(),
                at.get("description").textOrEmpty(),
                actor(at.get("actor")),
                at.get("onDelete").orNull(CommonFormat::path),
                at.get("perDay").orNull(CommonFormat::amount),
                at.get("params")
                        .members(param -> new AccessPattern.ListParameter(
                                param.key(),
                                CommonFormat.spread(param.only("length").get("length")))),
                at.get("steps").list(StepFormat::read));
    }

    static Json write(AccessPattern pattern) {
        return Json.object()
                .put("name", pattern.name())
                .putText("description", pattern.description())
                .putUnless("actor", pattern.actor(), Actor.Plain.USER, PatternFormat::writeActor)
                .putPresent("onDelete", pattern.onDelete(), CommonFormat::write)
                .putPresent("perDay", pattern.perDay(), CommonFormat::write)
                .putGroup(
                        "params",
                        Json.object(pattern.params(), AccessPattern.ListParameter::name, PatternFormat::writeParameter))
                .putGroup("steps", CommonFormat.rows(pattern.steps(), StepFormat::write))
                .build();
    }

    private static Actor actor(Cursor at) throws FileProblem {
        if (at.has("role")) {
            return new Actor.InRole(at.only("role").get("role").text());
        }
        return at.node().isObject()
                ? new Actor.WithClaims(at.only("claims", "role").get("claims").map(ValueFormat.LITERAL::read))
                : CommonFormat.wordOr(at, Actor.Plain.USER);
    }

    private static Json writeActor(Actor actor) {
        return actor.match(
                CommonFormat::write,
                user -> Json.object()
                        .put("claims", ValueFormat.LITERAL.write(user.claims()))
                        .build(),
                user -> Json.object().put("role", user.role()).build());
    }

    private static Json writeParameter(AccessPattern.ListParameter parameter) {
        return Json.object()
                .putUnless("length", parameter.length(), Spread.NONE, CommonFormat::write)
                .build();
    }
}
