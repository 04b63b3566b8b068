package org.covey.engine.auto;

import com.google.common.base.Suppliers;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Supplier;
import org.covey.engine.run.ResultStore;
import org.covey.engine.tuning.Tuning;

/**
 * What all the searches of a run know of its machine. A large machine takes a while to analyse, so
 * each part is made when it is first wanted. Threads may share it.
 */
final class SharedSpaces {
  final InputSpace inputSpace;
  final Supplier<UntracedSpace> untraced;

  /** The machine in which a table's gaps and overlaps are faults. */
  final Supplier<SearchSpace> strict;

  final Supplier<SearchSpace> lenient;

  /** For each goal, how often a slice was explored for it. */
  final AtomicIntegerArray sliceTurns;

  SharedSpaces(ResultStore results) {
    inputSpace = new InputSpace(results.machine());
    untraced = Suppliers.memoize(() -> UntracedSpace.of(results.defectMachine()));
    strict = Suppliers.memoize(() -> new SearchSpace(results.defectMachine().strict(), inputSpace));
    lenient = Suppliers.memoize(() -> new SearchSpace(results.machine(), inputSpace));
    sliceTurns = new AtomicIntegerArray(results.machine().goals().size());
  }

  /** Whether the methods that trace nothing go first, and slices are worth a search. */
  boolean isLarge() {
    return inputSpace.flow.nodes() > Tuning.SMALL_MACHINE_NODES;
  }

  /**
   * Where steps are dear and inputs few, no method should repeat a step before exhaustion has had a
   * go.
   */
  boolean favoursExhaustion() {
    return inputSpace.flow.nodes() > Tuning.DEAR_STEP_NODES
        && new PortChoices(inputSpace.ports, port -> true, Tuning.FEW_CHOICES).count() > 0;
  }
}
