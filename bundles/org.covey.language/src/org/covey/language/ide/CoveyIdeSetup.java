package org.covey.language.ide;

import com.google.inject.Guice;
import com.google.inject.Injector;
import org.covey.language.CoveyRuntimeModule;
import org.covey.language.CoveyStandaloneSetup;
import org.eclipse.xtext.util.Modules2;

/** Sets the language up with its editor services. */
public class CoveyIdeSetup extends CoveyStandaloneSetup {
  @Override
  public Injector createInjector() {
    return Guice.createInjector(Modules2.mixin(new CoveyRuntimeModule(), new CoveyIdeModule()));
  }
}
