package dev.firedraft.ui.inspector.collection;

import dev.firedraft.analysis.workload.Charge;
import dev.firedraft.analysis.workload.PatternEstimate;
import dev.firedraft.analysis.workload.Usage;
import dev.firedraft.edit.PatternEdits;
import dev.firedraft.edit.StepEdits;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.model.Model;
import dev.firedraft.support.Lists;
import dev.firedraft.ui.form.Form;
import dev.firedraft.ui.form.Menus;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.inspector.parts.Frames;
import dev.firedraft.ui.inspector.pattern.StepKind;
import dev.firedraft.ui.session.Selection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;

/** The access patterns that read or write one collection, each with what one call does to it. */
final class TouchingPatterns {
    private static final int SHOWN_AT_FIRST = 10;

    private final Form form;
    private final Supplier<PathTemplate> path;
    private List<PatternEstimate> patterns = List.of();
    private boolean showsAll;

    TouchingPatterns(Form form, Supplier<PathTemplate> path) {
        this.form = form;
        this.path = path;
    }

    Node build() {
        form.watch(() -> patterns = form.analysis().patternsTouching(path.get()));
        return form.section("Access patterns", true, () -> Frames.howMany(patterns), this::list);
    }

    private Node list() {
        Supplier<List<PatternEstimate>> shown =
                () -> showsAll ? patterns : patterns.subList(0, Math.min(SHOWN_AT_FIRST, patterns.size()));
        return Views.column(
                form.rows(shown, index -> row(() -> patterns.get(index))),
                form.onlyIf(
                        () -> shown.get().size() < patterns.size(),
                        () -> Frames.left(Views.link("Show them all", () -> {
                            showsAll = true;
                            form.refresh();
                        }))),
                Frames.left(Menus.adder(
                        "+ Add a pattern for it",
                        () -> Lists.map(StepKind.ON_A_PATH, kind -> Menus.item(kind.label(), () -> add(kind))))));
    }

    private Node row(Supplier<PatternEstimate> pattern) {
        Supplier<String> name = () -> pattern.get().pattern().name();
        Button link =
                Views.link("", () -> form.session().select(new Selection.OfPattern(name.get()).within(form.model())));
        form.watch(() -> {
            link.setText(name.get());
            link.setAccessibleText(name.get());
        });
        Function<Charge, Usage> here = charge -> charge.collection().equals(path.get()) ? charge.typical() : Usage.NONE;
        Supplier<String> usage = () -> Usage.sum(pattern.get().charges(), here).brief();
        return Views.line(link, Views.gap(), Views.firm(form.label(usage, "muted")));
    }

    private void add(StepKind kind) {
        PatternEdits.Added added =
                PatternEdits.add(form.model(), kind.label() + " " + path.get().collectionId());
        Model model = PatternEdits.update(added.model(), added.name(), one -> StepEdits.add(one, kind.on(path.get())));
        form.commit("Add an access pattern", model, new Selection.OfPattern(added.name()));
    }
}
