package org.covey.sirius.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.eclipse.emf.common.util.URI;
import org.junit.jupiter.api.Test;

class AirdLinksTest {
  private static final URI POSITIONS = at("P/lamp.aird");

  private static URI at(String path) {
    return URI.createPlatformResourceURI(path, true);
  }

  private static FileMoves move(String from, String to) {
    return new FileMoves(Map.of(at(from), at(to)));
  }

  private static String aird(String link) {
    return """
        <semanticResources>%1$s</semanticResources>
        <viewpoint href="platform:/plugin/org.covey.sirius/description/covey.odesign#//@x"/>
        <descriptor name="lamp.covey" repPath="#_a"><target href="%1$s#/Chart:C"/></descriptor>
        <element href="#_b"/><target href="platform:/resource/Z/flamp.covey#/Chart:C"/>
        """
        .formatted(link);
  }

  private static String after(FileMoves moves, URI place) {
    return AirdLinks.relink(aird("lamp.covey"), POSITIONS, place, moves::after);
  }

  @Test
  void positionsFollowARenamedModelAndOnlyItsLinksChange() {
    FileMoves moves = move("P/lamp.covey", "P/sub/a $1 & b.covey");
    assertThat(moves.following(POSITIONS)).isEqualTo(at("P/sub/a $1 & b.aird"));
    String text = after(moves, moves.following(POSITIONS));
    assertThat(text).isEqualTo(aird("a%20$1%20&amp;%20b.covey"));
    assertThat(AirdLinks.models(text, at("P/sub/x.aird")))
        .containsExactly(at("P/sub/a $1 & b.covey"), at("Z/flamp.covey"));
  }

  @Test
  void aFileThatStaysPointsToTheNewFolderOrProject() {
    assertThat(after(move("P/lamp.covey", "P/sub/lamp.covey"), POSITIONS))
        .isEqualTo(aird("sub/lamp.covey"));
    assertThat(after(move("P/lamp.covey", "Q/lamp.covey"), POSITIONS))
        .isEqualTo(aird("platform:/resource/Q/lamp.covey"));
  }

  @Test
  void aFileThatIsMovedAloneStillFindsItsModel() {
    FileMoves moves = move("P/lamp.aird", "P/sub/lamp.aird");
    assertThat(after(moves, moves.following(POSITIONS))).isEqualTo(aird("../lamp.covey"));
  }

  @Test
  void aRenamedProjectChangesNoLink() {
    FileMoves moves = move("P/lamp.covey", "Q/lamp.covey").then(move("P/lamp.aird", "Q/lamp.aird"));
    assertThat(after(moves, moves.following(POSITIONS))).isEqualTo(aird("lamp.covey"));
  }

  @Test
  void movesInTurnCountAsOne() {
    FileMoves moves = move("P/a.covey", "P/b.covey").then(move("P/b.covey", "P/c.covey"));
    assertThat(moves).isEqualTo(move("P/a.covey", "P/c.covey"));
    assertThat(moves.following(POSITIONS)).isEqualTo(POSITIONS);
  }
}
