package dev.firedraft.ui.window;

import dev.firedraft.files.Memory;
import dev.firedraft.ui.code.CodeView;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.document.Recovery;
import dev.firedraft.ui.form.Views;
import dev.firedraft.ui.help.Help;
import dev.firedraft.ui.workbench.Workbench;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javafx.application.Platform;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Tells the user of an exception that nothing caught. The model is immutable, so it is as its last edit left it. */
final class FaultDialog {
    static final String HEADING = "Firedraft has a fault of its own";

    private final Workbench bench;
    private final Recovery recovery;
    private final Set<String> reported = new HashSet<>();
    private boolean showing;

    FaultDialog(Workbench bench, Recovery recovery) {
        this.bench = bench;
        this.recovery = recovery;
    }

    /** A fault in drawing comes back with every frame, so each gets its dialog only once. */
    void report(Throwable fault) {
        recovery.keep();
        if (Memory.ranOut(fault)) {
            bench.say(Memory.advice());
            return;
        }
        if (showing) {
            return;
        }
        if (!reported.add(fault.getClass() + " "
                + Stream.of(fault.getStackTrace()).limit(3).toList())) {
            bench.say("The same fault occurred again: " + fault);
            return;
        }
        showing = true;
        String trace = ExceptionUtils.getStackTrace(fault);
        // Not in the middle of the layout or the event that failed.
        Platform.runLater(() -> show(Help.versions() + "\n\n" + trace));
    }

    private void show(String details) {
        Modal modal = bench.modal(HEADING);
        modal.add(Views.label(
                "Your model is still open and can be saved. Please report the fault, with these details.", "wrap"));
        CodeView code = modal.addCode(CodeView.Language.PLAIN, "Details");
        code.setText(details);
        modal.button("Copy Details", Question.Role.OTHER, code::copyAll);
        modal.choice("Close", Question.Role.CANCEL, () -> showing = false);
        modal.show();
    }
}
