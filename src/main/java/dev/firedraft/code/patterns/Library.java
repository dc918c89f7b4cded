package dev.firedraft.code.patterns;

import dev.firedraft.code.source.Code;
import dev.firedraft.code.source.PathsFile;
import dev.firedraft.code.source.Sdk;
import dev.firedraft.code.source.Ts;
import dev.firedraft.code.source.TsFile;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.support.Lists;
import java.util.List;
import java.util.Set;

/** The names that a pattern's code takes from Google's library and from the files beside it. */
record Library(TsFile file, Sdk sdk) {
    /** Those that a variable must not hide. */
    static final Set<String> NAMES = Set.of(
            ("add and arrayRemove arrayUnion average beyond chunks completing count documentId forEach geohashRanges"
                            + " getAggregateFromServer getAll getMerged getOne idAt idOf idsIn isNear limit limitToLast listen listenAndWait newId numberAt or orderBy pageOf"
                            + " query referencesIn required serverTimestamp sum transact valueAt watchAll watchEach watchMerged watchOne where within withListeners withTotals"
                            + " stops TextEncoder")
                    .split(" "));

    Code google(String name) {
        return file.value(sdk.module(), name);
    }

    /** {@code serverTimestamp} and its like, which the two libraries keep in different places. */
    Code sentinel(String name) {
        return sdk == Sdk.WEB ? google(name) : google("FieldValue").dot(name);
    }

    Code reads(String name) {
        return file.value("./reads.js", name);
    }

    Code readType(String name) {
        return file.type("./reads.js", name);
    }

    Code commits(String name) {
        return file.value("./commit.js", name);
    }

    Code values(String name) {
        return file.value("./values.js", name);
    }

    Code valueAt(Code document, FieldPath field) {
        return values("valueAt").call(document, Ts.strings(field.segments()));
    }

    Code idAt(Code document, int position) {
        return values("idAt").call(document, Ts.number(position));
    }

    Code refs(Code.Text function, List<Code> ids) {
        return file.whole(PathsFile.MODULE, "refs").dot(function.text()).call(Lists.insert(ids, 0, Call.DB));
    }

    /** For documents that the model does not list. */
    Code documentAt(Code type, List<Code> segments) {
        return Code.of("%s<%s>", file.value("./sdk.js", "documentAt"), type).call(Lists.insert(segments, 0, Call.DB));
    }
}
