package dev.firedraft.importer.sql.build;

import dev.firedraft.importer.sql.design.Mapping;
import dev.firedraft.importer.sql.design.Relationship;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.Joined;
import dev.firedraft.importer.sql.query.Source;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which of a statement's tables come in one document. Each such unit is named by the table whose document it is. */
final class Units {
    private final Homes homes;
    private final List<Source> sources;
    private final List<Joined> links;
    /** For a table that lies in another's document, the join that leads there. */
    private final Map<Source, Joined> absorbed = new HashMap<>();

    Units(Homes homes, AppQuery query) {
        this.homes = homes;
        sources = new ArrayList<>(query.sources());
        links = new ArrayList<>(query.links());
        for (int i = 0; i < sources.size(); i++) {
            Source source = sources.get(i);
            homes.nesting(source.table())
                    .filter(key -> homes.is(key, Mapping.EMBEDDED))
                    .ifPresent(key -> absorbed.put(source, toHolder(source, key)));
        }
        for (Joined link : links) {
            boolean onlyUser = Collections.frequency(Lists.map(links, Joined::parent), link.parent()) == 1;
            if (onlyUser
                    && !absorbed.containsValue(link)
                    && (homes.is(link.key(), Mapping.INLINED) || isCopied(link, query))) {
                absorbed.putIfAbsent(link.parent(), link);
            }
        }
    }
    /** A statement that reads only embedded rows still has to read their holder. */
    private Joined toHolder(Source source, ForeignKey key) {
        Optional<Joined> joined = Lists.first(
                links, link -> link.child().equals(source) && link.key().equals(key));
        if (joined.isPresent()) {
            return joined.get();
        }
        Joined link = new Joined(source, new Source(source.alias() + " " + key.parent(), key.parent()), key);
        sources.add(link.parent());
        links.add(link);
        return link;
    }

    private boolean isCopied(Joined link, AppQuery query) {
        List<String> id = homes.schema.table(link.key().parent()).primaryKey();
        Relationship found = homes.relationship(link.key()).orElse(null);
        if (found == null || found.shape().nests() || !query.endsAt(link.parent())) {
            return false;
        }
        List<String> copied = found.shape().copies() ? found.copied() : List.of();
        return Lists.all(query.needs(link.parent()), column -> id.equals(List.of(column)) || copied.contains(column));
    }

    List<Source> heads() {
        return Lists.filter(sources, source -> !absorbed.containsKey(source));
    }

    Source head(Source source) {
        Joined link = absorbed.get(source);
        return link == null ? source : head(link.other(source));
    }
    /** The joins that lead from one document to another. */
    List<Joined> lookUps() {
        return Lists.filter(links, link -> !absorbed.containsValue(link));
    }
    /** Empty for a table that has neither a collection nor, in this statement, a holder. */
    Optional<Stored> stored(Source source) {
        Joined link = absorbed.get(source);
        if (link == null) {
            return homes.home(source.table()).map(Homes.Home::stored);
        }
        return stored(link.other(source))
                .map(holder -> (link.child().equals(source) ? holder.embedded : holder.parents).get(link.key()));
    }

    Optional<ColumnPlace> place(Source.Ref ref) {
        return stored(ref.source()).map(stored -> stored.columns.get(ref.column()));
    }
    /** What one side of a join compares. */
    Optional<ColumnPlace> end(Joined link, Source side) {
        boolean isChild = link.child().equals(side);
        if (homes.relationship(link.key()).isEmpty() || homes.is(link.key(), Mapping.INLINED)) {
            List<String> columns = isChild ? link.key().columns() : link.key().parentColumns();
            return place(side.ref(columns.isEmpty() ? "" : columns.get(0)));
        }
        return stored(side).map(stored -> isChild ? stored.links.get(link.key()) : stored.id);
    }
}
