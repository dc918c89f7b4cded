package dev.firedraft.ui.diagram.view;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.diagram.figures.Heat;
import dev.firedraft.diagram.figures.Readings;
import dev.firedraft.diagram.figures.Spotlight;
import dev.firedraft.diagram.paint.Colours;
import dev.firedraft.diagram.paint.Look;
import dev.firedraft.firestore.FieldPath;
import dev.firedraft.firestore.PathTemplate;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Session;
import java.util.Map;
import java.util.concurrent.Callable;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.ObjectBinding;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;

/** Keeps the diagram's {@link Look} in step with the review, the selection, the heat overlay and the theme. */
public final class Looks {
    private Looks() {}

    public static ObjectBinding<Look> of(Board board, ObservableValue<Heat> heat, ObservableBooleanValue dark) {
        Session session = board.session();
        ObjectBinding<Readings> readings = Bindings.createObjectBinding(
                () -> new Readings(session.review().analysis(), session.review().findings()), session.reviewProperty());
        ObjectBinding<Map<PathTemplate, Heat.Glow>> glows = Bindings.createObjectBinding(
                () -> heat.getValue().of(readings.get().analysis()), readings, heat);
        Callable<Look> look = () -> {
            Colours colours = dark.get() ? Colours.DARK : Colours.LIGHT;
            FieldPath field = session.selection() instanceof Selection.OfField selected ? selected.field() : null;
            return new Look(colours, readings.get(), glows.get(), spotlight(session), board.selected(), field);
        };
        return Bindings.createObjectBinding(
                look, readings, glows, dark, session.selectionProperty(), board.selectedProperty());
    }

    public static Spotlight spotlight(Session session) {
        Analysis analysis = session.review().analysis();
        return session.selection() instanceof Selection.OfPattern pattern
                ? analysis.pattern(pattern.name())
                        .map(estimate -> Spotlight.on(estimate, analysis.catalog()))
                        .orElse(Spotlight.NONE)
                : Spotlight.NONE;
    }
}
