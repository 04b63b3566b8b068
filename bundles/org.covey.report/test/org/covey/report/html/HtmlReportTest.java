package org.covey.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.covey.report.Evidence;
import org.covey.report.HandSuite;
import org.covey.suite.ProverVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
  private static final Map<String, String> PROOF = Map.of("version", ProverVersion.current());
  private static final String OPENS = "repeat,push,opened\n2,0,0\n1,1,1\n";
  private static final String CLOSE = "transition:Door.Open->Door.Shut";
  private static final Map<String, Object> TRANSITIONS = Map.of("criteria", List.of("transition"));

  @TempDir Path folder;

  @Test
  void aStateCalledScriptIsText() throws Exception {
    String name = "<script>alert(\"&\")</script>";
    String text = HandSuite.DOOR.replace("Open", "'" + name + "'").replace("push", "'<img src=x>'");
    Html page =
        Html.of(
            new HandSuite(folder, "a&b.covey", text)
                .add("s", "<img src=x>,{{mark}}\n0,<b>\n1,\n")
                .replay(),
            0);
    assertThat(page.texts("//script | //img | //td/b")).isEmpty();
    assertThat(page.texts("//*[@id='matrix']//th/code")).contains(name);
    assertThat(page.text("//*[@id='source']")).contains(name);
    assertThat(page.texts("//article//th | //article//td"))
        .contains("<img src=x>", "{{mark}}", "<b>");
  }

  @Test
  void everyLinkLeadsToAPlaceOnThePage() throws Exception {
    Html page = Html.of(door().add("s", OPENS, "push\n0\n").replay(), 0);
    assertThat(page.texts("//@src | //link")).isEmpty();
    assertThat(page.texts("//@href"))
        .hasSizeGreaterThan(30)
        .isSubsetOf(page.texts("//@id").stream().map(id -> "#" + id).toList());
    assertThat(page.texts("//@id")).doesNotHaveDuplicates();
  }

  @Test
  void theResultComesFromAReplay() throws Exception {
    Html page = Html.of(door().add("s", OPENS, OPENS.replace("1,1,1", "1,1,7")).replay(), 0);
    assertThat(page.text("//*[@id='result']")).isEqualTo("Failed: 1 test failed.");
    assertThat(page.text("//article/p[contains(@class,'failed')]"))
        .isEqualTo("step 3: opened is 1, expected 7 (t2.csv, line 3)");
    assertThat(page.texts("//tr[@class='failed']/*")).containsExactly("3 fails", "1", "7");
  }

  @Test
  void anUndecidedGoalCountsAgainstTheLeastCoverage() throws Exception {
    Evidence evidence = door().add("s", Map.of("settings", TRANSITIONS), OPENS).replay();
    assertThat(Html.of(evidence, 66).text("//*[@id='result']")).startsWith("Passed");
    Html page = Html.of(evidence, 67);
    assertThat(page.text("//*[@id='result']")).contains("coverage is below 67% for transition");
    assertThat(page.texts("//*[@id='coverage']//td"))
        .containsExactly("too low 66.6%", "", "3", "2", "1", "0", "0");
    assertThat(page.text("//*[@class='listing chunk']/div[@class='undecided']/code"))
        .contains("state Open");
    assertThat(page.texts("//*[@id='matrix']//td[@class='step']")).containsExactly("0", "3", "");
  }

  @Test
  void aProofCountsApartUntilTheModelChanges() throws Exception {
    Map<String, Object> members = new HashMap<>(Map.of("settings", TRANSITIONS));
    members.put(
        "goals",
        List.of(
            Map.of(
                "id",
                CLOSE,
                "criterion",
                "transition",
                "status",
                "unreachable",
                "reason",
                "a proof",
                "proof",
                PROOF)));
    Html current = Html.of(door().add("s", members, OPENS).replay(), 100);
    assertThat(current.text("//*[@id='result']")).startsWith("Passed");
    assertThat(current.text("//*[@id='open']//*[@class='reason']")).isEqualTo("a proof");

    members.put("model", Map.of("checksum", "sha256:0"));
    Html stale = Html.of(door().add("s", members, OPENS).replay(), 100);
    assertThat(stale.text("//header")).contains("Failed", "The suite s is stale");
    assertThat(stale.text("//*[@id='open']")).contains("1 undecided").doesNotContain("a proof");
  }

  @Test
  void suitesJoinTheirCoverage() throws Exception {
    Html page =
        Html.of(door().add("a", OPENS).add("b", "push\n1\n0\n0\n", "push\n1\n1\n").replay(), 100);
    assertThat(page.text("//*[@id='result']")).startsWith("Passed");
    assertThat(page.texts("(//*[@id='matrix']//thead)[1]//a"))
        .containsExactly("a/t1", "b/t1", "b/t2");
  }

  @Test
  void aLongTestShowsItsEndsAndItsFailure() throws Exception {
    StringBuilder test = new StringBuilder("push,opened\n");
    for (int i = 1; i <= 1000; i++) {
      test.append("1,").append(i).append("\n0,").append(i == 400 ? 0 : i).append('\n');
    }
    Html page = Html.of(door().add("s", test.toString()).replay(), 0);
    assertThat(page.texts("//article//tbody/tr/th"))
        .hasSize(209)
        .containsSubsequence("1", "100", "…", "797", "800 fails", "803", "…", "1,901", "2,000");
  }

  @Test
  void aFaultIsAFindingWithItsTest() throws Exception {
    String text = HandSuite.DOOR.replace("int32", "0..1");
    Html page =
        Html.of(new HandSuite(folder, "d.covey", text).add("s", "push\n1\n0\n1\n").replay(), 0);
    assertThat(page.text("//*[@id='result']")).contains("1 fault found");
    assertThat(page.texts("//*[@id='findings']//a")).containsExactly("line 5", "t1");
  }

  @Test
  void aSpreadsheetIsShownAsItsCells() throws Exception {
    String text =
        "Lamp,,on,off\nVariables,,,\nkey,0..1,,\nlit,0..1,0,\nInputs,,,\nkey,1,x,\n,0,,x\nOutputs,,,\nlit,1,x,\n";
    Map<String, ?> columns = Map.of("settings", Map.of("criteria", List.of("column")));
    Html page =
        Html.of(new HandSuite(folder, "lamp.csv", text).add("s", columns, "key\n1\n").replay(), 0);
    assertThat(page.texts("//*[@class='sheet']//td[@class='covered']")).containsExactly("on 1/1");
    assertThat(page.text("//*[@id='open']//*[@class='place']")).isEqualTo("D1");
  }

  @Test
  void manyTestsAreListedAsRangesInPlaceOfAGrid() throws Exception {
    String[] tests = Collections.nCopies(300, OPENS).toArray(String[]::new);
    Html page = Html.of(door().add("s", Map.of("settings", TRANSITIONS), tests).replay(), 0);
    assertThat(page.texts("//*[@id='matrix']//tbody/tr/td[last()]"))
        .containsExactly("t1 – t300", "t1 – t300", "");
    assertThat(page.texts("//article/@id")).hasSize(300);
  }

  @Test
  void aRequirementIsTracedToItsGoalsTestsAndClaims() throws Exception {
    String text =
        HandSuite.DOOR
                .replace("-> Open", "-> Open @OPENS")
                .replace("-> Shut :", "-> Shut @SHUTS :")
                .replace("state Shut", "state Shut @BOTH")
            + "tag Open -> Shut @BOTH\ninvariant counts @SAFE: opened >= 0\ninvariant few @FEW: opened < 9\nassume any_push @ENV: push || !push\n";
    Map<String, ?> members =
        Map.of(
            "invariants",
            List.of(
                Map.of(
                    "name",
                    "counts",
                    "status",
                    "proved",
                    "proof",
                    PROOF,
                    "requirements",
                    List.of("SAFE"))));
    Html page =
        Html.of(
            new HandSuite(folder, "d.covey", text).add("s", members, OPENS, "push\n0\n").replay(),
            0);
    assertThat(page.texts("//*[@class='card']/h3"))
        .containsExactly(
            "BOTH incomplete",
            "ENV assumed",
            "FEW incomplete",
            "OPENS covered",
            "SAFE covered",
            "SHUTS untested");
    // The second test tries the guard too, but does not take the transition.
    assertThat(
            page.text("//*[starts-with(h3, 'OPENS')]//dt[.='Elements taken by']/following::dd[1]"))
        .isEqualTo("t1");
    assertThat(page.texts("//*[@id='gaps']/dd")).containsExactly("FEW, SAFE, SHUTS", "None", "2");
    assertThat(page.texts("//*[@id='unlinked']/following::ul[1]//code"))
        .containsExactly("Open", "default -> Shut");
  }

  private HandSuite door() throws IOException {
    return new HandSuite(folder, "door.covey", HandSuite.DOOR);
  }

  @Test
  void aChartIsDrawnWithItsMarksAndItsSavedLayout() throws Exception {
    Evidence evidence = door().add("s", "push\n0\n").replay();
    assertThat(Html.of(evidence, 0).texts("//*[@id='charts']//svg/text"))
        .contains("Shut", "Open", "[!push]", "✓", "?");

    Files.writeString(
        folder.resolve("door.layout"),
        "covey layout 1\n\n[chart Door]\nOpen = 700,400 120x60\nShut = 100,100 120x60\n");
    assertThat(Html.of(evidence, 0).text("//svg/text[.='Open']/@x")).isEqualTo("710");

    Files.writeString(folder.resolve("door.layout"), "covey layout 1\nnonsense\n");
    assertThat(Html.of(evidence, 0).text("//*[@id='charts']"))
        .contains("The layout is automatic, because door.layout:2", "Shut");
  }

  @Test
  void aPairShowsTheValuesThatItsConditionsHad() throws Exception {
    String text =
        HandSuite.DOOR.replace("[push]", "[(push || b) && c]") + "input b: bool\ninput c: bool\n";
    Html page =
        Html.of(
            new HandSuite(folder, "d.covey", text)
                .add("s", "push,b,c\n0,0,1\n0,1,1\n", "push,b,c\n1,0,0\n")
                .replay(),
            0);
    assertThat(page.texts("//*[@id='mcdc']//tbody/tr/*[position() > 1]"))
        .containsExactly(
            "push",
            "undecided",
            "F F – → false t1, step 1",
            "b",
            "F T T → true t1, step 2",
            "F F – → false t1, step 1",
            "c",
            "F T T → true t1, step 2",
            "T – F → false t2, step 1");
  }

  @Test
  void aLogicalBlockHasItsPairsToo() throws Exception {
    String text =
        """
        input a: bool
        input b: bool
        output y: bool
        task gate {
          y = a && b
          cover("Gate", "input 1 is true and decides", a && b, criterion: "mcdc")
          cover("Gate", "input 1 is false and decides", !a && b, criterion: "mcdc")
        }
        """;
    Html page =
        Html.of(new HandSuite(folder, "g.covey", text).add("s", "a,b\n0,0\n1,1\n").replay(), 0);
    assertThat(page.texts("//*[@id='mcdc']//h3/code | //*[@id='mcdc']//tbody/tr/*[position() > 1]"))
        .containsExactly("Gate", "input 1", "t1, step 2", "undecided");
  }
}
