package dev.firedraft.code.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firedraft.analysis.Analysis;
import dev.firedraft.code.source.Generated;
import dev.firedraft.code.source.Sdk;
import dev.firedraft.files.model.Samples;
import dev.firedraft.generate.rules.RandomDesign;
import dev.firedraft.lesson.Lesson;
import dev.firedraft.lesson.LessonFiles;
import dev.firedraft.model.Model;
import dev.firedraft.support.Words;
import dev.firedraft.testing.Models;
import dev.firedraft.testing.NodeProject;
import dev.firedraft.testing.RandomModels;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag(NodeProject.TAG)
class AppCodeTest {
    private static final int SEEDS = 25;

    @TempDir
    Path folder;

    private static Generated generated(Sdk sdk, Model model) {
        return AppCode.of(sdk, Analysis.of(model, ""));
    }

    /** Returns what has no code. */
    private static List<String> write(NodeProject project, String name, Model model) throws IOException {
        List<String> leftOut = new ArrayList<>();
        for (Sdk sdk : Sdk.values()) {
            Generated code = generated(sdk, model);
            assertThat(generated(sdk, model)).as("%s, a second time", name).isEqualTo(code);
            project.write(name + "/" + Words.of(sdk), code);
            leftOut.addAll(code.leftOut());
        }
        return leftOut;
    }

    @Test
    void everyPatternOfTheSamplesAndTheLessonsHasCodeThatCompiles() throws Exception {
        NodeProject project = NodeProject.in(folder);
        for (Samples.Sample sample : Samples.all()) {
            assertThat(write(project, sample.id(), sample.model())).isEmpty();
            assertThat(generated(Sdk.WEB, sample.model()).files())
                    .allSatisfy(file -> assertThat(file.text()).doesNotContainPattern("(: |as |<)any\\b|TODO|@ts-"));
        }
        for (Lesson lesson : LessonFiles.bundled()) {
            assertThat(write(project, "lesson-" + lesson.id(), lesson.solution()))
                    .isEmpty();
        }
        assertThat(project.compile()).isEmpty();
    }

    @Test
    void theCodeOfRandomModelsWithAwkwardNamesCompiles() throws Exception {
        NodeProject project = NodeProject.in(folder);
        for (int seed = 0; seed < SEEDS; seed++) {
            write(project, "sound" + seed, RandomDesign.withEveryKey(seed).model);
            write(project, "any" + seed, RandomModels.of(seed));
        }
        assertThat(project.compile()).isEmpty();
    }

    @Test
    void whatAClientMayNotWriteDoesNotCompile() throws Exception {
        NodeProject project = NodeProject.in(folder);
        project.write("web", generated(Sdk.WEB, Models.of("""
                'collections': [{'path': 'posts/{postId}', 'fields': [
                    {'name': 'author', 'type': 'string', 'immutable': true}, {'name': 'title', 'type': 'string'},
                    {'name': 'mood', 'type': 'string', 'enum': ['glad', 'sad']}, {'name': 'featured', 'type': 'boolean', 'optional': true, 'serverOnly': true}],
                    'access': {'read': 'anyone', 'write': {'owner': 'author'}}}],
                'patterns': [{'name': 'Post', 'steps': [{'create': 'posts/{postId}'}]}]""")));
        List<String> wrong = List.of(
                "post(db, { uid: 'a', data: { title: 'A', mood: 'cross' } });",
                "post(db, { uid: 'a', data: { title: 'A', mood: 'sad', featured: true } });",
                "post(db, { uid: 'a', data: { title: 'A', mood: 'sad', author: 'b' } });",
                "post(db, { uid: 'a', data: { mood: 'sad' } });",
                "({ author: 'b' }) satisfies PostChanges;",
                "({ featured: true }) satisfies PostChanges;",
                "({ author: 'a', title: 'A', mood: 'sad', featured: true }) satisfies NewPost;");
        project.write("app.ts", String.join("\n", wrong) + """

                import type { Firestore } from 'firebase/firestore';
                import { type NewPost, post, type PostChanges } from './web/index.js';
                declare const db: Firestore;
                post(db, { uid: 'a', data: { title: 'A', mood: 'sad' } });
                ({ title: 'B' }) satisfies PostChanges;
                ({ author: 'a', title: 'A', mood: 'sad' }) satisfies NewPost;
                """);
        assertThat(project.compile())
                .extracting(error -> StringUtils.substringBefore(error, ","))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, wrong.size())
                        .mapToObj(line -> "app.ts(" + line)
                        .toList());
    }
}
