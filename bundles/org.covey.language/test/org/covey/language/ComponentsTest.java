package org.covey.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.covey.core.interpret.Interpreter;
import org.covey.core.interpret.Observer;
import org.covey.core.interpret.Outcome;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.machine.Port;
import org.covey.core.machine.Procedure;
import org.covey.core.source.Problem;
import org.covey.core.suite.InvariantWatch;
import org.covey.language.assist.Completion;
import org.covey.language.assist.Descriptions;
import org.covey.language.assist.Proposal;
import org.covey.language.edit.DeclarationEdits;
import org.covey.language.edit.ImportedRenames;
import org.covey.language.edit.TextEdit;
import org.covey.language.load.Language;
import org.covey.language.model.Named;
import org.covey.language.source.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models over several files, and structs. The expected values are worked out by hand. */
class ComponentsTest {
  private static final String COUNTER =
      """
      const STEP = 1
      input up: bool
      output count: int32
      local hidden: int32
      task run { if up { count += STEP } }
      invariant natural: count >= 0
      """;

  @TempDir Path folder;

  private void file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private Source main(String text) {
    return Language.parse(folder.resolve("main.covey").toString(), text);
  }

  /** Each row of inputs gives a row of outputs. */
  private String run(String text, String rows) {
    Machine machine = Language.lower(main(text)).orThrow();
    Interpreter interpreter = new Interpreter(machine);
    interpreter.reset(new long[0], Observer.NONE);
    List<String> results = new ArrayList<>();
    for (String row : rows.split(" ")) {
      Outcome outcome =
          interpreter.step(
              Stream.of(row.split(",")).mapToLong(Long::parseLong).toArray(), Observer.NONE);
      results.add(
          outcome.isRunning()
              ? machine.outputs().stream()
                  .map(port -> port.domain().format(interpreter.valueOf(port)))
                  .collect(Collectors.joining(","))
              : "fault");
    }
    return String.join(" ", results);
  }

  private String errors(String text) {
    return Language.lower(main(text)).problems().stream()
        .map(Problem::toString)
        .collect(Collectors.joining("\n"));
  }

  @Test
  void eachInstanceHasItsOwnStateAndConstants() throws IOException {
    file("counter.covey", COUNTER);
    String text =
        """
        import "counter.covey"
        input go: bool
        output instance a = counter(up: go)
        output instance b = counter(up: rose(go), STEP: 10)
        instance c = counter(up: a.count > 1)
        output block late = c.count
        """;
    assertThat(run(text, "1 1 0 1")).isEqualTo("1,10,0 2,10,1 2,10,2 3,20,3");
    Machine machine = Language.lower(main(text)).orThrow();
    assertThat(machine.outputs())
        .extracting(Port::name)
        .containsExactly("a.count", "b.count", "late");
    assertThat(machine.specification().invariants())
        .extracting(each -> each.name())
        .containsExactly("a.natural", "b.natural", "c.natural");
  }

  @Test
  void eachInstanceRemembersItsOwnInputs() throws IOException {
    file("part.covey", "input x: 0..9  output block y = x  invariant low: previous(x) < 5");
    Machine machine =
        Language.lower(main("import \"part.covey\" output instance a = part() instance b = part()"))
            .orThrow();
    InvariantWatch watch = new InvariantWatch(machine, machine.specification().monitors());
    watch.reset(new long[0]);
    watch.step(new long[] {0, 7});
    assertThat(watch.violations())
        .extracting(each -> each.invariant().name())
        .containsExactly("b.low");
  }

  @Test
  void aWholeNumberLeavesAFloatConstantAFloat() throws IOException {
    file(
        "scale.covey",
        "const BY = 2.0 const PARTS = [1, 0.5] input x: int32 output block y = x / BY output block z = x / PARTS[1]");
    String text = "import \"scale.covey\" output instance a = scale(BY: 4, PARTS: [1, 8])";
    assertThat(run(text, "2")).isEqualTo("0.5,0.25");
  }

  @Test
  void instancesNestAndTheirOpenInputsAreTheModels() throws IOException {
    file("parts/counter.covey", COUNTER);
    file(
        "parts/pair.covey",
        "import \"counter.covey\" const BY = 1  output instance x = counter(STEP: BY)  instance y = counter(up: true)  output block sum = x.count + y.count");
    String text =
        "import \"parts/pair.covey\" output instance p = pair(BY: 5)  output block again = p.x.count  invariant small: p.y.hidden == 0";
    assertThat(run(text, "1 0")).isEqualTo("5,6,5 5,7,5");
    assertThat(Language.lower(main(text)).orThrow().inputs())
        .extracting(Port::name)
        .containsExactly("p.x.up");
    assertThat(Language.lower(main(text)).files())
        .containsExactly(folder.resolve("parts/pair.covey"), folder.resolve("parts/counter.covey"));
  }

