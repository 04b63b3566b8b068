package org.covey.language.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.core.source.Problem;
import org.covey.language.assist.Completion;
import org.covey.language.assist.Descriptions;
import org.covey.language.assist.Formatter;
import org.covey.language.assist.Keywords;
import org.covey.language.assist.Proposal;
import org.covey.language.load.Language;
import org.covey.language.model.Column;
import org.covey.language.model.State;
import org.covey.language.model.Table;
import org.covey.language.model.Transition;
import org.covey.language.model.TransitionKind;
import org.covey.language.resource.TextResource;
import org.covey.language.source.Source;
import org.covey.language.syntax.TextToken;
import org.covey.language.table.edit.ColumnEdits;
import org.eclipse.emf.common.util.URI;
import org.eclipse.xtext.EcoreUtil2;
import org.junit.jupiter.api.Test;

/** Edits and editor services keep claims and tags whole. */
class RequirementsTest {
  private static final String TEXT =
      """
      input event GO
      input speed: 0..9

      chart C {
        default -> Off

        state Off @R-1 @'two words' {
          -> On @R.2 : GO [speed > 1]
        }
        state On @R3
      }

      table T {
        columns slow @R4 @R5, fast, 3 @R6
      }

      assume smooth @R7: change(speed) <= 1 || GO
      invariant safe: in(On) || in(C.Off)
      tag fast @R8
      """;

  private final Source source = Texts.parse(TEXT);

  private String after(Change change) {
    assertThat(Language.lower(change.result()).problems()).noneMatch(Problem::isError);
    return Texts.after(source, change);
  }

  @Test
  void chartEditsKeepTags() {
    Transition go = Texts.transition(source, 1);
    State off = Texts.named(source, "Off");
    State on = Texts.named(source, "On");
    assertThat(after(TransitionEdits.setLabel(source, go, "[speed > 2]")))
        .contains("-> On @R.2 : [speed > 2]\n");
    assertThat(after(TransitionEdits.setLabel(source, go, ""))).contains("-> On @R.2\n");
    assertThat(after(TransitionEdits.setTarget(source, go, off))).contains("-> Off @R.2 : GO");
    assertThat(after(TransitionEdits.setOrigin(source, go, on, TransitionKind.OUTER)))
        .contains("state On @R3 {\n    -> On @R.2 : GO");
    assertThat(after(StateEdits.setParallel(source, on, true))).contains("state On parallel @R3\n");
    assertThat(after(StateEdits.setLabel(source, on, "Run", "en: print(\"x\")")))
        .contains("state Run @R3 {", "-> Run @R.2", "in(Run)");
    assertThat(after(StateEdits.group(source, List.of(off), "Outer")))
        .contains("state Off @R-1 @'two words' {", "in(Off)");
    assertThat(after(DeclarationEdits.addChart(source, "D")))
        .containsSubsequence("chart D", "assume");
    assertThatThrownBy(() -> DeclarationEdits.delete(source, List.of(on)))
        .hasMessageContaining("On is still used on line 18");
  }

  @Test
  void tableEditsKeepEachColumnsTags() {
    Table table = Texts.named(source, "T");
    Column slow = Texts.named(source, "slow");
    Column fast = Texts.named(source, "fast");
    assertThat(after(ColumnEdits.move(source, slow, 2)))
        .contains("columns fast, 3 @R6, slow @R4 @R5\n", "tag fast");
    assertThat(after(ColumnEdits.add(source, table, 1, 1)))
        .contains("columns slow @R4 @R5, rule1, fast, 3 @R6\n");
    assertThat(after(ColumnEdits.add(source, table, 3, 1))).contains("3 @R6, rule1\n");
    assertThat(after(ColumnEdits.delete(source, table, List.of(slow))))
        .contains("columns fast, 3 @R6\n");
    assertThat(after(ColumnEdits.rename(source, fast, "very fast")))
        .contains("@R5, 'very fast', 3", "tag 'very fast' @R8");
    assertThat(after(ColumnEdits.renameAll(source, table, List.of("a", "fast", "c"))))
        .contains("columns a @R4 @R5, fast, c @R6\n");
    assertThatThrownBy(() -> ColumnEdits.delete(source, table, List.of(fast)))
        .hasMessageContaining("fast is still used on line 19");
  }

  @Test
  void renamingReachesClaims() {
    assertThat(after(DeclarationEdits.rename(source, Texts.named(source, "GO"), "START")))
        .contains("<= 1 || START");
    assertThat(after(DeclarationEdits.rename(source, Texts.named(source, "speed"), "v")))
        .contains("change(v)");
    assertThat(after(DeclarationEdits.rename(source, Texts.named(source, "safe"), "is safe")))
        .contains("invariant 'is safe':");
  }

  @Test
  void formattingRestoresTheUsualSpacing() {
    String crowded = TEXT.replace(" @", "@").replace("@R7: ", "@R7  :");
    assertThat(TextEdit.apply(crowded, Formatter.format(Texts.parse(crowded)))).isEqualTo(TEXT);
  }

  @Test
  void aTagIsOneTokenAndClaimsAreInTheOutline() {
    List<TextToken> tokens = TextToken.scan(TEXT);
    assertThat(tokens).map(TextToken::text).contains("@R-1", "@'two words'", "@R.2");
    assertThat(
            IntStream.range(0, tokens.size())
                .filter(i -> Keywords.isKeyword(TEXT, tokens, i))
                .mapToObj(i -> tokens.get(i).text()))
        .contains("assume", "invariant", "tag");
    assertThat(Descriptions.heading(source, Texts.named(source, "On"))).isEqualTo("On @R3");
    assertThat(Descriptions.heading(source, Texts.named(source, "safe")))
        .startsWith("invariant safe:");
  }

  private static List<String> proposed(String line) {
    return Completion.at(TEXT + line, TEXT.length() + line.length()).stream()
        .map(Proposal::text)
        .toList();
  }

  @Test
  void completionKnowsWhatStandsInClaims() {
    assertThat(proposed("inv")).contains("invariant");
    assertThat(proposed("assume a: ")).contains("GO", "speed", "previous(", "change(");
    assertThat(proposed("invariant a: in(")).contains("On", "Off");
    assertThat(proposed("tag ")).contains("C.On", "slow").doesNotContain("speed");
    assertThat(proposed("block b = ")).doesNotContain("previous(", "GO");
  }

  @Test
  void anEmfEditorSavesThem() throws IOException {
    TextResource resource = new TextResource(URI.createURI("m.covey"));
    resource.load(new ByteArrayInputStream(TEXT.getBytes(StandardCharsets.UTF_8)), null);
    resource.apply(
        DeclarationEdits.rename(resource.source(), Texts.named(resource.source(), "On"), "Run"));
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    resource.save(saved, null);
    assertThat(saved.toString(StandardCharsets.UTF_8)).isEqualTo(TEXT.replace("On", "Run"));
    assertThat(EcoreUtil2.getAllContentsOfType(resource.model(), State.class))
        .map(state -> List.copyOf(state.getTags()))
        .containsExactly(List.of("R-1", "two words"), List.of("R3"));
  }
}
