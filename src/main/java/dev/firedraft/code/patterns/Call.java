package dev.firedraft.code.patterns;

import com.google.common.base.Suppliers;
import dev.firedraft.access.Permit;
import dev.firedraft.access.verdict.Ruling;
import dev.firedraft.access.verdict.StepAccess;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.Identifiers;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.code.source.Sdk;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.Types;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CallerKey;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;

/** One pattern's function while it is written: its variables, and what its wildcards and values stand for at the step in hand. */
final class Call {
    static final Code DB = Code.of("db");
    static final Code COMMIT = Code.of("commit");
    static final Code UNDEFINED = Code.of("undefined");

    final Analysis analysis;
    final AccessPattern pattern;
    final Types types;
    final Library library;
    final Identifiers locals;
    final Signature signature;

    /** By the ids of their steps. */
    final Map<String, Result> named = new HashMap<>();

    /** All that later steps can see, in order. */
    final List<Result> results = new ArrayList<>();

    /** The wildcards that stand for something other than an argument: an id made of fields, or the one in hand of several. */
    final Map<String, Code> ids = new HashMap<>();

    /** What every loop over a result calls one of its documents. */
    final Map<String, Code> items = new HashMap<>();

    private final Supplier<List<Ruling>> rulings;

    Call(Analysis analysis, AccessPattern pattern, Types types) {
        this.analysis = analysis;
        this.pattern = pattern;
        this.types = types;
        library = new Library(types.file(), types.sdk());
        locals = new Identifiers(name -> Library.NAMES.contains(name)
                || Library.NAMES.contains(Strings.CS.removeEnd(name, "$"))
                || types.names().isTaken(name));
        signature = new Signature(locals);
        rulings = Suppliers.memoize(() -> analysis.judge().rulings(pattern));
    }

    boolean isClient() {
        return types.sdk() == Sdk.WEB;
    }

    Schema schema() {
        return analysis.schema();
    }

    /** By identity, since two steps of a pattern may be equal. */
    @SuppressWarnings("ReferenceEquality")
    int positionOf(Step step) {
        List<Step> steps = pattern.allSteps();
        return IntStream.range(0, steps.size())
                .filter(at -> steps.get(at) == step)
                .findFirst()
                .orElseThrow();
    }

    /** The grant by which the rules let a step through, if one does. */
    Optional<Permit> permitOf(Step step) {
        return isClient()
                ? Optional.ofNullable(rulings.get().get(positionOf(step)).permit())
                : Optional.empty();
    }

    boolean mayGet(CollectionDef collection) {
        return !isClient()
                || analysis.judge()
                                .judge(pattern.withSteps(List.of(Step.Get.of(collection.path()))))
                                .get(0)
                                .verdict()
                        != StepAccess.Verdict.DENIED;
    }

    void keep(Step step, Result result) {
        results.add(result);
        if (!step.id().isEmpty()) {
            named.put(step.id(), result);
        }
    }

    Result resultOf(String stepId) {
        return Optional.ofNullable(named.get(stepId))
                .orElseThrow(() -> new LeftOut("no earlier step " + Json.quote(stepId) + " returns documents"));
    }

    Code uid() {
        return signature.require("uid", Ts.STRING, "The uid of the signed-in user.");
    }

    /** The keys of a field, with the caller's uid where the model says so. */
    List<Code> keys(FieldPath field) {
        return Lists.map(
                field.segments(),
                key -> key.equals(CallerKey.TEXT) && field.segments().size() > 1 ? uid() : Ts.string(key));
    }

    /** The id at a position of a step's path. */
    Code id(Step.Request step, int position) {
        PathTemplate path = step.path();
        String segment = path.segments().get(position);
        if (!path.isWildcardAt(position)) {
            return position % 2 == 1 && segment.equals(CallerKey.TEXT) ? uid() : Ts.string(segment);
        }
        String name = PathTemplate.wildcardName(segment);
        Value bound = step.common().bindings().get(name);
        return bound != null
                ? new ValueCode(this).id(bound)
                : fromLoop(step, position).orElseGet(() -> new ValueCode(this).id(new Value.Parameter(name)));
    }

    /** A step that runs for each document of another takes from that document the ids that their paths share. */
    Optional<Code> fromLoop(Step.Request step, int position) {
        return Optional.ofNullable(named.get(step.common().forEach()))
                .filter(each -> Lists.any(
                        each.collections(), one -> step.path().upTo(position).isPrefixOf(one.path())))
                .map(each -> Lists.all(
                                each.collections(), one -> one.path().segments().size() == position + 1)
                        ? each.value().dot("id")
                        : library.idAt(each.value().dot("ref"), position));
    }

    /** The wildcard at a position of a step's path, unless the model says what it stands for. */
    Optional<String> openWildcard(Step.Request step, int position) {
        return Optional.of(position)
                .filter(at -> step.path().isWildcardAt(at) && fromLoop(step, at).isEmpty())
                .map(at -> PathTemplate.wildcardName(step.path().segments().get(at)))
                .flatMap(name -> step.common().bindings().getOrDefault(name, new Value.Parameter(name))
                                instanceof Value.Parameter parameter
                        ? Optional.of(parameter.name())
                        : Optional.empty());
    }

    /** The ids that a collection's function in {@code paths.ts} takes, as far as this position. */
    List<Code> idsOf(Step.Request step, CollectionDef collection, int end) {
        return Lists.map(Lists.filter(collection.path().wildcardPositions(), at -> at < end), at -> id(step, at));
    }

    CollectionDef collectionOf(Step.Request step) {
        LeftOut.unless(
                step.path().namesDocuments() && step.path().fault().isEmpty(), step.path() + " names no document");
        return schema().catalog()
                .document(step.path())
                .orElseThrow(() -> new LeftOut("the model has no collection at " + step.path()));
    }

    Code document(CollectionDef collection, List<Code> wildcards) {
        return library.refs(types.names().of(collection).document(), wildcards);
    }
}
