package dev.pintail.step;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A step as another tool has it.
 *
 * @param name that tool's name for it
 * @param title its own entry in the palette, or "" if it is found only by its name
 * @param options the stored options with which it starts
 */
public record Preset(String name, String title, Map<String, @Nullable Object> options) {}
