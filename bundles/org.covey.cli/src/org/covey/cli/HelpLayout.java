package org.covey.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Lays out {@code --help} so that the options for one kind of model stand apart. */
final class HelpLayout extends CommandLine.Help {
  private static final List<String> KINDS = List.of("C", "Simulink");

  HelpLayout(CommandSpec command, ColorScheme colours) {
    super(command, colours);
  }

  @Override
  public String optionList() {
    Map<String, List<OptionSpec>> byKind =
        commandSpec().options().stream()
            .filter(option -> !option.hidden())
            .collect(
                Collectors.groupingBy(HelpLayout::kindOf, LinkedHashMap::new, Collectors.toList()));
    StringBuilder text = new StringBuilder();
    byKind.forEach(
        (kind, options) ->
            text.append(
                    createHeading(
                        kind.isEmpty() ? "%nOptions:%n" : "%nOptions for " + kind + ":%n"))
                .append(
                    optionListExcludingGroups(
                        options.stream().map(HelpLayout::withoutKind).toList())));
    return text.toString();
  }

  private static OptionSpec withoutKind(OptionSpec option) {
    String kind = kindOf(option);
    if (kind.isEmpty()) {
      return option;
    }
    String rest = String.join(" ", option.description()).substring((kind + ": ").length());
    return option.toBuilder().description(Wording.sentence(rest)).build();
  }

  /** Its description starts with the kind, as in "C: a macro." */
  private static String kindOf(OptionSpec option) {
    String description = String.join(" ", option.description());
    return KINDS.stream()
        .filter(kind -> description.startsWith(kind + ": "))
        .findFirst()
        .orElse("");
  }
}
