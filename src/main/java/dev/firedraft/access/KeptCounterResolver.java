package dev.firedraft.access;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Derived;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.schema.Link;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out how a client-kept counter and the documents that it counts find each other in the rules. */
final class KeptCounterResolver {
    private final Link.Counter link;
    private final List<String> holderPath;
    private final List<String> sourcePath;
    private final int anchor;
    private final @Nullable PlacedField via;

    /** For a position in the counted document's path, the position in the counting one's with the same id. */
    private final Map<Integer, Integer> sameIds = new TreeMap<>();

    KeptCounterResolver(Link.Counter link) {
        this.link = link;
        holderPath = link.holder().path().segments();
        sourcePath = link.source().path().segments();
        anchor = wildcardPositions().max().orElse(-1);
        FieldOrWildcard named = anchor < 0 ? null : link.derived().via();
        for (int at = 1; at <= anchor - (named == null ? 0 : 1) && at < sourcePath.size(); at += 2) {
            if (!holderPath.get(at - 1).equals(sourcePath.get(at - 1))) {
                break;
            }
            sameIds.put(at, at);
        }
        if (named instanceof FieldOrWildcard.Wildcard) {
            sameIds.put(named.positionIn(link.source().path()), anchor);
        }
        via = link.derived()
                .viaField()
                .filter(field -> anchor >= 0)
                .flatMap(field -> link.source().field(field).map(found -> new PlacedField(field, found)))
                .orElse(null);
    }

    /** Why a client cannot keep this counter at all, so that the rules leave it to servers. */
    Optional<String> obstacle() {
        if (FieldGuards.isMarkedFixed(link.holder(), link.field())) {
            return Optional.of("it is marked immutable or serverOnly");
        }
        if (link.derived().source() instanceof Derived.Sum sum
                && link.source()
                        .field(sum.field())
                        .filter(field -> field.derived() != null)
                        .isPresent()) {
            return Optional.of("it adds up " + sum.field() + ", which is itself a counter");
        }
        return Optional.empty();
    }

    KeptCounter resolve(Map<Operation, List<Permit>> permits, @Nullable IdTerm id) {
        Map<Integer, IdTerm> ids = new HashMap<>();
        sameIds.forEach((inSource, inHolder) -> ids.put(inHolder, new IdTerm.Segment(inSource)));
        if (via != null && via.field().type() == FieldType.REFERENCE) {
            FieldPath field = via.path();
            wildcardPositions().forEach(at -> ids.putIfAbsent(at, new IdTerm.ReferenceId(field, at)));
        } else if (via != null && via.field().type() == FieldType.STRING) {
            ids.put(anchor, new IdTerm.FieldValue(via.path(), FieldType.STRING));
        }
        DocumentRef holder = document(link.holder().path(), ids);
        return new KeptCounter(
                link,
                link.holder().field(link.field()).map(Field::type).orElse(FieldType.INTEGER),
                via,
                anchor,
                holder,
                movers(permits, id, holder != null));
    }

    private IntStream wildcardPositions() {
        return link.holder().path().wildcardPositions().stream().mapToInt(at -> at);
    }

    private List<KeptCounter.Mover> movers(
            Map<Operation, List<Permit>> permits, @Nullable IdTerm id, boolean holderKnown) {
        List<KeptCounter.Mover> movers = new ArrayList<>();
        for (Operation operation : List.of(Operation.CREATE, Operation.DELETE)) {
            for (Permit permit : permits.getOrDefault(operation, List.of())) {
                // Where several documents could claim the same counted one, its appearing proves nothing.
                DocumentRef counted = holderKnown ? counted(permit, id) : null;
                movers.add(new KeptCounter.Mover(operation, permit, caller(permit, counted != null), counted));
            }
        }
        movers.sort(Comparator.comparingInt(
                mover -> mover.counted() == null ? 2 * mover.caller().lookups().size() : 1));
        return List.copyOf(movers);
    }

