package org.covey.api.request;

import java.util.List;
import java.util.Map;
import org.covey.core.machine.Port;
import org.covey.suite.Tolerances;

/**
 * What the user says of how two models correspond.
 *
 * @param renamed the new name of each input or output that has one
 * @param unchecked outputs that are not compared
 */
public record PairingChoice(Map<String, String> renamed, List<String> unchecked) {
  public static final PairingChoice NONE = new PairingChoice(Map.of(), List.of());

  public boolean isUnchecked(Port output) {
    return unchecked.stream().anyMatch(name -> Tolerances.isNamed(output, name));
  }
}
