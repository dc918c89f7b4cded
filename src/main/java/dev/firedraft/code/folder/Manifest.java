package dev.firedraft.code.folder;

import dev.firedraft.files.FileProblem;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.files.json.JsonFile;
import dev.firedraft.support.Digest;
import dev.firedraft.support.json.Json;
import dev.firedraft.support.json.JsonLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A folder's record of what was generated into it.
 *
 * @param digests of each file as it was written, by its name
 */
record Manifest(String target, Map<String, String> digests) {
    static final String FILE_NAME = ".firedraft-generated.json";

    static Manifest parse(Path file, String text) throws FileProblem {
        try {
            Cursor root = JsonFile.parse(file.toString(), text.getBytes(StandardCharsets.UTF_8))
                    .root();
            return new Manifest(root.get("target").text(), root.get("files").map(Manifest::entry));
        } catch (FileProblem damage) {
            throw damage.advising(
                    "This file lists what Firedraft generated here. Restore it, or delete it and generate with force.");
        }
    }

    private static String entry(Cursor at) throws FileProblem {
        if (!staysInside(at.key()) || at.key().equalsIgnoreCase(FILE_NAME)) {
            throw at.keyProblem(Json.quote(at.key()) + " is not the name of a generated file inside this folder.");
        }
        return at.text();
    }

    /** On every system, where a backslash or a colon can lead elsewhere and a final dot or space is dropped. */
    private static boolean staysInside(String name) {
        try {
            return !Path.of(name).isAbsolute()
                    && Stream.of(name.split("/", -1)).allMatch(part -> part.matches("[^\\\\:]*[^\\\\:. ]"));
        } catch (InvalidPathException unspellable) {
            return false;
        }
    }

    /** Line endings do not count, because Git changes them. */
    static String digest(String text) {
        return Digest.of(text.replace("\r\n", "\n").getBytes(StandardCharsets.UTF_8));
    }

    String text() {
        Json files =
                Json.object(new TreeMap<>(digests).entrySet(), Map.Entry::getKey, entry -> Json.of(entry.getValue()));
        return JsonLayout.expanded(
                        Json.object().put("target", target).put("files", files).build()) + "\n";
    }
}
