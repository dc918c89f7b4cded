package dev.firedraft.code.source;

import dev.firedraft.edit.Names;
import dev.firedraft.support.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Hands out names that are valid in TypeScript, each once. */
public final class Identifiers {
    private static final Pattern WORD = Pattern.compile("[\\p{L}_$][\\p{L}\\p{Mn}\\p{Mc}\\p{Nd}_$]*");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{Mn}\\p{Mc}\\p{Nd}]+");

    private static final Pattern APOSTROPHE = Pattern.compile("['’](?<=\\p{L}.)(?=\\p{L})");

    /** The language's own words, and the globals that generated code uses. */
    private static final Set<String> RESERVED =
            Set.of(("any arguments as async await bigint boolean break case catch class const continue debugger default"
                            + " delete do else enum eval export exports extends false finally for function if implements import in infer instanceof interface keyof let"
                            + " module never new null number object of package private protected public readonly require return static string super switch symbol this"
                            + " throw true try type typeof undefined unique unknown var void while with yield"
                            + " Array Date Error Infinity Map Math NaN Number Object Omit Partial Pick Promise Record Set String Uint8Array")
                    .split(" "));

    private final Set<String> taken = new HashSet<>();
    private final Predicate<String> outer;

    public Identifiers() {
        this(name -> false);
    }

    /** @param outer the names that may not be hidden */
    public Identifiers(Predicate<String> outer) {
        this.outer = outer;
    }

    public static boolean isWord(String name) {
        return WORD.matcher(name).matches();
    }

    /** {@code likeAPost} for "Like a post". */
    public static String camel(String words) {
        List<String> parts = BETWEEN_WORDS
                .splitAsStream(APOSTROPHE.matcher(words).replaceAll(""))
                .filter(word -> !word.isEmpty())
                .toList();
        String first = parts.isEmpty() ? "unnamed" : parts.get(0);
        String name = (first.equals(first.toUpperCase(Locale.ROOT))
                        ? first.toLowerCase(Locale.ROOT)
                        : StringUtils.uncapitalize(first))
                + Lists.join(parts.stream().skip(1).toList(), StringUtils::capitalize, "");
        return isWord(name) ? name : "_" + name;
    }

    public static String pascal(String words) {
        return StringUtils.capitalize(camel(words));
    }

    static boolean isVariable(String name) {
        return isWord(name) && !RESERVED.contains(name);
    }

    public boolean isTaken(String name) {
        return taken.contains(name) || RESERVED.contains(name) || outer.test(name);
    }

    /** This name, or one like it that is free. */
    public Code.Text take(String wanted) {
        String name = Names.unique(RESERVED.contains(wanted) ? wanted + "_" : wanted, this::isTaken);
        taken.add(name);
        return new Code.Text(name);
    }
}
