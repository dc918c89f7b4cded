package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.query.Aggregation;
import dev.firedraft.firestore.query.Order;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Derived;
import dev.firedraft.model.FanOut;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Lifecycle;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.model.Variants;
import dev.firedraft.rules.RulesEdits;
import dev.firedraft.schema.Catalog;
import dev.firedraft.schema.ElementCopy;
import dev.firedraft.schema.Links;
import dev.firedraft.schema.Schema;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The one traversal of every path that names a field. It leaves the fields' own names alone. */
public final class FieldUses {
    public interface Rewrite {
        /** The owners are the collections whose field is meant: several for a group query or an index. */
        FieldPath field(Use use, List<CollectionDef> owners, FieldPath field);
    }

    private final Catalog catalog;
    private final Links links;
    private final Rewrite rewrite;

    private FieldUses(Model model, Rewrite rewrite) {
        Schema schema = new Schema(model);
        catalog = schema.catalog();
        links = schema.links();
        this.rewrite = rewrite;
    }

    public static Model rewrite(Model model, Rewrite rewrite) {
        FieldUses uses = new FieldUses(model, rewrite);
        Model changed = Parts.patterns(Parts.collections(model, uses::collection), uses::pattern);
        changed = Parts.waiverPlaces(changed, uses::place)
                .withRoles(Roles.rewritten(
                        model,
                        (guarded, grant) -> uses.grant(
                                grant,
                                guarded.stream().toList(),
                                guarded.stream().toList(),
                                Use.inGrant(guarded))));
        changed = changed.withMatches(
                Parts.matchGrants(model, grant -> uses.grant(grant, List.of(), List.of(), Use.IN_MATCH)));
        changed = Parts.indexes(changed, kept -> Lists.map(kept, uses::index));
        return Parts.overrides(changed, kept -> Lists.map(kept, uses::override));
    }

    static List<FieldPath> namedBy(Step step) {
        List<FieldPath> named = new ArrayList<>();
        step(step, field -> {
            named.add(field);
            return field;
        });
        return named;
    }

    private UnaryOperator<FieldPath> in(List<CollectionDef> owners, Use.Kind kind, Place place) {
        return field -> rewrite.field(new Use(kind, place), owners, field);
    }

    private List<CollectionDef> at(PathTemplate path) {
        return catalog.document(path).stream().toList();
    }

    private CollectionDef collection(CollectionDef holder) {
        Place place = Place.of(holder.path());
        List<CollectionDef> own = List.of(holder);
        CollectionDef changed = Parts.grants(
                Parts.fields(holder, (path, field) -> field(holder, path, field)),
                grant -> grant(grant, own, own, new Use(Use.Kind.GRANT, place)));
        if (holder.id() instanceof IdScheme.FromFields id) {
            changed = changed.withId(new IdScheme.FromFields(Lists.map(
                    id.fields(), name -> written(name, in(own, Use.Kind.ID, place)))));
        }
        return changed.withVariants(Parts.ifPresent(
                        changed.variants(),
                        variants -> new Variants(
                                in(own, Use.Kind.VARIANTS, place)
                                        .apply(FieldPath.of(variants.by()))
                                        .last(),
                                variants.cases())))
                .withFanOut(Parts.ifPresent(holder.fanOut(), fanOut -> fanOut(fanOut, place)));
    }

    private FanOut fanOut(FanOut fanOut, Place place) {
        UnaryOperator<FieldPath> ofAudience = in(catalog.queriedBy(fanOut.audience()), Use.Kind.AUDIENCE, place);
        UnaryOperator<FieldPath> ofSource = in(at(fanOut.from()), Use.Kind.FAN_OUT, place);
        // In an audience query, $name is a field of the document that is being fanned out.
        Step audience = Parts.values(step(fanOut.audience(), ofAudience), value -> {
            if (value instanceof Value.StepResult result) {
                return new Value.StepResult(result.stepId(), ofSource.apply(result.field()));
            }
            return value instanceof Value.Parameter named
                    ? Value.ofNotation("$" + written(named.name(), ofSource))
                    : value;
        });
        return fanOut.withAudience((Step.Query) audience)
                .withRecipient(fanOut.recipient().withField(ofAudience));
    }