  @Test
  void chartsAndTablesOfAnInstanceHaveGoalsThatNameIt() throws IOException {
    file(
        "lamp.covey",
        """
        input event PRESS  output lit: bool  output level: 0..9
        chart C (enterAtReset) { default -> Off  state Off { entry: lit = false  -> On : PRESS }  state On { entry: lit = true  -> Off : PRESS } }
        table T { columns bright, dark  when lit { true: bright  false: dark }  then level { 9: bright  0: dark } }
        """);
    String text =
        "import \"lamp.covey\" input event GO  input n: 0..9  output instance a = lamp(PRESS: GO)  output instance b = lamp(PRESS: n == 3)";
    assertThat(run(text, "1,0 0,3 1,3")).isEqualTo("1,9,0,0 1,9,1,9 0,0,0,0");
    assertThat(Language.lower(main(text)).orThrow().goals())
        .extracting(Goal::id)
        .contains("state:a.C.On", "transition:b.C.Off->b.C.On", "column:b.T.dark")
        .doesNotHaveDuplicates();
  }

  @Test
  void anImportLendsItsTypesConstantsAndOnlyTheFunctionsThatAreCalled() throws IOException {
    file(
        "types.covey",
        "enum Gear { low, high }  const TOP = 7  function gearOf(x: int32): Gear { return x > TOP ? high : low }  function unused(x: int32): int32 { return x }");
    String text =
        "import \"types.covey\" input x: 0..9  output g: Gear  output t: int32  task run { g = gearOf(x)  t = g == high ? TOP : 0 }";
    assertThat(run(text, "7 8")).isEqualTo("low,0 high,7");
    assertThat(Language.lower(main(text)).orThrow().bodies().keySet())
        .extracting(Procedure::name)
        .contains("types.gearOf")
        .doesNotContain("types.unused");
    assertThat(run(text.replace("input x", "const TOP = 2 input x"), "8")).isEqualTo("high,2");
  }

  @Test
  void aStructIsCopiedWholeAndItsFieldsAreColumns() {
    String text =
        """
        struct Point { x: int32, y: int32 }
        struct Line { from: Point  to: Point  mode: {thin, thick}  marks: int8[2] }
        const ORIGIN: Point = Point(x: 1, y: 2)
        input p: Point
        output line: Line = Line(ORIGIN, ORIGIN, thick, [3, 4])
        output size: int32
        function far(a: Point, b: Point): int32 { return abs(a.x - b.x) + abs(a.y - b.y) }
        task run {
          var old: Point = line.from
          line.from = Point(x: line.from.y, y: line.from.x)
          line.to = p
          line.marks[1]++
          if line.mode == thick { line.mode = thin }
          size = far(old, p)
        }
        """;
    assertThat(run(text, "5,7 0,0")).isEqualTo("2,1,5,7,thin,3,5,9 1,2,0,0,thin,3,6,3");
    assertThat(Language.lower(main(text)).orThrow().outputs())
        .extracting(Port::name)
        .startsWith("line.from.x", "line.from.y", "line.to.x");
  }

  @Test
  void structsPassThroughPortsAndAreCheckedAgainstTheirRanges() throws IOException {
    file("types.covey", "struct Pair { a: 0..5, b: bool }");
    file(
        "swap.covey",
        "import \"types.covey\" input given: Pair  output back: Pair  task run { back = Pair(5 - given.a, !given.b) }");
    String text =
        "import \"types.covey\" import \"swap.covey\" input n: 0..9  instance s = swap(given: Pair(a: n, b: true))  output instance t = swap(given: s.back)  output block mid = s.back.a";
    assertThat(run(text, "2 6")).isEqualTo("2,1,3 fault");
  }

  @Test
  void renamingAFieldRenamesItsUses() {
    Source source = main("struct S { a: bool } local x: S = S(a: true) block b = x.a");
    Named field = Descriptions.nameAt(source, source.text().length() - 1).orElseThrow().target();
    assertThat(DeclarationEdits.rename(source, field, "z").result().text())
        .isEqualTo("struct S { z: bool } local x: S = S(z: true) block b = x.z");
  }

