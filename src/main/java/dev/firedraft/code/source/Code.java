package dev.firedraft.code.source;

import com.google.common.base.Preconditions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        List<Code> parts = new ArrayList<>();
        int from = 0;
        for (Code hole : holes) {
            int at = template.indexOf("%s", from);
            Preconditions.checkArgument(at >= 0, template);
            parts.add(new Text(template.substring(from, at)));
            parts.add(hole);
            from = at + 2;
        }
        Preconditions.checkArgument(template.indexOf("%s", from) < 0, template);
        parts.add(new Text(template.substring(from)));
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

    /** The texts that it is made of. An imported name is always one of its own. */
    default Set<String> texts() {
        Set<String> texts = new HashSet<>();
        addTexts(texts);
        return texts;
    }

    private void addTexts(Set<String> texts) {
        if (this instanceof Text text) {
            texts.add(text.text());
        } else {
            this.<List<Code>>match(
                            text -> List.of(), Joined::parts, Items::items, Chain::parts, Lines::lines, Block::lines)
                    .forEach(part -> part.addTexts(texts));
        }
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
