package dev.firedraft.access;

import dev.firedraft.amount.Values;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.Limits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.CollectionDef;
import dev.firedraft.model.Field;
import dev.firedraft.model.FieldType;
import dev.firedraft.model.Format;
import dev.firedraft.model.Model;
import dev.firedraft.model.Scenario;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a model implies of the values that clients write, though it states no constraint. */
public final class ImpliedChecks {
    /** A {@code max} is an estimate, so the rules leave this much room above it. */
    public static final int TIMES_MAX = 10;

    private static final int URL_BYTES = 2_048;

    private final Uids uids;

    /** The rules are the same for every scenario, so they take the largest. */
    private final List<Values> scenarios;

    ImpliedChecks(Model model, Uids uids) {
        this.uids = uids;
        scenarios = Lists.map(
                Lists.insert(Lists.map(model.scenarios(), Scenario::name), 0, ""),
                scenario -> new Values(model, scenario));
    }

    /** A field, its elements and its values with a limit for each {@code max}, and a format for each id. Its members are left as they are. */
    public Field of(CollectionDef collection, FieldPath path, Field field) {
        return of(field, field.target().orElse(null), uids.fieldsOf(collection).contains(path));
    }

    /** A key of a map whose keys are data, as a string field. */
    public Field keyOf(CollectionDef collection, FieldPath path, Field map) {
        return of(
                Field.of("", FieldType.STRING).withSize(map.keySize()),
                null,
                uids.fieldsOf(collection).contains(path));
    }

    private Field of(Field field, @Nullable PathTemplate target, boolean uid) {
        Field limited = field.withSize(limited(field.size()))
                .withLength(field.type() == FieldType.VECTOR ? field.length() : limited(field.length()))
                .withOneOf(Lists.map(field.oneOf(), one -> of(one, one.references(), false)));
        Field values = field.values();
        if (field.type() == FieldType.ARRAY) {
            return limited.withItems(of(field.element(), target, uid));
        }
        if (field.type() != FieldType.STRING) {
            return values == null ? limited : limited.withValues(of(values, values.references(), false));
        }
        if (field.constraints().contains(Format.URL) && limited.size().limit().isEmpty()) {
            return limited.withSize(limited.size().withWorst(new Spread.Limit(URL_BYTES)));
        }
        boolean isId = (uid || target != null)
                && field.allowed().isEmpty()
                && field.patterns().isEmpty();
        return isId
                ? limited.with(uid || (target != null && uids.isKeyedByUser(target)) ? Format.UID : Format.ID)
                : limited;
    }

    private Spread limited(Spread spread) {
        double most = spread.worst() instanceof Spread.Estimate
                ? scenarios.stream()
                                .mapToDouble(values -> values.worstOf(spread).orElse(Double.POSITIVE_INFINITY))
                                .max()
                                .orElseThrow()
                        * TIMES_MAX
                : Double.POSITIVE_INFINITY;
        return most < Limits.DOCUMENT_BYTES ? spread.withWorst(new Spread.Limit((long) Math.ceil(most))) : spread;
    }
}
