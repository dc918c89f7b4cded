package dev.firedraft.cli.design;

import static dev.firedraft.support.json.Json.object;
import static java.util.Objects.requireNonNull;

import dev.firedraft.cli.call.Call;
import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.Terminal;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.files.FileProblem;
import dev.firedraft.files.model.ModelFiles;
import dev.firedraft.lesson.Lesson;
import dev.firedraft.lesson.LessonFiles;
import dev.firedraft.lesson.Mark;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json.Members;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "lesson",
        description = "Lists the lessons, checks a folder of them, or judges a model by a lesson's goals.")
public final class LessonCommand implements Callable<Integer> {
    @ParentCommand
    private @Nullable Call cli;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "LESSON",
            description = "A built-in lesson's id, or a folder.")
    private @Nullable String chosen;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "MODEL",
            description = "A model to judge. Exits with 1 if it misses a goal.")
    private @Nullable Path model;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Copy a built-in lesson's files here, to write your own from.")
    private @Nullable Path out;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private ModelCommand.Format format = ModelCommand.Format.TEXT;

    @Override
    public Integer call() throws FileProblem, Unusable {
        List<Lesson> builtIn = Lists.filter(
                LessonFiles.bundled(), lesson -> chosen == null || lesson.id().equals(chosen));
        if (out != null) {
            if (builtIn.size() != 1 || model != null) {
                throw new Unusable(
                        "--out takes the id of one built-in lesson, and no model. firedraft lesson lists them.");
            }
            LessonFiles.copy(builtIn.get(0), out);
            terminal().say("Wrote the lesson into " + out + ".");
            return Exit.FINE;
        }
        List<Lesson> lessons = builtIn.isEmpty() ? LessonFiles.open(folder()) : builtIn;
        if (model == null) {
            list(lessons);
            return Exit.FINE;
        }
        if (lessons.size() > 1) {
            throw new Unusable(chosen + " holds " + lessons.size() + " lessons. Name the folder of one.");
        }
        List<Mark> marks = lessons.get(0).judge(ModelFiles.read(model).model());
        print(marks);
        return Mark.allMet(marks) ? Exit.FINE : Exit.FAULT;
    }

    private Path folder() throws Unusable {
        File folder = new File(requireNonNull(chosen));
        if (!folder.exists()) {
            throw new Unusable(chosen + " is neither a built-in lesson nor a folder. firedraft lesson lists them.");
        }
        return folder.toPath();
    }

    private void list(List<Lesson> lessons) {
        if (format == ModelCommand.Format.JSON) {
            Members json = object().putObjects(
                            "lessons",
                            lessons,
                            lesson -> object().put("id", lesson.id()).put("title", lesson.title()));
            terminal().print(json.build());
        } else {
            lessons.forEach(lesson -> terminal().print("%-28s %s".formatted(lesson.id(), lesson.title())));
        }
    }

    private void print(List<Mark> marks) {
        if (format == ModelCommand.Format.JSON) {
            Members json = object().put("passed", Mark.allMet(marks)).putObjects("goals", marks, LessonCommand::json);
            terminal().print(json.build());
            return;
        }
        for (Mark mark : marks) {
            terminal().print((mark.met() ? "met     " : "missed  ") + mark.goal());
            mark.notes().forEach(remark -> terminal().print("          " + remark));
        }
    }

    private static Members json(Mark mark) {
        return object().put("goal", mark.goal()).put("met", mark.met()).putStrings("remarks", mark.notes());
    }

    private Terminal terminal() {
        return requireNonNull(cli).terminal();
    }
}
