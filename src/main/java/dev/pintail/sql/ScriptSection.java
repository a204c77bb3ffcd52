package dev.pintail.sql;

import dev.pintail.plan.Rel;
import dev.pintail.plan.Schema;

/** The rows on one port of a step, which a script names, under the names that the user has for their columns. */
public record ScriptSection(Rel rel, String name, Schema schema) {}
