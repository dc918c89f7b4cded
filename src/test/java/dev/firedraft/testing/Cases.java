package dev.firedraft.testing;

import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** How many seeded cases a test tries: all, or under Maven's {@code fast} profile the first eighth. jqwik loads this as a service. */
public final class Cases implements AroundPropertyHook {
    public static final boolean FEW = Boolean.getBoolean("firedraft.fast");
    private static final int SHARE = 8;

    public static int of(int cases) {
        return FEW ? (cases + SHARE - 1) / SHARE : cases;
    }

    @Override
    public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property) {
        context.attributes().tries().ifPresent(tries -> context.attributes().setTries(of(tries)));
        return property.execute();
    }

    @Override
    public PropagationMode propagateTo() {
        return PropagationMode.ALL_DESCENDANTS;
    }
}
