package org.covey.engine.tuning;

import java.util.List;
import org.covey.core.criteria.CausePairs;

/**
 * How the engines divide and bound their work. These values change what is found and how soon, and
 * never whether a test or a proof is right. Work is counted in steps of the model, or in units of
 * the solver's own count.
 */
public final class Tuning {
  /** What one unit of the user's effort is worth. */
  public static final long STEPS_PER_EFFORT = 1000;

  // --- The phases of a run ---

  // The shares of the budget by which each phase must end; the rest is for writing the suite.
  public static final double COVERAGE_BEFORE_MUTANTS = 0.4;
  public static final double SEARCH_BEFORE_CHAINS = 0.75;
  public static final double ALL_SEARCH = 0.88;
  public static final double ALL_REDUCTION = 0.98;

  // The last search runs on until what is left is enough to reduce its tests: this many times their
  // replay, but at least this share of the budget, and no more than any other search leaves.
  public static final double REDUCTION_PER_REPLAY = 20;
  public static final double LEAST_KEPT_FOR_REDUCTION = 0.02;

  // Tests longer than this are shortened during the search, if their replay would take this share.
  public static final long SHORT_ENOUGH = 200;
  public static final double AFFORDABLE_REPLAY_SHARE = 0.015;

  // Shortening tests may always take this share of the budget, or as long as the search took.
  public static final double LEAST_REDUCTION_SHARE = 0.1;

  // The time that is kept back for replaying and writing, which must not starve the search.
  public static final double WRITING_SECONDS_PER_GOAL = 40e-6;
  public static final double MOST_FINISHING_SHARE = 0.4;

  // Untraced steps are this many times cheaper than the search's.
  public static final long REDUCTION_FACTOR = 4;

  // How long a stopped search may take to return; native Z3 can ignore an interrupt.
  public static final double GRACE_SECONDS = 0.5;

  // --- The default engine ---

  // Most goals fall before this much work, and then Z3 is never loaded.
  public static final long WORK_ALONE = 400_000;

  // A unit of the solver's work takes about as long as this many of the search's.
  public static final long SOLVER_UNIT = 6;

  // One turn of the solver or the prover could use up a small effort, so they pay in advance.
  public static final long LONG_TURN = 1_500_000;

  // Each further thread has an archive of its own, so the heap limits them as the cores do.
  public static final int SEARCH_THREADS = 8;
  public static final long HEAP_PER_THREAD = 400L << 20;

  // Clean tests are preferred: the work before a test may pass through a table's defect, and the
  // least that is spent on goals that have only flawed tests.
  public static final long STRICT_WORK = 300_000;
  public static final long POLISH_WORK = 3_000_000;

  // A turn that found something is charged this much less, so that its kind gets more turns.
  public static final int FRUITFUL_DISCOUNT = 16;

  // With fewer goals, a sweep gains nothing over exploring. Its tests stay short enough to read.
  public static final int SWEEP_LEAST_GOALS = 100;
  public static final int SWEEP_LONGEST_TEST = 200;
  public static final int SWEEP_TRIALS = 256;

  // An untraced step of code with this many nodes takes one more unit of work.
  public static final int NODES_PER_UNIT = 2000;

  // With more outcomes a machine is large: its trace is focused, and untraced searches go first.
  public static final int FULLY_TRACED_OUTCOMES = 300;
  public static final int SMALL_MACHINE_NODES = 3000;

  // The work for which a small machine is left to the archive, and a large one at least to the
  // others.
  public static final long OPENING_WORK = 1_000_000;

  // The mutation search steps for this many times as long as it looks at states.
  public static final int STEPPING_PER_LOOK = 3;

  // The interpreter must replay what mutation finds, so its tests grow only as the search does.
  public static final long LEAST_MUTATED_STEPS = 20_000;
  public static final int STEPS_PER_KEPT = 128;

