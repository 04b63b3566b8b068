package org.covey.report.html;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.covey.core.machine.ErrorKind;
import org.covey.core.suite.InvariantVerdict.Result;
import org.covey.report.Evidence;
import org.covey.suite.ErrorEntry;

/** Each operation that could go wrong, with its verdict. The traces are among the findings. */
record ErrorSection(boolean isShown, List<Item> items) {
  record Item(
      String anchor,
      Result status,
      ErrorKind kind,
      String operation,
      String reason,
      HtmlLink place) {}

  static ErrorSection of(Evidence evidence, PageAnchors places) {
    List<ErrorEntry> errors = evidence.errors().orElse(List.of());
    return new ErrorSection(
        evidence.errors().isPresent(),
        IntStream.range(0, errors.size())
            .mapToObj(i -> itemOf(i, errors.get(i), places))
            .sorted(Comparator.comparing(Item::status, ErrorEntry.WORST_FIRST))
            .toList());
  }

  private static Item itemOf(int index, ErrorEntry error, PageAnchors places) {
    return new Item(
        anchorOf(index),
        error.status(),
        error.kind(),
        error.operation(),
        error.reason(),
        places.of(error, ""));
  }

  static String anchorOf(int index) {
    return "error" + index;
  }

  String none() {
    return ErrorEntry.NONE;
  }

  String unchecked() {
    return ErrorEntry.UNCHECKED;
  }

  Iterator<List<Item>> chunks() {
    return DetailBudget.inChunks(items.stream());
  }
}
