package dev.firedraft.sample;

import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.document.Change;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.Datum;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.firestore.document.DocumentPath;
import dev.firedraft.firestore.document.Write;
import dev.firedraft.schema.Claims;
import dev.firedraft.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the documents that claim unique values in step with those that hold them. */
public record UniqueValues(DocumentSchema schema) {
    /** The claims that this document is one of. */
    public Optional<Claims> claimsAt(DocumentPath path) {
        return Lists.first(
                schema.resolved().claims(),
                claims -> claims.path().segments().size() == path.segments().size()
                        && claims.path().isPrefixOf(path.template()));
    }

    /** The claim that a document's value needs; empty where it has no value that can be an id. */
    public static Optional<Document> claimOf(Claims claims, @Nullable Document holder) {
        if (holder == null) {
            return Optional.empty();
        }
        List<String> own = holder.path().collection();
        return holder.get(claims.unique().path())
                .flatMap(Datum::asId)
                .filter(DocumentPath::isId)
                .map(id -> Document.empty(DocumentPath.in(
                                Lists.replace(own, own.size() - 1, claims.path().collectionId()), id))
                        .with(Claims.HOLDER, new Datum.Text(holder.path().id())));
    }

    /** The data with the claims of these documents. */
    public Dataset claimed(List<Document> holders, Dataset data) {
        return data.withAll(Lists.flatMap(
                holders, holder -> Lists.found(of(holder.path()), claims -> claimOf(claims, holder))));
    }

    /** A commit with the claims that it has to make and to give up, unless it writes them itself. */
    public List<Write> completed(List<Write> writes, Dataset data) {
        Map<DocumentPath, Write> more = new LinkedHashMap<>();
        for (Change change : schema.resolved().claims().isEmpty() ? List.<Change>of() : Change.allOf(writes, data)) {
            for (Claims claims : of(change.path())) {
                Optional<Document> old = claimOf(claims, change.before());
                Optional<Document> next = claimOf(claims, change.after());
                if (!old.equals(next)) {
                    old.map(Document::path)
                            .filter(data::has)
                            .ifPresent(path -> more.putIfAbsent(path, new Write.Delete(path)));
                    next.ifPresent(claim -> more.put(claim.path(), Write.set(claim)));
                }
            }
        }
        writes.forEach(write -> more.remove(write.path()));
        return Lists.concat(writes, List.copyOf(more.values()));
    }

    /** Whether another document beside this one has the value. */
    static boolean isTaken(DocumentPath path, FieldPath field, Datum value, Dataset data) {
        return data.group(path.collectionId())
                .anyMatch(other -> other.get(field).equals(Optional.of(value))
                        && other.path().collection().equals(path.collection())
                        && !other.path().equals(path));
    }

    private List<Claims> of(DocumentPath holder) {
        return Lists.filter(schema.resolved().claims(), claims -> schema.holds(claims.holder(), holder));
    }
}
