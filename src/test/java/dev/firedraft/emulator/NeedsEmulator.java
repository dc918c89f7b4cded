package dev.firedraft.emulator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.LifecycleContext;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import net.jqwik.api.lifecycle.SkipExecutionHook;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Tags a JUnit or jqwik class or method {@value #TAG}, and lets it use {@link TestEmulator}. It is skipped where there
 * is no emulator; with {@code CI=true} it runs, and fails.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Tag(NeedsEmulator.TAG)
@net.jqwik.api.Tag(NeedsEmulator.TAG)
@ExtendWith(NeedsEmulator.Gate.class)
@AddLifecycleHook(value = NeedsEmulator.Gate.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
public @interface NeedsEmulator {
    String TAG = "emulator";

    final class Gate
            implements ExecutionCondition,
                    BeforeAllCallback,
                    BeforeEachCallback,
                    SkipExecutionHook,
                    AroundPropertyHook {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            return TestEmulator.reasonToSkip()
                    .map(ConditionEvaluationResult::disabled)
                    .orElse(ConditionEvaluationResult.enabled("The emulator is needed."));
        }

        @Override
        public void beforeAll(ExtensionContext context) {
            permitDuring(context);
        }

        @Override
        public void beforeEach(ExtensionContext context) {
            permitDuring(context);
        }

        @Override
        public SkipResult shouldBeSkipped(LifecycleContext context) {
            return TestEmulator.reasonToSkip().map(SkipResult::skip).orElse(SkipResult.doNotSkip());
        }

        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
            TestEmulator.Permit permit = new TestEmulator.Permit();
            try (permit) {
                return property.execute();
            }
        }

        /** JUnit closes what a context stores when that context ends. */
        private static void permitDuring(ExtensionContext context) {
            context.getStore(ExtensionContext.Namespace.create(Gate.class))
                    .put(context.getUniqueId(), new TestEmulator.Permit());
        }
    }
}
