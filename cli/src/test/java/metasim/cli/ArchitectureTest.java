package metasim.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("metasim");

  @Test
  void dependenciesPointTowardTheCore() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("core")
        .definedBy("metasim.core..")
        .layer("scenarios")
        .definedBy("metasim.scenarios..")
        .layer("importers")
        .definedBy("metasim.importers..")
        .layer("studies")
        .definedBy("metasim.studies..")
        .layer("api")
        .definedBy("metasim.api..")
        .layer("reports")
        .definedBy("metasim.reports..")
        .layer("cli")
        .definedBy("metasim.cli..")
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("scenarios")
        .mayOnlyAccessLayers("core")
        .whereLayer("importers")
        .mayOnlyAccessLayers("core", "scenarios")
        .whereLayer("studies")
        .mayOnlyAccessLayers("core", "scenarios")
        .whereLayer("api")
        .mayOnlyAccessLayers("core", "scenarios", "studies")
        .whereLayer("reports")
        .mayOnlyAccessLayers("core", "scenarios", "studies")
        .check(PRODUCT);
  }

  @Test
  void thePartsOfTheReaderAndOfAReportFormNoCycle() {
    slices().matching("metasim.scenarios.(*)..").should().beFreeOfCycles().check(PRODUCT);
    slices().matching("metasim.importers.(*)..").should().beFreeOfCycles().check(PRODUCT);
    slices().matching("metasim.reports.content.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void coreHasNoFilesThreadsWallClockOrRandomnessOfItsOwn() {
    noClasses()
        .that()
        .resideInAPackage("metasim.core..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.file..", "java.util.concurrent..", "com.fasterxml..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(
            Thread.class, java.util.Random.class, java.time.Instant.class, java.io.File.class)
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(Math.class, "random")
        .check(PRODUCT);
  }

  @Test
  void clientsAndServersMeetOnlyOnTheNetwork() {
    noClasses()
        .that()
        .resideInAPackage("metasim.core.client..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("metasim.core.cluster..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAPackage("metasim.core.cluster..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("metasim.core.client..", "metasim.core.metrics..")
        .check(PRODUCT);
  }

  @Test
  void productOpensNoNetworkConnection() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.net\\.(http\\..*|.*Socket.*|.*URLConnection|InetAddress)|java\\.nio\\.channels\\..*Socket.*")
        .check(PRODUCT);
  }

  @Test
  void apiShowsNoInternalType() {
    List<JavaCodeUnit> members =
        PRODUCT.stream()
            .filter(type -> type.getPackageName().equals("metasim.api"))
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .toList();
    assertThat(members)
        .isNotEmpty()
        .allSatisfy(
            member ->
                assertThat(member.getAllInvolvedRawTypes())
                    .noneMatch(type -> type.getPackageName().matches("metasim\\.(?!api$).*")));
  }
}
