package dev.firedraft.support;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** English singulars, for the kinds of word that name collections and tables. */
final class Singulars {
    /** {@code ending} is what follows a whole word that matches {@code stem}, and {@code singular} takes its place. */
    private record Rule(Pattern plural, String singular) {
        Rule(String stem, String ending, String singular) {
            this(Pattern.compile("(" + stem + ")" + ending, Pattern.CASE_INSENSITIVE), singular);
        }
    }

    private static final Pattern LAST_WORD = Pattern.compile("\\p{Lu}?[\\p{Ll}\\p{M}]+$|\\p{Lu}+s$");

    /** Singulars that end as plurals do, and take -es. */
    private static final String IN_S = "alias|atlas|bias|canvas|gas|lens|iris";

    /** The first that fits applies. */
    private static final List<Rule> RULES = List.of(
            new Rule("news|series|species|axis|tennis|chassis|.+sis|" + IN_S, "", ""),
            new Rule(".*pe", "ople", "rson"),
            new Rule(".*child", "ren", ""),
            new Rule("(?:|wo|sales|crafts|chair|fore|work)m", "en", "an"),
            new Rule("criteri", "a", "on"),
            new Rule("ind|vert", "ices", "ex"),
            new Rule("matr|append", "ices", "ix"),
            new Rule(".*(?:analy|diagno|progno|synop|the)s|cris", "es", "is"),
            new Rule("quiz", "zes", ""),
            new Rule(".*shel|hal|cal|wol|scar|thie|loa", "ves", "f"),
            new Rule("kni|.*wi", "ves", "fe"),
            new Rule(".*hero|echo|potato|tomato|veto|cargo|embargo", "es", ""),
            new Rule("(?:mov|cook|rook|calor|self|smooth|brown|zomb|hood|good|freeb|newb|vegg|p|t|l)ie", "s", ""),
            new Rule(".{2,}", "ies", "y"),
            new Rule("(?:c|head|tooth)?ache|niche|quiche|tranche|avalanche", "s", ""),
            new Rule(
                    ".+(?:ss|x|ch|sh|zz|tus)|(?:|mini)bus|(?:bon|camp|cens|corp|foc|radi|surpl|syllab|vir)us|" + IN_S,
                    "es",
                    ""),
            // Any other word in -us is a singular, as status and campus are.
            new Rule(".*(?:menu|eau|guru|haiku|sudoku|tofu|tiramisu|sku|[cgt]pu)|emu|tutu", "s", ""),
            new Rule(".*[^su]", "s", ""));

    private Singulars() {}

    static String of(String name) {
        Matcher last = LAST_WORD.matcher(name);
        int start = last.find() && last.group().length() > 1 ? last.start() : 0;
        if (name.length() < 3 || !Character.isLowerCase(name.charAt(name.length() - 1))) {
            return name;
        }
        for (Rule rule : RULES) {
            Matcher word = rule.plural().matcher(name.substring(start));
            if (word.matches()) {
                return name.substring(0, start) + word.group(1) + rule.singular();
            }
        }
        return name;
    }
}
