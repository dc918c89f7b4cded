package dev.firedraft.code.patterns;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.LeftOut;
import dev.firedraft.model.CollectionDef;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a step gives to later steps and to the caller.
 *
 * @param name its key in what the function returns
 * @param type asked for only where it is written out, since that imports it
 * @param collections those that its documents can be of; none for a figure or an id
 */
record Result(String name, Code value, Supplier<Code> type, Kind kind, List<CollectionDef> collections) {
    enum Kind {
        /** A document, or undefined. */
        ONE,
        /** One that is surely there, as inside a loop. */
        ITEM,
        MANY,
        PAGE,
        OTHER
    }

    /** Its documents as a list. */
    Code list() {
        return switch (kind) {
            case ONE -> Code.of("(%s ? [%s] : [])", value, value);
            case ITEM -> Code.of("[%s]", value);
            case MANY -> value;
            case PAGE -> value.dot("items");
            case OTHER -> throw new LeftOut("a step uses the documents of one that returns none");
        };
    }
}
