package dev.firedraft.code.source;

import com.google.common.base.Preconditions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A piece of TypeScript that can be laid out. A user's text gets into one only through {@link Ts}. */
public sealed interface Code {
    /** Nothing. */
    static Code none() {
        return new Text("");
    }

    record Text(String text) implements Code {}

    record Joined(List<Code> parts) implements Code {}

    /** Items between brackets: on one line where they fit, and else each on a line of its own. */
    record Items(String open, List<Code> items, String separator, String close) implements Code {}

    /** Parts of which each after the first starts a line with the operator, unless all fit on one. */
    record Chain(List<Code> parts, String operator) implements Code {}

    /** Each on a line of its own. */
    record Lines(List<Code> lines) implements Code {}

    /** Lines between braces. */
    record Block(List<Code> lines) implements Code {}

    /** The template with one of these in the place of each {@code %s}. */
    static Code of(String template, Code... holes) {
        String[] texts = template.split("%s", -1);
        Preconditions.checkArgument(texts.length == holes.length + 1, template);
        List<Code> parts = new ArrayList<>(List.of(new Text(texts[0])));
        for (int at = 0; at < holes.length; at++) {
            parts.addAll(List.of(holes[at], new Text(texts[at + 1])));
        }
        return holes.length == 0 ? parts.get(0) : new Joined(parts);
    }

    default Code call(Code... arguments) {
        return call(List.of(arguments));
    }

    default Code call(List<Code> arguments) {
        return of("%s%s", this, new Items("(", arguments, ",", ")"));
    }

    /** A member by any name. */
    default Code dot(String name) {
        return Identifiers.isWord(name) ? of("%s.%s", this, new Text(name)) : of("%s[%s]", this, Ts.string(name));
    }

    default String text() {
        return Printer.print(this);
    }

    /** One function for each kind, so that the compiler lists what a new kind must handle. */
    default <R> R match(
            Function<Text, R> ifText,
            Function<Joined, R> ifJoined,
            Function<Items, R> ifItems,
            Function<Chain, R> ifChain,
            Function<Lines, R> ifLines,
            Function<Block, R> ifBlock) {
        if (this instanceof Text it) {
            return ifText.apply(it);
        }
        if (this instanceof Joined it) {
            return ifJoined.apply(it);
        }
        if (this instanceof Items it) {
            return ifItems.apply(it);
        }
        if (this instanceof Chain it) {
            return ifChain.apply(it);
        }
        if (this instanceof Lines it) {
            return ifLines.apply(it);
        }
        return ifBlock.apply((Block) this);
    }
}
