package dev.pintail.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Resources;
import dev.pintail.diagnostic.Severity;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalystExpressionsTest {
    private static final String RECORDS = """
            [{"Campaign": "Brand_DE_Shoes 2026 | Sale (new)", "Keyword": "buy red shoes #sale", "Source": "Google", "Country": "DE", "Name": "ada  o'neil",
              "Email": "Ada@example.com", "Phone": "+49 (30) 1234-567", "Zip": "01067", "Url": "https://www.example.com/a%20b/?utm_source=g&id=7", "Tags": "vip, new,b",
              "Sizes": "300x250", "Price": "12.50", "Amount": "$1,200.50", "Share": "12.5%", "Day": "2026-03-04", "Stamp": "2026-03-04T09:30:00", "Epoch": 1772616600,
              "Clicks": 42, "Impressions": 12500, "Micros": 1230000, "Cost": 17.25, "Revenue": 1234.5,
              "Payload": "{\\"id\\": 7, \\"items\\": [{\\"price\\": 2.5}, {\\"price\\": 4}]}"}]""";

    @Test
    void nearlyAllRunAsSqlAndEachGivesPythonsValue(@TempDir Path folder) {
        List<String> expressions = Resources.text(getClass(), "analyst-expressions.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
        Sandbox sandbox =
                new Sandbox(folder).file("a.json", RECORDS).settings("\"parameters\": {\"client\": \"acme\"}");
        List<String> interpreted = new ArrayList<>();
        try (Workspace workspace = new Workspace()) {
            for (String expression : expressions) {
                // A walrus sends the whole of its expression to the interpreter.
                String steps = """
                        {"type": "read", "path": "a.json"}, {"id": "in", "type": "addfieldx", "field": "Date", "expression": "datetime.date.fromisoformat({Day})"},
                        {"id": "ours", "type": "addfieldx", "field": "v", "expression": %s},
                        {"id": "pythons", "type": "addfieldx", "input": "in", "field": "v", "expression": %s}""".formatted(Json.oneLine(expression), Json.oneLine("(whole := " + expression + ")"));
                Preview preview = workspace.previewAll(sandbox.project(steps), new TaskMonitor());
                assertThat(preview.diagnostics())
                        .as(expression)
                        .allMatch(diagnostic -> diagnostic.severity() == Severity.NOTE);
                assertThat(preview.findings("ours")).as(expression).isEmpty();
                assertThat(value(preview, "ours")).as(expression).isEqualTo(value(preview, "pythons"));
                if (!preview.diagnostics("ours").isEmpty()) {
                    interpreted.add(expression);
                }
            }
        }
        System.out.println(interpreted.size() + " of " + expressions.size() + " use the interpreter: " + interpreted);
        assertThat(expressions).hasSizeGreaterThanOrEqualTo(200);
        assertThat(interpreted).hasSizeLessThanOrEqualTo(expressions.size() / 20);
    }

    /** A number to 14 digits: a branch not taken can make it a float, and libraries differ in a power's last digit. */
    private static Object value(Preview preview, String step) {
        PagedTable view = preview.view(Port.main(step)).orElseThrow();
        List<String> row = view.page(0, 1).get(0);
        String cell = row.get(row.size() - 1);
        return view.schema().field("v").type().isNumber()
                ? new BigDecimal(cell).round(new MathContext(14)).stripTrailingZeros()
                : cell;
    }
}