    private Field field(CollectionDef holder, FieldPath path, Field field) {
        Place place = Place.of(holder.path(), path);
        UnaryOperator<FieldPath> moved = in(List.of(holder), Use.Kind.TRANSITION, place);
        UnaryOperator<FieldPath> inExample = in(List.of(holder), Use.Kind.EXAMPLE, place);
        Field renamed = field.examples().isEmpty()
                ? field
                : field.withExamples(Lists.map(field.examples(), example -> keys(path, example, inExample)));
        return renamed.withConstraints(Lists.map(
                field.constraints(),
                constraint -> constraint.<Constraint>match(
                        references -> references,
                        allowed -> allowed,
                        copy -> copy.withVia(copy.via().withField(via(holder, path, place)))
                                .withField(
                                        in(links.sourceOf(holder, copy).stream().toList(), Use.Kind.COPY, place)
                                                .apply(copy.field())),
                        derived -> {
                            UnaryOperator<FieldPath> ofSource =
                                    in(derived.sourcePath().map(this::at).orElse(List.of()), Use.Kind.COUNTER, place);
                            Derived via = derived.withVia(
                                    Parts.ifPresent(derived.via(), pointer -> pointer.withField(ofSource)));
                            return derived.source() instanceof Derived.Sum sum
                                    ? via.withSource(new Derived.Sum(sum.of(), ofSource.apply(sum.field())))
                                    : via;
                        },
                        flag -> flag,
                        range -> range,
                        matches -> matches,
                        format -> format,
                        cycle -> new Lifecycle(
                                cycle.start(),
                                Lists.map(
                                        cycle.transitions(),
                                        move -> move.withFields(Lists.map(move.fields(), moved)))))));
    }

    /** A sibling is named by its whole path, with an empty segment for the element, as a {@link FieldRef} has it. */
    private UnaryOperator<FieldPath> via(CollectionDef holder, FieldPath copy, Place place) {
        UnaryOperator<FieldPath> change = in(List.of(holder), Use.Kind.COPY, place);
        Optional<ElementCopy> inside = Lists.first(
                ElementCopy.allOf(holder),
                each -> each.array().path().child(each.field().name()).equals(copy)
                        && each.sibling().isPresent());
        return inside.<UnaryOperator<FieldPath>>map(element -> via -> {
                    List<String> whole = change.apply(
                                    element.array().path().child("").child(via.first()))
                            .segments();
                    return new FieldPath(whole.subList(whole.lastIndexOf("") + 1, whole.size()));
                })
                .orElse(change);
    }
    /** @param tested the collection whose fields it tests, which inside a look-up is not the guarded one */
    private Grant grant(Grant grant, List<CollectionDef> guarded, List<CollectionDef> tested, Use use) {
        UnaryOperator<FieldPath> change = in(tested, use.kind(), use.place());
        UnaryOperator<FieldOrWildcard> own = holder -> holder.withField(in(guarded, use.kind(), use.place()));
        return grant.match(
                anyone -> anyone,
                signedIn -> signedIn,
                owner -> new Grant.Owner(owner.holder().withField(change)),
                member -> new Grant.Member(change.apply(member.field())),
                claim -> new Grant.Claim(claim.name(), Parts.sameAs(claim.test(), own)),
                test -> new Grant.FieldMatch(change.apply(test.field()), Parts.sameAs(test.test(), own)),
                exists -> exists,
                other -> new Grant.OnDocument(
                        other.document(),
                        other.test().rewritten(inner -> grant(inner, guarded, at(other.document()), use))),
                all -> all,
                custom -> new Grant.Custom(RulesEdits.withFields(custom.expression(), change)),
                limited -> new Grant.OnlyFields(limited.grant(), Lists.map(limited.fields(), change)),
                account -> account,
                role -> role,
                any -> any,
                not -> not,
                with -> new Grant.With(
                        with.grant(),
                        Parts.entries(with.bindings(), name -> name, own),
                        Parts.entries(
                                with.sources(),
                                name -> name,
                                source -> source.document() == null
                                        ? source
                                        : new Grant.Source(
                                                source.document(),
                                                in(at(source.document()), use.kind(), use.place())
                                                        .apply(source.field())))),
                sets -> new Grant.Sets(
                        sets.grant(),
                        Lists.map(
                                sets.values(),
                                set -> set.withField(change.apply(set.field()))
                                        .withValue(keys(set.field(), set.value(), change)))),
                incoming -> new Grant.Incoming(change.apply(incoming.field()), Parts.sameAs(incoming.test(), own)),
                unchanged -> new Grant.Unchanged(Lists.map(unchanged.fields(), change)));
    }

