package dev.firedraft.code;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.functions.FunctionsCode;
import dev.firedraft.code.patterns.AppCode;
import dev.firedraft.code.source.Generated;
import dev.firedraft.code.source.Sdk;
import java.util.function.Function;

/** What code can be generated for. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Target {
    WEB("Web SDK", analysis -> AppCode.of(Sdk.WEB, analysis)),
    ADMIN("Admin SDK", analysis -> AppCode.of(Sdk.ADMIN, analysis)),
    FUNCTIONS("Cloud Functions", FunctionsCode::of);

    private final String label;
    private final Function<Analysis, Generated> generator;

    Target(String label, Function<Analysis, Generated> generator) {
        this.label = label;
        this.generator = generator;
    }

    public String label() {
        return label;
    }

    /** The same bytes for the same model, on every run and platform. */
    public Generated generate(Analysis analysis) {
        return generator.apply(analysis);
    }
}
