package dev.pintail.ui.view;

/** Takes in a data file, and once it can be read, offers the conversions that lose nothing. */
final class FileIntake {
    private final Shell shell;
    private final ProjectModel model;
    private final Inquiry<List<Step>> conversions;

    FileIntake(Shell shell) {
        this.shell = shell;
        this.model = shell.designer().project();
        this.conversions = shell.designer().inquiryAboutStep();
        conversions.answerProperty().addListener((property, old, steps) -> offer(steps.orElse(List.of())));
        model.selectionProperty().addListener((property, old, selected) -> conversions.drop());
    }

    void add(Path file, Position place) {
        model.addFile(file, place);
        conversions.ask(subject -> Optional.of(subject.study().conversions(subject.port())));
    }

    /** A project holds no rows, so the table goes into a file beside it. */
    void paste(String table) {
        add(Intake.paste(model.document(), table), Layout.freePlace(model.project(), Optional.empty()));
    }

    private void offer(List<Step> steps) {
        shell.notices().withdraw(Notices.Topic.PROPOSAL);
        if (!steps.isEmpty()) {
            String titles = steps.stream().map(step -> Suggestion.converting(step).title() + ".").collect(Collectors.joining(" "));
            shell.notices().post(Notices.Topic.PROPOSAL, Words.oneLine(titles) + " No row loses anything.", new Notices.Choice("Convert them", () -> model.appendAll(steps)));
        }
    }
}
