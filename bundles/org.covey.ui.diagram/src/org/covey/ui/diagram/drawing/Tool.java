package org.covey.ui.diagram.drawing;

import java.util.List;

/** What a click on the diagram makes. */
public enum Tool {
  SELECT("Select", 'v', "Drag from a state's edge to draw a transition"),
  STATE("State", 's', "Click to add a state, or drag its outline, also round other states"),
  TRANSITION("Transition", 't', "Drag from a state or junction to another"),
  DEFAULT("Default", 'd', "Click the state that is entered first"),
  JUNCTION("Junction", 'j', "Click to add a junction"),
  HISTORY("History", 'h', "Click in a state to have it remember its active child"),
  INPUT("Input", 'i', "Click to add an input"),
  EVENT("Event", 'e', "Click to add an input event"),
  OUTPUT("Output", 'o', "Click to add an output"),
  BLOCK("Block", 'k', "Click to add a block"),
  CHART("Chart", 's', "Click to add a chart"),
  TABLE("Table", 't', "Click to add a table"),
  FUNCTION("Function", 'f', "Click to add a function"),
  FLOW("Flow", 'w', "Click to add a graphical function, then put junctions into it");

  private final String title;
  private final char key;
  private final String hint;

  Tool(String title, char key, String hint) {
    this.title = title;
    this.key = key;
    this.hint = hint;
  }

  public static List<Tool> forDiagram(boolean isChart) {
    return isChart
        ? List.of(SELECT, STATE, TRANSITION, DEFAULT, JUNCTION, HISTORY, FUNCTION, FLOW)
        : List.of(SELECT, CHART, TABLE, BLOCK, INPUT, EVENT, OUTPUT, FUNCTION);
  }

  public String title() {
    return title;
  }

  public char key() {
    return key;
  }

  public String hint() {
    return hint;
  }
}
