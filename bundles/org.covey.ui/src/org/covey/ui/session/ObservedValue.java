package org.covey.ui.session;

import java.util.function.Consumer;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;

/** A value that parts of the window follow. It is set and watched on the UI thread. */
public final class ObservedValue<T> {
  private final ListenerList<Consumer<? super T>> listeners = new ListenerList<>();
  private volatile T value;

  public ObservedValue(T initial) {
    value = initial;
  }

  public T get() {
    return value;
  }

  /** Tells the listeners, unless the value is equal to the old one. */
  public void set(T next) {
    if (!value.equals(next)) {
      value = next;
      listeners.forEach(listener -> listener.accept(value));
    }
  }

  /** Calls the listener now and at each change, until the widget is disposed. */
  public void watch(Widget owner, Consumer<? super T> listener) {
    // An earlier listener may dispose of the widget during the same change.
    Runnable stop =
        watch(
            next -> {
              if (!owner.isDisposed()) {
                listener.accept(next);
              }
            });
    owner.addListener(SWT.Dispose, event -> stop.run());
  }

  /** Calls the listener now and at each change, until the result is run. */
  public Runnable watch(Consumer<? super T> listener) {
    listeners.add(listener);
    listener.accept(value);
    return () -> listeners.remove(listener);
  }
}
