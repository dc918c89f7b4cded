package dev.firedraft.edit;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.index.CompositeIndex;
import dev.firedraft.firestore.index.FieldOverride;
import dev.firedraft.firestore.index.IndexField;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Constraint;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Model;
import dev.firedraft.model.Place;
import dev.firedraft.model.Step;
import dev.firedraft.model.WideMatch;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The one traversal of every path that names a collection. It leaves the collections' own paths and cards alone. */
public final class PathUses {
    public interface Rewrite {
        /** A path as it is written: to documents or to a collection, with any wildcards or fixed ids. */
        PathTemplate path(Use use, PathTemplate path);

        /** The id in a collection-group query or in a hand-kept index, which names these fields. */
        default String group(Use use, String collectionId, List<FieldPath> fields) {
            return collectionId;
        }
    }

    private final Rewrite rewrite;

    private PathUses(Rewrite rewrite) {
        this.rewrite = rewrite;
    }

    public static Model rewrite(Model model, Rewrite rewrite) {
        PathUses uses = new PathUses(rewrite);
        Model changed = Parts.collections(model, uses::collection)
                .withRoles(Roles.rewritten(model, (guarded, grant) -> uses.grant(Use.inGrant(guarded), grant)));
        changed = Parts.steps(changed, (pattern, step) -> uses.step(new Use(Use.Kind.STEP, Place.of(pattern)), step));
        changed = Parts.patterns(
                changed,
                pattern -> pattern.withOnDelete(Parts.ifPresent(
                        pattern.onDelete(), path -> rewrite.path(new Use(Use.Kind.STEP, Place.of(pattern)), path))));
        changed = changed.withMatches(Lists.map(
                Parts.matchGrants(model, grant -> uses.grant(Use.IN_MATCH, grant)), uses::match));
        changed = Parts.waiverPlaces(changed, uses::place);
        changed = Parts.indexes(changed, kept -> Lists.map(kept, uses::index));
        return Parts.overrides(changed, kept -> Lists.map(kept, uses::override));
    }

    private CollectionDef collection(CollectionDef holder) {
        Place place = Place.of(holder.path());
        CollectionDef changed = Parts.grants(
                Parts.fields(holder, (path, field) -> field(Place.of(holder.path(), path), field)),
                grant -> grant(new Use(Use.Kind.GRANT, place), grant));
        if (holder.id() instanceof IdScheme.References id) {
            changed = changed.withId(new IdScheme.References(rewrite.path(new Use(Use.Kind.ID, place), id.target())));
        }
        return changed.withFanOut(Parts.ifPresent(
                holder.fanOut(),
                fanOut -> fanOut.withFrom(rewrite.path(new Use(Use.Kind.FAN_OUT, place), fanOut.from()))
                        .withAudience((Step.Query) step(new Use(Use.Kind.AUDIENCE, place), fanOut.audience()))));
    }

    private Field field(Place place, Field field) {
        Use counter = new Use(Use.Kind.COUNTER, place);
        return field.withConstraints(Lists.map(
                field.constraints(),
                constraint -> constraint.<Constraint>match(
                        references -> new Constraint.References(
                                rewrite.path(new Use(Use.Kind.REFERENCE, place), references.target())),
                        allowed -> allowed,
                        copy -> copy,
                        derived -> derived.withSource(derived.source()
                                .<Derived.Source>match(
                                        free -> free,
                                        count -> new Derived.Count(rewrite.path(counter, count.of())),
                                        sum -> new Derived.Sum(rewrite.path(counter, sum.of()), sum.field()))),
                        flag -> flag,
                        range -> range,
                        matches -> matches,
                        format -> format,
                        lifecycle -> lifecycle)));
    }

    private Grant grant(Use use, Grant grant) {
        return grant.match(
                anyone -> anyone,
                signedIn -> signedIn,
                owner -> owner,
                member -> member,
                claim -> claim,
                test -> test,
                exists -> new Grant.Exists(rewrite.path(use, exists.document())),
                other -> new Grant.OnDocument(
                        rewrite.path(use, other.document()), other.test().rewritten(inner -> grant(use, inner))),
                all -> all,
                custom -> custom,
                limited -> limited,
                account -> account,
                role -> role,
                any -> any,
                not -> not,
                with -> new Grant.With(
                        with.grant(),
                        with.bindings(),
                        Parts.entries(
                                with.sources(),
                                name -> name,
                                source -> new Grant.Source(
                                        Parts.ifPresent(source.document(), path -> rewrite.path(use, path)),
                                        source.field()))),
                sets -> sets,
                incoming -> incoming,
                unchanged -> unchanged);
    }

    /** What leads up to its first open collection is a path, and a collection id after that is one of a group. */
    private WideMatch match(WideMatch match) {
        List<String> segments = match.path().segments();
        int known = IntStream.range(0, segments.size())
                .filter(at -> segments.get(at).equals(WideMatch.ANY_DEPTH)
                        || (at % 2 == 0 && match.path().isWildcardAt(at)))
                .findFirst()
                .orElse(segments.size());
        List<String> rest = new ArrayList<>(segments.subList(known, segments.size()));
        int group = rest.size() - 2;
        if (group > 0
                && !PathTemplate.isWildcard(rest.get(group))
                && !rest.get(group).equals(WideMatch.ANY_DEPTH)) {
            rest.set(group, rewrite.group(Use.IN_MATCH, rest.get(group), List.of()));
        }
        List<String> start = known == 0
                ? List.of()
                : rewrite.path(Use.IN_MATCH, match.path().upTo(known - 1)).segments();
        return new WideMatch(new PathTemplate(Lists.concat(start, rest)), match.access());
    }

    private Step step(Use use, Step step) {
        if (step instanceof Step.Query query && query.scope() == QueryScope.COLLECTION_GROUP) {
            String id = query.path().collectionId();
            String renamed = rewrite.group(use, id, FieldUses.namedBy(query));
            return renamed.equals(id) ? query : query.withPath(new PathTemplate(List.of(renamed)));
        }
        return step.target()
                .map(path -> Parts.onPath(step, rewrite.path(use, path)))
                .orElse(step);
    }

    private Place place(Place place) {
        return new Place(
                Parts.ifPresent(place.collection(), path -> rewrite.path(new Use(Use.Kind.WAIVER, place), path)),
                place.field(),
                place.pattern());
    }

    private CompositeIndex index(CompositeIndex old) {
        String group = indexed(old.collectionGroup(), Lists.map(old.fields(), IndexField::path));
        return new CompositeIndex(group, old.scope(), old.fields(), old.options());
    }

    private FieldOverride override(FieldOverride old) {
        String group = indexed(old.collectionGroup(), List.of(old.field()));
        return new FieldOverride(group, old.field(), old.ttl(), old.indexes());
    }

    private String indexed(String group, List<FieldPath> fields) {
        return rewrite.group(new Use(Use.Kind.INDEX, Place.MODEL), group, fields);
    }
}
