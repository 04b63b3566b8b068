package org.covey.sirius;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.covey.language.model.ModelPackage;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.xtext.EcoreUtil2;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

/** Sirius reads the description only when it runs, and is silent about much that is missing. */
class DescriptionTest {
  private static final Path BUNDLES = Path.of(System.getProperty("covey.root"), "bundles");
  private static final String DESCRIPTION = "description/covey.odesign";
  private static final Set<String> BUILT_INTO_AQL =
      Set.of("eContainer/0", "eContainerOrSelf/1", "oclIsKindOf/1");

  private static List<String> select(String file, String path) throws Exception {
    NodeList nodes =
        (NodeList)
            XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                    path,
                    DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(BUNDLES.resolve("org.covey.sirius").resolve(file).toFile()),
                    XPathConstants.NODESET);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getTextContent())
        .toList();
  }

  /** The first group of each match in any attribute that starts so. */
  private static List<String> found(String start, String regex) throws Exception {
    List<String> found =
        select(DESCRIPTION, "//@*[starts-with(., '" + start + "')]").stream()
            .flatMap(value -> Pattern.compile(regex).matcher(value).results())
            .map(match -> match.group(1))
            .distinct()
            .toList();
    assertThat(found).isNotEmpty();
    return found;
  }

  @Test
  void everyClassOfTheModelThatItNamesExists() throws Exception {
    assertThat(found("", "model::(\\w+)"))
        .isSubsetOf(
            ModelPackage.eINSTANCE.getEClassifiers().stream().map(EClassifier::getName).toList());
    assertThat(select(DESCRIPTION, "//@domainClass")).allMatch(name -> name.startsWith("model::"));
    assertThat(select(DESCRIPTION, "//metamodel/@href")).containsOnly(ModelPackage.eNS_URI + "#/");
  }

  @Test
  void everyFeatureThatItReadsExists() throws Exception {
    assertThat(found("aql:", "\\.(\\w++)(?!\\()"))
        .isSubsetOf(
            EcoreUtil2.typeSelect(ModelPackage.eINSTANCE.getEClassifiers(), EClass.class).stream()
                .flatMap(type -> type.getEStructuralFeatures().stream())
                .map(EStructuralFeature::getName)
                .toList());
  }

  @Test
  void theServicesAreExactlyThoseThatItCallsWithAsManyArguments() throws Exception {
    List<String> offered = new ArrayList<>();
    for (String name : select(DESCRIPTION, "//@qualifiedClassName")) {
      Class<?> services = Class.forName(name);
      assertThatCode(() -> services.getConstructor().newInstance()).doesNotThrowAnyException();
      for (Method method : services.getMethods()) {
        if (method.getDeclaringClass() == services) {
          offered.add(method.getName() + "/" + (method.getParameterCount() - 1));
        }
      }
    }
    Set<String> called = new HashSet<>();
    for (String call : found("aql:", "\\.(\\w+\\([^()]*)\\)")) {
      String arguments = call.substring(call.indexOf('(') + 1);
      int count = arguments.isEmpty() ? 0 : arguments.split(",").length;
      called.add(call.substring(0, call.indexOf('(')) + "/" + count);
    }
    called.removeAll(BUILT_INTO_AQL);
    assertThat(offered).containsExactlyInAnyOrderElementsOf(called);
  }

  @Test
  void everyMappingToolStyleAndColourThatItRefersToExists() throws Exception {
    for (String reference : found("//@", "(\\S+)")) {
      String path =
          "/*"
              + Pattern.compile("\\.(\\d+)")
                  .matcher(reference.substring(1).replace("@", "").replace("[name=", "[@name="))
                  .replaceAll(index -> "[" + (Integer.parseInt(index.group(1)) + 1) + "]");
      assertThat(select(DESCRIPTION, path)).as(reference).hasSize(1);
    }
  }

  @Test
  void everyIconExists() throws Exception {
    assertThat(found("/org.covey", "/(.+)"))
        .allSatisfy(icon -> assertThat(BUNDLES.resolve(icon)).exists());
  }

  @Test
  void everyClassThatThePluginNamesExists() throws Exception {
    assertThat(select("plugin.xml", "//@class | //@defaultHandler"))
        .isNotEmpty()
        .allSatisfy(
            name ->
                assertThatCode(() -> Class.forName(name, false, getClass().getClassLoader()))
                    .doesNotThrowAnyException());
  }
}
