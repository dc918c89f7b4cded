package dev.firedraft.ui.document;

import static java.util.stream.Collectors.toMap;

import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import dev.firedraft.files.json.Comments;
import dev.firedraft.files.model.LoadedModel;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.model.Model;
import dev.firedraft.ui.workbench.OnDisk;
import dev.firedraft.ui.workbench.Origin;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * A folder with one window's unsaved work. Whoever has this object holds the folder's lock, which the system lets go
 * when a process dies: that is how work that was left behind is told from the work of a window that still runs.
 */
final class Backup {
    record Work(Model model, Comments comments, Origin origin, Instant written) {}

    private static final String LOCK = "lock";
    private static final String MODEL = "unsaved" + ModelFiles.EXTENSION;
    private static final String ORIGIN = "origin.properties";

    private final Path folder;
    private final FileChannel lock;

    private Backup(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    static Backup create(Path parent) throws FileProblem {
        Path folder = parent.resolve(UUID.randomUUID().toString());
        try {
            Files.createFile(Files.createDirectories(folder).resolve(LOCK));
            return claim(folder).orElseThrow(() -> new IOException("it cannot be locked"));
        } catch (IOException e) {
            throw FileProblem.writing(folder, e);
        }
    }

    /** The latest that no running window holds, leaving out some. Claiming it keeps other windows from offering it. */
    static Optional<Backup> claimAbandoned(Path parent, Set<Path> except) throws FileProblem {
        if (!Files.isDirectory(parent)) {
            return Optional.empty();
        }
        try (Stream<Path> folders = Files.list(parent)) {
            List<Path> latestFirst = folders
                    .filter(folder -> !except.contains(folder) && Files.exists(folder.resolve(MODEL)))
                    .collect(toMap(folder -> folder, Backup::written))
                    .entrySet()
                    .stream()
                    .sorted(Map.Entry.<Path, Instant>comparingByValue().reversed())
                    .map(Map.Entry::getKey)
                    .toList();
            for (Path folder : latestFirst) {
                Optional<Backup> claimed = claim(folder);
                if (claimed.isPresent()) {
                    return claimed;
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw FileProblem.reading(parent, e);
        }
    }

    Path folder() {
        return folder;
    }

    void write(Model model, Comments comments, Origin origin) throws FileProblem, IOException {
        Properties about = new Properties();
        about.setProperty("file", Objects.toString(origin.file(), ""));
        about.setProperty("digest", origin.digest());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        about.store(bytes, null);
        // The model first: with an older origin beside it, a save would ask before it replaced anything.
        ModelFiles.save(model, comments, folder.resolve(MODEL));
        AtomicFiles.write(folder.resolve(ORIGIN), bytes.toByteArray());
    }

    Work read() throws FileProblem, IOException {
        Properties about = new Properties();
        about.load(new ByteArrayInputStream(
                InputFiles.readIfPresent(folder.resolve(ORIGIN)).orElse(new byte[0])));
        String file = about.getProperty("file", "");
        LoadedModel loaded = ModelFiles.read(folder.resolve(MODEL));
        Origin origin = file.isEmpty()
                ? Origin.UNTITLED
                : new Origin(Path.of(file), about.getProperty("digest", OnDisk.MISSING));
        return new Work(loaded.model(), loaded.comments(), origin, written(folder));
    }

    /** Leaves the work for a later window to offer. */
    void release() throws IOException {
        lock.close();
    }

    void discard() throws IOException {
        Files.deleteIfExists(folder.resolve(MODEL));
        release();
        PathUtils.deleteDirectory(folder);
    }

    private static Instant written(Path folder) {
        return Instant.ofEpochMilli(folder.resolve(MODEL).toFile().lastModified());
    }

    /** Empty where another window holds it, or has discarded it. */
    static Optional<Backup> claim(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        FileChannel channel =
                FileChannel.open(folder.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean locked = false;
        try {
            locked = channel.tryLock() != null;
            return locked ? Optional.of(new Backup(folder, channel)) : Optional.empty();
        } catch (OverlappingFileLockException heldInThisProcess) {
            return Optional.empty();
        } finally {
            if (!locked) {
                channel.close();
            }
        }
    }
}
