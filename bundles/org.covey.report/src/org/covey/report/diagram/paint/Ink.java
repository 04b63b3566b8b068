package org.covey.report.diagram.paint;

/** The colours of a diagram, each as 0xRRGGBB for the light and for the dark theme. */
public enum Ink {
  BACKGROUND(0xffffff, 0x1e1f22),
  TEXT(0x1f2328, 0xdfe1e5),
  MUTED(0x656d76, 0x9da5b0),
  /** Outlines and arrows. */
  LINE(0x57606a, 0xa8b0ba),
  /** Rules between cells. */
  GRID(0xd8dee4, 0x3c4047),
  /** Headers and the inside of shapes. */
  PANEL(0xf3f5f7, 0x2b2d31),
  SELECTED(0x0969da, 0x58a6ff),
  SELECTED_FILL(0xddebff, 0x1f3a5f),
  /** Active states, and what fired in the last step. */
  ACTIVE(0x8250df, 0xc297ff),
  ACTIVE_FILL(0xeee2ff, 0x402d63),
  COVERED(0x1a7f37, 0x56d364),
  COVERED_FILL(0xe0f6e5, 0x1d3626),
  UNREACHABLE(0x656d76, 0x9da5b0),
  UNREACHABLE_FILL(0xe6e9ed, 0x36393f),
  UNDECIDED(0xb35900, 0xf0a03c),
  UNDECIDED_FILL(0xffedd0, 0x4a3515),
  /** Errors and breakpoints. */
  ERROR(0xcf222e, 0xff7b72),
  ERROR_FILL(0xffe5e3, 0x4f2325),
  KEYWORD(0x8b1a89, 0xd9a0f0);

  private final int light;
  private final int dark;

  Ink(int light, int dark) {
    this.light = light;
    this.dark = dark;
  }

  public int rgb(boolean onDark) {
    return onDark ? dark : light;
  }
}