  // A goal's first slice has so many assignments, and its first turn ends after so much work
  // without
  // a new outcome. A slice is compiled apart only if it has less than this share of the code.
  public static final long NEAREST_STORES = 160;
  public static final long SLICE_PATIENCE = 1_000_000;
  public static final double LARGEST_SLICE = 0.4;
  public static final long SLICING_WORK_PER_NODE = 100;

  // Breadth-first visiting gives up past so many choices of inputs, words of memory, or units.
  public static final int ENUMERATED_CHOICES = 1 << 16;
  public static final long ENUMERATED_WORDS = 4_000_000;
  public static final long ENUMERATED_WORK = 100_000_000;

  // It goes first in a machine with so many nodes and so few choices.
  public static final int DEAR_STEP_NODES = 20_000;
  public static final int FEW_CHOICES = 64;

  // The prover's reasons say more than exhaustion's, so it gets this long to give them.
  public static final long EXPLAINING_WORK = 4_000_000;
  public static final long EXPLAINING_MILLIS = 2000;

  // Where it must share a core, a solver that has not helped a large machine for this much work
  // gets this share.
  public static final long SOLVER_CREDIT = 40_000_000;
  public static final int IDLE_SOLVER_FRACTION = 4;

  // Where work is measured by the clock, a unit is this long.
  public static final long NANOS_PER_UNIT = 50;

  // A turn of the search is short, so that answers and other threads' tests are taken up soon.
  public static final long SEARCH_SLICE = 20_000;

  // The least work without an advance before a fresh explorer gets turns.
  public static final long STALLED_WORK = 10_000_000;

  // Bounds the snapshots of each pool.
  public static final long BYTES_PER_POOL = 12L << 20;
  public static final int LARGEST_POOL = 1 << 14;
  public static final int SMALLEST_POOL = 16;

  // Bounds the memory of one search's trails, and the length of each.
  public static final long MOST_KEPT_BYTES = 150L << 20;
  public static final int SEARCHES_AT_ONCE = 3;
  public static final int WALK_HOLDS = 200_000;
  public static final long WALK_STEPS = 10_000_000;

  // An outcome that took this many approaches is sought anew in every cell.
  public static final int HARD_AFTER = 3;

  // An outcome is rare if fewer than one step in this many takes it.
  public static final int RARE_OUTCOME = 64;

  // A hold that makes progress goes on for this many times its length so far.
  public static final int HOLD_PATIENCE = 3;

  // Moves are kept short, so that many entries get a turn.
  public static final int LONGEST_WANDER = 48;
  public static final int LONGEST_STRETCH = 256;
  public static final int LEAST_REACH = 8192;
  public static final int SECANT_MISSES = 10;
  public static final int SECANT_FURTHEST_BACK = 32;

  // A question to the solver starts cheap and shallow, as most that have an answer are.
  public static final long QUESTION_WORK = 300_000;
  public static final int QUESTION_ROUNDS = 3;
  public static final int QUESTION_STEPS = 12;
  public static final int QUESTION_STEPS_FROM_RESET = 16;

  // A table's analysis only guides the search, which goes on without it past this work.
  public static final long COLUMN_SEED_WORK = 2_000_000;
  public static final long GAP_SEARCH_WORK = 1_000_000;

  // Mending inputs for the assumptions happens at every step, so it gives up soon.
  public static final int FIT_ROUNDS = 12;
  public static final int FIT_ROUNDS_PER_INPUT = 3;
  public static final long FIT_SOLVER_WORK = 2_000_000;

  // --- The other engines ---

  // A random test is held in memory step by step.
  public static final long RANDOM_STEPS = 1000;
  public static final long RANDOM_MOST_STEPS = 2_000_000;

  // What the paper of the messy GA leaves open, and a bound on the memory of its base nodes.
  public static final double MGA_CROSSOVER_RATE = 0.9;
  public static final int MGA_GENERATIONS = 100;
  public static final long MGA_STEPS = 20_000;
  public static final long MGA_BYTES = 200L << 20;

