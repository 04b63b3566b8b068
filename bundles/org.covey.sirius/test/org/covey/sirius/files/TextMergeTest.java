package org.covey.sirius.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TextMergeTest {
  private static final String BASE =
      """
      input n: 0..9

      chart C {
        default -> A

        state A {
          -> B : [n > 1]
        }
        state B {
          -> A : [n > 2]
        }
      }

      table T {
        columns low, mid, high

        when n {
          < 3: low, mid
          >= 3: high
        }
      }
      """;

  private static String merged(String base, String unsaved, String saved) {
    TextMerge merge = TextMerge.of(base, unsaved, saved);
    assertThat(merge.clashes()).isEmpty();
    assertThat(merge.keepingSaved()).isEqualTo(merge.keepingUnsaved());
    return merge.keepingSaved();
  }

  @Test
  void withoutUnsavedEditsTheFileIsTakenAsItIs() {
    String untidy = BASE.replace("n > 1", "n>1");
    assertThat(merged(BASE, BASE, untidy)).isEqualTo(untidy);
  }

  @Test
  void editsToNeighbouringLinesAreBothKept() {
    assertThat(merged(BASE, BASE.replace("< 3", "< 4"), BASE.replace(">= 3", ">= 5")))
        .isEqualTo(BASE.replace("< 3", "< 4").replace(">= 3", ">= 5"));
  }

  @Test
  void aDeletedColumnAndAnEditedConditionShareALine() {
    String deleted = BASE.replace(", mid", "");
    assertThat(merged(BASE, deleted, BASE.replace("< 3", "< 2")))
        .isEqualTo(deleted.replace("< 3", "< 2"));
  }

  @Test
  void statesAddedAtOnePlaceStayWholeAndApart() {
    String end = "[n > 2]\n  }\n";
    String x = "  state X {\n    -> A\n  }\n";
    String y = "  state Y {\n    -> B\n  }\n";
    String withX = BASE.replace(end, end + x);
    assertThat(merged(BASE, withX, BASE.replace(end, end + y)))
        .isEqualTo(BASE.replace(end, end + y + x));
    String more = "[n > 2]\n    -> B\n  }\n";
    assertThat(merged(BASE, withX, BASE.replace(end, more))).isEqualTo(BASE.replace(end, more + x));
    assertThat(merged(BASE, BASE.replace(end, more), withX)).isEqualTo(BASE.replace(end, more + x));
  }

  @Test
  void theSameEditOnBothSidesIsMadeOnce() {
    String both = BASE.replace("\n\nchart", "\ninput m: bool\n\nchart");
    assertThat(merged(BASE, both, both.replace("n > 2", "n > 7")))
        .isEqualTo(both.replace("n > 2", "n > 7"));
  }

  @Test
  void aLineThatBothHaveAddedIsNotDoubledByAnEditNextToIt() {
    String line = "    -> B : [n > 1]\n";
    String added = "    -> B : [n == 0]\n";
    String both = BASE.replace(line, line + added);
    for (String more :
        List.of(both.replace("n > 1", "n > 5"), both.replace(added, added + "    -> A\n"))) {
      for (TextMerge merge :
          List.of(TextMerge.of(BASE, both, more), TextMerge.of(BASE, more, both))) {
        assertThat(merge.keepingUnsaved()).containsOnlyOnce(added);
        assertThat(merge.keepingSaved()).containsOnlyOnce(added);
        assertThat(List.of(merge.keepingUnsaved(), merge.keepingSaved())).contains(more);
      }
    }
  }

  @Test
  void newStatesMayHaveALineInCommon() {
    String end = "[n > 2]\n  }\n";
    String x = "  state X {\n    -> A\n  }\n";
    String y = x.replace('X', 'Y');
    assertThat(merged(BASE, BASE.replace(end, end + x), BASE.replace(end, end + y)))
        .isEqualTo(BASE.replace(end, end + y + x));
  }

  @Test
  void aCommaDoesNotDivideAGuard() {
    String base = BASE.replace("n > 1", "min(n, 4) > 1");
    TextMerge merge =
        TextMerge.of(base, base.replace("min(", "max("), base.replace("4) > 1", "4) > 3"));
    assertThat(merge.clashes()).hasSize(1);
  }

  @Test
  void formattingIsNoEdit() {
    String untidy = BASE.replace("[n > ", "[n>").replace("  ", "\t");
    assertThat(merged(untidy, BASE.replace("n > 1", "n > 5"), untidy.replace("n>2", "n>6")))
        .isEqualTo(BASE.replace("n > 1", "n > 5").replace("n > 2", "n > 6"));
  }

  @Test
  void twoEditsOfOneGuardClashAndTheOtherEditsSurviveEitherChoice() {
    TextMerge merge =
        TextMerge.of(
            BASE,
            BASE.replace("n > 1", "n >= 1").replace("< 3", "< 4"),
            BASE.replace("n > 1", "n > 5").replace("0..9", "0..20"));
    String others = BASE.replace("< 3", "< 4").replace("0..9", "0..20");
    assertThat(merge.clashes())
        .containsExactly(new TextMerge.Clash("    -> B : [n >= 1]\n", "    -> B : [n > 5]\n"));
    assertThat(merge.keepingUnsaved()).isEqualTo(others.replace("n > 1", "n >= 1"));
    assertThat(merge.keepingSaved()).isEqualTo(others.replace("n > 1", "n > 5"));
  }

  @Test
  void anEditInsideADeletedStateClashes() {
    String deleted = BASE.replace("  state B {\n    -> A : [n > 2]\n  }\n", "");
    for (String edit : new String[] {"[n > 3]", "[n > 2]\n    -> B"}) {
      String edited = BASE.replace("[n > 2]", edit);
      TextMerge merge = TextMerge.of(BASE, deleted, edited);
      assertThat(merge.clashes()).hasSize(1);
      assertThat(merge.keepingUnsaved()).isEqualTo(deleted);
      assertThat(merge.keepingSaved()).isEqualTo(edited);
    }
  }

  @Test
  void unsavedEditsOutlastASyntaxErrorInTheFile() {
    String broken = BASE.replace("0..9", "0..");
    String meanwhile = merged(BASE, BASE.replace("n > 2", "n > 6"), broken);
    assertThat(merged(broken, meanwhile, BASE.replace("0..9", "0..8")))
        .isEqualTo(BASE.replace("0..9", "0..8").replace("n > 2", "n > 6"));
  }
}
