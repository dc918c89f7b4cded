package dev.firedraft.code.folder;

import dev.firedraft.code.Target;
import dev.firedraft.code.source.SourceFile;
import dev.firedraft.export.repo.RepoFile;
import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.FileProblem;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything that generating into a folder would do. Making the plan writes nothing. */
public final class FolderPlan {
    private final Path folder;
    private final List<FileChange> files = new ArrayList<>();
    private final List<String> needsForce = new ArrayList<>();
    private final FileChange manifest;
    /** The new list, with the stale files still on it. */
    private final Manifest untilRemoved;

    /** The folder need not exist. */
    public FolderPlan(Path folder, Target target, List<SourceFile> sources) throws FileProblem {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new FileProblem(folder.toString(), "This is a file, and generated code needs a folder.");
        }
        this.folder = folder;
        RepoFile list = read(Manifest.FILE_NAME);
        Map<String, String> stale = new TreeMap<>(listedIn(list, target));
        Map<String, String> digests = new HashMap<>();
        for (SourceFile source : sources) {
            add(FileChange.writing(read(source.name()), source.text()), stale.remove(source.name()));
            digests.put(source.name(), Manifest.digest(source.text()));
        }
        manifest = FileChange.writing(list, new Manifest(target.id(), digests).text());
        for (Map.Entry<String, String> entry : stale.entrySet()) {
            RepoFile file = read(entry.getKey());
            if (file.text() != null) {
                add(new FileChange(file.becoming(""), FileChange.Kind.REMOVED), entry.getValue());
                digests.put(entry.getKey(), entry.getValue());
            }
        }
        untilRemoved = new Manifest(target.id(), digests);
    }

    private Map<String, String> listedIn(RepoFile list, Target target) throws FileProblem {
        if (list.text() == null) {
            return Map.of();
        }
        Manifest old = Manifest.parse(list.path(), list.text());
        if (!old.target().equals(target.id())) {
            throw new FileProblem(
                    folder.toString(),
                    "This folder holds the files of the target " + old.target() + ". Give " + target.id()
                            + " a folder of its own.");
        }
        return old.digests();
    }

    /** @param written the digest of what was last generated under its name, if anything was */
    private void add(FileChange change, @Nullable String written) {
        files.add(change);
        String old = change.file().oldText();
        if (old != null && change.changes() && !Manifest.digest(old).equals(written)) {
            needsForce.add(change.name()
                    + (written == null
                            ? " was not written by Firedraft."
                            : change.kind() == FileChange.Kind.REMOVED
                                    ? " was edited, and the model no longer needs it."
                                    : " was edited after it was generated."));
        }
    }

    private RepoFile read(String name) throws FileProblem {
        // Even one that stays inside the folder leads to somebody else's file.
        for (Path part = Path.of(name); part != null; part = part.getParent()) {
            if (Files.isSymbolicLink(folder.resolve(part))) {
                throw new FileProblem(
                        folder.resolve(part).toString(),
                        "This is a link, and Firedraft generates nothing through one. Remove it, or choose another folder.");
            }
        }
        return RepoFile.read(folder, Path.of(name));
    }

    /** The target's files, then the stale ones, then the list of them; changed or not. */
    public List<FileChange> files() {
        return Lists.append(files, manifest);
    }

    /** A sentence for each file in which somebody's work would be lost. */
    public List<String> needsForce() {
        return List.copyOf(needsForce);
    }

    public boolean drifts() {
        return Lists.any(files(), FileChange::changes);
    }

    public String diff() {
        return Lists.join(files(), FileChange::diff, "");
    }

    /** Changes nothing if force is needed and not given, or if any file has changed since the plan was made. */
    public void apply(boolean force) throws FileProblem {
        if (!force && !needsForce.isEmpty()) {
            throw new FileProblem(folder.toString(), "Nothing was written. " + String.join(" ", needsForce));
        }
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        List<Path> stale = new ArrayList<>();
        for (FileChange change : files()) {
            // A link may have taken its place since.
            Path path = read(change.name()).path();
            change.file().requireAsPlanned();
            if (change.kind() == FileChange.Kind.REMOVED) {
                stale.add(path);
            } else if (change.changes()) {
                contents.put(path, change.file().newText().getBytes(StandardCharsets.UTF_8));
            }
        }
        if (stale.isEmpty()) {
            AtomicFiles.writeAll(contents);
            return;
        }
        // They stay listed until they are gone, so that the next run finishes one that was cut short.
        contents.put(manifest.file().path(), untilRemoved.text().getBytes(StandardCharsets.UTF_8));
        AtomicFiles.writeAll(contents);
        for (Path path : stale) {
            try {
                Files.deleteIfExists(path);
            } catch (IOException e) {
                throw FileProblem.removing(path, e);
            }
        }
        AtomicFiles.write(manifest.file().path(), manifest.file().newText().getBytes(StandardCharsets.UTF_8));
    }
}
