package dev.firedraft.verify;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.checks.written.RunningRules;
import dev.firedraft.model.Model;
import dev.firedraft.review.Review;
import dev.firedraft.sample.DocumentGenerator;
import dev.firedraft.sample.DocumentSchema;
import dev.firedraft.sample.SampleData;
import dev.firedraft.verify.oracle.Oracle;
import dev.firedraft.verify.oracle.WrittenOracle;

/** What a run needs that takes no emulator, and so can be worked out while one starts. */
record Preparation(Review review, Oracle oracle, SampleData sample) {
    static Preparation of(Model model) {
        Review review = Review.of(model, "");
        Oracle oracle = oracleOf(review);
        return new Preparation(review, oracle, SampleData.of(oracle.generator()));
    }

    /** An oracle keeps its own caches and random choices, so each thread needs one. */
    static Oracle oracleOf(Review review) {
        Analysis analysis = review.analysis();
        return new Oracle(
                new DocumentGenerator(new DocumentSchema(analysis.schema(), analysis.values())),
                new WrittenOracle(new RunningRules(analysis.policy(), review.rules())));
    }
}
