package dev.firedraft.cli.design;

import dev.firedraft.cli.call.Exit;
import dev.firedraft.cli.call.ModelCommand;
import dev.firedraft.cli.call.Unusable;
import dev.firedraft.files.FileProblem;
import dev.firedraft.firestore.document.Dataset;
import dev.firedraft.firestore.document.DatumJson;
import dev.firedraft.firestore.document.Document;
import dev.firedraft.model.AccessPattern;
import dev.firedraft.model.Format;
import dev.firedraft.model.Model;
import dev.firedraft.run.Persona;
import dev.firedraft.run.Run;
import dev.firedraft.run.Sandbox;
import dev.firedraft.run.TypedRequest;
import dev.firedraft.support.Lists;
import dev.firedraft.support.json.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "sample", description = "Prints the sample data, or what one access pattern returns from it.")
public final class SampleCommand extends ModelCommand {
    @Option(
            names = "--pattern",
            paramLabel = "NAME",
            description = "Run this access pattern, and print what it returns.")
    private @Nullable String pattern;

    @Option(names = "--format", paramLabel = "FORMAT", description = "json (the default) or text.")
    private Format format = Format.JSON;

    @Override
    public Integer call() throws FileProblem, Unusable {
        Model model = model();
        Sandbox sandbox = Sandbox.of(model);
        Dataset data = sandbox.sample().data();
        if (pattern == null) {
            print(data.documents());
            sandbox.sample().gaps().forEach(gap -> terminal().say(gap.describe()));
            return Exit.FINE;
        }
        Run run = model.pattern(pattern)
                .flatMap(found -> sandbox.run(found.name(), Persona.of(found), Map.of(), data))
                .orElseThrow(() -> new Unusable("The model has no access pattern " + Json.quote(String.valueOf(pattern))
                        + ". It has: " + Lists.join(model.patterns(), AccessPattern::name, "; ") + "."));
        print(run.returned());
        run.notes().forEach(terminal()::say);
        terminal()
                .say(run.refusal()
                        .orElse("That took " + run.billed(run.events().size()).brief() + "."));
        return run.refusal().isPresent() ? Exit.FAULT : Exit.FINE;
    }

    private void print(List<Document> documents) {
        if (format == Format.JSON) {
            terminal()
                    .print(Json.object()
                            .putObjects(
                                    "documents",
                                    documents,
                                    one -> Json.object()
                                            .put("path", one.path().toString())
                                            .put("data", Json.copyOf(DatumJson.of(one.data()))))
                            .build());
        } else {
            terminal().print(Lists.join(documents, one -> one.path() + " " + TypedRequest.textOf(one) + "\n", ""));
        }
    }
}