  @Test
  void theNewWordsAreStillNames() {
    assertThat(
            run(
                "input import: int32  output struct: int32  output instance: int32  task t { struct = import  instance = struct + 1 }",
                "4"))
        .isEqualTo("4,5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          import "gone.covey" | main.covey:1:24: there is no file
          import "pump.c" | only a .covey file can be imported
          import "broken.covey" | broken.covey:1:
          instance a = other() | unknown component 'other'
          import "loop.covey" instance a = loop() | loop would contain itself
          instance a = counter(down: true) | it has STEP, up
          instance a = counter(true) | give the name of one input or constant
          instance a = counter(up: true, up: false) | up is given twice
          input n: int32 instance a = counter(STEP: n) | main.covey:1:66:
          instance a = counter() block b = a.hidden | unknown variable 'a.hidden'
          instance a = counter() task t { a.count = 1 } | is an output of an instance
          instance a = counter() block b = a | a has several values; name one, as in a.count
          instance a = counter(up: a.count > 0) | algebraic loop
          import "timed.covey" instance a = timed() | timed says 'period 0.5'
          import "timed.covey" block b = peek() | cannot use x, which only an instance of this file has
          block b = count | unknown variable 'count'
          struct S { s: S } local x: S | S would contain itself
          struct S { a: bool } local x: S[2] | but of no array, block or result
          struct S { a: bool } struct T { b: bool } local x: S local y: T task t { x = y } | x takes a struct with the fields a
          struct S { a: bool } input x: S task t { x = S(true) } | x is an input
          struct S { a: bool } local x: S block b = x == x | x has several values
          struct S { a: bool, b: bool } local x: S = S(a: true) | b is missing
          """)
  void whatCannotBePutTogetherIsRefusedAtItsPlace(String line, String message) throws IOException {
    file("counter.covey", COUNTER);
    file("broken.covey", "const = ");
    file("loop.covey", "import \"loop.covey\" instance again = loop()");
    file("timed.covey", "period 0.5 input x: int32 function peek(): int32 { return x }");
    assertThat(errors("import \"counter.covey\" " + line)).contains(message);
  }

  @Test
  void completionNavigationAndRenamingReachIntoOtherFiles() throws IOException {
    file("counter.covey", COUNTER);
    String head = "import \"counter.covey\"\ninstance a = counter(up: true)\n";
    Source user = main(head + "block b = a.count + STEP");
    Function<String, List<String>> offers =
        typed ->
            Completion.at(user.file(), head + typed, head.length() + typed.length()).stream()
                .map(Proposal::label)
                .toList();
    assertThat(offers.apply("block b = a.")).containsExactly("count");
    assertThat(offers.apply("instance c = co")).containsExactly("counter");
    assertThat(offers.apply("instance c = counter(up: true, ")).containsExactly("STEP");
    assertThat(offers.apply("block b = ST")).contains("STEP");

    Named meant =
        Descriptions.nameAt(user, user.text().lastIndexOf("count")).orElseThrow().target();
    assertThat(user.locationOfName(meant)).hasToString(folder.resolve("counter.covey") + ":3:8");
    Named instance =
        Descriptions.nameAt(user, user.text().indexOf("a.count")).orElseThrow().target();
    assertThat(DeclarationEdits.rename(user, instance, "z").result().text())
        .contains("instance z =", "z.count");

    Source owner = Language.parse(folder.resolve("counter.covey").toString(), COUNTER);
    String renamed = user.text();
    for (Named element : owner.names().declarations()) {
      renamed =
          TextEdit.apply(
              renamed, ImportedRenames.in(main(renamed), owner, element, element.getName() + "2"));
    }
    assertThat(renamed).contains("counter(up2: true)", "a.count2 + STEP2");
  }

  @Test
  void aRenameIsRefusedIfAnImporterHasThatName() throws IOException {
    file("types.covey", "const TOP = 7");
    Source owner = Language.parse(folder.resolve("types.covey").toString(), "const TOP = 7");
    Source user = main("import \"types.covey\" const MOST = 2 output block y = TOP");
    assertThatThrownBy(
            () -> ImportedRenames.in(user, owner, owner.names().declarations().get(0), "MOST"))
        .hasMessage("In main.covey, MOST already means something else.");
  }

  @Test
  void aRenameFollowsEachPartOfATablesPath() {
    String text =
        "struct R { %s: bool } input %s: R output y: int32 table T { columns 1 when '%2$s.%1$s' { true: 1 } }";
    Source source = main(text.formatted("up", "key"));
    Function<String, String> renamed =
        old ->
            DeclarationEdits.rename(
                    source,
                    Descriptions.nameAt(source, source.text().indexOf(old + ":"))
                        .orElseThrow()
                        .target(),
                    "other")
                .result()
                .text();
    assertThat(renamed.apply("up")).isEqualTo(text.formatted("other", "key"));
    assertThat(renamed.apply("key")).isEqualTo(text.formatted("up", "other"));
  }
}
