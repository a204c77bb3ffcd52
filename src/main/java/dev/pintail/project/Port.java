package dev.pintail.project;

/** One output of a step. Its main output has the empty name. */
public record Port(String step, String name) {
    public static final String MAIN = "";
    public static final String REJECTS = "rejects";

    public static Port main(String step) {
        return new Port(step, MAIN);
    }

    /** The port as the project file writes it. */
    public String reference() {
        return name.isEmpty() ? step : step + "." + name;
    }
}
