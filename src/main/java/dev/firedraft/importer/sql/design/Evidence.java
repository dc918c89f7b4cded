package dev.firedraft.importer.sql.design;

import dev.firedraft.amount.Defaults;
import dev.firedraft.amount.Values;
import dev.firedraft.importer.sql.dump.ForeignKey;
import dev.firedraft.importer.sql.dump.SqlSchema;
import dev.firedraft.importer.sql.query.AppQuery;
import dev.firedraft.importer.sql.query.Joined;
import dev.firedraft.importer.sql.query.Source;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** How the application's statements use each table, weighed by how often they run. */
final class Evidence {
    /** One use of a table by a statement. */
    record Use(AppQuery query, Source source, double perDay, boolean drives) {
        Optional<Joined> link(ForeignKey key) {
            return Lists.first(
                    query.links(),
                    link -> link.key().equals(key) && link.child().equals(source));
        }
    }

    private final SqlSchema schema;
    private final List<Use> uses = new ArrayList<>();

    Evidence(SqlSchema schema, List<AppQuery> queries) {
        this.schema = schema;
        Values values = new Values(Model.named(""), "");
        for (AppQuery query : queries) {
            Source driver = query.driver(schema);
            double perDay = values.of(query.perDay()).orElse(Defaults.CALLS_PER_DAY);
            for (Source source : query.sources()) {
                uses.add(new Use(query, source, perDay, source.equals(driver)));
            }
        }
    }

    List<Use> of(String table, AppQuery.Verb verb) {
        return Lists.filter(
                uses, use -> use.query.verb() == verb && use.source.table().equals(table));
    }
    /** Whether the statement comes to the child's rows from their parent, or knows the parent's key. */
    boolean startsAtParent(Use use, ForeignKey key) {
        return use.query().fixed(use.source()).containsAll(key.columns())
                || use.link(key).filter(link -> !comesFromChild(use, link)).isPresent();
    }

    private boolean comesFromChild(Use use, Joined link) {
        List<Joined> others = Lists.filter(use.query.links(), other -> !other.equals(link));
        return Joined.reached(link.child(), others).contains(use.query.driver(schema));
    }
    /** Yes if the uses that pass the test make up this share of all calls. {@code does} is a verb phrase. */
    static Concern.Answer weigh(List<Use> all, Predicate<Use> test, double enough, String does) {
        List<Use> some = Lists.filter(all, test);
        if (some.isEmpty()) {
            return new Concern.Answer(false, "No statement " + does + ".");
        }
        double share = calls(some) / Math.max(Double.MIN_VALUE, calls(all));
        return new Concern.Answer(
                share >= enough,
                busiest(some) + " " + does + ". Such statements make "
                        + (share < 0.01 ? "under 1" : Math.round(share * 100)) + "% of the calls that read "
                        + all.get(0).source().table() + ".");
    }

    static String busiest(List<Use> some) {
        Use busiest = Collections.max(some, Comparator.comparingDouble(Use::perDay));
        return "“" + busiest.query.name() + "”";
    }

    static double calls(List<Use> some) {
        return some.stream().mapToDouble(Use::perDay).sum();
    }
}
