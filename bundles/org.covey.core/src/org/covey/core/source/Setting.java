package org.covey.core.source;

import java.util.Locale;
import java.util.function.Function;

/**
 * Something that a user can choose, as advice in a message names it. The words read well as they
 * are, in the IDE and in reports; the command line {@link #spell}s them as its flags.
 */
public enum Setting {
  AGAINST,
  BINDING,
  CHART,
  COMPILER,
  CONFIRM,
  CONSTANT,
  CONVERT,
  CRITERIA,
  DEFINE,
  DIRECTORY,
  DRIVER,
  ENGINE,
  ENTRY,
  EXPECT,
  EXTEND,
  EXTERNAL,
  FILL,
  FIXED_STEP,
  FORCE,
  FORMAT,
  HOLD,
  INCLUDE,
  INIT,
  INITIAL,
  INPUT,
  INPUTS,
  LENGTH,
  MAP,
  OUT,
  OUTPUT,
  PARAM,
  PERIOD,
  PROJECT,
  RANGE,
  REASON,
  RENAMED,
  REQUIREMENTS,
  RUNS,
  SCRIPT,
  SOURCE,
  STAND_IN,
  STEP,
  STOP_WHEN,
  SUBSYSTEM,
  TARGET,
  TIME,
  TIME_UNIT,
  TIMEOUT,
  TOLERANCE,
  UNCHECKED,
  UPDATE,
  WATCH;

  /** The message with each setting in it spelled another way. */
  public static String spell(String message, Function<Setting, String> spelling) {
    String spelled = message;
    for (Setting setting : values()) {
      spelled = spelled.replace(setting.toString(), spelling.apply(setting));
    }
    return spelled;
  }

  /** As in {@code fixed step}. */
  public String words() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  @Override
  public String toString() {
    return "the setting \"" + words() + "\"";
  }
}