    private @Nullable DocumentRef counted(Permit permit, @Nullable IdTerm id) {
        Map<Integer, IdTerm> ids = new HashMap<>();
        if (id instanceof IdTerm.Joined joined) {
            List<IdTerm> parts = joined.parts().stream()
                    .flatMap(part -> idPart(part, permit).stream())
                    .toList();
            if (parts.size() == joined.parts().size()) {
                ids.put(sourcePath.size() - 1, new IdTerm.Joined(parts));
            }
        }
        for (Condition condition : permit.conditions()) {
            if (condition instanceof Condition.OwnsId owns) {
                ids.put(owns.index(), new IdTerm.Caller());
            }
        }
        sameIds.forEach((inSource, inHolder) -> ids.put(inSource, new IdTerm.Segment(inHolder)));
        return document(link.source().path(), ids);
    }

    private Optional<IdTerm> idPart(IdTerm part, Permit permit) {
        FieldPath field = part instanceof IdTerm.FieldValue value ? value.field() : ((IdTerm.ReferenceId) part).field();
        if (isVia(field)) {
            return Optional.of(new IdTerm.Segment(anchor));
        }
        return permit.conditions().contains(new Condition.OnField(null, field, new FieldTest.IsCaller()))
                ? Optional.of(new IdTerm.Caller())
                : Optional.empty();
    }

    private Permit caller(Permit permit, boolean tied) {
        List<Condition> asked = new ArrayList<>();
        // A custom expression cannot be asked here, and leaving the counter to the signed-out would be worse.
        if (permit.needsSignIn() || (permit.isCustom() && !tied)) {
            asked.add(new Condition.SignedIn());
        }
        // The counted document's own rules test the whole grant, so a tied counter need not.
        if (!tied) {
            permit.conditions().forEach(condition -> fromHolder(condition).ifPresent(asked::add));
        }
        return Permit.of(permit.grant(), asked);
    }

    private Optional<Condition> fromHolder(Condition condition) {
        if (Lists.any(condition.ids(), id -> id.source().isPresent())
                || (!condition.ids().isEmpty() && condition instanceof Condition.Claim)
                || (condition instanceof Condition.OnField on
                        && on.test().operand().isPresent())) {
            return Optional.empty();
        }
        return condition.match(
                signedIn -> Optional.empty(),
                owns -> Optional.ofNullable(sameIds.get(owns.index())).map(Condition.OwnsId::new),
                Optional::of,
                test -> {
                    DocumentRef other = test.document();
                    if (other != null) {
                        return fromHolder(other).map(moved -> new Condition.OnField(moved, test.field(), test.test()));
                    }
                    return isVia(test.field()) && test.test() instanceof FieldTest.IsCaller
                            ? Optional.of(new Condition.OwnsId(anchor))
                            : Optional.empty();
                },
                exists -> fromHolder(exists.document()).map(Condition.Exists::new),
                custom -> Optional.empty(),
                only -> Optional.empty(),
                keeps -> Optional.empty(),
                Optional::of,
                not -> fromHolder(not.test()).map(Condition.Not::new),
                sets -> Optional.empty(),
                moves -> Optional.empty());
    }

    private Optional<DocumentRef> fromHolder(DocumentRef document) {
        List<IdTerm> terms = new ArrayList<>();
        for (IdTerm term : document.segments()) {
            if (term instanceof IdTerm.Segment segment) {
                Integer same = sameIds.get(segment.index());
                if (same == null) {
                    return Optional.empty();
                }
                terms.add(new IdTerm.Segment(same));
            } else {
                terms.add(term);
            }
        }
        return Optional.of(new DocumentRef(terms));
    }

    private boolean isVia(FieldPath field) {
        return via != null && via.path().equals(field);
    }

    private static @Nullable DocumentRef document(PathTemplate path, Map<Integer, IdTerm> ids) {
        List<IdTerm> terms = new ArrayList<>();
        for (String segment : path.segments()) {
            IdTerm term = ids.get(terms.size());
            if (term == null && PathTemplate.isWildcard(segment)) {
                return null;
            }
            terms.add(term == null ? new IdTerm.Fixed(segment) : term);
        }
        return new DocumentRef(terms);
    }
}
