package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.Match;
import dev.firedraft.model.Model;
import dev.firedraft.model.Role;
import dev.firedraft.support.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes one grant apart into the ways through it. */
final class WayFinder {
    private static final int MOST_WAYS = 32;

    private final Model model;
    private final Grant whole;
    private final Set<String> openRoles = new HashSet<>();
    private boolean meansNothing;

    private WayFinder(Model model, Grant whole) {
        this.model = model;
        this.whole = whole;
    }

    /** None for a grant with an unknown role, an empty list or too many ways. */
    static List<Way> of(Model model, Grant grant, @Nullable FieldPath moves) {
        WayFinder finder = new WayFinder(model, grant);
        List<Way> ways = finder.ways(grant, null, Map.of());
        return finder.meansNothing
                ? List.of()
                : Lists.map(ways, way -> new Way(grant, way.demands(), way.limits(), way.sets(), moves));
    }

    private List<Way> ways(Grant grant, @Nullable PathTemplate document, Map<String, FieldOrWildcard> bound) {
        Function<Grant, List<Way>> inner = part -> ways(part, document, bound);
        Function<Grant, List<Way>> single = test -> asking(demand(test, document, bound));
        return grant.match(
                anyone -> asking(),
                single::apply,
                owner -> single.apply(new Grant.Owner(filled(owner.holder(), bound))),
                single::apply,
                claim -> matching(
                        claim.test(), test -> demand(new Grant.Claim(claim.name(), test), document, bound), bound),
                field -> matching(
                        field.test(),
                        test -> demand(new Grant.FieldMatch(field.field(), test), document, bound),
                        bound),
                exists -> asking(demand(exists, exists.document(), bound)),
                other -> ways(other.test(), other.document(), bound),
                all -> some(all.grants()).stream().map(inner).reduce(asking(), this::both),
                single::apply,
                limited -> both(
                        inner.apply(limited.grant()),
                        List.of(new Way(whole, List.of(), List.of(limited.fields()), List.of(), null))),
                single::apply,
                role -> role(role.name(), inner),
                any -> few(Lists.flatMap(some(any.grants()), inner)),
                not -> not(inner.apply(not.grant())),
                with -> {
                    Map<String, FieldOrWildcard> more = new HashMap<>(bound);
                    with.bindings()
                            .forEach((name, holder) ->
                                    more.put(FieldOrWildcard.parse(name).name(), filled(holder, bound)));
                    return ways(with.grant(), document, more);
                },
                sets -> both(
                        inner.apply(sets.grant()), List.of(new Way(whole, List.of(), List.of(), sets.values(), null))));
    }

    private static Demand demand(Grant test, @Nullable PathTemplate document, Map<String, FieldOrWildcard> bound) {
        Map<String, FieldOrWildcard> used = new HashMap<>(bound);
        used.keySet().retainAll(document == null ? List.of() : document.wildcards());
        return new Demand(test, document, used, false);
    }

    /** To be absent is not to be present. */
    private List<Way> matching(Match test, Function<Match, Demand> demand, Map<String, FieldOrWildcard> bound) {
        if (test.equals(new Match.Absent(true))) {
            return asking(demand.apply(new Match.Absent(false)).flipped());
        }
        return asking(
                demand.apply(test instanceof Match.SameAs same ? new Match.SameAs(filled(same.other(), bound)) : test));
    }

    private static FieldOrWildcard filled(FieldOrWildcard holder, Map<String, FieldOrWildcard> bound) {
        return holder.match(field -> holder, wildcard -> bound.getOrDefault(wildcard.name(), holder));
    }

    private List<Way> role(String name, Function<Grant, List<Way>> inner) {
        if (!openRoles.add(name)) {
            meansNothing = true;
            return List.of();
        }
        List<Way> ways = Lists.flatMap(some(model.role(name).map(Role::grants).orElse(List.of())), inner);
        openRoles.remove(name);
        return few(ways);
    }

    /** One demand of each way fails. */
    private List<Way> not(List<Way> ways) {
        boolean aboutCaller = Lists.any(Lists.flatMap(ways, Way::demands), Demand::needsCaller);
        return ways.stream()
                .map(way -> Lists.flatMap(way.demands(), demand -> asking(demand.flipped())))
                .reduce(aboutCaller ? asking(Demand.SIGNED_IN) : asking(), this::both);
    }

    private List<Way> both(List<Way> some, List<Way> more) {
        return few(Lists.filter(
                Lists.flatMap(some, one -> Lists.map(more, one::and)),
                way -> Lists.none(way.demands(), demand -> way.demands().contains(demand.flipped()))));
    }

    private List<Way> asking(Demand... demands) {
        return List.of(Way.asking(whole, List.of(demands)));
    }

    private List<Grant> some(List<Grant> grants) {
        meansNothing |= grants.isEmpty();
        return grants;
    }

    private List<Way> few(List<Way> ways) {
        meansNothing |= ways.size() > MOST_WAYS;
        return meansNothing ? List.of() : ways;
    }
}
