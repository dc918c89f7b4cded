package dev.firedraft.rules;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.Interval;
import org.apache.commons.lang3.StringUtils;

/** A stretch of parsed text, from the first character of a term or a declaration to its last. */
record Span(CharStream input, int start, int stop) {
    static Span of(ParserRuleContext context) {
        return new Span(context.start.getInputStream(), context.start.getStartIndex(), context.stop.getStopIndex());
    }

    String text() {
        return input.getText(Interval.of(start, stop));
    }

    int line() {
        return 1 + (start == 0 ? 0 : StringUtils.countMatches(input.getText(Interval.of(0, start - 1)), '\n'));
    }

    TextRange range() {
        return new TextRange(start, stop + 1);
    }
}
