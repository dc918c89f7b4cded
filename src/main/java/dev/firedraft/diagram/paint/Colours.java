package dev.firedraft.diagram.paint;

import dev.firedraft.diagram.Badge;
import dev.firedraft.diagram.figures.Gauge;
import dev.firedraft.finding.Severity;
import dev.firedraft.model.Layout;

/** The diagram's colours by role. They are those of the window's Primer themes, which SVG cannot look up. */
public enum Colours {
    LIGHT,
    DARK;

    public enum Role {
        PAPER(0xFCFCFD, 0x0D1117),
        DOT(0xD5DAE0, 0x262C36),
        CARD(0xFFFFFF, 0x161B22),
        BORDER(0xD0D7DE, 0x3A424C),
        TEXT(0x24292F, 0xDDE4EB),
        MUTED(0x656D76, 0x939DA8),
        ACCENT(0x0969DA, 0x58A6FF),
        ON_ACCENT(0xFFFFFF, 0x0D1117),
        GREEN(0x1A7F37, 0x3FB950),
        AMBER(0xBF8700, 0xD29922),
        RED(0xCF222E, 0xF85149),
        PURPLE(0x8250DF, 0xB083F0),
        TEAL(0x0E8585, 0x39C5CF),
        ORANGE(0xD1570D, 0xF0883E),
        NOTE(0xFFF8C5, 0x3D3515);

        private final int light;
        private final int dark;

        Role(int light, int dark) {
            this.light = light;
            this.dark = dark;
        }
    }

    public Ink ink(Role role) {
        return Ink.of(this == DARK ? role.dark : role.light);
    }

    public Ink ink(Layout.Colour colour) {
        return ink(
                switch (colour) {
                    case GREEN -> Role.GREEN;
                    case AMBER -> Role.AMBER;
                    case BLUE -> Role.ACCENT;
                    case PURPLE -> Role.PURPLE;
                    case RED -> Role.RED;
                    case TEAL -> Role.TEAL;
                    case AUTO, GREY -> Role.MUTED;
                });
    }

    Ink ink(Badge.Tone tone) {
        return ink(
                switch (tone) {
                    case DANGER -> Role.RED;
                    case DERIVED -> Role.PURPLE;
                    case INFO -> Role.ACCENT;
                    case PLAIN -> Role.MUTED;
                });
    }

    Ink ink(Severity severity) {
        return ink(
                switch (severity) {
                    case ERROR -> Role.RED;
                    case WARNING -> Role.AMBER;
                    case NOTE -> Role.ACCENT;
                });
    }

    Ink ink(Gauge.Level level) {
        return ink(
                switch (level) {
                    case SAFE -> Role.GREEN;
                    case NEAR -> Role.AMBER;
                    case OVER -> Role.RED;
                });
    }
}
