package dev.firedraft.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Why a file cannot be read or written. The message is complete: the file, the place if there is one, the cause. */
public final class FileProblem extends Exception {
    private static final long serialVersionUID = 1L;

    private final String reason;
    private final int line;

    public FileProblem(String file, String reason) {
        this(file, 0, reason);
    }

    /** Lines start at 1, and 0 stands for none. */
    public FileProblem(String file, int line, String reason) {
        super(file + (line == 0 ? "" : ", line " + line) + ": " + reason);
        this.reason = reason;
        this.line = line;
    }

    /** Lines and columns start at 1, and columns count characters. */
    public FileProblem(String file, int line, int column, String reason) {
        this(file + ", line " + line + ", column " + column, reason);
    }

    private FileProblem(FileProblem problem, String advice) {
        super(problem.getMessage() + " " + advice);
        reason = problem.reason + " " + advice;
        line = problem.line;
    }

    /** The message without the file and the place. */
    public String reason() {
        return reason;
    }

    public int line() {
        return line;
    }

    public static FileProblem reading(Path file, IOException failure) {
        return failure instanceof NoSuchFileException
                ? new FileProblem(file.toString(), "There is no such file.")
                : new FileProblem(file.toString(), "The file cannot be read: " + describe(failure) + ".");
    }

    public static FileProblem writing(Path file, IOException failure) {
        return new FileProblem(file.toString(), "The file cannot be written: " + describe(failure) + ".");
    }

    public static FileProblem removing(Path file, IOException failure) {
        return new FileProblem(file.toString(), "The file cannot be removed: " + describe(failure) + ".");
    }

    /** The same problem at the same place, with a sentence on what to do. */
    public FileProblem advising(String advice) {
        return new FileProblem(this, advice);
    }

    private static String describe(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (failure instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is not a folder";
        }
        String reason = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return reason == null ? "the system refused" : reason;
    }
}
