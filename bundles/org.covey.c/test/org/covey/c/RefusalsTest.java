package org.covey.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.covey.core.interpret.Interpreter;
import org.covey.core.machine.Goal;
import org.covey.core.machine.Machine;
import org.covey.core.source.InputException;
import org.covey.core.source.Problem;
import org.covey.core.suite.Hold;
import org.covey.core.suite.Replay;
import org.covey.core.suite.Stimulus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In each program the body of the step starts on line 2, and a backslash starts a new line. */
class RefusalsTest {
  private static Controller load(String above, String body, String settings) {
    String text = above + "\nint step(int x) { " + body + " }\n";
    return Runs.load(
        text.replace('\\', '\n'), "'step': 'step'" + (settings == null ? "" : ", " + settings));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `#include <stdlib.h>` | int *p = malloc(4); return 0;          | | 2 | uses the heap
          int sense(void);      | return sense();                        | | 2 | the setting "external" sense
          volatile int flag;    | return flag;                           | | 2 | flag is volatile; declare it with the setting "input" flag
          struct { int a; volatile int b; } s; | return s.a + s.b;       | | 2 | s.b is volatile
          volatile int v, *p = &v; | return *p;                          | | 2 | v is volatile
          extern int limit;     | return limit;                          | | 2 | limit is not defined
          ;                     | return x ? step(x - 1) : 0;            | | 2 | step is recursive
          ;                     | return step(x);                        | 'ranges': {'x': '0..3'} | 2 | step is recursive
          ;                     | return x > 0 ? step(x - 1) : 0;        | 'ranges': {'x': '0..500'} | 2 | within 200 calls
          ;                     | int a[2] = {x}; return x > 0 ? step(x - 1) + a[0] : 0; | 'ranges': {'x': '0..3'} | 2 | has an array
          ;                     | long double y = x; return y;           | | 2 | long double
          ;                     | int a[x]; a[0] = 1; return 0;          | | 2 | is not a constant
          ;                     | return *(volatile int *) (0x4000L + x); | | 2 | worked out during the run
          ;                     | int *p = x; return *p;                 | | 2 | as an address without a cast
          ;                     | return (long) &x / 3;                  | | 2 | '/' of an address depends on where
          int g;                | return (long) &x - (long) &g;          | | 2 | the distance between two objects
          ;                     | return (long) &x > 4096;               | | 2 | this comparison depends on where
          ;                     | x++;\\return x +;                      | | 3 | syntax error
          ;                     | return y;                              | | 2 | y is not declared
          struct { unsigned u : 3; } s; | return __builtin_add_overflow_p(x, 1, s.u); | | 2 | of a bit-field is not supported
          _Pragma("push") _Pragma("pack(1)") _Pragma("pop") | return x; | | 1 | whether #pragma pop restores the packing
          ;                     | return fail(x);                        | | 2 | fail is not declared; include its header, add a prototype
          ;                     | Speed s = 1; return s;                 | | 2 | the type Speed is not declared
          ;                     | goto nowhere;                          | | 2 | no label nowhere
          ;                     | __asm__("hlt"); return 0;              | | 2 | assembly
          int f(int a) { return a; } | return f();                       | | 2 | takes 1 arguments, not 0
          `#include "gone.h"`   | return 0;                              | | 1 | cannot find gone.h
          /* cut short          | return 0;                              | | 1 | comment is never closed
          `#if 1\\#if 0\\#ifdef A\\#endif\\#endif` | return 0;              | | 1 | no #endif
          `#error wrong target` | return 0;                              | | 1 | wrong target
          int big[2000000];     | return big[x];                         | | 2 | 1 to 1048576 elements
          int g, h = g;         | return h;                              | | 1 | must be a constant
          ;                     | return x;                              | 'ranges': {'y': '0..1'} | 2 | not among the inputs [x]
          ;                     | return x;                              | 'ranges': {'x': '5..1'} | 2 | is empty
          ;                     | return x;                              | 'ranges': {'x': '0..1e10'} | 2 | is outside
          ;                     | return x;                              | 'outputs': ['y'] | 2 | the setting "output" names y
          ;                     | return x;                              | 'stopWhen': 'result ==' | 1 | the setting "stop when"
          ;                     | return x;                              | 'stopWhen': 'y == 1' | 1 | in the setting "stop when" 'y == 1': y is not declared
          ;                     | return x;                              | 'init': 'start' | 1 | no function start is defined
          ;                     | return x;                              | 'intBits': 24 | 1 | widths of int and long
          int get(void);        | while (get()) x++; return x;           | 'externals': ['get'] | 1 | the setting "external" get=4
          int *get(int *to);    | get(&x); return x;                     | 'externals': ['get'] | 1 | returns more than a number
          """)
  void refusalsNameTheLineAndTheCause(
      String above, String body, String settings, int line, String cause) {
    assertThatThrownBy(() -> load(above, body, settings))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("test.c:" + line + ":")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ;                      | return later(x); } int later(int y) { return y; | later is called before it is declared
          int on = 0; void isr(void) { on = 1; } | return on;              | on is also set by isr
          ;                      | return x << 32;                         | shifting 32 bits by 32
          char c[8];             | return ((long) c & 3) == 0;             | Covey puts c at a multiple of 64
          ;                      | return ((long) &x & 255) == 0;          | Covey puts x at a multiple of 64
          ;                      | return (char) (long) &x == 0;           | Covey puts x at a multiple of 64
          int *p;                | p = &x; return *(char *) &p;            | the bytes of an address are used
          int mode;              | return mode;                            | mode is read but never set
          `#include <avr/io.h>`  | return x;                               | cannot find avr/io.h
          int n; int next(void) { return ++n; } | return n + next();       | one operand changes n
          void app_init(void) {} | return x;                               | use the setting "init" app_init
          void other(void) { int = ; } | return x;                         | syntax error
          ;                      | return 2147483647 + 1;                  | constant overflows
          """)
  void warnings(String above, String body, String warning) {
    assertThat(load(above, body, null).warnings()).singleElement().asString().contains(warning);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | void isr(const char *d) { memcpy(rx, d, 4); }
          true  | void isr(void) { memset(rx + 1, 1, 2); }
          true  | void isr(void) { *rx = 1; }
          true  | void isr(void) { char *p = &rx[1]; *p++ = 1; }
          true  | char *head = rx; void isr(void) { *head++ = 1; }
          true  | struct { char *to; } q; int main(void) { q.to = rx; } void isr(void) { q.to[0] = 1; }
          true  | void isr(void) { put(rx); }
          true  | char *slot(void) { return rx; } void isr(void) { slot()[2] = 1; }
          true  | void low(void) { rx[0] = 1; } void isr(void) { low(); }
          true  | void fill(char *to); void isr(void) { fill(rx); }
          true  | void isr(void) { *(char **) 0x40 = rx; }
          false | void isr(char *d) { memcpy(d, rx, 4); }
          false | void isr(char *d) { const char *p = &rx[1]; *d = *p; }
          false | void isr(void) { char rx[4]; rx[0] = 1; }
          false | char tx[4]; void isr(void) { put(tx); }
          false | void send(int c); void isr(void) { send(rx[0]); send(sizeof rx); }
          """)
  void whatAHandlerMaySetIsNamed(boolean sets, String handler) {
    String above =
        "#include <string.h>\nchar rx[4]; static void put(char *to) { *to = 1; }\n" + handler;
    assertThat(load(above, "if (x) put(rx); return rx[0];", null).warnings())
        .map(Problem::message)
        .filteredOn(message -> message.startsWith("rx"))
        .map(message -> message.split(",", -1)[0])
        .isEqualTo(sets ? List.of("rx is also set by isr") : List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `#include <assert.h>`  | assert(x != 3); return 0;                | 3  | the assertion x != 3 fails
          ;                      | return 7 % x;                            | 0  | division by zero
          ;                      | return (-2147483647 - 1) / x;            | -1 | the least integer is divided by -1
          int a[3] = {1};        | return a[x];                             | 3  | the index is outside a
          int a[3] = {1};        | return a[x * 4294967296L];               | 1  | the index is outside a
          int a[2][2] = {1};     | return a[0][x];                          | 2  | the index is outside a
          int a[2][4] = {1};     | return a[x][0];                          | 1073741824 | the index is outside a
          struct { int b[2]; } s[2] = {1}; | int *p = s[0].b; return p[x];  | 2  | the index is outside s.b
          int a = 1, b = 2;      | int *p = x > 5 ? &a : &b; return p[x];   | 1  | the index is outside b
          int a;                 | return ((char *) &a)[x];                 | 4  | the index is outside a
          struct { int a, b; } s; | return ((char *) &s.b)[x];              | -5 | the index is outside s
          struct { char b[6]; short c; } s; | return *(int *) &s.b[x];      | 3  | the index is outside s.b
          struct { int a; } s; int t[2]; | memcpy(&s, t, x); return 0;      | 5  | the index is outside s
          const int c = 1;       | *(char *) &c = x; return c;              | 0  | c is const, but is written
          int a, *p;             | if (x) p = &a; return *p;                | 0  | a null pointer is used
          ;                      | int y; if (x) y = 1; return y;           | 0  | y is read before it is set
          ;                      | int y; for (; x; x--) y = 1; return y;   | 0  | y is read before it is set
          ;                      | for (;; x--) { int y; if (x) y = 1; if (y > x) return 1; } | 1 | y is read before it is set
          int (*f)(void);        | return f();                              | 0  | a null pointer is called
          ;                      | if (x) return 1;                         | 0  | step ends without returning a value
          ;                      | while (x) ; return 0;                    | 1  | the step does not end
          """)
  void faultsEndTheRun(String above, String body, String input, String fault) {
    assertThat(Runs.run(load(above, body, null).machine(), List.of(input, "0")))
        .singleElement()
        .asString()
        .startsWith("2: " + fault);
  }

  @Test
  void aBlockInAnInitialiserLeavesItsNeighboursCleanupAlone() {
    String above = "static int n; static void done(int *p) { n += *p; }";
    String body = "int a __attribute__((cleanup(done))) = 1, b = ({ x++; 2; }); return n + b;";
    assertThat(Runs.run(load(above, body, null).machine(), List.of("0", "0")))
        .containsExactly("2", "3");
  }

  @Test
  void aJumpBackToAfterADeclarationKeepsTheValue() {
    String body = "int y; again: if (x) return y; y = 7; x = 1; goto again;";
    assertThat(Runs.run(load(";", body, null).machine(), List.of("0"))).containsExactly("7");
  }

  @Test
  void aVariableThatIsAlwaysSetFirstIsNoFault() {
    String body = "int y, z; if (x) y = 1; else y = 2; if (x) z = 5; return x ? y + z : y;";
    assertThat(Runs.run(load(";", body, null).machine(), List.of("0", "1")))
        .containsExactly("2", "6");
  }

  @Test
  void theStatementOfAFailedAssertionCounts() {
    Machine machine = load("#include <assert.h>", "assert(x); return 0;", null).machine();
    Replay replay =
        Replay.of(
            new Interpreter(machine), new Stimulus(List.of(), List.of(new Hold(new long[1], 1))));
    assertThat(replay.covered().stream().mapToObj(machine.goals()::get))
        .extracting(Goal::label)
        .containsExactly("assert(x)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "{", "-", "if (x) ", "x = "})
  void deepNestingIsRefused(String opening) {
    String body =
        switch (opening) {
          case "(" -> "return " + "1 + (".repeat(5000) + "x" + ")".repeat(5000) + ";";
          case "{" -> "{".repeat(5000) + "}".repeat(5000);
          case "-" -> "return x" + " - x".repeat(5000) + ";";
          default -> opening.repeat(5000) + "x++;";
        };
    assertThatThrownBy(() -> load(";", body, null))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("nested");
  }
}
