package org.covey.target.binding;

import java.util.List;
import java.util.Map;
import org.covey.core.source.Location;

/**
 * What a model's names are in the C code that implements it, as the user wrote it.
 *
 * @param start runs after init, once the state that a test presets is set
 * @param fault a condition that holds after a step in which the code has failed
 * @param stubs a C file, from the binding's folder, with bodies for the functions that have none
 * @param initial where the state lies that a test presets
 * @param constants fixed values, by parameter or variable
 */
public record Binding(
    Word comment,
    Word init,
    Word start,
    Word step,
    Word fault,
    Word stubs,
    Section inputs,
    Section outputs,
    Section initial,
    Section constants) {

  /** A piece of text and its place. It is empty where the file has none. */
  public record Word(String text, Location at) {
    public static final Word NONE = of("");

    public static Word of(String text) {
      return new Word(text, Location.NONE);
    }

    public boolean isEmpty() {
      return text.isEmpty();
    }
  }

  /** The entries under one key. */
  public record Section(List<Entry> entries, Location at) {
    public static Section of(List<Entry> entries) {
      return new Section(entries, Location.NONE);
    }
  }

  /**
   * One name of the model.
   *
   * @param isLeftOut whether the C code has nothing for it
   * @param c the C expression that is set or read
   * @param call the function that takes the input, in place of that
   * @param mask the bits of the expression that stand for a boolean or an event
   * @param factor the model's value is the C value times the factor, plus the offset
   * @param values the C constant for each label
   */
  public record Entry(
      Word name,
      boolean isLeftOut,
      Word c,
      Word call,
      Word mask,
      Word factor,
      Word offset,
      Word tolerance,
      Map<String, Word> values) {

    public static Entry of(Word name, Word c, Word call, Map<String, Word> values) {
      return new Entry(name, false, c, call, Word.NONE, Word.NONE, Word.NONE, Word.NONE, values);
    }

    public static Entry leftOut(Word name) {
      Word none = Word.NONE;
      return new Entry(name, true, none, none, none, none, none, none, Map.of());
    }

    Entry withC(String text) {
      return new Entry(
          name, isLeftOut, new Word(text, c.at()), call, mask, factor, offset, tolerance, values);
    }
  }
}
