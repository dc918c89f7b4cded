package dev.firedraft.ui.run;

import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Criterion;
import dev.firedraft.firestore.document.Search;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.firestore.query.QueryScope;
import dev.firedraft.support.Lists;
import dev.firedraft.support.Words;
import dev.firedraft.ui.sandbox.DatumWords;
import dev.firedraft.verify.project.Request;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A call to Firestore on one line, with its values. */
final class RequestWords {
    private RequestWords() {}

    static String of(Request request, List<Change> changes) {
        if (request instanceof Request.Commit commit) {
            List<String> writes = Lists.distinct(Lists.map(
                    commit.writes(),
                    write -> Lists.first(changes, change -> change.path().equals(write.path()))
                                    .map(change -> Words.of(change.operation()))
                                    .orElse(write instanceof Write.Delete ? "delete" : "write")
                            + " " + write.path().collectionId()));
            return String.join(", ", Lists.concat(Lists.map(commit.reads(), read -> of(read, changes)), writes));
        }
        return request instanceof Request.Get get ? "get " + get.path() : of(((Request.Find) request).search());
    }

    private static String of(Search search) {
        return (search.aggregate().isEmpty()
                        ? ""
                        : Lists.join(search.aggregate(), figure -> Words.of(figure.kind()), ", ") + " ")
                + (search.scope() == QueryScope.COLLECTION_GROUP ? "every " : "")
                + String.join("/", search.collection())
                + (search.where().isEmpty() ? "" : " where " + of(search.where()))
                + (search.orderBy().isEmpty()
                        ? ""
                        : " order by "
                                + Lists.join(
                                        search.orderBy(),
                                        order -> order.field() + " " + Words.of(order.direction()),
                                        ", "))
                + (search.after() == null
                        ? ""
                        : " after " + search.after().path().id())
                + (search.offset() == 0 ? "" : " offset " + search.offset())
                + (search.limit() == null ? "" : " limit " + search.limit());
    }

    private static String of(List<Criterion> where) {
        return Lists.join(
                where,
                criterion -> criterion instanceof Criterion.Compare filter
                        ? filter.field() + " " + filter.operator().symbol() + " "
                                + StringUtils.abbreviate(DatumWords.of(filter.value()), 60)
                        : "(" + Lists.join(((Criterion.Or) criterion).branches(), RequestWords::of, " or ") + ")",
                " and ");
    }
}
