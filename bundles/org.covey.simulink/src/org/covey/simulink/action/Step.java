package org.covey.simulink.action;

import java.util.List;
import java.util.stream.Stream;

/** A statement of an action language. */
public sealed interface Step {
  /** Several targets take the results of one call. */
  record Assign(List<Syntax> targets, Syntax value) implements Step {}

  /** A call, or a broadcast. */
  record Do(Syntax action) implements Step {}

  /** An {@code elseif} is an {@code if} alone in the other branch. */
  record If(Syntax condition, List<Step> then, List<Step> otherwise) implements Step {}

  /** A loop over the elements of a range or a vector. */
  record For(String counter, Syntax values, List<Step> body) implements Step {}

  /** A loop with a condition. */
  record While(Syntax condition, List<Step> body) implements Step {}

  /** The first case that lists the value runs. */
  record Switch(Syntax value, List<Case> cases, List<Step> otherwise) implements Step {}

  /** One branch of a switch. */
  record Case(List<Syntax> values, List<Step> body) {}

  /** {@code break}, {@code continue} or {@code return}. */
  record Jump(String keyword) implements Step {}

  /** Variables that outlive the call. */
  record Persistent(List<String> names) implements Step {}

  /** The steps and all that they hold. */
  static Stream<Step> walk(List<Step> steps) {
    return steps.stream()
        .flatMap(step -> Stream.concat(Stream.of(step), step.parts().flatMap(Step::walk)));
  }

  private Stream<List<Step>> parts() {
    if (this instanceof If choice) {
      return Stream.of(choice.then(), choice.otherwise());
    } else if (this instanceof Switch choice) {
      return Stream.concat(choice.cases().stream().map(Case::body), Stream.of(choice.otherwise()));
    } else if (this instanceof For loop) {
      return Stream.of(loop.body());
    }
    return this instanceof While loop ? Stream.of(loop.body()) : Stream.empty();
  }
}
