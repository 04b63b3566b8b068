package org.covey.sirius.workbench;

/** Registers the viewpoint when Sirius makes its components, as it has no declarative way. */
public final class Viewpoint {
  static final String NAME = "Covey";

  public Viewpoint() {
    Sirius.call(
        Sirius.callStatic("business.api.componentization.ViewpointRegistry", "getInstance"),
        "registerFromPlugin",
        "org.covey.sirius/description/covey.odesign");
  }
}
