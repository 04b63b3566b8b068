package org.covey.engine.formula;

import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable array without an end. Versions share what they have in common, so that a change or a
 * merge costs what differs, not what there is.
 */
public final class Store<V> {
  private static final int WIDTH = 16;
  private static final Branch EMPTY = new Branch(new Object[WIDTH], new Branch[WIDTH]);

  /** Holds the first indices itself and deals the rest out to its children. */
  private static final class Branch {
    final @Nullable Object[] values;
    final @Nullable Branch[] children;

    Branch(@Nullable Object[] values, @Nullable Branch[] children) {
      this.values = values;
      this.children = children;
    }

    Branch child(int place) {
      return Objects.requireNonNullElse(children[place], EMPTY);
    }
  }

  private final IntFunction<V> initial;
  private final Branch root;

  /** The function gives every value that has not been set. */
  public Store(IntFunction<V> initial) {
    this(initial, EMPTY);
  }

  private Store(IntFunction<V> initial, Branch root) {
    this.initial = initial;
    this.root = root;
  }

  public V get(int index) {
    Branch branch = root;
    int rest = index;
    for (; rest >= WIDTH; rest = rest / WIDTH - 1) {
      branch = branch.child(rest % WIDTH);
    }
    return valueOr(branch.values[rest], index);
  }

  @SuppressWarnings("unchecked") // Only values of the type are ever stored.
  private V valueOr(@Nullable Object stored, int index) {
    return stored == null ? initial.apply(index) : (V) stored;
  }

  public Store<V> with(int index, V value) {
    return new Store<>(initial, with(root, index, value));
  }

  private Branch with(Branch branch, int index, V value) {
    if (index < WIDTH) {
      @Nullable Object[] values = branch.values.clone();
      values[index] = value;
      return new Branch(values, branch.children);
    }
    @Nullable Branch[] children = branch.children.clone();
    children[index % WIDTH] = with(branch.child(index % WIDTH), index / WIDTH - 1, value);
    return new Branch(branch.values, children);
  }

  /** Combines the values that differ from those of another version of this store. */
  public Store<V> merge(Store<V> other, BinaryOperator<V> combine) {
    return root.equals(other.root)
        ? this
        : new Store<>(initial, merge(root, other.root, 0, 1, combine));
  }

  private Branch merge(Branch a, Branch b, int first, int stride, BinaryOperator<V> combine) {
    if (a.equals(b)) {
      return a;
    }
    Branch merged = new Branch(a.values.clone(), a.children.clone());
    for (int place = 0; place < WIDTH; place++) {
      if (!Objects.equals(a.values[place], b.values[place])) {
        int index = first + stride * place;
        merged.values[place] =
            combine.apply(valueOr(a.values[place], index), valueOr(b.values[place], index));
      }
      int below = first + stride * (WIDTH + place);
      merged.children[place] =
          merge(a.child(place), b.child(place), below, stride * WIDTH, combine);
    }
    return merged;
  }
}
