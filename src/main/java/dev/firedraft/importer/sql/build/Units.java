package dev.firedraft.importer.sql.build;

import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.Joined;
import dev.firedraft.importer.sql.query.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which of a statement's tables come in one document. Each such unit is named by the table whose document it is. */
final class Units {
    private final Homes plan;
    private final List<Source> sources;
    private final List<Joined> links;
    /** For a table that lies in another's document, the join that leads there. */
    private final Map<Source, Joined> absorbed = new HashMap<>();

    Units(Homes plan, AppQuery query) {
        this.plan = plan;
        sources = new ArrayList<>(query.sources());
        links = new ArrayList<>(query.links());
        for (int i = 0; i < sources.size(); i++) {
            Source source = sources.get(i);
            plan.nesting(source.table())
                    .filter(key -> plan.is(key, Mapping.EMBEDDED))
                    .ifPresent(key -> absorbed.put(source, toHolder(source, key)));
        }
        for (Joined link : links) {
            boolean onlyUser = links.stream()
                            .filter(other -> other.parent().equals(link.parent()))
                            .count()
                    == 1;
            if (onlyUser
                    && !absorbed.containsValue(link)
                    && (plan.is(link.key(), Mapping.INLINED) || isCopied(link, query))) {
                absorbed.putIfAbsent(link.parent(), link);
            }
        }
    }
    /** A statement that reads only embedded rows still has to read their holder. */
    private Joined toHolder(Source source, ForeignKey key) {
        Optional<Joined> joined = links.stream()
                .filter(link -> link.child().equals(source) && link.key().equals(key))
                .findFirst();
        if (joined.isPresent()) {
            return joined.get();
        }
        Joined link = new Joined(source, new Source(source.alias() + " " + key.parent(), key.parent()), key);
        sources.add(link.parent());
        links.add(link);
        return link;
    }

    private boolean isCopied(Joined link, AppQuery query) {
        List<String> id = plan.schema.table(link.key().parent()).primaryKey();
        return query.endsAt(link.parent())
                && plan.relationship(link.key())
                        .filter(found -> !found.shape().nests())
                        .filter(found -> query.needs(link.parent()).stream()
                                .allMatch(column -> id.equals(List.of(column))
                                        || (found.shape().copies()
                                                && found.copied().contains(column))))
                        .isPresent();
    }

    List<Source> heads() {
        return sources.stream().filter(source -> !absorbed.containsKey(source)).toList();
    }

    Source head(Source source) {
        Joined link = absorbed.get(source);
        return link == null ? source : head(link.other(source));
    }
    /** The joins that lead from one document to another. */
    List<Joined> lookUps() {
        return links.stream().filter(link -> !absorbed.containsValue(link)).toList();
    }
    /** Empty for a table that has neither a collection nor, in this statement, a holder. */
    Optional<Stored> stored(Source source) {
        Joined link = absorbed.get(source);
        if (link == null) {
            return plan.home(source.table()).map(Homes.Home::stored);
        }
        return stored(link.other(source))
                .map(holder -> (link.child().equals(source) ? holder.embedded : holder.parents).get(link.key()));
    }

    Optional<ColumnPlace> spot(Source.Ref ref) {
        return stored(ref.source()).map(stored -> stored.columns.get(ref.column()));
    }
    /** What one side of a join compares. */
    Optional<ColumnPlace> end(Joined link, Source side) {
        boolean isChild = link.child().equals(side);
        if (plan.relationship(link.key()).isEmpty() || plan.is(link.key(), Mapping.INLINED)) {
            return spot(side.ref((isChild ? link.key().columns() : link.key().parentColumns())
                    .stream().findFirst().orElse("")));
        }
        return stored(side).map(stored -> isChild ? stored.links.get(link.key()) : stored.id);
    }
}
