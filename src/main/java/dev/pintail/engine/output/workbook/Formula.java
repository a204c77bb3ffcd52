package dev.pintail.engine.output.workbook;

import dev.pintail.format.CellRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a stored formula refers to.
 *
 * @param names its defined names, tables and functions
 */
record Formula(String text, List<Reference> references, List<Name> names) {
    static final int LAST_ROW = 1_048_576;
    static final int LAST_COLUMN = 16_383;

    private static final String LETTER = "[\\w.\\\\?\\x{a1}-\\x{10ffff}]";
    private static final String CELL = "\\$?[A-Za-z]{1,3}\\$?\\d{1,7}";
    private static final String BRACKETED = "(?:'.|[^\\[\\]'])*+";
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?:[^\"]|\"\")*+\""
                    + "|(?<sheet>(?:'(?:[^']|'')++'|(?:\\[\\d+])?" + LETTER + "*+(?:(?<!\\$[A-Z]{1,3}):" + LETTER
                    + "++)?)!)?"
                    + "(?:(?<area>" + CELL + "(?::\\k<sheet>?" + CELL + ")?"
                    + "|\\$?[A-Za-z]{1,3}:\\$?[A-Za-z]{1,3}|\\$?\\d{1,7}:\\$?\\d{1,7})(?!" + LETTER + "|[(\\[!])"
                    + "|(?<name>" + LETTER + "++)(?<items>\\[(?:'.|[^\\[\\]']|\\[" + BRACKETED + "])*+])?)",
            Pattern.DOTALL);
    private static final Pattern TEXT = Pattern.compile("\"((?:[^\"]|\"\")*+)\"");
    private static final Pattern ITEM = Pattern.compile("\\[(" + BRACKETED + ")]", Pattern.DOTALL);
    private static final Pattern CORNER = Pattern.compile("(\\$(?=[A-Za-z]))?([A-Za-z]*)(\\$)?(\\d*)");

    /** One end of a reference. That of a whole row has the column -1, and that of a whole column the row 0. */
    record Corner(int column, boolean fixedColumn, long row, boolean fixedRow) {
        static Corner parse(String text) {
            Matcher parts = CORNER.matcher(text.substring(text.lastIndexOf('!') + 1));
            if (!parts.matches()) {
                throw new NumberFormatException(text);
            }
            long row = parts.group(4).isEmpty() ? 0 : Long.parseLong(parts.group(4));
            return new Corner(CellRange.column(parts.group(2)), parts.group(1) != null, row, parts.group(3) != null);
        }

        Corner at(int newColumn, long newRow) {
            return new Corner(column < 0 ? column : newColumn, fixedColumn, row == 0 ? row : newRow, fixedRow);
        }

        /** As it reads in a formula that is copied so far to the right and down. */
        Corner copied(int columns, long rows) {
            return at(
                    fixedColumn ? column : Math.floorMod(column + columns, LAST_COLUMN + 1),
                    fixedRow ? row : Math.floorMod(row + rows - 1, LAST_ROW) + 1L);
        }

        String text() {
            return (column < 0 ? "" : (fixedColumn ? "$" : "") + CellRange.letters(column))
                    + (row == 0 ? "" : (fixedRow ? "$" : "") + row);
        }
    }

    /** @param sheet in lower case; empty for the formula's own, and as first:last for several */
    record Reference(String sheet, Corner from, Corner to, boolean isRange) {
        CellRange area() {
            int right = to.column < 0 ? LAST_COLUMN : to.column;
            long bottom = to.row == 0 ? LAST_ROW : to.row;
            return new CellRange(Math.max(0, from.column), Math.max(1, from.row), right, bottom);
        }

        /** As in B$2:B9, whose end moves when the formula is filled down. */
        boolean isRunning() {
            return isRange && from.fixedRow && !to.fixedRow;
        }

        Reference over(CellRange area) {
            return new Reference(sheet, from.at(area.left(), area.top()), to.at(area.right(), area.bottom()), isRange);
        }

        Reference copied(int columns, long rows) {
            return new Reference(sheet, from.copied(columns, rows), to.copied(columns, rows), isRange);
        }

        /** @param home the formula's own sheet */
        String sheetFrom(String home) {
            return sheet.isEmpty() ? home : sheet;
        }
    }

    /**
     * @param key in lower case
     * @param columns those that a structured reference names
     * @param span whether it also takes the columns between these
     */
    record Name(String key, List<String> columns, boolean span) {}

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    static Formula parse(String text) {
        Formula formula = new Formula(text, new ArrayList<>(), new ArrayList<>());
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group("area") != null) {
                formula.references.add(reference(token));
            } else if (token.group("name") != null) {
                String items = token.group("items") == null ? "" : token.group("items");
                List<String> columns = ITEM.matcher(items)
                        .results()
                        .map(item -> item.group(1))
                        .filter(item -> !item.isEmpty() && !item.startsWith("#"))
                        .map(item -> item.replaceAll("'(.)", "$1"))
                        .toList();
                formula.names.add(new Name(key(token.group("name")), columns, items.contains("]:[")));
            }
        }
        return formula;
    }

    /** The cells that an attribute such as ref names. */
    static CellRange area(String text) {
        List<Reference> references = parse(text).references;
        if (references.isEmpty()) {
            throw new NumberFormatException(text);
        }
        return references.get(0).area();
    }

    private static Reference reference(Matcher token) {
        String sheet = token.group("sheet") == null ? "!" : token.group("sheet");
        String plain = sheet.startsWith("'")
                ? sheet.substring(1, sheet.length() - 2).replace("''", "'")
                : sheet.substring(0, sheet.length() - 1);
        String[] ends = token.group("area").split(":", 2);
        return new Reference(key(plain), Corner.parse(ends[0]), Corner.parse(ends[ends.length - 1]), ends.length > 1);
    }

    boolean mentions(String name) {
        return names.stream().anyMatch(each -> each.key.equals(name));
    }

    boolean mentions(Pattern name) {
        return names.stream().anyMatch(each -> name.matcher(each.key).matches());
    }

    /** Those that INDIRECT may make of its texts, on this sheet or on one whose name is worked out. */
    List<Reference> indirectReferences(String home, String sheet) {
        List<Reference> found = new ArrayList<>();
        for (Matcher literal = TEXT.matcher(mentions("indirect") ? text : ""); literal.find(); ) {
            String own = literal.group(1).replaceFirst("^'?!", "");
            boolean anySheet = !own.equals(literal.group(1));
            parse(own).references.stream()
                    .filter(each -> anySheet || each.sheetFrom(home).equals(sheet))
                    .forEach(found::add);
        }
        return found;
    }

    /** The same formula with other references. Those that do not change keep their spelling. */
    static String changed(String text, UnaryOperator<Reference> change) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group("area") != null) {
                Reference before = reference(token);
                Reference after = change.apply(before);
                if (!after.equals(before)) {
                    result.append(text, done, token.start("area"))
                            .append(after.from.text())
                            .append(after.isRange ? ":" + after.to.text() : "");
                    done = token.end("area");
                }
            }
        }
        return result.append(text, done, text.length()).toString();
    }

    static String copied(String text, int columns, long rows) {
        return changed(text, reference -> reference.copied(columns, rows));
    }
}
