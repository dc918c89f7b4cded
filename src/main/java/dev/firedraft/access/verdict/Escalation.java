package dev.firedraft.access.verdict;

import dev.firedraft.access.Guard;
import dev.firedraft.access.Permit;
import dev.firedraft.finding.Finding;
import dev.firedraft.finding.FindingType;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Operation;
import dev.firedraft.model.GrantWords;
import dev.firedraft.model.Place;
import dev.firedraft.support.Words;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A write after which its caller may do something that they could not.
 *
 * @param field what the write changes; null where it is the document's being there that counts
 * @param gain what the caller can then do, to follow "and then": {@code get secrets/{id}}
 */
public record Escalation(
        Guard holder,
        Operation write,
        Permit writer,
        @Nullable FieldPath field,
        String gain) {
    public Finding finding() {
        String act = write == Operation.UPDATE
                ? "change " + field + " of " + holder.path()
                : Words.of(write) + " " + holder.path()
                        + (field == null || write == Operation.DELETE ? "" : " with any " + field);
        String remedy = write == Operation.DELETE
                ? "Leave the delete to a server" + (field == null ? "." : ", or let its grant test " + field + ".")
                : field == null
                        ? "Leave the create to a server, or to those who have that access."
                        : "Keep that grant from writing " + field + ", or mark the field serverOnly.";
        return FindingType.PRIVILEGE_ESCALATION.at(
                new Place(holder.path(), field, null),
                write == Operation.DELETE
                        ? "Users can shed " + (field == null ? "their document of " + holder.path() : field)
                        : "Users can raise their own access through " + (field == null ? holder.path() : field),
                StringUtils.capitalize(GrantWords.of(writer.grant())) + " may " + act + ", and then " + gain + ". "
                        + remedy);
    }
}
