package dev.firedraft.checks.access;

import dev.firedraft.refactor.Refactoring;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fixes, at least one, that are worked out when somebody first looks: each takes an analysis, and a check runs on every keystroke. */
final class LazyFixes extends AbstractList<Refactoring> {
    private final Supplier<List<Refactoring>> work;
    private @Nullable List<Refactoring> fixes;

    LazyFixes(Supplier<List<Refactoring>> work) {
        this.work = work;
    }

    @Override
    public boolean isEmpty() {
        return false;
    }

    @Override
    public Refactoring get(int index) {
        return fixes().get(index);
    }

    @Override
    public int size() {
        return fixes().size();
    }

    private synchronized List<Refactoring> fixes() {
        if (fixes == null) {
            fixes = work.get();
        }
        return fixes;
    }
}
