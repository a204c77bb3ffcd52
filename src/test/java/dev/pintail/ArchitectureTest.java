package dev.pintail;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.pintail");

    /** A package may also use what those that it lists may use. */
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            Map.entry("build", List.of()),
            Map.entry("diagnostic", List.of()),
            Map.entry("project", List.of("diagnostic")),
            Map.entry("plan", List.of("format")),
            Map.entry("function", List.of("plan")),
            Map.entry("python", List.of("function")),
            Map.entry("script", List.of("function")),
            Map.entry("format", List.of("diagnostic")),
            Map.entry("step", List.of("project", "python", "script", "format")),
            Map.entry("sql", List.of("plan")),
            Map.entry("engine", List.of("sql", "script", "format")),
            Map.entry("workspace", List.of("step", "engine")),
            Map.entry("cli", List.of("workspace")),
            Map.entry("ui.model", List.of("workspace")),
            Map.entry("ui.view", List.of("ui.model")));

    private static Stream<String> allowed(String layer) {
        return Stream.concat(Stream.of(layer), MAY_USE.get(layer).stream().flatMap(ArchitectureTest::allowed));
    }

    private static String tree(String layer) {
        return "dev.pintail." + layer + "..";
    }

    @Test
    void eachPackageUsesOnlyThoseBelowIt() {
        for (String layer : MAY_USE.keySet()) {
            Set<String> allowed = allowed(layer).collect(Collectors.toSet());
            String[] forbidden = Stream.concat(
                            Stream.of("dev.pintail"),
                            MAY_USE.keySet().stream()
                                    .filter(other -> !allowed.contains(other))
                                    .map(ArchitectureTest::tree))
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(tree(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(forbidden)
                    .allowEmptyShould(true)
                    .check(SOURCE);
        }
    }

    @Test
    void everyClassButMainIsInAListedPackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.pintail")
                .should()
                .resideOutsideOfPackages(
                        MAY_USE.keySet().stream().map(ArchitectureTest::tree).toArray(String[]::new))
                .check(SOURCE);
    }

    @ParameterizedTest
    @CsvSource({
        "java.sql.., engine",
        "org.duckdb.., engine",
        "javafx.., ui",
        "javafx.scene.., ui.view",
        "picocli.., cli"
    })
    void aLibraryStaysInItsPackage(String library, String layer) {
        noClasses()
                .that()
                .resideOutsideOfPackage(tree(layer))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(SOURCE);
    }

    @Test
    void oneClassKnowsGraalPysParser() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.PythonParser(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.oracle.graal..")
                .check(SOURCE);
    }
}
