package dev.firedraft.rules.eval;

import com.google.common.collect.Maps;
import dev.firedraft.firestore.Operation;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Edit;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.firestore.query.Operator;
import dev.firedraft.rules.condition.KnownTerms;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One request of a client for one document, or one branch of a query, with all that it meets.
 *
 * @param uid null for a caller who is signed out
 * @param path for a query, that of some document which it could return
 * @param edits what a create or an update writes
 * @param filters those of a query
 * @param query its {@code limit}, {@code offset} and {@code orderBy}, where it has them
 * @param alongside the other writes of the same commit
 */
@RecordBuilder
@RecordBuilder.Options(addClassRetainedGenerated = true)
public record Attempt(
        @Nullable String uid,
        Datum.MapOf claims,
        Operation operation,
        DocumentPath path,
        List<Edit> edits,
        List<Criterion.Compare> filters,
        Datum.MapOf query,
        boolean isOfGroup,
        List<Write> alongside,
        Dataset data,
        Stored stored)
        implements AttemptBuilder.With, Inputs {

    /** By a caller who is signed out, in an empty database. */
    public static Attempt of(Operation operation, DocumentPath path, Stored stored) {
        return new Attempt(
                null,
                Datum.MapOf.EMPTY,
                operation,
                path,
                List.of(),
                List.of(),
                Datum.MapOf.EMPTY,
                false,
                List.of(),
                Dataset.EMPTY,
                stored);
    }

    /** The document as a create or an update leaves it. */
    public Document written() {
        return new Write.Patch(path, edits, true).applyTo(data.find(path));
    }

    /** Those of its commit; none for a read. */
    public List<Write> writes() {
        return switch (operation) {
            case GET, LIST -> List.of();
            case CREATE -> Lists.insert(alongside, 0, new Write.Put(written(), true));
            case UPDATE ->
                Lists.insert(
                        alongside, 0, edits.isEmpty() ? Write.set(written()) : new Write.Patch(path, edits, false));
            case DELETE -> Lists.insert(alongside, 0, new Write.Delete(path));
        };
    }

    /** What a query's filters say that each result holds. */
    public Document filtered() {
        Document known = Document.empty(path);
        for (Criterion.Compare filter : filters) {
            known = filter.operator() == Operator.EQUAL && !filter.field().isDocumentName()
                    ? known.with(filter.field(), filter.value())
                    : known;
        }
        return known;
    }

    /** Whether it is a query that names its document, which is then judged as it is stored. */
    public boolean namesDocument() {
        return Lists.any(filters, filter -> filter.field().isDocumentName() && filter.operator() == Operator.EQUAL);
    }

    /** Whether it is a query of whose results the rules know only the filters. */
    public boolean isOpenQuery() {
        return operation == Operation.LIST && !namesDocument();
    }

    @Override
    public PathTemplate documents() {
        return !isOpenQuery()
                ? path.template()
                : new PathTemplate(
                        Lists.append(isOfGroup ? List.of(path.collectionId()) : path.collection(), KnownTerms.ANY_ID));
    }

    @Override
    public RuleValue id(int position) {
        String id = documents().segments().get(position);
        return isOpenQuery() && id.equals(KnownTerms.ANY_ID) ? Queries.NO_ID : new RuleValue.Text(id);
    }

    @Override
    public RuleValue request() {
        Map<String, RuleValue> request = new HashMap<>();
        request.put("auth", uid == null ? RuleValue.Null.VALUE : auth(uid));
        request.put("method", new RuleValue.Text(Words.of(operation)));
        request.put("time", new RuleValue.Time(stored.now()));
        request.put("path", isOpenQuery() ? RuleValue.Unknown.ANY : stored.path(path));
        if (operation == Operation.LIST) {
            request.put("query", Queries.settings(stored.value(query)));
        } else if (operation != Operation.GET) {
            request.put("resource", operation == Operation.DELETE ? RuleValue.Null.VALUE : stored.resource(written()));
        }
        return Requests.of(request);
    }

    private RuleValue auth(String user) {
        Map<String, RuleValue> token = new HashMap<>(Maps.transformValues(claims.entries(), stored::value));
        return Requests.auth(user, token);
    }

    @Override
    public RuleValue resource() {
        return isOpenQuery()
                ? Queries.resource(Lists.map(
                        filters,
                        filter -> new Queries.Filter(filter.field(), filter.operator(), stored.value(filter.value()))))
                : data.get(path).map(stored::resource).orElse(RuleValue.Null.VALUE);
    }

    @Override
    public RuleValue document(List<RuleValue> ids, boolean after) {
        List<RuleValue.Text> known = Lists.ofType(ids, RuleValue.Text.class);
        return known.size() < ids.size()
                ? RuleValue.Unknown.ANY
                : (after ? data.after(writes()) : data)
                        .get(new DocumentPath(Lists.map(known, RuleValue.Text::value)))
                        .map(stored::resource)
                        .orElse(RuleValue.Null.VALUE);
    }
}
