package dev.firedraft.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import org.apache.commons.lang3.ThreadUtils;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails a test that finds JavaFX running before any class tagged {@value #TAG} has begun. JavaFX starts once in a JVM,
 * so those classes are put last. JUnit and jqwik both load this as a service, for every test.
 */
public final class WindowGuard implements ClassOrderer, BeforeAllCallback, AfterEachCallback, AroundPropertyHook {
    public static final String TAG = "window";

    private static volatile boolean windowExpected;

    @Override
    public void orderClasses(ClassOrdererContext context) {
        context.getClassDescriptors()
                .sort(Comparator.comparing(type -> type.findRepeatableAnnotations(Tag.class).stream()
                        .anyMatch(tag -> tag.value().equals(TAG))));
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        if (context.getTags().contains(TAG)) {
            windowExpected = true;
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        check();
    }

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
        PropertyExecutionResult result = property.execute();
        check();
        return result;
    }

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }

    private static void check() {
        if (!windowExpected) {
            assertThat(ThreadUtils.getAllThreads())
                    .withFailMessage("JavaFX is running. Tag the class of the first test that says so \"%s\".", TAG)
                    .noneMatch(thread -> thread.getName().matches("JavaFX Application Thread|QuantumRenderer.*"));
        }
    }
}
