package dev.firedraft.emulator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.SkipExecutionHook;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips a JUnit or jqwik class or method where there is no emulator; with {@code CI=true} it runs, and fails. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(NeedsEmulator.Condition.class)
@AddLifecycleHook(NeedsEmulator.Condition.class)
public @interface NeedsEmulator {
    final class Condition implements ExecutionCondition, SkipExecutionHook {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            return TestEmulator.reasonToSkip()
                    .map(ConditionEvaluationResult::disabled)
                    .orElse(ConditionEvaluationResult.enabled("The emulator is needed."));
        }

        @Override
        public SkipResult shouldBeSkipped(LifecycleContext context) {
            return TestEmulator.reasonToSkip().map(SkipResult::skip).orElse(SkipResult.doNotSkip());
        }
    }
}
