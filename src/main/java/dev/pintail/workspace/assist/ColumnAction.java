package dev.pintail.workspace.assist;

import java.util.List;
import java.util.function.Function;

/**
 * An entry of a column's menu, and the step that it adds.
 *
 * @param group the submenu that holds it, or ""
 * @param questions what must be asked first
 * @param step makes the step from the answers
 */
public record ColumnAction(
        String group, String title, List<Question> questions, Function<List<String>, StepTemplate> step) {
    /** @param pattern what an answer must match */
    public record Question(String label, String proposed, String pattern) {
        static Question any(String label, String proposed) {
            return new Question(label, proposed, "(?s).*");
        }

        static Question filled(String label, String proposed) {
            return new Question(label, proposed, "(?s).+");
        }
    }

    static ColumnAction of(String group, String title, StepTemplate step) {
        return new ColumnAction(group, title, List.of(), answers -> step);
    }

    static ColumnAction asking(String group, String title, Question question, Function<String, StepTemplate> step) {
        return new ColumnAction(group, title, List.of(question), answers -> step.apply(answers.get(0)));
    }

    /** The step that the proposed answers give. */
    public StepTemplate proposed() {
        return step.apply(questions.stream().map(Question::proposed).toList());
    }
}
