package org.cascade4j.cli.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.properties.HasName;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The dependency rules of docs/design.md, over every module that the command line brings. */
class ArchitectureTest {
    private static final String ROOT = "org.cascade4j";
    private static final Pattern TEST_CLASSES = Pattern.compile(".*(/test-classes/|-test/|-tests\\.jar).*");
    private static final JavaClasses CLASSES = importClasses();
    private static final Set<String> MODULES_BESIDES_CORE =
            Set.of("tabular", "parquet", "xlsx", "papers", "export", "dl4j", "cuda", "cli");

    private static JavaClasses importClasses() {
        // Reading ND4J's classes too would take most of the time.
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter()
                .withImportOption(location -> !location.matches(TEST_CLASSES))
                .importPackages(ROOT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("org.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theCommandLineUsesOnlyThePublicApi() {
        assertThat(dependencies((user, used) -> module(user).equals("cli")
                        && !Set.of("cli", "papers").contains(module(used))
                        && (isIn(used, "internal") || isIn(used, "spi") || used.isAnnotatedWith(ROOT + ".Spi"))))
                .isEmpty();
    }

    @Test
    void noLibraryUsesTheInternalsOfAnother() {
        assertThat(dependencies((user, used) ->
                        !module(user).equals("cli") && !module(user).equals(module(used)) && isIn(used, "internal")))
                .isEmpty();
    }

    /** Serving's class path has none of Apache Commons, which ND4J and the comparisons bring. */
    @Test
    void onlyComparisonsAndFormatsUseApacheCommons() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        ROOT + ".tabular.comparison", ROOT + ".papers..", ROOT + ".xlsx..", ROOT + ".parquet..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.commons..")
                .check(CLASSES);
    }

    @Test
    void librariesNeverPrintOrExit() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".cli..")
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

    /** Each pair of the project's classes of which the first uses the second, and that meets the condition. */
    private static List<String> dependencies(BiPredicate<JavaClass, JavaClass> condition) {
        assertThat(CLASSES.stream().map(ArchitectureTest::module)).contains("core", "tabular", "export", "cli");
        return CLASSES.stream()
                .flatMap(user -> user.getDirectDependenciesFromSelf().stream())
                .filter(dependency -> target(dependency).getName().startsWith(ROOT + "."))
                .filter(dependency -> condition.test(dependency.getOriginClass(), target(dependency)))
                .map(dependency -> dependency.getOriginClass().getName() + " uses "
                        + target(dependency).getName())
                .distinct()
                .sorted()
                .toList();
    }

    private static JavaClass target(Dependency dependency) {
        return dependency.getTargetClass().getBaseComponentType();
    }

    private static String module(JavaClass type) {
        String firstPart = type.getName().substring(ROOT.length() + 1).split("\\.", 2)[0];
        return MODULES_BESIDES_CORE.contains(firstPart) ? firstPart : "core";
    }

    private static boolean isIn(JavaClass type, String packagePart) {
        return (type.getPackageName() + ".").contains("." + packagePart + ".");
    }
}
