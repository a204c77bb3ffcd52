package dev.pintail.sql.spark;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs scripts on real Spark, in a JVM of its own whose class path is Spark's. It takes a script's path on each line,
 * and answers with a line: empty, or the error. Spark is called by reflection, since tests compile without it.
 */
public final class SparkHost {
    private SparkHost() {}

    public static void main(String[] arguments) throws Exception {
        Object builder = Class.forName("org.apache.spark.sql.SparkSession")
                .getMethod("builder")
                .invoke(null);
        Object spark = call(builder, "getOrCreate");
        BufferedReader paths = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        for (String path = paths.readLine(); path != null; path = paths.readLine()) {
            Object session = call(spark, "newSession");
            try {
                for (String statement : Files.readString(Path.of(path)).split(";", -1)) {
                    if (!statement.isBlank()) {
                        call(
                                session.getClass()
                                        .getMethod("sql", String.class)
                                        .invoke(
                                                session,
                                                statement
                                                        .replaceAll("(?m)^--.*", "")
                                                        .strip()),
                                "collect");
                    }
                }
                answers.println();
            } catch (InvocationTargetException e) {
                answers.println(String.valueOf(e.getCause()).replaceAll("\\s+", " "));
            }
            call(call(session, "catalog"), "clearCache");
        }
        System.exit(0);
    }

    private static Object call(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }
}
