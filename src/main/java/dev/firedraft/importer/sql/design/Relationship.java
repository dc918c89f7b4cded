package dev.firedraft.importer.sql.design;

import static java.util.Objects.requireNonNull;

import dev.firedraft.importer.sql.dump.ForeignKey;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;

/**
 * A foreign key, and what was decided about it.
 *
 * @param owned whether the child's rows could live under the parent's
 * @param options the shapes that the other decisions leave open
 * @param copied the parent's columns that a copy would hold
 */
@RecordBuilder
public record Relationship(
        ForeignKey key,
        boolean owned,
        Map<Concern, Concern.Answer> answers,
        List<Mapping> options,
        Mapping recommended,
        String reason,
        Mapping shape,
        List<String> copied)
        implements RelationshipBuilder.With {
    public Concern.Answer answer(Concern question) {
        return requireNonNull(answers.get(question));
    }

    public String wording(Concern question) {
        return question.wording(key, owned);
    }
}
