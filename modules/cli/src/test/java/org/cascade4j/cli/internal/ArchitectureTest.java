package org.cascade4j.cli.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.properties.HasName;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The dependency rules of docs/design.md. CI sets {@code cascade4j.allModules} once it has built Spark and CUDA too. */
class ArchitectureTest {
    private static final String ROOT = "org.cascade4j.";
    private static final boolean ALL_MODULES = Boolean.getBoolean("cascade4j.allModules");
    private static final JavaClasses CLASSES = importClasses();

    /** The documented names that share a package with the words that everything uses, and yet stand above that. */
    private static final Map<String, String> LAYERS_WITHIN_PACKAGES = Map.of(
            "Model|Tensors", "Model",
            "Trainer|Examples", "Trainer",
            "tabular.source.(ColumnKind|DateOrder|DecimalMark)", "column kinds");

    private static final String MODEL = "internal.(model|data|util)\\..*";
    private static final String DATA = "tabular.(source|internal.(read|table|text))\\..*|(parquet|xlsx)\\..*";
    private static final String PLAN = "(tabular.)?internal.plan\\..*";
    private static final String ENGINE = "(internal|spi).engine\\..*|cuda\\..*";
    private static final String KERNELS = "internal.engine.(cpu|nd4j)\\..*|cuda\\..*";
    private static final String TRAIN = "internal.train\\..*";

    private static JavaClasses importClasses() {
        // Reading ND4J's classes too would take most of the time.
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        Path root = Path.of(System.getProperty("cascade4j.root"));
        List<Path> folders = Stream.concat(
                        Stream.of("serving", "core", "tabular", "parquet", "xlsx", "papers", "export", "dl4j", "cli")
                                .map(name -> "modules/" + name),
                        ALL_MODULES ? Stream.of("modules/spark", "cuda-profile/engine") : Stream.empty())
                .map(module -> root.resolve(module).resolve("target/classes"))
                .toList();
        assertThat(folders).allMatch(Files::isDirectory);
        return new ClassFileImporter().importPaths(folders);
    }

    @Test
    void packagesFormNoCycle() {
        slices().assignedFrom(new SliceAssignment() {
                    @Override
                    public SliceIdentifier getIdentifierOf(JavaClass type) {
                        return SliceIdentifier.of(LAYERS_WITHIN_PACKAGES.entrySet().stream()
                                .filter(layer -> name(type).matches(layer.getKey()))
                                .map(Map.Entry::getValue)
                                .findFirst()
                                .orElse(type.getPackageName()));
                    }

                    @Override
                    public String getDescription() {
                        return "packages";
                    }
                })
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    static Stream<Arguments> whatEachPartDoesNotKnow() {
        return Stream.of(
                Arguments.of("model", MODEL, String.join("|", "Model|org.(nd4j|bytedeco)\\..*", PLAN, ENGINE, TRAIN)),
                Arguments.of(
                        "data",
                        DATA,
                        String.join("|", "org.nd4j\\..*|internal.model.(?!schema).*", PLAN, ENGINE, TRAIN)),
                Arguments.of("plan", "internal.plan\\..*", String.join("|", DATA, ENGINE, TRAIN)),
                Arguments.of(
                        "engine", ENGINE, String.join("|", "tabular\\..*|internal.model.schema\\..*", PLAN, TRAIN)),
                Arguments.of(
                        "train",
                        TRAIN + "|internal.boosting\\..*",
                        String.join("|", "org.(nd4j|bytedeco)\\..*", DATA, KERNELS)),
                Arguments.of("spi", "(tabular.)?spi\\..*", String.join("|", "internal.engine\\..*", PLAN, TRAIN)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void whatEachPartDoesNotKnow(String part, String members, String unknown) {
        assertThat(dependencies(members, unknown)).as(part).isEmpty();
    }

    @Test
    void theCommandLineUsesOnlyThePublicApiAndPlumbing() {
        assertThat(
                        dependencies(
                                "cli\\..*",
                                "(?!cli|papers|tabular.internal.(display|io)|export.internal.charts)(.*\\.)?(internal|spi)\\..*"))
                .isEmpty();
    }

    @Test
    void onlySparksEntryRunsTheCommandLine() {
        assertThat(dependencies("(?!cli\\.|spark.internal.(Submit|SparkTables)).*", "cli\\..*"))
                .isEmpty();
    }

    @Test
    void librariesNeverPrintOrExit() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "cli..")
                .and()
                .doNotHaveFullyQualifiedName(ROOT + "spark.internal.Submit")
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .orShould()
                .callMethodWhere(JavaCall.Predicates.target(HasName.Predicates.name("printStackTrace")))
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .callMethod(Runtime.class, "exit", int.class)
                .orShould()
                .callMethod(Runtime.class, "halt", int.class)
                .check(CLASSES);
    }

    /** Each pair of classes of which the first uses the second, and whose names match. */
    private static List<String> dependencies(String users, String used) {
        List<JavaClass> found =
                CLASSES.stream().filter(type -> name(type).matches(users)).toList();
        assertThat(found).isNotEmpty();
        return found.stream()
                .flatMap(user -> user.getDirectDependenciesFromSelf().stream()
                        .map(dependency -> name(dependency.getTargetClass().getBaseComponentType()))
                        .filter(target -> !target.startsWith("java.") && target.matches(used))
                        .map(target -> name(user) + " uses " + target))
                .distinct()
                .sorted()
                .toList();
    }

    /** That of its outermost class, without the project's root package. */
    private static String name(JavaClass type) {
        return type.getName().replace(ROOT, "").replaceFirst("\\$.*", "");
    }
}
