package dev.firedraft.importer.sql.text;

import java.nio.charset.Charset;
import java.util.Optional;

/** The encodings that a user can name for a dump. */
public final class Encodings {
    private Encodings() {}

    /** Those that cannot also write are left out: they cannot measure a value, and one of them guesses. */
    public static Optional<Charset> named(String name) {
        try {
            return Optional.of(Charset.forName(name.strip())).filter(Charset::canEncode);
        } catch (IllegalArgumentException unknown) {
            return Optional.empty();
        }
    }

    public static String refusal(String name) {
        return "There is no encoding \"" + name
                + "\". Give one such as UTF-8, latin1, windows-1252, windows-1251, EUC-KR, GBK or Shift_JIS.";
    }
}
