package dev.firedraft.verify.oracle;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Grant;
import dev.firedraft.model.GrantWords;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one grant apart into the ways through it. */
final class WayFinder {
    private static final int MOST_WAYS = 32;

    private final Model model;
    private final Grant whole;
    private final Set<String> openRoles = new HashSet<>();
    private boolean meansNothing;

    /**
     * What the {@code with}s round a test have filled.
     *
     * @param fetched the wildcards that come from elsewhere, each with the fields of the guarded document that lead there
     */
    private record Fillers(Map<String, FieldOrWildcard> bound, Map<String, List<FieldPath>> fetched) {
        Fillers and(Grant.With with) {
            Map<String, FieldOrWildcard> moreBound = new HashMap<>(bound);
            Map<String, List<FieldPath>> moreFetched = new HashMap<>(fetched);
            with.bindings().forEach((key, holder) -> {
                String name = FieldOrWildcard.parse(key).name();
                moreBound.put(name, filled(holder, bound));
                moreFetched.compute(
                        name, (same, old) -> holder.field().isPresent() ? null : fetched.get(holder.name()));
            });
            Fillers beside = new Fillers(moreBound, Map.copyOf(moreFetched));
            with.sources()
                    .forEach((key, source) -> moreFetched.put(
                            FieldOrWildcard.parse(key).name(),
                            Lists.flatMap(
                                    source.document() == null
                                            ? List.of()
                                            : source.document().wildcards(),
                                    name -> beside.fieldsBehind(new FieldOrWildcard.Wildcard(name)))));
            return new Fillers(moreBound, moreFetched);
        }

        List<FieldPath> fieldsBehind(FieldOrWildcard holder) {
            List<FieldPath> leading = holder.field().isPresent() ? null : fetched.get(holder.name());
            return leading != null
                    ? leading
                    : filled(holder, bound).field().stream().toList();
        }
    }

    private WayFinder(Model model, Grant whole) {
        this.model = model;
        this.whole = whole;
    }

    /** None for a grant with an unknown role, an empty list or too many ways. */
    static List<Way> of(Model model, Grant grant, @Nullable FieldPath moves) {
        WayFinder finder = new WayFinder(model, grant);
        List<Way> ways = finder.ways(grant, null, new Fillers(Map.of(), Map.of()));
        return finder.meansNothing
                ? List.of()
                : Lists.map(ways, way -> new Way(grant, way.demands(), way.limits(), way.sets(), way.kept(), moves));
    }

    private List<Way> ways(Grant grant, @Nullable PathTemplate document, Fillers fillers) {
        Map<String, FieldOrWildcard> bound = fillers.bound();
        Function<Grant, List<Way>> inner = part -> ways(part, document, fillers);
        Function<Grant, List<Way>> single = test -> asking(demand(test, document, bound));
        if (grant.parts().isEmpty()
                && !(grant instanceof Grant.OnDocument)
                && needsEvaluator(grant, document, fillers)) {
            return asking(evaluated(grant, document, fillers));
        }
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
                other -> ways(other.test(), other.document(), fillers),
                all -> some(all.grants()).stream().map(inner).reduce(asking(), this::both),
                single::apply,
                limited ->
                        both(inner.apply(limited.grant()), changing(List.of(limited.fields()), List.of(), List.of())),
                single::apply,
                role -> role(role.name(), inner),
                any -> few(Lists.flatMap(some(any.grants()), inner)),
                not -> not(inner.apply(not.grant())),
                with -> ways(with.grant(), document, fillers.and(with)),
                sets -> both(inner.apply(sets.grant()), changing(List.of(), sets.values(), List.of())),
                incoming -> asking(evaluated(incoming, null, fillers)),
                unchanged -> changing(List.of(), List.of(), unchanged.fields()));
    }

    private List<Way> changing(List<List<FieldPath>> limits, List<Assignment> sets, List<FieldPath> kept) {
        return List.of(new Way(whole, List.of(), limits, sets, kept, null));
    }

    /** The oracle has no reading of its own for these, and leaves them to the evaluator as it does custom text. */
    private static boolean needsEvaluator(Grant test, @Nullable PathTemplate document, Fillers fillers) {
        List<String> keys = Lists.map(
                Lists.filter(test.testedField().map(FieldPath::segments).orElse(List.of()), PathTemplate::isWildcard),
                PathTemplate::wildcardName);
        return (test instanceof Grant.Claim claim && claim.path().segments().size() > 1)
                || test.comparison()
                        .filter(match -> match instanceof Match.NotEquals || match instanceof Match.Includes)
                        .isPresent()
                || Lists.any(keys, fillers.fetched()::containsKey)
                || Lists.any(
                        Lists.ofType(holders(test, document), FieldOrWildcard.Wildcard.class),
                        wildcard -> fillers.fetched().containsKey(wildcard.name()));
    }

    /** It pins the fields of the guarded document that it finds a document by, or compares with. */
    private static Demand evaluated(Grant test, @Nullable PathTemplate document, Fillers fillers) {
        List<FieldOrWildcard> holders = Lists.concat(
                holders(test, document),
                Lists.map(
                        Lists.filter(
                                test.testedField().map(FieldPath::segments).orElse(List.of()),
                                PathTemplate::isWildcard),
                        FieldOrWildcard::parse));
        boolean ofItself = test instanceof Grant.Incoming incoming
                && incoming.test().equals(new Match.SameAs(FieldOrWildcard.of(incoming.field())));
        Map<String, FieldOrWildcard> pinned = new HashMap<>();
        Lists.flatMap(ofItself ? List.of() : holders, fillers::fieldsBehind)
                .forEach(field -> pinned.put(field.toString(), FieldOrWildcard.of(field)));
        return new Demand(
                new Grant.Custom(GrantWords.of(document == null ? test : new Grant.OnDocument(document, test))),
                null,
                pinned,
                false);
    }

    private static List<FieldOrWildcard> holders(Grant test, @Nullable PathTemplate document) {
        Stream<FieldOrWildcard> ids = Stream.concat(Stream.ofNullable(document), test.lookup().stream())
                .flatMap(path -> path.wildcards().stream())
                .map(FieldOrWildcard.Wildcard::new);
        Stream<FieldOrWildcard> owner =
                test instanceof Grant.Owner own && own.holder().field().isEmpty()
                        ? Stream.of(own.holder())
                        : Stream.empty();
        return Stream.of(ids, owner, test.comparison().flatMap(Match::operand).stream())
                .flatMap(some -> some)
                .toList();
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
