package dev.firedraft.diagram.figures;

import dev.firedraft.analysis.size.DocumentSize;
import dev.firedraft.firestore.Limits;

/**
 * How near the largest document comes to Firestore's limit.
 *
 * @param filled from 0 to 1: the fourth root of the share, so that 200 bytes and 20 KiB look different
 */
public record Gauge(String text, double filled, Level level) {
    public enum Level {
        SAFE,
        /** Past half of the limit. */
        NEAR,
        OVER
    }

    public static Gauge of(DocumentSize size) {
        double share = size.bytes().max() / Limits.DOCUMENT_BYTES;
        // 187 B – 240 B says its unit twice.
        String text = size.bytes().asBytes().replaceFirst("( \\S+)( – \\S+\\1)$", "$2");
        return new Gauge(
                text,
                Math.min(1, Math.sqrt(Math.sqrt(share))),
                share > 1 ? Level.OVER : share > 0.5 ? Level.NEAR : Level.SAFE);
    }
}
