package dev.pintail.ui.editor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionsTest {
    private static final Schema SCHEMA = new Schema(
            List.of(new Field("Ad Group", Column.root("a", Type.TEXT)), new Field("Day", Column.root("d", Type.DATE))));

    /** A bar is the caret. */
    private static Completions at(String text) {
        return new Completions(text.replace("|", ""), text.indexOf('|'), SCHEMA);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            {gr| => {Ad Group}
            {ad|} => {Ad Group
            {Ad Group}.st| => startswith() strip()
            {Day}.st| => strftime()
            {Ad Group}.split('_')[0].upp| => upper()
            math.flo| => floor()
            rou| => round()
            nexla_fn.call('VIN| => VINDetection
            'rou| => ``
            =1+rou| => ROUND( ROUNDDOWN( ROUNDUP(
            =tod| => TODAY()
            =LEN(ad| => [Ad Group]
            =LEN([gr| => Ad Group]
            =[@[d|]] => Ad Group Day
            ="rou| => ``
            """)
    void offersWhatFitsTheType(String typed, String expected) {
        assertThat(at(typed).suggestions(false).stream()
                        .map(Completions.Suggestion::text)
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void showsTheSignatureOfTheInnermostOpenCall() {
        assertThat(at("round(len({Ad Group}), |").signature().orElseThrow()).startsWith("round(");
        assertThat(at("len({Ad Group}.replace(')', |))").signature().orElseThrow())
                .contains("replace(old, new");
        assertThat(at("len({Ad Group})|").signature()).isEmpty();
        assertThat(at("=IFS(OR([Day]={1,2}),\",(\",(1+2)*(3|").signature().orElseThrow())
                .startsWith("IFS(test1, value1, ...)")
                .endsWith("test1");
        assertThat(at("=LEFT([Ad Group];2)|").signature()).isEmpty();
    }
}
