package dev.pintail.workspace.export.bundle;

import dev.pintail.connector.saved.ConnectionField;
import dev.pintail.connector.saved.ConnectionStore;
import dev.pintail.diagnostic.Resources;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.project.SecretParameter;
import dev.pintail.workspace.ProjectDependencies;
import dev.pintail.workspace.ProjectDependencies.Use;
import dev.pintail.workspace.ProjectDocument;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A bundle's scripts and instructions. Of the user's own text, only run.sh and run.bat hold any that is run, and it is quoted. */
final class BundleTexts {
    private static final Pattern GAP = Pattern.compile("\\{\\{(\\w+)}}");

    private final ProjectDocument document;
    private final BundleLayout layout;

    BundleTexts(ProjectDocument document, BundleLayout layout) {
        this.document = document;
        this.layout = layout;
    }

    static String template(String file, Map<String, String> gaps) {
        return GAP.matcher(Resources.text(BundleTexts.class, file))
                .replaceAll(gap -> Matcher.quoteReplacement(Objects.requireNonNull(gaps.get(gap.group(1)))));
    }

    String runScript() {
        String project = BundleLayout.slashed(layout.mirrored(document.file()));
        return template("run.sh", Map.of("project", "'" + project.replace("'", "'\\''") + "'"));
    }

    String windowsScript() {
        // No file on Windows has a quote or a control character in its name, and here they would end the command.
        String project = BundleLayout.slashed(layout.mirrored(document.file())).replaceAll("[\"\\p{Cntrl}]", "_");
        return forWindows(
                template("run.bat", Map.of("project", project.replace('/', '\\').replace("%", "%%"))));
    }

    static String forWindows(String script) {
        return script.replaceAll("\r?\n", "\r\n");
    }

    /** Good as a folder's name in a crontab, and as an image's. */
    private String plainName() {
        String name = document.name()
                .replaceFirst("\\.pintail$", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        return name.isEmpty() ? "pipeline" : name;
    }

    String crontab() {
        String passwords = layout.dependencies.secretVariables.stream()
                .filter(SecretParameter::isVariableName)
                .map(variable -> "# Set the secret above the line: " + variable + "=...\n")
                .collect(Collectors.joining());
        return template("crontab", Map.of("name", plainName(), "passwords", passwords));
    }

    /** Keeps all but the given files out of an image, and so the data that is later put beside them. */
    static String dockerIgnore(Collection<Path> files) {
        return files.stream()
                .map(BundleLayout::slashed)
                .filter(file -> !file.startsWith("lib/"))
                .map(file -> "!" + file.replaceAll("[^A-Za-z0-9_./-]", "?") + "\n")
                .collect(Collectors.joining("", "*\n!lib\n", ""));
    }

    String readme(String platform) {
        StringBuilder lists = new StringBuilder();
        needs().forEach((title, lines) ->
                lists.append("\n## ").append(title).append("\n\n").append(indented(lines)));
        return template(
                "README.md",
                Map.of(
                        "name",
                        plainName(),
                        "platform",
                        platform,
                        "lists",
                        lists.toString(),
                        "lacks",
                        layout.withData && layout.lackingData().isEmpty() ? "" : "its input data and "));
    }

    /** What the server must supply, under headings. */
    Map<String, List<String>> needs() {
        ProjectDependencies dependencies = layout.dependencies;
        Map<String, List<String>> lists = new LinkedHashMap<>();
        lists.put(
                layout.withData ? "Inputs, from this folder" : "Inputs to supply, from this folder",
                shown(dependencies.inputs));
        lists.put("Outputs, from this folder", shown(dependencies.outputs));
        lists.put("Databases", List.copyOf(dependencies.servers));
        lists.put("Files on servers", List.copyOf(dependencies.remoteFiles));
        lists.put(
                "Connections, each given by this variable and those of its login",
                dependencies.connections.stream()
                        .map(name -> name + ": " + ConnectionStore.variable(name, ConnectionField.ADDRESS))
                        .toList());
        List<String> defaults = new ArrayList<>();
        document.project().parameters().forEach((name, value) -> defaults.add(name + " = " + Json.oneLine(value)));
        lists.put("Parameters, with their defaults", defaults);
        lists.put(
                "Environment variables that must hold passwords and secrets",
                List.copyOf(dependencies.secretVariables));
        lists.values().removeIf(List::isEmpty);
        return lists;
    }

    private List<String> shown(Set<Use> uses) {
        return uses.stream().map(layout::shown).distinct().toList();
    }

    static String indented(Collection<String> lines) {
        return lines.stream().map(line -> "    " + Wording.oneLine(line) + "\n").collect(Collectors.joining());
    }
}
