package dev.firedraft.files.model;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Amount;
import dev.firedraft.model.FieldOrWildcard;
import dev.firedraft.model.Spread;
import dev.firedraft.support.Words;
import dev.firedraft.support.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The small values that every part of the file is made of: words, paths, amounts and spreads. */
public final class CommonFormat {
    private static final String UNBOUNDED = "unbounded";

    /** Numbers that read back as the same text, which a negative zero does not. */
    private static final Pattern PLAIN_NUMBER = Pattern.compile(
            "(?!-[0.]*$)-?(0|[1-9][0-9]{0," + (Cursor.MAX_DIGITS - 1) + "})(\\.[0-9]{1," + Cursor.MAX_DIGITS + "})?");

    private CommonFormat() {}

    static <E extends Enum<E>> E word(Cursor at, Class<E> type) throws FileProblem {
        return at.choice(List.of(type.getEnumConstants()), Words::of);
    }

    static <E extends Enum<E>> E wordOr(Cursor at, E byDefault) throws FileProblem {
        return at.isPresent() ? word(at, byDefault.getDeclaringClass()) : byDefault;
    }

    static PathTemplate path(Cursor at) throws FileProblem {
        return PathTemplate.parse(at.text());
    }

    static FieldPath fieldPath(Cursor at) throws FileProblem {
        return FieldPath.parse(at.text());
    }

    static FieldOrWildcard fieldOrWildcard(Cursor at) throws FileProblem {
        return FieldOrWildcard.parse(at.text());
    }

    static Amount amount(Cursor at) throws FileProblem {
        if (!at.node().isNumber() && !at.node().isTextual()) {
            throw at.expected("a number or a formula");
        }
        return new Amount(at.node().isNumber() ? at.number().toPlainString() : at.text());
    }

    /** {@link Spread#NONE} when absent. */
    static Spread spread(Cursor at) throws FileProblem {
        return spread(at, List.of("typical", "max", "limit", "growthPerDay"));
    }

    /** A size or a length, which may have a {@code min}. */
    static Spread bounded(Cursor at) throws FileProblem {
        return spread(at, List.of("typical", "min", "max", "limit", "growthPerDay"));
    }

    private static Spread spread(Cursor at, List<String> keys) throws FileProblem {
        if (at.node().isNumber() || at.node().isTextual()) {
            return Spread.NONE.withTypical(amount(at));
        }
        if (at.isPresent() && !at.node().isObject()) {
            throw at.expected("a number, a formula or an object such as {\"typical\": 3, \"max\": 200}");
        }
        at.only(keys);
        return new Spread(
                at.get("typical").orNull(CommonFormat::amount),
                worst(at),
                at.get("growthPerDay").orNull(CommonFormat::amount),
                at.get("min").orNull(Cursor::whole));
    }

    private static Spread.@Nullable Worst worst(Cursor at) throws FileProblem {
        if (at.has("limit")) {
            if (at.has("max")) {
                throw at.get("limit")
                        .keyProblem(
                                "A spread takes \"max\", an estimate, or \"limit\", which the rules enforce, but not both.");
            }
            return new Spread.Limit(at.get("limit").whole());
        }
        Amount max = at.get("max").orNull(CommonFormat::amount);
        if (max == null) {
            return null;
        }
        return max.text().equals(UNBOUNDED) ? new Spread.Unbounded() : new Spread.Estimate(max);
    }

    static Json write(Enum<?> word) {
        return Json.of(Words.of(word));
    }

    static Json write(PathTemplate path) {
        return Json.of(path.toString());
    }

    static Json write(FieldPath path) {
        return Json.of(path.toString());
    }

    static Json write(Amount amount) {
        return PLAIN_NUMBER.matcher(amount.text()).matches() ? new Json.Scalar(amount.text()) : Json.of(amount.text());
    }

    static Json write(Spread spread) {
        if (spread.typical() != null && spread.equals(Spread.NONE.withTypical(spread.typical()))) {
            return write(spread.typical());
        }
        Json.Members members = Json.object()
                .putPresent("typical", spread.typical(), CommonFormat::write)
                .putPresent("min", spread.min(), Json::of);
        Optional.ofNullable(spread.worst())
                .ifPresent(worst -> worst.match(
                        estimate -> members.put("max", write(estimate.max())),
                        unbounded -> members.put("max", UNBOUNDED),
                        limit -> members.put("limit", Json.of(limit.value()))));
        return members.putPresent("growthPerDay", spread.growthPerDay(), CommonFormat::write)
                .build();
    }

    /** A list of fields or steps: several never share a line, so that a change to one is a change to one line. */
    static <T> Json.Group rows(List<T> items, Function<? super T, ? extends Json> write) {
        return Json.array(items, write).tallIf(items.size() > 1);
    }
}
