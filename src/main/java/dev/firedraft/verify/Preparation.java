package dev.firedraft.verify;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.written.RunningRules;
import dev.firedraft.generate.rules.GeneratedRules;
import dev.firedraft.generate.rules.RulesGenerator;
import dev.firedraft.model.Model;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.SampleData;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.WrittenOracle;

/** What a run needs that takes no emulator, and so can be worked out while one starts. */
record Preparation(GeneratedRules generated, Analysis analysis, Oracle oracle, SampleData sample) {

    static Preparation of(Model model) {
        GeneratedRules generated = RulesGenerator.generate(model);
        Analysis analysis = Analysis.of(model, "");
        Oracle oracle = oracleOf(analysis, generated);
        return new Preparation(generated, analysis, oracle, SampleData.of(oracle.generator()));
    }

    /** An oracle keeps its own caches and random choices, so each thread needs one. */
    static Oracle oracleOf(Analysis analysis, GeneratedRules generated) {
        return new Oracle(
                new DocumentGenerator(new DocumentSchema(analysis.schema(), analysis.values())),
                new WrittenOracle(new RunningRules(analysis.policy(), generated)));
    }
}
