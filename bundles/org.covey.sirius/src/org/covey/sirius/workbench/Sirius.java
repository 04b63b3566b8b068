package org.covey.sirius.workbench;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.covey.ui.look.Ui;
import org.eclipse.core.runtime.Platform;
import org.eclipse.emf.common.command.Command;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.edit.domain.EditingDomain;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** Calls Sirius's public API by reflection, so that this bundle builds where Sirius is absent. */
final class Sirius {
  static final int RETRY_MS = 200;

  private static final String BUNDLE = "org.eclipse.sirius.ui";
  private static final String PACKAGE = "org.eclipse.sirius.";

  private Sirius() {}

  static boolean isInstalled() {
    return Platform.getBundle(BUNDLE) != null;
  }

  /** Until it is, there are no sessions, and asking for them would start it. */
  static boolean isRunning() {
    return isInstalled() && Platform.getBundle(BUNDLE).getState() == Bundle.ACTIVE;
  }

  /** The singleton that an interface keeps in its {@code INSTANCE} field. */
  static Object instance(String type) {
    return constant(type, "INSTANCE");
  }

  static Object constant(String type, String name) {
    return reflect(() -> load(type).getField(name).get(null));
  }

  static boolean isA(String type, Object value) {
    return (Boolean) reflect(() -> load(type).isInstance(value));
  }

  static Object dialects() {
    return instance("business.api.dialect.DialectManager");
  }

  static Object editors() {
    return instance("ui.business.api.dialect.DialectUIManager");
  }

  static Object sessions() {
    return instance("business.api.session.SessionManager");
  }

  /** Implements an interface that has one method. */
  static Object implement(String type, Function<Object[], Object> method) {
    return reflect(
        () ->
            Proxy.newProxyInstance(
                load(type).getClassLoader(),
                new Class<?>[] {load(type)},
                (proxy, called, arguments) ->
                    called.getDeclaringClass() == Object.class
                        ? called.invoke(method, arguments)
                        : method.apply(arguments)));
  }

  /** Calls a method that gives a collection. */
  static <T> List<T> list(Class<T> type, Object target, String method, Object... arguments) {
    return ((Collection<?>) call(target, method, arguments)).stream().map(type::cast).toList();
  }

  /** The element that a representation, or a part of one, stands for. */
  static Optional<EObject> targetOf(@Nullable Object shown) {
    return shown instanceof EObject part
            && part.eClass().getEStructuralFeature("target") != null
            && call(part, "getTarget") instanceof EObject target
        ? Optional.of(target)
        : Optional.empty();
  }

  static Object call(Object target, String method, Object... arguments) {
    return reflect(() -> MethodUtils.invokeMethod(target, method, arguments));
  }

  static Object callStatic(String type, String method, Object... arguments) {
    return reflect(() -> MethodUtils.invokeStaticMethod(load(type), method, arguments));
  }

  static Object create(String type, Object... arguments) {
    return reflect(() -> ConstructorUtils.invokeConstructor(load(type), arguments));
  }

  static EditingDomain domainOf(EObject element) {
    return domainIn(sessionOf(element));
  }

  static EditingDomain domainIn(Object session) {
    return (EditingDomain) call(session, "getTransactionalEditingDomain");
  }

  /**
   * Runs on the UI thread, once no transaction is open, as one is while a tool asks or a save runs.
   */
  static void whenIdle(EditingDomain domain, Runnable action) {
    Ui.later(
        () -> {
          if (isBusy(domain)) {
            Display.getCurrent().timerExec(RETRY_MS, () -> whenIdle(domain, action));
          } else {
            action.run();
          }
        });
  }

  static boolean isBusy(EditingDomain domain) {
    return call(domain, "getActiveTransaction") != null;
  }

  static Object sessionOf(EObject element) {
    return call(create("business.api.query.EObjectQuery", element), "getSession");
  }

  /** Makes one of Sirius's commands and runs it on the domain's undo stack. */
  static Command execute(EditingDomain domain, String type, Object... arguments) {
    Command command = (Command) create(type, arguments);
    domain.getCommandStack().execute(command);
    return command;
  }

  private static Class<?> load(String type) throws ClassNotFoundException {
    Bundle bundle = Platform.getBundle(BUNDLE);
    return bundle.loadClass(PACKAGE + type);
  }

  private static Object reflect(Callable<Object> call) {
    try {
      return call.call();
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(e.getTargetException().getMessage(), e);
    } catch (Exception e) {
      throw new IllegalStateException("Covey cannot call this version of Sirius: " + e, e);
    }
  }
}
