package dev.firedraft.files;

import static java.util.Objects.requireNonNull;

import dev.firedraft.support.Digest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * Replaces files so that a crash or a full disk leaves the old ones whole: the content goes to a sibling file, is
 * synced, and then takes the file's name. Permissions are kept, links are followed and missing folders are made.
 */
public final class AtomicFiles {
    private static final int MAX_LINKS = 40;
    private static final int MOVE_ATTEMPTS = 5;
    private static final Duration MOVE_PAUSE = Duration.ofMillis(50);

    /** The two steps at which a save fails in practice. */
    interface Disk {
        default void fill(FileChannel channel, ByteBuffer content) throws IOException {
            while (content.hasRemaining()) {
                channel.write(content);
            }
            channel.force(true);
        }

        default void move(Path from, Path to) throws IOException {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private interface LastCheck {
        void run() throws FileProblem;
    }

    private record Draft(Path named, Path target, Path sibling) {}

    private AtomicFiles() {}

    public static void write(Path file, byte[] content) throws FileProblem {
        writeAll(Map.of(file, content));
    }

    /**
     * Writes only if the file is as it was read, which is tested last, once the new content is on the disk.
     *
     * @param digest of the file as it was read; empty if there was none
     */
    public static void replace(Path file, byte[] content, Optional<String> digest) throws FileProblem {
        writeAll(Map.of(file, content), new Disk() {}, () -> {
            if (!InputFiles.readIfPresent(file).map(Digest::of).equals(digest)) {
                throw new FileProblem(
                        file.toString(), "The file has changed since it was read, so it was not written. Try again.");
            }
        });
    }

    /** Replaces no file until the new content of all of them is on the disk. */
    public static void writeAll(Map<Path, byte[]> contents) throws FileProblem {
        writeAll(contents, new Disk() {});
    }

    static void writeAll(Map<Path, byte[]> contents, Disk disk) throws FileProblem {
        writeAll(contents, disk, () -> {});
    }

    private static void writeAll(Map<Path, byte[]> contents, Disk disk, LastCheck check) throws FileProblem {
        List<Draft> drafts = new ArrayList<>();
        try {
            for (Map.Entry<Path, byte[]> file : contents.entrySet()) {
                Path target = destination(file.getKey());
                Draft draft = new Draft(
                        file.getKey(), target, target.resolveSibling(".firedraft-" + UUID.randomUUID() + ".tmp"));
                drafts.add(draft);
                stage(draft, file.getValue(), disk);
            }
            check.run();
            for (Draft draft : drafts) {
                commit(draft, disk);
            }
        } finally {
            drafts.forEach(draft -> draft.sibling().toFile().delete());
        }
    }

    /** The file that a write to this path changes, with every link followed, whether or not it exists yet. */
    public static Path destination(Path file) throws FileProblem {
        try {
            return follow(file.toAbsolutePath(), MAX_LINKS);
        } catch (IOException e) {
            throw FileProblem.writing(file, e);
        }
    }

    private static Path follow(Path path, int linksLeft) throws IOException {
        Path parent = path.getParent();
        if (parent == null || Files.exists(path)) {
            return path.toRealPath();
        }
        if (!Files.isSymbolicLink(path)) {
            return follow(parent, linksLeft).resolve(path.getFileName()).normalize();
        }
        if (linksLeft == 0) {
            throw new IOException("its links form a loop");
        }
        return follow(parent.resolve(Files.readSymbolicLink(path)), linksLeft - 1);
    }

    private static void stage(Draft draft, byte[] content, Disk disk) throws FileProblem {
        try {
            boolean exists = Files.exists(draft.target());
            if (exists && !Files.isRegularFile(draft.target())) {
                throw new IOException(
                        Files.isDirectory(draft.target()) ? "it is a folder" : "it is not an ordinary file");
            }
            if (exists && !Files.isWritable(draft.target())) {
                throw new IOException("it is read-only");
            }
            Files.createDirectories(requireNonNull(draft.target().getParent()));
            try (FileChannel channel =
                    FileChannel.open(draft.sibling(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                if (exists) {
                    copyPermissions(draft.target(), draft.sibling());
                }
                disk.fill(channel, ByteBuffer.wrap(content));
            }
        } catch (IOException e) {
            throw FileProblem.writing(draft.named(), e);
        }
    }

    private static void copyPermissions(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(from, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        Set<PosixFilePermission> permissions = view.readAttributes().permissions();
        // Some mounts give every file the same permissions and refuse to set any.
        if (!permissions.equals(Files.getPosixFilePermissions(to))) {
            Files.setPosixFilePermissions(to, permissions);
        }
    }

    /** On Windows a virus scanner or an indexer holds a file for a moment, so the move is tried again. */
    private static void commit(Draft draft, Disk disk) throws FileProblem {
        for (int attempt = 1; ; attempt++) {
            try {
                disk.move(draft.sibling(), draft.target());
                return;
            } catch (IOException e) {
                if (attempt == MOVE_ATTEMPTS) {
                    throw FileProblem.writing(draft.named(), e);
                }
                LockSupport.parkNanos(MOVE_PAUSE.toNanos());
            }
        }
    }
}
