package dev.firedraft.ui.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firedraft.emulator.EmulatorAddress;
import dev.firedraft.emulator.EmulatorDownload;
import dev.firedraft.emulator.EmulatorLocator;
import dev.firedraft.emulator.KeptEmulator;
import dev.firedraft.files.InputFiles;
import dev.firedraft.model.Model;
import dev.firedraft.support.json.JsonLayout;
import dev.firedraft.ui.dialog.FileChoosers;
import dev.firedraft.ui.dialog.Modal;
import dev.firedraft.ui.dialog.Notice;
import dev.firedraft.ui.dialog.Question;
import dev.firedraft.ui.session.BackgroundTask;
import dev.firedraft.ui.session.Selection;
import dev.firedraft.ui.session.Worker;
import dev.firedraft.ui.settings.Preferences;
import dev.firedraft.ui.workbench.Workbench;
import dev.firedraft.verify.Verification;
import dev.firedraft.verify.result.Report;
import dev.firedraft.verify.result.ReportOutput;
import dev.firedraft.verify.result.TestResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.stage.WindowEvent;
import org.jspecify.annotations.Nullable;

/** One verification at a time: what it runs on, how far it is, and its checks so far. */
public final class VerifyViewModel {
    private static final FileChoosers.Kind RULES = new FileChoosers.Kind("Security rules", ".rules");

    private static final Comparator<TestResult> ORDER = Comparator.comparing(
                    (TestResult check) -> check.outcome() != TestResult.Outcome.FAILED)
            .thenComparing(check -> check.kind() != TestResult.Kind.PATTERN)
            .thenComparing(TestResult::outcome);

    final ObservableList<TestResult> checks = FXCollections.observableArrayList();
    private final BackgroundTask task = new BackgroundTask();
    final ReadOnlyBooleanProperty running = task.runningProperty();
    final DoubleProperty done = new SimpleDoubleProperty();
    /** What is under way, or else the summary. */
    final StringProperty status = new SimpleStringProperty("");

    final ObjectProperty<List<Notice>> notices = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Optional<Report>> report = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Path>> rulesFile = new SimpleObjectProperty<>(Optional.empty());
    final BooleanProperty onRunningEmulator = new SimpleBooleanProperty();

    private final Workbench bench;
    private final EmulatorLocator locator;
    private final EmulatorDownload download;
    private final KeptEmulator emulator = new KeptEmulator();
    private @Nullable Model verified;

    public VerifyViewModel(Workbench bench, EmulatorLocator locator, EmulatorDownload download) {
        this.bench = bench;
        this.locator = locator;
        this.download = download;
        bench.session().onOpen(() -> {
            cancel();
            reset();
            rulesFile.set(Optional.empty());
        });
        bench.session().modelProperty().addListener((property, before, now) -> showNotices());
        bench.dialogs().window().addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> {
            cancel();
            emulator.close();
        });
    }

    public void start() {
        start(false);
    }

    public void cancel() {
        if (running.get()) {
            task.abandon();
            status.set("Cancelled");
        }
    }

    void chooseRules() {
        bench.chooseFile("Choose the rules to verify", RULES).ifPresent(file -> rulesFile.set(Optional.of(file)));
    }

    String emulatorAddress() {
        return bench.settings().get().emulatorAddress();
    }

    void chooseEmulator() {
        StringProperty address = new SimpleStringProperty(emulatorAddress());
        Modal modal = bench.modal("Verify on a Running Emulator");
        modal.addRemark(
                "Verify works in a fresh project of its own and empties it afterwards, so your data and rules stay as they are.");
        modal.addField("Emulator address", address).setPromptText("HOST:PORT");
        modal.confirmation("Use", () -> {
            bench.settings()
                    .update(preferences ->
                            preferences.withEmulatorAddress(address.get().strip()));
            onRunningEmulator.set(true);
        });
        modal.show();
    }

    void saveJson() {
        save(
                new FileChoosers.Kind("JSON", ".verify.json"),
                saved -> JsonLayout.compact(ReportOutput.json(saved)) + "\n");
    }

    void saveJunit() {
        save(new FileChoosers.Kind("JUnit XML", ".xml"), ReportOutput::junit);
    }

    private void save(FileChoosers.Kind kind, Function<Report, String> text) {
        report.get()
                .ifPresent(saved -> bench.saveDerived(
                        "result", kind, () -> text.apply(saved).getBytes(UTF_8)));
    }

    void select(TestResult check) {
        bench.session().select(Selection.of(check.place()).within(bench.model()));
    }

    private void start(boolean mayDownload) {
        if (running.get()) {
            return;
        }
        reset();
        Model model = bench.model();
        Model saved =
                bench.file().saved().filter(earlier -> !earlier.equals(model)).orElse(null);
        Optional<Path> rules = rulesFile.get();
        Preferences preferences = bench.settings().get();
        boolean given = onRunningEmulator.get();
        status.set("Starting…");
        Progress progress = new Progress();
        Worker.Job<Optional<Report>> job = () -> {
            Verification verification = new Verification(
                    model, rules.isPresent() ? InputFiles.text(rules.get()) : null, rules.isPresent() ? null : saved);
            if (given) {
                return Optional.of(verification.on(EmulatorAddress.parse(preferences.emulatorAddress()), progress));
            }
            Optional<Path> jar = mayDownload
                    ? download.fetch(share -> progress.at("Downloading the emulator", share), task::isAbandoned)
                    : locator.find(preferences.emulatorJarPath().orElse(null));
            return jar.isEmpty() ? Optional.empty() : Optional.of(verification.onKept(emulator, jar.get(), progress));
        };
        task.start(job, result -> result.ifPresentOrElse(made -> finish(model, made), this::offerDownload), problem -> {
            status.set("Verify could not finish");
            notices.set(List.of(Notice.danger(problem)));
        });
    }

    /** After its equals, which a sorted list would shuffle. */
    private void list(TestResult check) {
        int at = checks.size();
        while (at > 0 && ORDER.compare(checks.get(at - 1), check) > 0) {
            at--;
        }
        checks.add(at, check);
    }

    private void finish(Model model, Report finished) {
        status.set(finished.summary());
        verified = model;
        report.set(Optional.of(finished));
        showNotices();
    }

    private void offerDownload() {
        status.set("No emulator is installed");
        notices.set(
                List.of(
                        Notice.warning(
                                "Verify needs Google's Firestore emulator. Press Verify to download it, or name its jar in the settings.")));
        bench.ask(Question.of("Download the Emulator?", download.offer())
                .or("Not Now", Question.Role.CANCEL, () -> {})
                .or("Download", Question.Role.PRIMARY, () -> start(true)));
    }

    private void showNotices() {
        if (verified != null) {
            boolean same = verified.withLayout(bench.model().layout()).equals(bench.model());
            List<Notice> shown = new ArrayList<>();
            if (!same) {
                shown.add(Notice.warning("The model has changed since this result. Verify it again."));
            }
            report.get()
                    .map(Report::unchecked)
                    .filter(words -> !words.isEmpty())
                    .ifPresent(words -> shown.add(Notice.warning(words)));
            notices.set(List.copyOf(shown));
        }
    }

    private void reset() {
        verified = null;
        report.set(Optional.empty());
        checks.clear();
        notices.set(List.of());
        done.set(0);
        status.set("");
    }

    private final class Progress implements Verification.Progress {
        @Override
        public void at(String activity, double share) {
            task.report(() -> {
                status.set(activity + "…");
                done.set(share);
            });
        }

        @Override
        public void checked(TestResult check) {
            task.report(() -> list(check));
        }
    }
}
