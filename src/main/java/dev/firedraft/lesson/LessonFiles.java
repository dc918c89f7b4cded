package dev.firedraft.lesson;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.files.AtomicFiles;
import dev.firedraft.files.Bundled;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.InputFiles;
import dev.firedraft.files.json.Cursor;
import dev.firedraft.files.json.JsonFile;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.lesson.brief.Brief;
import dev.firedraft.support.Digest;
import dev.firedraft.support.Figures;
import dev.firedraft.support.Lists;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lessons as folders of plain files: those that come with the program, and a trainer's. */
public final class LessonFiles {
    private static final String TEXT = "lesson.md";
    private static final String GOALS = "lesson.json";
    private static final String START = "start" + ModelFiles.EXTENSION;
    private static final String SOLUTION = "solution" + ModelFiles.EXTENSION;
    private static final List<String> FILES = List.of(TEXT, GOALS, START, SOLUTION);
    private static final int MOST_TEXT_BYTES = 100_000;
    private static final Pattern TITLE = Pattern.compile("\\A\uFEFF?\\s*# +(\\S.*)");
    private static final Pattern TAKEAWAY = Pattern.compile("^## Takeaway *$", Pattern.MULTILINE);

    private LessonFiles() {}

    /** In the order in which to take them. */
    public static List<Lesson> bundled() {
        return Bundled.read(bundle(), folder -> {
            List<Lesson> lessons = new ArrayList<>();
            for (Path each : lessonFolders(folder)) {
                lessons.add(read(each, nameOf(each)));
            }
            return List.copyOf(lessons);
        });
    }

    /** Writes the files of a bundled lesson into a folder, to start a new one from. It replaces none. */
    public static void copy(Lesson bundled, Path target) throws FileProblem {
        for (String name : FILES) {
            if (Files.exists(target.resolve(name))) {
                throw problem(target.resolve(name), "The file exists already. Choose an empty folder.");
            }
        }
        try {
            Files.createDirectories(target);
        } catch (IOException e) {
            throw FileProblem.writing(target, e);
        }
        for (String name : FILES) {
            byte[] content = Bundled.read(
                    bundle(),
                    folder -> InputFiles.read(folder.resolve(bundled.id()).resolve(name)));
            AtomicFiles.write(target.resolve(name), content);
        }
    }

    /** One lesson, or a folder of them in the order of their names. One that could not be taken as written is refused. */
    public static List<Lesson> open(Path folder) throws FileProblem {
        List<Lesson> lessons = new ArrayList<>();
        for (Path each : lessonFolders(folder)) {
            // With a digest, so that a changed exercise starts afresh and two trainers' "lesson-1" stay apart.
            String digest = Digest.of(InputFiles.read(each.resolve(START))).substring(0, 12);
            Lesson lesson = read(each, nameOf(each) + "-" + digest);
            prove(lesson, each);
            lessons.add(lesson);
        }
        return List.copyOf(lessons);
    }

    private static URL bundle() {
        return requireNonNull(LessonFiles.class.getResource("/dev/firedraft/lessons"), "The build bundles the lessons");
    }

    private static String nameOf(Path folder) {
        return String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    }

    private static List<Path> lessonFolders(Path folder) throws FileProblem {
        if (!Files.isDirectory(folder)) {
            throw problem(
                    folder,
                    Files.exists(folder) ? "This is a file. A lesson is a folder." : "There is no such folder.");
        }
        if (isLesson(folder)) {
            return List.of(folder);
        }
        try (Stream<Path> inside = Files.list(folder)) {
            List<Path> found = inside.filter(LessonFiles::isLesson).sorted().toList();
            if (found.isEmpty()) {
                throw problem(
                        folder,
                        "There is no lesson here or in a folder inside. A lesson has the files "
                                + String.join(", ", FILES) + ".");
            }
            return found;
        } catch (IOException e) {
            throw FileProblem.reading(folder, e);
        }
    }

    private static boolean isLesson(Path folder) {
        return Lists.any(FILES, name -> Files.exists(folder.resolve(name)));
    }

    private static Lesson read(Path folder, String id) throws FileProblem {
        String markdown = text(folder.resolve(TEXT));
        Matcher title = TITLE.matcher(markdown);
        if (!title.find()) {
            throw new FileProblem(
                    folder.resolve(TEXT).toString(), 1, 1, "The text must start with its title: # My lesson");
        }
        String[] parts = TAKEAWAY.split(markdown.substring(title.end()), 2);
        Analysis start = Analysis.of(ModelFiles.read(folder.resolve(START)).model(), "");
        LessonFormat format = new LessonFormat(start);
        Cursor json = JsonFile.read(folder.resolve(GOALS)).root().only("goals", "needs", "hints");
        return new Lesson(
                id,
                title.group(1).strip(),
                parts[0].strip(),
                format.goals(json.get("goals")),
                json.get("hints").list(Cursor::text),
                parts.length > 1 ? parts[1].strip() : "",
                new Brief(start, format.needs(json.get("needs"))),
                ModelFiles.read(folder.resolve(SOLUTION)).model());
    }

    private static String text(Path file) throws FileProblem {
        byte[] content = InputFiles.read(file);
        if (content.length > MOST_TEXT_BYTES) {
            throw problem(
                    file,
                    "The text is longer than " + Figures.count(MOST_TEXT_BYTES, "byte")
                            + ", the most that a lesson may have.");
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
        } catch (CharacterCodingException e) {
            throw problem(file, InputFiles.NOT_UTF_8);
        }
    }

    private static void prove(Lesson lesson, Path folder) throws FileProblem {
        List<String> unmet = lesson.brief().shortfalls(lesson.brief().start());
        if (!unmet.isEmpty()) {
            throw problem(
                    folder.resolve(GOALS),
                    "The start itself does not do what \"needs\" says. " + String.join(" ", unmet));
        }
        if (Mark.allMet(lesson.judge(lesson.start()))) {
            throw problem(folder.resolve(START), "The start meets every goal already, so there is nothing to do.");
        }
        for (Mark mark : lesson.judge(lesson.solution())) {
            if (!mark.met()) {
                throw problem(
                        folder.resolve(SOLUTION),
                        "The solution misses the goal \"" + mark.goal() + "\": " + String.join(" ", mark.notes()));
            }
        }
    }

    private static FileProblem problem(Path file, String message) {
        return new FileProblem(file.toString(), message);
    }
}
