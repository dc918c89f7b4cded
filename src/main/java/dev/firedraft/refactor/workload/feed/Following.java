package dev.firedraft.refactor.workload.feed;

import static java.util.Objects.requireNonNullElse;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Extent;
import dev.firedraft.analysis.Analysis;
import dev.firedraft.edit.Names;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.model.Access;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Amount;
import dev.firedraft.model.Clause;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Flag;
import dev.firedraft.model.Grant;
import dev.firedraft.model.IdScheme;
import dev.firedraft.model.Spread;
import dev.firedraft.model.Step;
import dev.firedraft.model.Value;
import dev.firedraft.refactor.AmountArithmetic;
import dev.firedraft.refactor.Grants;
import dev.firedraft.refactor.StepRef;
import dev.firedraft.refactor.Steps;
import dev.firedraft.refactor.Usages;
import dev.firedraft.schema.Link;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Who follows whom, read the other way round: the query for the followers of one author.
 *
 * @param relation the collection that the audience is read from, as it has to be
 * @param recipient where that collection holds a follower's id
 */
record Following(CollectionDef relation, FieldPath followed, FieldOrWildcard recipient) {
    /** From the step that reads a user's list or, where the list is a parameter, from the one relation that could give it. */
    static Optional<Following> of(Analysis analysis, StepRef pull, Value list, CollectionDef users) {
        if (list instanceof Value.StepResult result) {
            return pull.named(result.stepId())
                    .filter(read -> read.reads() && read.collections().size() == 1)
                    .flatMap(read -> readBy(read.collection(analysis), read.step(), result.field(), users));
        }
        List<Following> relations = Lists.found(
                analysis.links().to(users, Link.Reference.class), reference -> declaredBy(reference, users));
        if (!(list instanceof Value.Parameter parameter) || relations.size() > 1) {
            return Optional.empty();
        }
        return Optional.of(
                relations.isEmpty() ? invented(analysis, pull.pattern(), parameter, users) : relations.get(0));
    }

    Step.Query audience(String author) {
        boolean inArray = relation.has(followed, field -> field.type() == FieldType.ARRAY);
        return Step.Query.of(PathTemplate.parse(relation.collectionId()))
                .withScope(relation.path().depth() == 1 ? QueryScope.COLLECTION : QueryScope.COLLECTION_GROUP)
                .withWhere(List.of(new Clause.Compare(
                        followed, inArray ? Operator.ARRAY_CONTAINS : Operator.EQUAL, new Value.Parameter(author))));
    }

    private static Optional<Following> readBy(CollectionDef relation, Step read, FieldPath field, CollectionDef users) {
        List<Clause> where = read instanceof Step.Query query ? query.where() : List.of();
        boolean own = users.path().isPrefixOf(relation.path()) && Steps.idAt(read, 1) instanceof Value.Caller;
        if (own && where.isEmpty()) {
            return Optional.of(under(relation, field, users));
        }
        return where.size() == 1
                        && where.get(0) instanceof Clause.Compare filter
                        && filter.operator() == Operator.EQUAL
                        && filter.value() instanceof Value.Caller
                        && !field.isDocumentName()
                ? Optional.of(new Following(relation, field, FieldOrWildcard.of(filter.field())))
                : Optional.empty();
    }

    /** A query across a group cannot filter by the last id alone, so that is stored in a field too. */
    private static Following under(CollectionDef relation, FieldPath field, CollectionDef users) {
        FieldOrWildcard follower = FieldOrWildcard.at(relation.path(), 1);
        if (!field.isDocumentName()) {
            return new Following(relation, field, follower);
        }
        String name = Names.unique("followedId", relation::hasField);
        return new Following(
                relation.withFields(Lists.append(relation.fields(), pointer(name, users)))
                        .withId(new IdScheme.FromFields(List.of(name))),
                FieldPath.of(name),
                follower);
    }

    private static Optional<Following> declaredBy(Link.Reference reference, CollectionDef users) {
        CollectionDef holder = reference.holder();
        FieldPath field = requireNonNullElse(reference.field(), FieldPath.DOCUMENT_NAME);
        // A user's own list, by its name, since the same shape could as well list their followers.
        boolean namedSo = (holder.collectionId() + field)
                .toLowerCase(Locale.ROOT)
                .matches(".*(following|follows|followed|subscription|friend).*");
        if (users.path().isPrefixOf(holder.path())) {
            return namedSo && holder.fanOut() == null ? Optional.of(under(holder, field, users)) : Optional.empty();
        }
        return Grants.of(holder, Operation.CREATE).stream()
                .flatMap(grant -> Grants.tests(grant).stream())
                .flatMap(test -> test instanceof Grant.Owner owner ? owner.holder().field().stream() : Stream.empty())
                .filter(owner -> !field.isDocumentName() && !owner.equals(field))
                .filter(owner -> namedSo || holder.idFields().containsAll(List.of(owner, field)))
                .findFirst()
                .map(owner -> new Following(holder, field, FieldOrWildcard.of(owner)));
    }

    private static Following invented(
            Analysis analysis, AccessPattern pattern, Value.Parameter list, CollectionDef users) {
        Spread length = Lists.first(
                        pattern.params(), declared -> declared.name().equals(list.name()))
                .map(AccessPattern.ListParameter::length)
                .orElse(Spread.NONE);
        Amount each = AmountArithmetic.typical(AmountArithmetic.stated(length, Extent.exactly(Defaults.LENGTH)));
        List<Grant> follower = List.of(Grant.Owner.of("followerId"));
        String id = new Usages(analysis).freeId("follows", "followings");
        Amount count = AmountArithmetic.product(AmountArithmetic.typicalPerParent(analysis, users), each);
        CollectionDef follows = CollectionDef.at(new PathTemplate(List.of(id, "{followId}")))
                .withDescription("Who follows whom: one document for each pair.")
                .withCount(Spread.NONE.withTypical(count))
                .withId(new IdScheme.FromFields(List.of("followerId", "followedId")))
                .withFields(List.of(pointer("followerId", users), pointer("followedId", users)))
                .withAccess(new Access(Map.of(
                        Operation.GET,
                        follower,
                        Operation.LIST,
                        follower,
                        Operation.CREATE,
                        follower,
                        Operation.DELETE,
                        follower)));
        return new Following(follows, FieldPath.of("followedId"), FieldOrWildcard.field("followerId"));
    }

    private static Field pointer(String name, CollectionDef users) {
        return Field.of(name, FieldType.STRING).withReferences(users.path()).with(Flag.IMMUTABLE);
    }
}
