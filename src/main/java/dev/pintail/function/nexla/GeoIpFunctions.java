package dev.pintail.function.nexla;

import com.maxmind.db.CHMCache;
import com.maxmind.db.Reader;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.json.PythonJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where an IP address is, by a file in MaxMind's format. */
final class GeoIpFunctions {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    /** Only these reach InetAddress, which would look any other text up as a host's name. */
    private static final Pattern LITERAL =
            Pattern.compile("(?:" + OCTET + "\\.){3}" + OCTET + "|\\p{XDigit}{0,4}:[\\p{XDigit}:.]+");

    private static final Map<String, String> PARTS = Map.ofEntries(
            Map.entry("city", "city.names.en"),
            Map.entry("continent", "continent.names.en"),
            Map.entry("country", "country.names.en"),
            Map.entry("country_code", "country.iso_code"),
            Map.entry("dma", "location.metro_code"),
            Map.entry("latitude", "location.latitude"),
            Map.entry("lattitude", "location.latitude"),
            Map.entry("longitude", "location.longitude"),
            Map.entry("postal", "postal.code"),
            Map.entry("region", "subdivisions.names.en"),
            Map.entry("region_code", "subdivisions.iso_code"),
            Map.entry("timezone", "location.time_zone"));

    private static final Map<List<Object>, Reader> OPEN = new ConcurrentHashMap<>();

    private GeoIpFunctions() {}

    static @Nullable Object detect(NexlaArguments given) {
        Path file = given.environment()
                .geoDatabase()
                .orElseThrow(() -> Diagnostic.invalid("GeoDetection needs a database of IP addresses.")
                        .withHint(
                                "Set the project's 'geo_database' to an .mmdb file. MaxMind's GeoLite2 City (dev.maxmind.com) and DB-IP's City Lite (db-ip.com) are free.")
                        .error());
        String part = given.choice(0, PARTS);
        String address = given.text(1).strip();
        if (address.isEmpty()) {
            return null;
        } else if (!LITERAL.matcher(address).matches()) {
            throw noAddress(address);
        }
        try {
            Object found = reader(file)
                    .get(InetAddress.getByName(address.contains(":") ? "[" + address + "]" : address), Map.class);
            for (String key : part.split("\\.", -1)) {
                found = PythonJson.member(
                        found instanceof List<?> several && !several.isEmpty() ? several.get(0) : found, key);
            }
            return found;
        } catch (UnknownHostException e) {
            throw noAddress(address);
        } catch (IOException e) {
            throw Diagnostic.failed("The geo database " + Wording.quote(file.toString()) + " cannot be read: "
                            + Wording.cause(e) + ".")
                    .error();
        }
    }

    private static NexlaArguments.Refusal noAddress(String text) {
        return new NexlaArguments.Refusal(Wording.quote(text) + " is no IP address");
    }

    private static Reader reader(Path file) throws IOException {
        List<Object> version = List.of(file, Files.getLastModifiedTime(file));
        Reader reader = OPEN.get(version);
        if (reader == null) {
            // Windows would keep a mapped file locked, so that it could not be updated.
            reader = new Reader(file.toFile(), Reader.FileMode.MEMORY, new CHMCache());
            OPEN.keySet().removeIf(other -> other.get(0).equals(file));
            OPEN.put(version, reader);
        }
        return reader;
    }
}
