package org.covey.language.assist;

/**
 * Something to write at a place, instead of a stretch of the text.
 *
 * @param detail what it is, in a few words
 */
public record Proposal(int offset, int length, String text, String label, String detail) {}
