package dev.firedraft.checks.structure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FieldDepthTest {
    private static Case nested(int levels) {
        String field = "{'name': 'leaf', 'type': 'integer'}";
        for (int level = levels; level > 0; level--) {
            field = "{'name': 'm" + level + "', 'type': 'map', 'fields': [" + field + "]}";
        }
        return new Case(
                "field-depth",
                "'collections': [{'path': 'trees/{treeId}', 'fields': [" + field + "], 'access': {'read': 'anyone'}}],"
                        + "'patterns': [{'name': 'Open', 'steps': [{'get': 'trees/{treeId}', 'uses': ['m1']}]}]");
    }

    @Test
    void twentyLevelsAreTheMost() {
        assertThat(nested(21).finding().title()).isEqualTo("trees.m1 is nested 21 levels deep");
        nested(20).assertQuiet();
    }

    @Test
    void theInnerPartIsLifted() {
        assertThat(nested(22).fix().fields("trees/{treeId}")).containsExactly("m3");
    }

    @Test
    void theCommandFixesIt(@TempDir Path folder) throws IOException {
        nested(21).assertFixedByCommand(folder);
    }
}
