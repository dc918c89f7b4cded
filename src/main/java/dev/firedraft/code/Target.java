package dev.firedraft.code;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.functions.FunctionsCode;
import dev.firedraft.code.patterns.AppCode;
import dev.firedraft.code.schema.JsonSchemas;
import dev.firedraft.code.source.Generated;
import dev.firedraft.code.source.Sdk;
import java.util.Locale;
import java.util.function.Function;

/** What code can be generated for. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Target {
    WEB("Web SDK", analysis -> AppCode.of(Sdk.WEB, analysis)),
    ADMIN("Admin SDK", analysis -> AppCode.of(Sdk.ADMIN, analysis)),
    FUNCTIONS("Cloud Functions", FunctionsCode::of),
    JSON_SCHEMA("JSON Schema", JsonSchemas::of);

    private final String label;
    private final Function<Analysis, Generated> generator;

    Target(String label, Function<Analysis, Generated> generator) {
        this.label = label;
        this.generator = generator;
    }

    /** As the command line and a folder's list of files spell it: {@code json-schema}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label() {
        return label;
    }

    /** The same bytes for the same model, on every run and platform. */
    public Generated generate(Analysis analysis) {
        return generator.apply(analysis);
    }
}
