package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.index.IndexFileText;
import dev.firedraft.files.index.IndexReader;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.price.Rate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Assumptions;
import dev.firedraft.model.Database;
import dev.firedraft.model.KeptRules;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Role;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Variable;
import dev.firedraft.model.Waiver;
import dev.firedraft.model.WideMatch;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The top level of the model file. Each part's reading and writing stand side by side, to be changed together. */
final class ModelFormat {
    private static final int VERSION = 1;

    private ModelFormat() {}

    static Model read(Cursor at) throws FileProblem {
        // First, since a newer file's keys would otherwise be reported as mistakes.
        checkVersion(at.get("formatVersion"));
        at.only(
                "$schema",
                "formatVersion",
                "name",
                "description",
                "database",
                "variables",
                "scenarios",
                "assumptions",
                "prices",
                "budget",
                "roles",
                "collections",
                "matches",
                "patterns",
                "indexes",
                "fieldOverrides",
                "customRules",
                "rulesFile",
                "waivers",
                "layout");
        return new Model(
                at.get("$schema").textOrEmpty(),
                at.get("name").textOrEmpty(),
                at.get("description").textOrEmpty(),
                database(at.get("database")),
                variables(at.get("variables")),
                at.get("scenarios").members(scenario -> new Scenario(scenario.key(), variables(scenario))),
                assumptions(at.get("assumptions")),
                prices(at.get("prices")),
                at.get("budget").orNull(CommonFormat::amount),
                at.get("roles").members(role -> new Role(role.key(), GrantFormat.readAll(role))),
                at.get("collections").list(CollectionFormat::read),
                at.get("matches").list(ModelFormat::match),
                at.get("patterns").list(PatternFormat::read),
                IndexReader.STRICT.read(at),
                at.get("customRules").or("", ModelFormat::customRules),
                at.get("rulesFile").orNull(path -> KeptRules.named(path.text())),
                at.get("waivers").list(ModelFormat::waiver),
                LayoutFormat.read(at.get("layout")));
    }

    static Json write(Model model) {
        return Json.object()
                .putText("$schema", model.schema())
                .put("formatVersion", Json.of(VERSION))
                .putText("name", model.name())
                .putText("description", model.description())
                .putGroup("database", write(model.database()))
                .putGroup("variables", write(model.variables()))
                .putGroup(
                        "scenarios",
                        Json.object(model.scenarios(), Scenario::name, scenario -> write(scenario.overrides()))
                                .tallIf(true))
                .putGroup("assumptions", write(model.assumptions()))
                .putGroup(
                        "prices",
                        Json.object(
                                new TreeMap<>(model.prices()).entrySet(),
                                price -> Words.of(price.getKey()),
                                price -> CommonFormat.write(price.getValue())))
                .putPresent("budget", model.budget(), CommonFormat::write)
                .putGroup(
                        "roles",
                        Json.object(model.roles(), Role::name, role -> GrantFormat.write(role.grants()))
                                .tallIf(true))
                .putGroup(
                        "collections",
                        Json.array(model.collections(), CollectionFormat::write).tallIf(true))
                .putGroup(
                        "matches",
                        Json.array(model.matches(), ModelFormat::write).tallIf(true))
                .putGroup(
                        "patterns",
                        Json.array(model.patterns(), PatternFormat::write).tallIf(true))
                .putGroup(
                        "indexes",
                        Json.array(model.keptIndexes().indexes(), IndexFileText::json)
                                .tallIf(true))
                .putGroup(
                        "fieldOverrides",
                        Json.array(model.keptIndexes().overrides(), IndexFileText::json)
                                .tallIf(true))
                .putUnless("customRules", model.customRules(), "", ModelFormat::writeLines)
                .putPresent("rulesFile", model.keptRules(), rules -> Json.of(rules.path()))
                .putGroup(
                        "waivers",
                        Json.array(model.waivers(), ModelFormat::write).tallIf(true))
                .putGroup("layout", LayoutFormat.write(model.layout()))
                .build()
                .tallIf(true);
    }

    private static void checkVersion(Cursor at) throws FileProblem {
        if (!at.isPresent()) {
            throw at.problem("This is not a Firedraft model: a model has \"formatVersion\": " + VERSION + ".");
        }
        if (at.whole() > VERSION) {
            throw at.problem("This file has format version " + at.whole() + ", and this Firedraft reads version "
                    + VERSION + ". Open it with a newer Firedraft.");
        }
        if (at.whole() < VERSION) {
            throw at.expected(Integer.toString(VERSION));
        }
    }

    private static Database database(Cursor at) throws FileProblem {
        at.only("id", "edition", "location", "pointInTimeRecovery", "backups");
        Cursor backups = at.get("backups");
        backups.only("daily", "weekly");
        return new Database(
                at.get("id").or(Database.DEFAULT.id(), Cursor::text),
                CommonFormat.wordOr(at.get("edition"), Database.DEFAULT.edition()),
                at.get("location").or(Database.DEFAULT.location(), Cursor::text),
                at.get("pointInTimeRecovery").flag(),
                backups.get("daily").orNull(CommonFormat::amount),
                backups.get("weekly").orNull(CommonFormat::amount));
    }

