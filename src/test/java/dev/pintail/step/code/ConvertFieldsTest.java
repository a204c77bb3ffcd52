package dev.pintail.step.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertFieldsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            transform_date => '7/4/1980' / '12/31/2001' / '' / null => '1980-07-04 00:00:00' / '2001-12-31 00:00:00' / null / null
            transform_plural => '[1]' / '' => [1] / []
            transform_password => '123456' / 'true' / '{}' / '{x' / '' => '123456' / 'true' / {} / '{x' / null
            transform_boolean => 'T' / 'false' / '1' / '' => true / false / true / null
            transform_gender => 'M' / 'Female' / 'o' / 'x' / '' => 'male' / 'female' / 'other' / 'not specified' / null
            transform_number => '3' / '-1.5' / '' => 3.0 / -1.5 / null
            """)
    void aBuiltInFunction(String function, String cells, String expected) {
        String rows = new Sandbox(folder)
                .rows(
                        Tables.json("v / " + cells).replace(" / ", "\n"),
                        Tables.json("{'type': 'convertfields', 'functions': {'v': '" + function + "'}}"));
        assertThat(Tables.line(rows)).isEqualTo("v / " + expected);
    }

    @ParameterizedTest
    @CsvSource({
        "transform_date, 31/12/2001",
        "transform_date, 1/2/03",
        "transform_boolean, yes",
        "transform_number, 1x",
        "transform_plural, [1"
    })
    void aBadCellIsNamed(String function, String cell) {
        Sandbox sandbox = new Sandbox(folder).file("in.csv", "k,v\n1,\n2," + cell + "\n");
        assertThat(sandbox.failure(
                        1,
                        Sandbox.afterReading(
                                "in.csv",
                                Tables.json("{'type': 'convertfields', 'functions': {'v': '" + function + "'}}"))))
                .contains("Column 'v'", cell, "line 3");
    }

    @Test
    void aDottedNameIsAColumnOrElseAPath() {
        Sandbox sandbox = new Sandbox(folder)
                .file("f.py", "def transform_date(value):\n    return value.upper()\n")
                .file("in.json", Tables.json("[{'a.b': 'x', 'a': {'b': 'y'}, 'c': {'d': 'z', 'e': 'z'}}]"));
        assertThat(
                        Tables.line(
                                sandbox.rows(
                                        Sandbox.afterReading(
                                                "in.json",
                                                Tables.json(
                                                        "{'type': 'convertfields', 'file': 'f.py', 'functions': {'a.b': 'transform_date', 'c.d': 'transform_date'}}")))))
                .isEqualTo("a.b, a, c / 'X', {'b': 'y'}, {'d': 'Z', 'e': 'z'}");
    }
}
