package org.covey.sirius.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.covey.language.resource.TextResource;
import org.covey.report.diagram.geometry.Point;
import org.covey.report.diagram.geometry.Rect;
import org.eclipse.emf.common.command.Command;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.EcoreFactory;
import org.eclipse.emf.ecore.EcorePackage;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Works on stand-ins for GMF's views, which have their features' names. */
class SiriusLayoutTest {
  private static final Rect NOWHERE = new Rect(0, 0, -1, -1);
  private static final Rect PARENT = new Rect(40, 40, 400, 300);

  private final TextResource resource = new TextResource(URI.createURI("m.covey"));

  @BeforeEach
  void load() throws IOException {
    String text = "chart C { state P { state A state B } state Q }";
    resource.load(new ByteArrayInputStream(text.getBytes(UTF_8)), null);
  }

  private static EObject object(String name, Map<String, Object> values) {
    EcoreFactory factory = EcoreFactory.eINSTANCE;
    EClass type = factory.createEClass();
    type.setName(name);
    factory.createEPackage().getEClassifiers().add(type);
    values.forEach(
        (key, value) -> {
          boolean number = value instanceof Integer;
          EStructuralFeature feature =
              number ? factory.createEAttribute() : factory.createEReference();
          feature.setName(key);
          feature.setEType(number ? EcorePackage.Literals.EINT : EcorePackage.Literals.EOBJECT);
          feature.setUpperBound(value instanceof List ? -1 : 1);
          type.getEStructuralFeatures().add(feature);
        });
    EObject object = EcoreUtil.create(type);
    values.forEach((key, value) -> object.eSet(type.getEStructuralFeature(key), value));
    return object;
  }

  private EObject showing(String path) {
    return object("Element", Map.of("target", resource.getEObject("/Chart:C" + path)));
  }

  private EObject node(String path, Rect at, EObject... children) {
    EObject bounds =
        object(
            "Bounds",
            Map.of(
                "x",
                (int) at.x(),
                "y",
                (int) at.y(),
                "width",
                (int) at.width(),
                "height",
                (int) at.height()));
    return object(
        "Node",
        Map.of(
            "element", showing(path), "layoutConstraint", bounds, "children", List.of(children)));
  }

  private EObject diagram(Rect p, Rect a, Rect b, Rect q) {
    List<EObject> nodes =
        List.of(
            node("/State:P", p, node("/State:P/State:A", a), node("/State:P/State:B", b)),
            node("/State:Q", q));
    return object("Diagram", Map.of("element", showing(""), "children", nodes, "edges", List.of()));
  }

  private static SiriusLayout arrangementOf(EObject diagram) {
    EObject entry = object("Entry", Map.of("data", diagram));
    return SiriusLayout.of(
            object("Representation", Map.of("ownedAnnotationEntries", List.of(entry))))
        .orElseThrow();
  }

  /** Of P, A, B and Q. */
  private static List<Rect> rects(EObject diagram) {
    return Figure.in(diagram, Point.ZERO).stream()
        .flatMap(Figure::subtree)
        .map(Figure::rect)
        .toList();
  }

  private static void assertTidy(List<Rect> rects) {
    assertThat(rects.subList(1, 3)).allMatch(rects.get(0)::contains);
    assertThat(rects.get(1).overlaps(rects.get(2))).isFalse();
    assertThat(rects.get(0).overlaps(rects.get(3))).isFalse();
  }

  @Test
  void aNewDiagramIsLaidOutWhole() {
    EObject diagram = diagram(NOWHERE, NOWHERE, NOWHERE, NOWHERE);
    arrangementOf(diagram).ofNewcomers().orElseThrow().execute();
    assertTidy(rects(diagram));
    assertThat(arrangementOf(diagram).ofNewcomers()).isEmpty();
  }

  @Test
  void newcomersFindRoomWhileTheOthersStayAndThatCanBeUndone() {
    EObject diagram = diagram(PARENT, new Rect(20, 50, 100, 60), NOWHERE, NOWHERE);
    List<Rect> before = rects(diagram);
    Command command = arrangementOf(diagram).ofNewcomers().orElseThrow();
    command.execute();
    assertTidy(rects(diagram));
    assertThat(rects(diagram)).startsWith(before.get(0), before.get(1));
    command.undo();
    assertThat(rects(diagram)).isEqualTo(before);
  }
}
