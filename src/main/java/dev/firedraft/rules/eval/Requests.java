package dev.firedraft.rules.eval;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The parts of {@code request} that are the same however well it is known. */
public final class Requests {
    /** What Firebase Authentication puts in every token, with values that differ from one to the next. */
    private static final Map<String, String> STANDARD_CLAIMS =
            Map.of("iss", "string", "aud", "string", "iat", "int", "exp", "int", "auth_time", "int");

    private static final Set<String> ACCOUNT_CLAIMS =
            Set.of("email", "email_verified", "phone_number", "name", "picture", "firebase", "sub", "user_id");

    /** The emulator has these too. They are not documented, so nothing is said of them. */
    private static final Set<String> UNDOCUMENTED =
            Set.of("fields", "headers", "inTransaction", "readFields", "writeFields", "transforms");

    private Requests() {}

    public static RuleValue of(Map<String, RuleValue> members) {
        return new RuleValue.PartlyKnown(
                "request",
                name -> members.getOrDefault(
                        name,
                        UNDOCUMENTED.contains(name)
                                ? RuleValue.Unknown.ANY
                                : new RuleValue.Failure("this request has no request." + name)),
                null);
    }

    /** Whether a token may have this claim though nobody gave it one. */
    public static boolean isOfAccount(String claim) {
        return ACCOUNT_CLAIMS.contains(claim) || STANDARD_CLAIMS.containsKey(claim);
    }

    public static RuleValue auth(String uid, Map<String, RuleValue> claims) {
        Map<String, RuleValue> token = new HashMap<>(claims);
        STANDARD_CLAIMS.forEach(
                (name, type) -> token.putIfAbsent(name, RuleValue.Unknown.named("token." + name, type)));
        token.put("sub", new RuleValue.Text(uid));
        token.put("user_id", new RuleValue.Text(uid));
        return new RuleValue.MapOf(Map.of("uid", new RuleValue.Text(uid), "token", new RuleValue.MapOf(token)));
    }
}
