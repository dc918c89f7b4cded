package dev.firedraft;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.firedraft.model.Grant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.firedraft");
    /** Each may use those before it. */
    private static final List<String> LAYERS = List.of(
            "support",
            "firestore",
            "model",
            "finding",
            "amount",
            "files",
            "rules",
            "schema",
            "edit",
            "access",
            "generate",
            "analysis",
            "diff",
            "refactor",
            "checks",
            "review",
            "diagram",
            "emulator",
            "sample",
            "export",
            "lesson",
            "code",
            "live",
            "verify",
            "run",
            "importer",
            "record",
            "ui",
            "cli");

    @Test
    void dataFlowsOneWay() {
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(named(LAYERS.get(i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.stream()
                            .skip(i + 1L)
                            .map(ArchitectureTest::named)
                            .toArray(String[]::new))
                    .check(SOURCE);
        }
    }

    @Test
    void everyPackageHasItsPlace() {
        assertThat(SOURCE.getPackage("dev.firedraft").getSubpackages())
                .extracting(part -> part.getRelativeName())
                .containsExactlyInAnyOrderElementsOf(LAYERS);
    }

    @Test
    void javaFxIsOnlyInTheWindow() {
        noClasses()
                .that()
                .resideOutsideOfPackage(named("ui"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(SOURCE);
    }

    @Test
    void onlyTheEmulatorLiveProjectsAndTheirUsersReachTheNetwork() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        named("emulator"),
                        named("live"),
                        named("verify"),
                        named("importer.database"),
                        named("record.wire"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.net.http..", "io.grpc..", "io.netty..", "com.google.cloud..", "com.google.auth..")
                .check(SOURCE);
    }

    @Test
    void noPackageDependsOnItselfThroughOthers() {
        slices().matching("dev.firedraft.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void whatIsDerivedFromAModelReadsThePolicyAndNotItsGrants() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        named("schema"),
                        named("access.verdict"),
                        named("analysis"),
                        named("checks"),
                        named("generate"),
                        named("sample"))
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Grant.class)
                .check(SOURCE);
    }

    @Test
    void verifyReadsGrantsWithoutThePolicy() {
        noClasses()
                .that()
                .resideInAPackage(named("verify.oracle"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(named("access"))
                .check(SOURCE);
    }

    private static String named(String layer) {
        return "dev.firedraft." + layer + "..";
    }
}