  // Paths multiply with every step, so their length, number and memory are bounded.
  public static final int SYMBOLIC_STEPS = 100_000;
  public static final int LONGEST_PATH_THAT_ENDS = 1000;
  public static final int LONGEST_ENDLESS_PATH = 3;
  public static final int MOST_PATHS = 20_000;
  public static final int MOST_PENDING_PATHS = 400_000;
  public static final int SYMBOLIC_TERMS = 2_000_000;

  // The first explorer works this much before others start, and then as much as they together.
  public static final long SYMBOLIC_HEAD_START = 400_000;

  // Holding the inputs runs this far ahead of changing them, which gets timers to their end.
  public static final int HOLDING_LEAD = 16;

  // One hard branch must not hold up the others, and a solver drags along all it was ever asked.
  public static final long WORK_PER_BRANCH = 3_000_000;
  public static final int QUESTIONS_PER_SOLVER = 40;

  // --- Proofs ---

  // Methods take short turns, whose work grows until a method is given up.
  public static final long PROOF_SLICE = 300_000;
  public static final int PROOF_GROWTH = 4;
  public static final long LARGEST_PROOF_SHARE = 100_000_000;

  // PDR decides most of what the first turns leave. A turn that decided a goal is charged less.
  public static final int PDR_WEIGHT = 4;
  public static final int FRUITFUL_PROOF_DISCOUNT = 4;

  // The work of each method's first turn. All later methods build on the overall ranges, and
  // those that run once for each goal or group of goals get least.
  public static final long OVERALL_RANGES_WORK = 12_000_000;
  public static final long CASE_RANGES_WORK = 600_000;
  public static final long CHEAP_RANGES_WORK = 50_000;
  public static final long ROUGH_STEP_WORK = 2_000_000;
  public static final long EXACT_STEP_WORK = 500_000;
  public static final long SHORT_RUNS_WORK = 2_000_000;
  public static final long HOUDINI_WORK = 500_000;
  public static final long BOUNDS_WORK = 2_000_000;
  public static final long PDR_WORK = 300_000;
  public static final long EXHAUSTION_WORK = 200_000;
  public static final long INDUCTION_WORK = 100_000;

  // Z3 confirms a proof that was found without it, and may take this much beyond any share.
  public static final long CONFIRMATION_WORK = 5_000_000;

  // Past these, a model is too large for the methods that work on formulas.
  public static final long ENCODING_WORK = 4_000_000;
  public static final int PROOF_TERMS = 1_500_000;
  public static final int PROOF_GATES = 4_000_000;
  public static final int MOST_MODE_BOUNDS = 2_000;

  // Each variable whose cases are taken alone costs a range analysis.
  public static final int MOST_SINGLE_CONTROLS = 12;

  // Exact arithmetic is slow, so only a goal with few such operators is tried with it.
  public static final int STEP_SLOW_OPERATORS = 16;
  public static final int RUN_SLOW_OPERATORS = 6;

  // Each further step makes every question larger.
  public static final int INDUCTION_DEPTH = 32;
  public static final int EXACT_INDUCTION_DEPTH = 4;
  public static final int PDR_LEVELS = 200;
  public static final int LONGEST_SHORT_RUN = 256;

  // Exhaustion keeps every state in memory, and tries every choice of inputs in each.
  public static final int EXHAUSTION_CHOICES = 4096;
  public static final int EXHAUSTION_STATES = 300_000;
  public static final int EXHAUSTION_SLOTS = 6_000_000;

  // Guessed invariants grow with the square of the variables, and one that is hard is dropped.
  public static final int GUESSED_VARIABLES = 24;
  public static final int MOST_GUESSES = 600;
  public static final int SAMPLES_FOR_GUESSES = 300;
  public static final long WORK_FOR_ALL_CLAIMS = 150_000;
  public static final long WORK_PER_CLAIM = 100_000;

