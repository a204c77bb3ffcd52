package dev.pintail.step;

/** The groups of the palette and the reference. */
public enum StepCategory {
    IN_AND_OUT("In and out"),
    FIELDS("Fields"),
    COLUMNS("Columns"),
    ROWS("Rows"),
    COMBINE("Combine and reshape"),
    CONTROL("Checks and control"),
    CODE("Code");

    private final String title;

    StepCategory(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