    private static List<Variable> variables(Cursor at) throws FileProblem {
        return at.members(variable -> new Variable(variable.key(), CommonFormat.amount(variable)));
    }

    private static Assumptions assumptions(Cursor at) throws FileProblem {
        at.only("peakFactor", "skew", "hotDocumentWrites", "freeTier", "allPatterns");
        return new Assumptions(
                at.get("peakFactor").orNull(CommonFormat::amount),
                at.get("skew").orNull(CommonFormat::amount),
                at.get("hotDocumentWrites").orNull(CommonFormat::amount),
                at.get("freeTier").or(Assumptions.DEFAULT.freeTier(), Cursor::bool),
                at.get("allPatterns").or(Assumptions.DEFAULT.allPatterns(), Cursor::bool));
    }

    private static Map<Rate, Amount> prices(Cursor at) throws FileProblem {
        at.only(Stream.of(Rate.values()).map(Words::of).toList());
        Map<Rate, Amount> prices = new EnumMap<>(Rate.class);
        for (Rate rate : Rate.values()) {
            if (at.has(Words.of(rate))) {
                prices.put(rate, CommonFormat.amount(at.get(Words.of(rate))));
            }
        }
        return Collections.unmodifiableMap(prices);
    }

    private static String customRules(Cursor at) throws FileProblem {
        if (!at.node().isTextual() && !at.node().isArray()) {
            throw at.expected("text or a list of lines");
        }
        return at.node().isArray() ? String.join("\n", at.list(Cursor::text)) : at.text();
    }

    private static WideMatch match(Cursor at) throws FileProblem {
        at.only("match", "access");
        return new WideMatch(CommonFormat.path(at.get("match")), AccessFormat.read(at.get("access")));
    }

    private static Json write(WideMatch match) {
        return Json.object()
                .put("match", CommonFormat.write(match.path()))
                .putGroup("access", AccessFormat.write(match.access()))
                .build();
    }

    private static Waiver waiver(Cursor at) throws FileProblem {
        at.only("rule", "place", "reason");
        return new Waiver(
                at.get("rule").text(), place(at.get("place")), at.get("reason").textOrEmpty());
    }

    private static Place place(Cursor at) throws FileProblem {
        if (at.node().isTextual()) {
            return Place.of(CommonFormat.path(at));
        }
        at.only("collection", "field", "pattern");
        return new Place(
                at.get("collection").orNull(CommonFormat::path),
                at.get("field").orNull(CommonFormat::fieldPath),
                at.get("pattern").orNull(Cursor::text));
    }

    private static Json.Group write(Database database) {
        return Json.object()
                .putUnless("id", database.id(), Database.DEFAULT.id(), Json::of)
                .putUnless("edition", database.edition(), Database.DEFAULT.edition(), CommonFormat::write)
                .putUnless("location", database.location(), Database.DEFAULT.location(), Json::of)
                .putUnless("pointInTimeRecovery", database.pointInTimeRecovery(), false, Json::of)
                .putGroup(
                        "backups",
                        Json.object()
                                .putPresent("daily", database.dailyBackups(), CommonFormat::write)
                                .putPresent("weekly", database.weeklyBackups(), CommonFormat::write)
                                .build())
                .build();
    }

    private static Json.Group write(List<Variable> variables) {
        return Json.object(variables, Variable::name, variable -> CommonFormat.write(variable.value()));
    }

    private static Json.Group write(Assumptions assumptions) {
        return Json.object()
                .putPresent("peakFactor", assumptions.peakFactor(), CommonFormat::write)
                .putPresent("skew", assumptions.skew(), CommonFormat::write)
                .putPresent("hotDocumentWrites", assumptions.hotDocumentWrites(), CommonFormat::write)
                .putUnless("freeTier", assumptions.freeTier(), Assumptions.DEFAULT.freeTier(), Json::of)
                .putUnless("allPatterns", assumptions.allPatterns(), Assumptions.DEFAULT.allPatterns(), Json::of)
                .build();
    }

    private static Json write(Waiver waiver) {
        Json.Group place = Json.object()
                .putPresent("collection", waiver.place().collection(), CommonFormat::write)
                .putPresent("field", waiver.place().field(), CommonFormat::write)
                .putPresent("pattern", waiver.place().pattern(), Json::of)
                .build();
        return Json.object()
                .put("rule", waiver.rule())
                .putGroup("place", place)
                .putText("reason", waiver.reason())
                .build();
    }

    private static Json writeLines(String text) {
        return text.contains("\n") ? CommonFormat.rows(List.of(text.split("\n", -1)), Json::of) : Json.of(text);
    }
}
