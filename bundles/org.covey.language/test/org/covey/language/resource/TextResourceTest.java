package org.covey.language.resource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.EditRefusal;
import org.covey.language.edit.StateEdits;
import org.covey.language.edit.TransitionEdits;
import org.covey.language.load.Language;
import org.covey.language.model.State;
import org.covey.language.model.Transition;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.emf.ecore.resource.impl.ResourceSetImpl;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TextResourceTest {
  private static final String TEXT =
      """
      input n: 0..9
      chart C {
        default -> A
        // Where it starts.
        state A {
          -> B : [n > 1] // Soon.
          -> B : [n > 2]
        }
        state B {
          state 'x/y z'
        }
      }
      """;
  private static final String A = "/Chart:C/State:A";
  private static final String B = "/Chart:C/State:B";

  private Path file;
  private TextResource resource;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    file = Files.writeString(folder.resolve("m.covey"), TEXT);
    ResourceSet resources = new ResourceSetImpl();
    resources
        .getResourceFactoryRegistry()
        .getExtensionToFactoryMap()
        .put("covey", new TextResourceFactory());
    resource = (TextResource) resources.getResource(URI.createFileURI(file.toString()), true);
  }

  private State state(String fragment) {
    return (State) resource.getEObject(fragment);
  }

  private State parsed(String fragment) {
    return (State) resource.parsed(state(fragment));
  }

  private void reloadWith(String text) throws IOException {
    Files.writeString(file, text);
    resource.unload();
    resource.load(null);
  }

  /** What a diagram that pointed at the element before a reload points at now. */
  private EObject successor(EObject unloaded) {
    assertThat(unloaded.eIsProxy()).isTrue();
    return EcoreUtil.resolve(unloaded, resource);
  }

  @Test
  void aModelFindsTheFilesThatItImportsBesideIt() throws IOException {
    Files.writeString(file.resolveSibling("part.covey"), TEXT);
    reloadWith("import \"part.covey\" struct S { a: bool } instance p = part(n: 2)");
    assertThat(Language.lower(resource.source()).orThrow().goals())
        .anyMatch(goal -> goal.id().equals("state:p.C.A"));
    resource
        .getAllContents()
        .forEachRemaining(
            each -> assertThat(resource.getEObject(resource.getURIFragment(each))).isSameAs(each));
  }

  static Stream<Path> examples() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("covey.root"), "examples"))) {
      return files.filter(each -> each.toString().endsWith(".covey")).toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void everyElementIsFoundByItsFragmentAndSavingChangesNothing(Path example) throws IOException {
    reloadWith(Files.readString(example));
    resource
        .getAllContents()
        .forEachRemaining(
            each -> assertThat(resource.getEObject(resource.getURIFragment(each))).isSameAs(each));
    resource.save(null);
    assertThat(file).hasSameBinaryContentAs(example);
  }

  @Test
  void fragmentsKeepTheFormThatSavedDiagramsHold() {
    assertThat(state(A).getMembers().stream().map(resource::getURIFragment))
        .containsExactly(A + "/outer:C.B", A + "/outer:C.B~2");
    assertThat(state(B + "/State:x%2Fy+z").getName()).isEqualTo("x/y z");
  }

  @Test
  void aRenamedStateAndItsTransitionsStayTheSameObjects() throws IOException {
    State b = state(B);
    List<?> transitions = List.copyOf(state(A).getMembers());
    resource.apply(DeclarationEdits.rename(resource.source(), parsed(B), "Busy"));
    assertThat(state("/Chart:C/State:Busy")).isSameAs(b);
    assertThat(state(A).getMembers()).isEqualTo(transitions);
    resource.save(null);
    assertThat(file).hasContent(TEXT.replace(" B ", " Busy "));
  }

  @Test
  void aMovedStateStaysTheSameObject() {
    State a = state(A);
    List<?> transitions = List.copyOf(a.getMembers());
    resource.apply(StateEdits.moveInto(resource.source(), List.of(parsed(A)), parsed(B)));
    assertThat(state(B + "/State:A")).isSameAs(a);
    assertThat(a.getMembers()).isEqualTo(transitions);
  }

  @Test
  void ofTwinTransitionsTheOneNotDeletedStays() {
    EObject second = state(A).getMembers().get(1);
    resource.apply(
        DeclarationEdits.delete(resource.source(), List.of(parsed(A).getMembers().get(0))));
    assertThat(state(A).getMembers()).singleElement().isSameAs(second);
  }

  @Test
  void typedTextIsFormattedAndCommentsAreKept() throws IOException {
    Transition first = (Transition) parsed(A).getMembers().get(0);
    resource.apply(TransitionEdits.setLabel(resource.source(), first, "[n>5&&n<8]"));
    resource.save(null);
    assertThat(file).hasContent(TEXT.replace("n > 1", "n > 5 && n < 8"));
  }

  @Test
  void referencesSurviveAStateAddedInFrontInTheText() throws IOException {
    State b = state(B);
    EObject second = state(A).getMembers().get(1);
    reloadWith(TEXT.replace("  // Where", "  state First\n  // Where"));
    assertThat(successor(b)).isSameAs(state(B));
    assertThat(successor(second)).isSameAs(state(A).getMembers().get(1));
  }

  @Test
  void referencesSurviveARenameInTheText() throws IOException {
    State inner = (State) state(B).getMembers().get(0);
    EObject first = state(A).getMembers().get(0);
    reloadWith(TEXT.replace("state B", "state New\n  state B").replace(" B ", " Busy "));
    assertThat(successor(inner)).isSameAs(state("/Chart:C/State:Busy/State:x%2Fy+z"));
    assertThat(successor(first)).isSameAs(state(A).getMembers().get(0));
  }

  @Test
  void aSyntaxErrorKeepsTheLastGoodModelAndBlocksEdits() throws IOException {
    String broken = TEXT.replace("state A {", "state A {{");
    reloadWith(broken);
    assertThat(state(B).getName()).isEqualTo("B");
    assertThatThrownBy(() -> resource.apply(StateEdits.addState(resource.source(), parsed(B), "D")))
        .isInstanceOf(EditRefusal.class)
        .hasMessageContaining("line 5");
    resource.save(null);
    assertThat(file).hasContent(broken);
  }

  @Test
  void aChangeMadePastTheTextIsNotSavedAndLeavesTheFileAlone() {
    state(B).setName("Other");
    assertThatThrownBy(() -> resource.save(null)).hasMessageContaining("not Covey's");
    assertThat(file).hasContent(TEXT);
  }

  @Test
  void aFileThatHasChangedSinceItWasReadIsOverwrittenOnlyByAMerge() throws IOException {
    resource.apply(StateEdits.addState(resource.source(), parsed(B), "D"));
    Files.writeString(file, TEXT + "// Later.");
    assertThatThrownBy(() -> resource.save(null)).hasMessageContaining("has changed");
    assertThat(file).hasContent(TEXT + "// Later.");
    resource.setMerger(Optional.of(later -> later + " Merged."));
    resource.save(null);
    assertThat(file).hasContent(TEXT + "// Later. Merged.");
  }

  @Test
  void aTextThatIsCarriedOverAReloadIsUnsavedAndKeepsItsReferences() throws IOException {
    resource.apply(StateEdits.addState(resource.source(), parsed(B), "D"));
    State added = state(B + "/State:D");
    String merged = resource.text() + "// Later.";
    resource.carryOver(merged);
    reloadWith(TEXT + "// Later.");
    assertThat(successor(added)).isSameAs(state(B + "/State:D"));
    assertThat(resource.isModified()).isTrue();
    resource.save(null);
    assertThat(file).hasContent(merged);
    reloadWith(TEXT);
    assertThat(resource.text()).isEqualTo(TEXT);
    assertThat(resource.isModified()).isFalse();
  }

  @Test
  void aReplacedTextKeepsTheObjectsAndMustParse() {
    State b = state(B);
    resource.replace(TEXT.replace("state B {", "state  B {\n state E"));
    assertThat(state(B + "/State:E").eContainer()).isSameAs(b);
    assertThatThrownBy(() -> resource.replace("chart {")).isInstanceOf(EditRefusal.class);
    assertThat(resource.text()).contains("state  B");
  }

  @Test
  void anotherEncodingIsRefused() throws IOException {
    Files.write(file, new byte[] {'/', '/', (byte) 0xe9});
    resource.unload();
    assertThatThrownBy(() -> resource.load(null)).hasMessageContaining("not UTF-8");
  }
}
