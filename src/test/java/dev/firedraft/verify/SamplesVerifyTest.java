package dev.firedraft.verify;

import dev.firedraft.emulator.NeedsEmulator;
import dev.firedraft.files.model.Samples;
import dev.firedraft.lesson.LessonFiles;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

@NeedsEmulator
class SamplesVerifyTest {
    @TestFactory
    Stream<DynamicTest> everySampleVerifies() {
        return Samples.all().stream()
                .map(sample -> DynamicTest.dynamicTest(sample.id(), () -> Verified.assertPasses(sample.model())));
    }

    @TestFactory
    Stream<DynamicTest> everyLessonsSolutionVerifies() {
        return LessonFiles.bundled().stream()
                .map(lesson -> DynamicTest.dynamicTest(lesson.id(), () -> Verified.assertPasses(lesson.solution())));
    }
}
