package dev.pintail.project;

/** Where a step's top left corner lies on the canvas. */
public record Position(int x, int y) {}