  // Sampled states refute false guesses cheaply, but each guess is checked against all of them.
  public static final int MOST_SAMPLES = 1_200;
  public static final int SAMPLED_RUNS = 12;
  public static final long SAMPLING_WORK = 1_000_000;

  // A variable with no more values is split into cases, like a mode.
  public static final int CONTROL_VALUES = 16;

  // Later values of a control are lumped together, so that a counter that runs away does no harm.
  public static final int PARTITION_VALUES = 40;

  // Ranges are sharper for unrolled loops and for narrowing, and each costs another pass.
  public static final int UNROLLED_PER_LOOP = 70;
  public static final int MOST_UNROLLED = 3_000;
  public static final int NARROWING_ROUNDS = 2;
  public static final long PATIENT_RANGES_WORK = 150_000;

  // --- Mutants ---

  // The work of each stage in the first round. Most mutants fall early, and later rounds get more.
  public static final long INFECTION_WORK = 2_000_000;
  public static final long VARIATION_WORK = 500_000;
  public static final long EQUIVALENCE_WORK = 300_000;
  public static final long KILL_WORK = 200_000;
  public static final int MUTANT_GROWTH = 4;
  public static final long LARGEST_MUTANT_SCALE = 1 << 12;
  public static final int MUTANT_THREADS = 4;

  // A proof starts afresh in each round, so a few survivors get a later round's work at once.
  public static final int FEW_SURVIVORS = 64;
  public static final int MOST_HEAD_START = 8;

  // Varying a few different runs to a goal finds more than varying one.
  public static final int MUTANT_WITNESSES = 4;
  public static final int CHAIN_WITNESSES = 6;

  // --- The least suite ---

  // Many tests are easy to spare and get few trials each; the last ones get many.
  public static final int QUICK_PATIENCE = 1_500;
  public static final int QUICK_FAILURES = 40;
  public static final int LONG_PATIENCE = 60_000;
  public static final int LONG_FAILURES = 3;

  // The first chains decide where a test starts, so a suite above its bound is chained afresh.
  public static final int CHAIN_STARTS = 4;
  public static final long WORK_PER_TRIAL = 400;

  // Searching on from the end of a test is a whole run of the engine, so few tests get one.
  public static final int CONTINUED_TESTS = 3;
  public static final long CONTINUATION_WORK = 6_000_000;

  // The lower bound needs a proof for each pair of goals in a clique.
  public static final int CONFLICT_GOALS = 256;
  public static final int LARGEST_CLIQUE = 24;
  public static final int CONFLICT_ROUNDS = 16;
  public static final long CONFLICT_WORK = 12_000_000;

  // The exact cover is sought even when time is up, so it must be short.
  public static final long EXACT_COVER_WORK = 4_000_000;

  // --- Checks ---

  // Work limits these in place of time, so that their findings are the same in every run.
  public static final long REACHABILITY_EFFORT = 200_000;
  public static final long ADMISSION_EFFORT = 50_000;
  public static final long GRID_WORK = 3_000_000;

  // Each traced defect is a probe in every step of the search.
  public static final int MOST_TRACED_DEFECTS = 1000;

  // Unique cause: the ways that each round tries of a pair, and the round's share of the budget.
  public static final List<Integer> PAIR_WAYS = List.of(1, 4, 32, CausePairs.MOST_WAYS);
  public static final double PAIR_ROUND_SHARE = 0.12;
  public static final int MOST_TRIED_WAYS = 2048;
  public static final int LEADS_PER_HALF = 2;

  // The search for a breach of an invariant leaves time to shorten what it finds.
  public static final double BREACH_SEARCH_SHARE = 0.8;

  // A short trace is easier to read, but any trace will do.
  public static final int SHORT_TRACE = 6;
  public static final long SHORTENING_WORK = 300_000;
  public static final long SHORTENING_EFFORT = 5_000;

  private Tuning() {}
}
