package dev.firedraft.access.verdict;

import dev.firedraft.access.CopyCheck;
import dev.firedraft.access.Guard;
import dev.firedraft.access.IdTerm;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.Transform;
import dev.firedraft.model.Assignment;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.schema.Address;
import dev.firedraft.schema.Claims;
import dev.firedraft.schema.PlacedField;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Judges what ties a write to its path and to other documents: its id, its parents' ids, its copies and its unique values. */
final class TiedWrites {
    private TiedWrites() {}

    /** Why the rules refuse a create for the ids that it states, as a sentence. */
    static Optional<String> wrongId(Guard guard, Address address, Map<FieldPath, Value> values) {
        Function<IdTerm, Optional<Address.Id>> literal =
                term -> Optional.of(term.at(address, field -> Subject.valueAt(values, field)))
                        .filter(id -> id.kind() == Address.Kind.LITERAL);
        for (Map.Entry<PlacedField, Integer> parent : guard.ties().parentIds().entrySet()) {
            Address.Id above = address.ids().get(2 * parent.getValue() - 1);
            if (parent.getKey().field().type() == FieldType.STRING
                    && above.kind() == Address.Kind.LITERAL
                    && literal.apply(new IdTerm.FieldValue(parent.getKey().path(), FieldType.STRING))
                            .filter(id -> !id.equals(above))
                            .isPresent()) {
                return Optional.of(
                        parent.getKey().path() + " must be the id in its path, which is " + above.text() + ".");
            }
        }
        return Lists.first(
                        guard.ties().plainIdParts(),
                        part -> literal.apply(part)
                                .filter(id -> id.text().contains("_"))
                                .isPresent())
                .flatMap(IdTerm::source)
                .map(field -> "The id joins its fields by underscores, so " + field + " may hold none.")
                .or(() -> Optional.ofNullable(guard.id())
                        .flatMap(literal)
                        .filter(id -> address.last().kind() == Address.Kind.LITERAL && !id.equals(address.last()))
                        .map(id -> "The id must be its fields' values joined by underscores, which is " + id.text()
                                + "."));
    }

    /** Why the rules refuse a write that points at no source, where a copy cannot be left out. */
    static Optional<String> noSource(Guard guard, Step.Write write) {
        return Lists.firstFound(
                guard.ties().copies(),
                check -> Optional.ofNullable(check.via())
                        .filter(via -> check.array() == null
                                && write.values().contains(new Assignment(via.path(), Transform.SET, new Value.Null())))
                        .flatMap(via -> Lists.first(
                                        check.copies(),
                                        copy -> !copy.field().optional()
                                                && !copy.field().nullable()
                                                && guard.collection().fields().contains(copy.field()))
                                .map(copy -> copy.path() + " is a copy, and has no source where " + via.path()
                                        + " is null. Make it nullable.")));
    }

    /** Why the rules refuse an update that changes a copy and not its source. */
    static Optional<String> loneCopy(Guard guard, Step.Write update) {
        return Lists.firstFound(
                Lists.filter(
                        guard.ties().copies(),
                        check -> check.array() == null && !check.isRunBy(Operation.UPDATE, update.namedFields())),
                check -> Lists.first(
                                check.copies(),
                                copy -> Lists.any(update.namedFields(), named -> named.startsWith(copy.path())))
                        .map(copy -> "No client can change " + copy.path() + " by itself, because it is a copy."));
    }

    /** The documents that the rules read for a write's copies and claims. Those for each element of an array are left to the bill, which knows its length. */
    static List<PathTemplate> lookups(Guard guard, Address address, Step.Write write, Operation operation) {
        Function<FieldPath, Optional<Value>> stated =
                field -> Lists.first(write.values(), value -> value.field().equals(field))
                        .map(Assignment::value);
        List<PathTemplate> read = new ArrayList<>();
        for (CopyCheck check : guard.ties().copies()) {
            boolean pointsNowhere =
                    check.via() != null && stated.apply(check.via().path()).equals(Optional.of(new Value.Null()));
            if (check.inElement().isEmpty() && check.isRunBy(operation, write.namedFields()) && !pointsNowhere) {
                read.add(check.source().at(address, stated).path());
            }
        }
        for (Claims claims : guard.ties().unique()) {
            FieldPath field = claims.unique().path();
            boolean changes = operation == Operation.UPDATE && Lists.any(write.namedFields(), field::startsWith);
            if (changes
                    || (operation == Operation.CREATE
                            && !claims.unique().field().serverOnly())) {
                read.addAll(List.of(claimOf(claims, address, "new " + field), address.path()));
            }
            if (changes || operation == Operation.DELETE) {
                read.addAll(List.of(claimOf(claims, address, "old " + field), address.path()));
            }
        }
        return Lists.distinct(read);
    }

    private static PathTemplate claimOf(Claims claims, Address holder, String value) {
        return new PathTemplate(Lists.concat(
                holder.path().segments().subList(0, holder.ids().size() - 2),
                List.of(
                        claims.path().collectionId(),
                        "{" + value + " of " + holder.last().text() + "}")));
    }
}
