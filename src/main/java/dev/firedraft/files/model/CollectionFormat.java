package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Variants;
import dev.firedraft.support.json.Json;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** An entry of {@code collections}. */
final class CollectionFormat {
    private static final List<IdScheme> PLAIN_IDS =
            List.of(new IdScheme.Auto(), new IdScheme.Uid(), new IdScheme.Sequential());
    private static final List<String> ID_KEYS = List.of("size", "references", "from");

    private CollectionFormat() {}

    static CollectionDef read(Cursor at) throws FileProblem {
        at.only("path", "description", "count", "id", "fields", "variants", "access", "validate", "fanOut");
        return new CollectionDef(
                CommonFormat.path(at.get("path")),
                at.get("description").textOrEmpty(),
                CommonFormat.spread(at.get("count")),
                at.get("id").or(new IdScheme.Auto(), CollectionFormat::id),
                at.get("fields").list(FieldFormat::read),
                at.get("variants").orNull(CollectionFormat::variants),
                AccessFormat.read(at.get("access")),
                at.get("validate").or(true, Cursor::bool),
                at.get("fanOut").orNull(CollectionFormat::fanOut));
    }

    static Json write(CollectionDef collection) {
        return Json.object()
                .put("path", CommonFormat.write(collection.path()))
                .putText("description", collection.description())
                .putUnless("count", collection.count(), Spread.NONE, CommonFormat::write)
                .putUnless("id", collection.id(), new IdScheme.Auto(), CollectionFormat::writeId)
                .putGroup("fields", CommonFormat.rows(collection.fields(), FieldFormat::write))
                .putPresent("variants", collection.variants(), CollectionFormat::writeVariants)
                .putGroup("access", AccessFormat.write(collection.access()))
                .putUnless("validate", collection.validate(), true, Json::of)
                .putPresent("fanOut", collection.fanOut(), CollectionFormat::writeFanOut)
                .build();
    }

    private static IdScheme id(Cursor at) throws FileProblem {
        if (!at.node().isObject()) {
            return at.choice(PLAIN_IDS, IdScheme::key);
        }
        Cursor value = at.get(at.only(ID_KEYS).oneOf(ID_KEYS));
        return switch (value.key()) {
            case "size" -> new IdScheme.Sized(CommonFormat.spread(value));
            case "references" -> new IdScheme.References(CommonFormat.path(value));
            default -> new IdScheme.FromFields(value.list(Cursor::text));
        };
    }

    private static Json writeId(IdScheme id) {
        Function<Json, Json> keyed = value -> Json.object().put(id.key(), value).build();
        return id.match(
                auto -> Json.of(id.key()),
                uid -> Json.of(id.key()),
                sequential -> Json.of(id.key()),
                sized -> keyed.apply(CommonFormat.write(sized.size())),
                references -> keyed.apply(CommonFormat.write(references.target())),
                from -> keyed.apply(Json.array(from.fields(), Json::of)));
    }

    private static Variants variants(Cursor at) throws FileProblem {
        at.only("by", "cases");
        return new Variants(
                at.get("by").text(),
                at.get("cases").members(variant -> new Variants.Case(variant.key(), variant.list(FieldFormat::read))));
    }

    private static Json writeVariants(Variants variants) {
        return Json.object()
                .put("by", variants.by())
                .putGroup(
                        "cases",
                        Json.object(
                                        variants.cases(),
                                        Variants.Case::name,
                                        variant -> CommonFormat.rows(variant.fields(), FieldFormat::write))
                                .tallIf(true))
                .build();
    }

    private static FanOut fanOut(Cursor at) throws FileProblem {
        at.only("from", "audience", "recipient", "includeSelf", "on", "chunkSize");
        PathTemplate from = CommonFormat.path(at.get("from"));
        Cursor audience = at.get("audience");
        if (!audience.node().isObject()) {
            throw audience.expected("a query step");
        }
        if (!(StepFormat.read(audience) instanceof Step.Query query)) {
            throw audience.problem("The audience must be a \"query\" or a \"queryGroup\" step.");
        }
        return new FanOut(
                from,
                query,
                CommonFormat.fieldOrWildcard(at.get("recipient")),
                at.get("includeSelf").flag(),
                at.get("on").or(FanOut.DEFAULT_EVENTS, CollectionFormat::events),
                at.get("chunkSize").orNull(Cursor::whole));
    }

    private static Set<FanOut.Event> events(Cursor at) throws FileProblem {
        Set<FanOut.Event> events = EnumSet.noneOf(FanOut.Event.class);
        events.addAll(at.list(event -> CommonFormat.word(event, FanOut.Event.class)));
        return Collections.unmodifiableSet(events);
    }

    private static Json writeFanOut(FanOut fanOut) {
        return Json.object()
                .put("from", CommonFormat.write(fanOut.from()))
                .put("audience", StepFormat.write(fanOut.audience()))
                .put("recipient", fanOut.recipient().toString())
                .putFlag("includeSelf", fanOut.includeSelf())
                .putUnless(
                        "on",
                        fanOut.on(),
                        FanOut.DEFAULT_EVENTS,
                        events -> Json.array(new TreeSet<>(events), CommonFormat::write))
                .putPresent("chunkSize", fanOut.chunkSize(), Json::of)
                .build();
    }
}
