package org.covey.simulink.code;

import org.covey.core.machine.Type;

/** The built-in kinds that the translation itself makes. */
public final class Kinds {
  public static final Kind BOOL = new Kind.Plain(Type.BOOL);
  public static final Kind INT32 = new Kind.Plain(Type.I32);
  public static final Kind INT64 = new Kind.Plain(Type.I64);
  public static final Kind SINGLE = new Kind.Plain(Type.F32);
  public static final Kind DOUBLE = new Kind.Plain(Type.F64);

  private Kinds() {}
}