    private AccessPattern pattern(AccessPattern pattern) {
        Function<Step, UnaryOperator<FieldPath>> of =
                step -> in(catalog.touchedBy(step), Use.Kind.STEP, Place.of(pattern));
        Function<Value.StepResult, Value> taken = result -> Lists.first(
                        pattern.allSteps(), earlier -> earlier.id().equals(result.stepId()))
                .map(earlier ->
                        new Value.StepResult(result.stepId(), of.apply(earlier).apply(result.field())))
                .orElse(result);
        return Parts.steps(pattern, step -> Parts.results(step(step, of.apply(step)), taken));
    }

    private static Step step(Step step, UnaryOperator<FieldPath> change) {
        return Parts.fieldValues(step, (field, value) -> keys(field, value, change))
                .match(
                        get -> get.withUses(Lists.map(get.uses(), change)),
                        query -> query(query, change),
                        write -> write.withFields(Lists.map(write.fields(), change))
                                .withValues(Lists.map(write.values(), set -> set.withField(change.apply(set.field())))),
                        atomic -> atomic,
                        effect -> effect);
    }

    private static Step query(Step.Query query, UnaryOperator<FieldPath> change) {
        return query.withWhere(
                        Parts.comparisons(query.where(), filter -> filter.withField(change.apply(filter.field()))))
                .withOrderBy(Lists.map(query.orderBy(), by -> new Order(change.apply(by.field()), by.direction())))
                .withAggregate(Lists.map(
                        query.aggregate(),
                        figure -> new Aggregation(figure.kind(), Parts.ifPresent(figure.field(), change))))
                .withNearest(Parts.ifPresent(query.nearest(), change))
                .withNear(Parts.ifPresent(query.near(), near -> near.withField(change.apply(near.field()))))
                .withUses(Lists.map(query.uses(), change));
    }

    /** The keys of a literal map name the members of the field that it is for, or of an array's element. */
    private static Value keys(FieldPath field, Value value, UnaryOperator<FieldPath> change) {
        if (value instanceof Value.ListOf list) {
            return new Value.ListOf(Lists.map(list.values(), element -> keys(field.child(""), element, change)));
        }
        if (!(value instanceof Value.MapOf map)) {
            return value;
        }
        Map<String, Value> changed = new LinkedHashMap<>();
        map.entries()
                .forEach((key, inner) ->
                        changed.put(change.apply(field.child(key)).last(), keys(field.child(key), inner, change)));
        return new Value.MapOf(Collections.unmodifiableMap(changed));
    }

    /** The name of a field as text, which keeps its spelling unless the field changes. */
    private static String written(String text, UnaryOperator<FieldPath> change) {
        FieldPath field = FieldPath.parse(text);
        FieldPath changed = change.apply(field);
        return changed.equals(field) ? text : changed.toString();
    }

    private Place place(Place place) {
        List<CollectionDef> owners = place.collection() == null ? List.of() : at(place.collection());
        return new Place(
                place.collection(),
                Parts.ifPresent(place.field(), in(owners, Use.Kind.WAIVER, place)),
                place.pattern());
    }

    private CompositeIndex index(CompositeIndex old) {
        List<IndexField> fields = Lists.map(
                old.fields(), part -> new IndexField(indexed(old.collectionGroup(), part.path()), part.mode()));
        return new CompositeIndex(old.collectionGroup(), old.scope(), fields, old.options());
    }

    private FieldOverride override(FieldOverride old) {
        String group = old.collectionGroup();
        return new FieldOverride(group, indexed(group, old.field()), old.ttl(), old.indexes());
    }

    private FieldPath indexed(String group, FieldPath field) {
        return rewrite.field(new Use(Use.Kind.INDEX, Place.MODEL), catalog.group(group), field);
    }
}
