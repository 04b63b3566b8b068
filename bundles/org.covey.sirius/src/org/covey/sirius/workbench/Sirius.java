package org.covey.sirius.workbench;

import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.eclipse.core.runtime.Platform;
import org.eclipse.emf.common.command.Command;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.edit.domain.EditingDomain;
import org.osgi.framework.Bundle;

/** Calls Sirius's public API by reflection, so that this bundle builds where Sirius is absent. */
final class Sirius {
  private static final String BUNDLE = "org.eclipse.sirius.ui";
  private static final String PACKAGE = "org.eclipse.sirius.";

  private Sirius() {}

  static boolean isInstalled() {
    return Platform.getBundle(BUNDLE) != null;
  }

  /** The singleton that an interface keeps in its {@code INSTANCE} field. */
  static Object instance(String type) {
    return reflect(() -> load(type).getField("INSTANCE").get(null));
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
    return (EditingDomain) call(sessionOf(element), "getTransactionalEditingDomain");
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
